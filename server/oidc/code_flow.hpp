#pragma once

// What travels with a browser from the page to the provider and back. Nothing of it is stored, so any node can finish
// what another began. No cookie is used, since a frame or a page on another origin would not send it.
//
// The provider's code goes only to the page, in the browser that signed in. The server takes it only with the key with
// which that page began. So neither a link that somebody else began, nor a code that they stole, is of use to them.

#include "server/net/http.hpp"
#include "server/net/origins.hpp"
#include "server/oidc/encoding.hpp"
#include "server/oidc/providers.hpp"

namespace match3::server::oidc {

/// What is wrong with the attempt's addresses, if anything.
[[nodiscard]] std::optional<std::string> check_addresses(const Attempt& attempt, const AllowedOrigins& origins);

/// The `state` of an attempt, and what follows from it.
class State {
public:
    /// The attempt's addresses are checked.
    State(const Attempt& attempt, std::string_view secret, std::int64_t utc_ms);
    /// Nothing unless this server made it lately, for these users and for the browser that has this key.
    [[nodiscard]] static std::optional<State> read(const std::string& text, Users users, std::string_view browser_key,
                                                   std::string_view secret, std::int64_t utc_ms);

    [[nodiscard]] std::string text() const { return payload_ + "." + derived("state"); }
    [[nodiscard]] std::string provider() const { return text_in(fields_, "provider"); }
    [[nodiscard]] std::string redirect_uri() const { return text_in(fields_, "redirect"); }
    [[nodiscard]] std::string nonce() const { return derived("nonce"); }
    // For PKCE.
    [[nodiscard]] std::string verifier() const { return derived("verifier"); }
    [[nodiscard]] std::string challenge() const;

private:
    State(Users users, std::string_view browser_key, std::string_view secret);
    [[nodiscard]] std::string derived(std::string_view purpose) const;

    std::string key_;
    boost::json::object fields_;
    std::string payload_;
};

/// Passes what a provider sent the browser back with on to the page.
[[nodiscard]] std::optional<Response> hand_to_page(const Request& request, std::string_view provider,
                                                   const AllowedOrigins& origins);

}  // namespace match3::server::oidc
