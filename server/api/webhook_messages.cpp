#include "server/api/webhook_messages.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include <algorithm>
#include <array>

#include "server/api/admin/cursor_text.hpp"
#include "server/api/admin/handlers.hpp"
#include "server/api/leaderboard_pages.hpp"
#include "server/db/together.hpp"
#include "server/log/text.hpp"
#include "server/messages/json.hpp"
#include "server/store/feed.hpp"

namespace match3::server {
namespace {

constexpr std::string_view secret_prefix = "whsec_";

/// A position is used again after a restore, in a new timeline, and after a loss that nobody noticed, in a new span.
std::string id_of(const Cursor& cursor) {
    const FeedPlace& place = cursor.places.front();
    return fmt::format("evt_{}_{:x}_{}", to_hex(place.timeline), cursor.spans.empty() ? 0 : cursor.spans.front().id,
                       place.position);
}

std::optional<std::string> decode_secret(std::string_view text) {
    if (!text.starts_with(secret_prefix)) return std::nullopt;
    text.remove_prefix(secret_prefix.size());
    while (text.ends_with('=')) text.remove_suffix(1);
    std::string bytes(WebhookSecrets::max_bytes, '\0');
    std::size_t size = 0;
    const int outcome =
        sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(),
                          nullptr, &size, nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
    if (outcome != 0 || size < WebhookSecrets::min_bytes) return std::nullopt;
    return bytes.substr(0, size);
}

std::string sign(const std::string& secret, const std::string& content) {
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, reinterpret_cast<const unsigned char*>(secret.data()), secret.size());
    crypto_auth_hmacsha256_update(&state, reinterpret_cast<const unsigned char*>(content.data()), content.size());
    Hash tag{};
    crypto_auth_hmacsha256_final(&state, tag.data());
    std::array<char, sodium_base64_ENCODED_LEN(sizeof(Hash), sodium_base64_VARIANT_ORIGINAL)> text{};
    return sodium_bin2base64(text.data(), text.size(), tag.data(), tag.size(), sodium_base64_VARIANT_ORIGINAL);
}

}  // namespace

std::vector<WebhookMessage> read_webhook_messages(Database& db, std::int64_t after, int count, const Keys& keys,
                                                  const Catalog& catalog, std::int64_t utc_ms) {
    const LeaderboardReader reader{Audience::staff, {}, catalog, utc_ms};
    return together_for(db, feed::read_after(db, after, count).events, [&](const std::pair<Event, Cursor>& each) {
        const auto& [event, cursor] = each;
        return WebhookMessage{cursor.places.front().position, id_of(cursor),
                              to_json(admin_api::show_event(db, event, admin_api::to_text(cursor, keys), reader))};
    });
}

std::optional<WebhookSecrets> WebhookSecrets::parse(std::string list) {
    std::ranges::replace_if(
        list, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    WebhookSecrets parsed;
    for (const std::string& word : split_list(list)) {
        const auto secret = decode_secret(word);
        if (!secret || parsed.secrets_.size() == most) return std::nullopt;
        parsed.secrets_.push_back(*secret);
    }
    return parsed.secrets_.empty() ? std::nullopt : std::optional(parsed);
}

std::vector<std::string> WebhookSecrets::headers_for(const WebhookMessage& message, std::int64_t utc_ms) const {
    const std::string seconds = std::to_string(utc_ms / 1000);
    const std::string content = message.id + "." + seconds + "." + message.body;
    std::string signatures = "webhook-signature:";
    for (const std::string& secret : secrets_) signatures += " v1," + sign(secret, content);
    return {"Content-Type: application/json", "webhook-id: " + message.id, "webhook-timestamp: " + seconds, signatures};
}

}  // namespace match3::server
