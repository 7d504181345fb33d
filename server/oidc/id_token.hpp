#pragma once

// JSON Web Tokens. libjwt makes and checks the signatures.

#include <boost/json/object.hpp>
#include <optional>
#include <string>

#include "server/oidc/key_set.hpp"
#include "server/oidc/provider_settings.hpp"

namespace match3::server::oidc {

/// One spelling for each issuer, so that a player has one identity there.
[[nodiscard]] std::string canonical_issuer(const std::string& issuer);

/// What a token says. None of it counts until `is_signed_by` a key of its issuer's.
class IdToken {
public:
    /// Nothing unless it is a signed JWT in form.
    [[nodiscard]] static std::optional<IdToken> read(const std::string& text);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] std::string claim(std::string_view name) const;
    [[nodiscard]] std::string issuer() const { return canonical_issuer(claim("iss")); }
    [[nodiscard]] bool is_for(std::string_view audience) const;
    [[nodiscard]] std::string verified_email() const;
    /// What is wrong with its algorithm, its subject or its times, if anything.
    [[nodiscard]] std::optional<std::string_view> flaw(std::int64_t utc_ms) const;

    /// Whether it says that this key signed it, or names no key.
    [[nodiscard]] bool names(const Key& key) const;
    [[nodiscard]] bool is_signed_by(const Key& key) const;

private:
    std::string text_;
    boost::json::object header_;
    boost::json::object claims_;
};

/// Good for a few minutes. Nothing if the key cannot sign.
[[nodiscard]] std::optional<std::string> signed_client_secret(const ProviderSettings& provider,
                                                              const SecretSigner& signer, std::int64_t utc_ms);

}  // namespace match3::server::oidc
