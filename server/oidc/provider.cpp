#include "server/oidc/provider.hpp"

#include <boost/json/value.hpp>
#include <charconv>

#include "match3/toml_file/file_problem.hpp"
#include "server/log/log.hpp"

namespace match3::server::oidc {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::seconds max_wait = 5s;
// A key that the provider has withdrawn counts for this long. It can choose between the least and the most.
constexpr std::chrono::seconds min_key_lifetime = 10s;
constexpr std::chrono::seconds usual_key_lifetime = 5min;
constexpr std::chrono::seconds max_key_lifetime = 1h;
constexpr std::chrono::seconds endpoints_lifetime = 1h;

std::chrono::seconds key_lifetime(const FetchAnswer& answer) {
    constexpr std::string_view directive = "max-age=";
    const auto header = answer.headers.find("cache-control");
    const std::size_t start = header != answer.headers.end() ? header->second.find(directive) : std::string::npos;
    if (start == std::string::npos) return usual_key_lifetime;
    const std::string& text = header->second;
    std::int64_t seconds = 0;
    std::from_chars(text.data() + start + directive.size(), text.data() + text.size(), seconds);
    return std::clamp(std::chrono::seconds(seconds), min_key_lifetime, max_key_lifetime);
}

bool has_signer(const Cached<KeySet>::View& keys, const IdToken& token) {
    return keys.document &&
           std::ranges::any_of(*keys.document, [&](const Key& key) { return token.is_signed_by(key); });
}

bool has_named_key(const Cached<KeySet>::View& keys, const IdToken& token) {
    return keys.document && std::ranges::any_of(*keys.document, [&](const Key& key) { return token.names(key); });
}

Identity identity_in(const IdToken& token, const ProviderSettings& provider) {
    return {provider.issuer, token.claim("sub"), provider.name, token.verified_email(), token.text()};
}

std::string basic_authorization(const ProviderSettings& provider) {
    std::string text = to_base64url(form_escaped(provider.client_id) + ":" + form_escaped(provider.client_secret));
    std::ranges::replace(text, '-', '+');
    std::ranges::replace(text, '_', '/');
    return "Authorization: Basic " + text + std::string((4 - text.size() % 4) % 4, '=');
}

}  // namespace

Failure refuse(std::string_view provider, std::string_view cause) {
    log::info("a sign-in was refused", {{"provider", provider}, {"cause", cause}});
    return Failure::refused;
}

void Provider::verify(const IdToken& token, std::int64_t utc_ms, const Done<Identity>& done) {
    if (const auto flaw = token.flaw(utc_ms)) return done(refuse(settings.name, *flaw));
    checks_.add([this, token, done, wanted_at = Clock::now()](const std::stop_token&) {
        if (!settings.keys.empty() && !is_url(settings.keys)) return done(judge(token, keys_in_file()));
        const auto keys = keys_.look();
        // A provider that is known to be down is not waited for.
        if ((keys.fresh || keys.failing) && has_signer(keys, token)) {
            if (!keys.fresh) downloads_.add([this, wanted_at](const auto& stop) { renew_keys(wanted_at, stop); });
            return done(identity_in(token, settings));
        }
        downloads_.add([this, token, done, wanted_at](const std::stop_token& stop) {
            renew_keys(wanted_at, stop);
            done(judge(token, keys_.look()));
        });
    });
}

Outcome Provider::judge(const IdToken& token, const Cached<KeySet>::View& keys) const {
    if (has_signer(keys, token)) return identity_in(token, settings);
    if (has_named_key(keys, token)) return refuse(settings.name, "its signature is wrong");
    if (keys.failing || !keys.document) return Failure::unavailable;
    return refuse(settings.name, "its key is not among the provider's");
}

Cached<KeySet>::View Provider::keys_in_file() {
    try {
        std::string text = read_file(settings.keys, max_key_set_bytes);
        if (text == file_text_) return file_keys_;
        auto keys = read_key_set(text);
        file_text_ = std::move(text);
        if (!keys) throw FileProblem(settings.keys, 0, "it " + keys.error());
        file_keys_ = {std::make_shared<const KeySet>(std::move(*keys))};
    } catch (const FileProblem& problem) {
        warn("the file of keys", problem.what());
        file_text_.clear();
        file_keys_ = {};
    }
    return file_keys_;
}

void Provider::renew_keys(Clock::time_point wanted_at, const std::stop_token& stop) {
    keys_.renew(wanted_at, [&]() -> std::optional<Cached<KeySet>::Fetched> {
        const auto endpoints = settings.keys.empty() ? renew_endpoints(wanted_at, stop) : nullptr;
        if (settings.keys.empty() && !endpoints) return std::nullopt;
        const std::string& url = endpoints ? endpoints->keys : settings.keys;
        const auto answer = download(url, stop);
        if (!answer) return std::nullopt;
        auto keys = read_key_set(answer->body);
        if (keys) return {{std::move(*keys), key_lifetime(*answer)}};
        warn(url, "its answer " + keys.error());
        return std::nullopt;
    });
}

