#pragma once

#include "server/fetch/fetch.hpp"
#include "server/oidc/cached.hpp"
#include "server/oidc/encoding.hpp"
#include "server/oidc/id_token.hpp"
#include "server/oidc/identity.hpp"
#include "server/oidc/task_queue.hpp"

namespace match3::server::oidc {

/// What the server needs of a provider's discovery document.
struct Endpoints {
    std::string authorization;
    std::string token;
    std::string keys;
    /// Where it takes the client's secret: in the form, or else in the Authorization header.
    bool secret_in_form = false;
};

/// Logs the cause.
[[nodiscard]] Failure refuse(std::string_view provider, std::string_view cause);

/// All that is said to one provider, on threads that no other shares. No call blocks, and each calls back once, from
/// any thread.
class Provider {
public:
    template <class Value>
    using Done = std::function<void(const Result<Value, Failure>&)>;

    explicit Provider(ProviderSettings provider_settings) : settings(std::move(provider_settings)) {}

    /// The caller has checked the issuer and the audience, and this checks the rest.
    void verify(const IdToken& token, std::int64_t utc_ms, const Done<Identity>& done);
    void find_endpoints(const Done<Endpoints>& done);
    /// Gives the ID token for the code that `form` has. Find the endpoints first.
    void exchange(const Form& form, std::int64_t utc_ms, const Done<std::string>& done);

    const ProviderSettings settings;

private:
    [[nodiscard]] Outcome judge(const IdToken& token, const Cached<KeySet>::View& keys) const;
    Cached<KeySet>::View keys_in_file();
    void renew_keys(Clock::time_point wanted_at, const std::stop_token& stop);
    std::shared_ptr<const Endpoints> renew_endpoints(Clock::time_point wanted_at, const std::stop_token& stop);
    std::optional<FetchAnswer> download(const std::string& url, const std::stop_token& stop);
    [[nodiscard]] Result<std::string, Failure> redeem(Form form, const Endpoints& endpoints, std::int64_t utc_ms,
                                                      const std::stop_token& stop) const;
    void warn(std::string_view what, std::string_view cause) const;

    // An exchange takes a provider about a fifth of a second.
    static constexpr int exchanges_at_once = 8;

    Cached<KeySet> keys_;
    Cached<Endpoints> endpoints_;
    /// Only the thread of checks touches these two.
    std::string file_text_;
    Cached<KeySet>::View file_keys_;
    Fetcher downloader_;
    // Each of these gives tasks only to those before it, which end later.
    TaskQueue downloads_{1};
    /// It never waits for the provider, so a token whose key is known does not either.
    TaskQueue checks_{1};
    TaskQueue exchanges_{settings.client_id.empty() ? 0 : exchanges_at_once};
};

}  // namespace match3::server::oidc
