#include "server/oidc/providers.hpp"

#include <algorithm>

#include "match3/toml_file/file_problem.hpp"
#include "server/oidc/code_flow.hpp"
#include "server/oidc/provider.hpp"

namespace match3::server::oidc {
namespace {

// For each provider. Only one that has stopped answering has so many.
constexpr std::size_t max_waiting_calls = 2'000;
constexpr std::size_t min_browser_key_length = 32;
constexpr std::size_t max_browser_key_length = 64;

/// What is wrong with the token that a provider gave for a code, beyond what `Provider::verify` checks.
std::optional<std::string_view> misfit(const IdToken& token, const ProviderSettings& provider, const State& state) {
    if (token.issuer() != provider.issuer) return "its issuer is another";
    const std::string party = token.claim("azp");
    if (!token.is_for(provider.client_id) || (!party.empty() && party != provider.client_id))
        return "it is for another client";
    if (token.claim("nonce") != state.nonce()) return "its nonce is another attempt's";
    return std::nullopt;
}

/// A portal may put strangers' pages on the game's origin. None of them must get the code of a member of staff.
AllowedOrigins origins_for(const ProviderSettings& provider, const AllowedOrigins& allowed) {
    return provider.for_staff ? AllowedOrigins() : allowed;
}

}  // namespace

Providers::Providers() = default;

Providers::Providers(const std::vector<ProviderSettings>& settings, std::string secret, AllowedOrigins origins,
                     Post post)
    : secret_(std::move(secret)), origins_(std::move(origins)), post_(std::move(post)) {
    providers_.reserve(settings.size());
    for (const ProviderSettings& each : settings) providers_.push_back(std::make_unique<Provider>(each));
}

Providers::~Providers() = default;

std::vector<const ProviderSettings*> Providers::all(Users users) const {
    std::vector<const ProviderSettings*> found;
    for (const auto& provider : providers_) {
        if (provider->settings.serves(users)) found.push_back(&provider->settings);
    }
    return found;
}

const ProviderSettings* Providers::find(Users users, std::string_view name) const {
    const Provider* provider = named(users, name);
    return provider != nullptr ? &provider->settings : nullptr;
}

Provider* Providers::named(Users users, std::string_view name) const {
    const auto found = std::ranges::find_if(
        providers_, [&](const auto& each) { return each->settings.name == name && each->settings.serves(users); });
    return found != providers_.end() ? found->get() : nullptr;
}

template <class Value>
void Providers::call(const Provider& provider, Done<Value> done, const std::function<void(const Done<Value>&)>& ask) {
    auto& waiting = waiting_[&provider];
    if (waiting.size() >= max_waiting_calls) return done(Failure::unavailable);
    waiting.emplace(++calls_, std::make_shared<Done<Value>>(std::move(done)));
    ask([this, &waiting, number = calls_](const Result<Value, Failure>& result) {
        post_([&waiting, number, result] {
            const auto entry = waiting.extract(number);
            (*std::static_pointer_cast<Done<Value>>(entry.mapped()))(result);
        });
    });
}

void Providers::verify(Users users, const std::string& id_token, std::int64_t utc_ms, Done<Identity> done) {
    const auto token = IdToken::read(id_token);
    if (!token) return done(refuse("", "it is no signed JWT"));
    std::string_view of_issuer;
    for (const auto& provider : providers_) {
        const ProviderSettings& settings = provider->settings;
        if (!settings.serves(users) || settings.issuer != token->issuer()) continue;
        of_issuer = settings.name;
        if (std::ranges::none_of(settings.audiences, [&](const auto& each) { return token->is_for(each); })) continue;
        return call<Identity>(*provider, std::move(done),
                              [&](const auto& answer) { provider->verify(*token, utc_ms, answer); });
    }
    done(refuse(of_issuer, of_issuer.empty() ? "no provider has the issuer " + in_quotes(token->issuer())
                                             : "its audience is not among the provider's"));
}

std::optional<std::string> Providers::check(const Attempt& attempt) const {
    const ProviderSettings* provider = find(attempt.users, attempt.provider);
    if (provider == nullptr || provider->client_id.empty()) return "no provider of that name signs pages in";
    if (attempt.browser_key.size() < min_browser_key_length || attempt.browser_key.size() > max_browser_key_length)
        return "the browser's key must have 32 to 64 characters";
    return check_addresses(attempt, origins_for(*provider, origins_));
}

void Providers::begin(const Attempt& attempt, std::int64_t utc_ms, Done<std::string> done) {
    if (const auto mistake = check(attempt)) return done(refuse("", *mistake));
    Provider& provider = *named(attempt.users, attempt.provider);
    const State state(attempt, secret_, utc_ms);
    Form query{{"response_type", "code"},
               {"client_id", provider.settings.client_id},
               {"redirect_uri", state.redirect_uri()},
               {"scope", provider.settings.scope},
               {"state", state.text()},
               {"nonce", state.nonce()},
               {"code_challenge", state.challenge()},
               {"code_challenge_method", "S256"}};
    if (provider.settings.form_post) query["response_mode"] = "form_post";
    const auto lead_on = [query, done = std::move(done)](const Result<Endpoints, Failure>& endpoints) {
        if (!endpoints) return done(endpoints.error());
        const std::string& url = endpoints->authorization;
        done(url + (url.find('?') == std::string::npos ? "?" : "&") + write_form(query));
    };
    call<Endpoints>(provider, lead_on, [&](const auto& answer) { provider.find_endpoints(answer); });
}

std::optional<Response> Providers::hand_back(const Request& request, std::string_view provider) const {
    const auto found =
        std::ranges::find_if(providers_, [&](const auto& each) { return each->settings.name == provider; });
    if (found == providers_.end()) return std::nullopt;
    return hand_to_page(request, provider, origins_for((*found)->settings, origins_));
}

void Providers::finish(Users users, const std::string& state, const std::string& code, const std::string& browser_key,
                       std::int64_t utc_ms, Done<Identity> done) {
    const auto begun = State::read(state, users, browser_key, secret_, utc_ms);
    Provider* provider = begun ? named(users, begun->provider()) : nullptr;
    if (!begun || provider == nullptr || code.empty())
        return done(refuse("", "its state is too old or another browser's, or it has no code"));

    // Each step comes back to the node's thread, and begins the next.
    const auto check_token = [this, provider, begun = *begun, utc_ms, done](const Result<std::string, Failure>& text) {
        if (!text) return done(text.error());
        const auto token = IdToken::read(*text);
        if (!token) return done(refuse(provider->settings.name, "the provider's token is no signed JWT"));
        if (const auto cause = misfit(*token, provider->settings, begun))
            return done(refuse(provider->settings.name, *cause));
        call<Identity>(*provider, done, [&](const auto& answer) { provider->verify(*token, utc_ms, answer); });
    };
    const Form form{{"code", code}, {"redirect_uri", begun->redirect_uri()}, {"code_verifier", begun->verifier()}};
    const auto exchange = [this, provider, form, utc_ms, check_token,
                           done = std::move(done)](const Result<Endpoints, Failure>& endpoints) {
        if (!endpoints) return done(endpoints.error());
        call<std::string>(*provider, check_token,
                          [&](const auto& answer) { provider->exchange(form, utc_ms, answer); });
    };
    call<Endpoints>(*provider, exchange, [&](const auto& answer) { provider->find_endpoints(answer); });
}

}  // namespace match3::server::oidc
