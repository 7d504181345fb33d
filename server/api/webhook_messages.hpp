#pragma once

// The feed's events as the messages of the Standard Webhooks specification.

#include <optional>
#include <string>
#include <vector>

#include "server/services/catalog.hpp"
#include "server/services/keys.hpp"

namespace match3::server {

struct WebhookMessage {
    std::int64_t position = 0;
    /// The same at each try, and never that of another event, whatever has been restored.
    std::string id;
    std::string body;
};

/// Those of the next events after the position.
std::vector<WebhookMessage> read_webhook_messages(Database& db, std::int64_t after, int count, const Keys& keys,
                                                  const Catalog& catalog, std::int64_t utc_ms);

/// There are several while one is being replaced.
class WebhookSecrets {
public:
    static constexpr std::size_t most = 4;
    static constexpr std::size_t min_bytes = 16;
    static constexpr std::size_t max_bytes = 128;

    /// Each is "whsec_" and base64, and commas, spaces or line breaks part them.
    [[nodiscard]] static std::optional<WebhookSecrets> parse(std::string list);

    /// Each as "Name: value", with a signature by each secret.
    [[nodiscard]] std::vector<std::string> headers_for(const WebhookMessage& message, std::int64_t utc_ms) const;

private:
    std::vector<std::string> secrets_;
};

}  // namespace match3::server
