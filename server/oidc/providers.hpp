#pragma once

// Signing in with OpenID Connect. Nothing here knows of accounts.

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/net/http.hpp"
#include "server/net/origins.hpp"
#include "server/oidc/identity.hpp"
#include "server/oidc/provider_settings.hpp"

namespace match3::server::oidc {

class Provider;

/// A page's wish to sign in by the code flow.
struct Attempt {
    Users users = Users::players;
    std::string provider;
    /// A secret that the page has made, and keeps until it finishes.
    std::string browser_key;
    /// The server's URL as the browser sees it. The redirect URI is that with "sign-in/PROVIDER", and the provider
    /// holds it against those that were registered.
    std::string server;
    /// Where the browser comes back to, with "#code=...&sign-in=STATE". It has no query.
    std::string page;
    /// In place of that, the popup posts `{match3SignIn: "code=...&sign-in=STATE"}` to its opener.
    bool popup = false;
};

/// All of the server's providers. It is for the node's thread, where it also calls back, at once or later. It never
/// blocks.
class Providers {
public:
    /// Has the node's thread run a function. Any thread may call it.
    using Post = std::function<void(std::function<void()>)>;
    template <class Value>
    using Done = std::function<void(const Result<Value, Failure>&)>;

    /// With none.
    Providers();
    /// All nodes must have the same `secret`.
    Providers(const std::vector<ProviderSettings>& settings, std::string secret, AllowedOrigins origins, Post post);
    Providers(const Providers&) = delete;
    ~Providers();

    [[nodiscard]] std::vector<const ProviderSettings*> all(Users users) const;
    [[nodiscard]] const ProviderSettings* find(Users users, std::string_view name) const;

    /// For an ID token that a client got by itself.
    void verify(Users users, const std::string& id_token, std::int64_t utc_ms, Done<Identity> done);

    // The code flow, in its order.

    /// What is wrong with the attempt, for whoever made it.
    [[nodiscard]] std::optional<std::string> check(const Attempt& attempt) const;
    /// Gives the provider's URL for the browser to open.
    void begin(const Attempt& attempt, std::int64_t utc_ms, Done<std::string> done);
    /// The answer to a GET or POST of the redirect URI. Nothing if the request is no provider's answer.
    [[nodiscard]] std::optional<Response> hand_back(const Request& request, std::string_view provider) const;
    /// Exchanges the code, which works once.
    void finish(Users users, const std::string& state, const std::string& code, const std::string& browser_key,
                std::int64_t utc_ms, Done<Identity> done);

private:
    [[nodiscard]] Provider* named(Users users, std::string_view name) const;
    /// Has `ask` call the provider, and `done` get the answer on the node's thread.
    template <class Value>
    void call(const Provider& provider, Done<Value> done, const std::function<void(const Done<Value>&)>& ask);

    std::string secret_;
    AllowedOrigins origins_;
    Post post_;
    /// Each provider's unanswered calls. They hold connections, which only the node's thread may let go of.
    std::map<const Provider*, std::map<std::uint64_t, std::shared_ptr<void>>> waiting_;
    std::uint64_t calls_ = 0;
    std::vector<std::unique_ptr<Provider>> providers_;
};

}  // namespace match3::server::oidc