void Provider::find_endpoints(const Done<Endpoints>& done) {
    const auto known = endpoints_.look();
    if (known.document) done(*known.document);
    if (known.fresh) return;
    downloads_.add([this, done, waits = !known.document, wanted_at = Clock::now()](const std::stop_token& stop) {
        const auto endpoints = renew_endpoints(wanted_at, stop);
        if (waits) endpoints ? done(*endpoints) : done(Failure::unavailable);
    });
}

std::shared_ptr<const Endpoints> Provider::renew_endpoints(Clock::time_point wanted_at, const std::stop_token& stop) {
    if (const auto known = endpoints_.look(); known.fresh) return known.document;
    endpoints_.renew(wanted_at, [&]() -> std::optional<Cached<Endpoints>::Fetched> {
        const std::string url =
            settings.issuer + (settings.issuer.ends_with('/') ? "" : "/") + ".well-known/openid-configuration";
        const auto answer = download(url, stop);
        if (!answer) return std::nullopt;
        const boost::json::object document = json_object(answer->body).value_or(boost::json::object());
        constexpr std::string_view methods = "token_endpoint_auth_methods_supported";
        Endpoints found{text_in(document, "authorization_endpoint"), text_in(document, "token_endpoint"),
                        text_in(document, "jwks_uri"),
                        document.contains(methods) && !lists(document, methods, "client_secret_basic")};
        const bool has_flow = is_safe_url(found.authorization) && is_safe_url(found.token);
        if (text_in(document, "issuer") != settings.issuer) {
            warn(url, "it names the issuer " + in_quotes(text_in(document, "issuer")) + ", and the settings another");
        } else if (!is_safe_url(found.keys) || (!settings.client_id.empty() && !has_flow)) {
            warn(url, "it lacks an https URL for its keys, its authorization or its tokens");
        } else {
            return {{std::move(found), endpoints_lifetime}};
        }
        return std::nullopt;
    });
    return endpoints_.look().document;
}

std::optional<FetchAnswer> Provider::download(const std::string& url, const std::stop_token& stop) {
    auto answer = downloader_.fetch({.url = url, .max_wait = max_wait, .max_answer_bytes = max_key_set_bytes}, stop);
    if (answer && answer->status == 200) return std::move(*answer);
    warn(url, answer ? "it answers with status " + std::to_string(answer->status) : answer.error());
    return std::nullopt;
}

void Provider::exchange(const Form& form, std::int64_t utc_ms, const Done<std::string>& done) {
    exchanges_.add([this, form, utc_ms, done, give_up_at = Clock::now() + max_wait](const std::stop_token& stop) {
        const auto endpoints = endpoints_.look().document;
        if (!endpoints || Clock::now() > give_up_at) return done(Failure::unavailable);
        done(redeem(form, *endpoints, utc_ms, stop));
    });
}

Result<std::string, Failure> Provider::redeem(Form form, const Endpoints& endpoints, std::int64_t utc_ms,
                                              const std::stop_token& stop) const {
    FetchRequest request{.url = endpoints.token, .headers = {"Accept: application/json"}, .max_wait = max_wait};
    form["grant_type"] = "authorization_code";
    form["client_id"] = settings.client_id;
    if (settings.signer) {
        form["client_secret"] = signed_client_secret(settings, *settings.signer, utc_ms).value_or("");
    } else if (!settings.client_secret.empty() && endpoints.secret_in_form) {
        form["client_secret"] = settings.client_secret;
    } else if (!settings.client_secret.empty()) {
        request.headers.push_back(basic_authorization(settings));
    }
    request.body = write_form(form);

    const auto answer = Fetcher().fetch(request, stop);
    const boost::json::object body = json_object(answer ? answer->body : "").value_or(boost::json::object());
    if (answer && answer->status == 200 && body.contains("id_token")) return text_in(body, "id_token");
    const std::string error = text_in(body, "error");
    if (error == "invalid_grant") return refuse(settings.name, "the provider did not take the code");
    // Whatever else it says is for the operator to mend, such as a wrong client secret.
    warn(endpoints.token, answer ? "it gives no ID token, but status " + std::to_string(answer->status) +
                                       " and the error " + in_quotes(error)
                                 : answer.error());
    return Failure::unavailable;
}

void Provider::warn(std::string_view what, std::string_view cause) const {
    log::warn("a sign-in provider failed", {{"provider", settings.name}, {"asked", what}, {"cause", cause}});
}

}  // namespace match3::server::oidc
