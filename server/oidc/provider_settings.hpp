#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace match3::server::oidc {

/// Who signs in. What was begun for one kind cannot be finished as the other.
enum class Users : std::uint8_t { players, staff };

/// Apple has no fixed client secret. It takes a JWT that is signed with the developer's key.
struct SecretSigner {
    std::string team_id;
    std::string key_id;
    /// PEM.
    std::string private_key;
};

/// One `[sign_in.NAME]` of the settings file.
struct ProviderSettings {
    std::string name;
    /// What a button calls it.
    std::string label;
    std::string issuer;
    std::vector<std::string> audiences;
    /// A URL or a file. If empty, the issuer's discovery document names the URL.
    std::string keys;
    bool for_players = true;
    bool for_staff = false;
    /// Whether a new player of this provider is on trial, as a guest is.
    bool trial = true;

    /// With this, pages can sign in by the code flow.
    std::string client_id;
    std::string client_secret;
    std::optional<SecretSigner> signer;
    std::string scope = "openid";
    /// Whether the provider answers with a form that the browser posts, and not with a redirect.
    bool form_post = false;

    [[nodiscard]] bool serves(Users users) const { return users == Users::players ? for_players : for_staff; }
};

}  // namespace match3::server::oidc
