#include "server/oidc/code_flow.hpp"

#include <sodium.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <boost/url.hpp>

namespace match3::server::oidc {
namespace {

// Time to find a password and a second factor, or to make an account.
constexpr std::int64_t max_attempt_ms = 30 * 60 * 1000;
constexpr std::size_t max_address_bytes = 500;

// If the popup has lost its opener, the page itself says that the sign-in failed.
constexpr std::string_view popup_script =
    "const { page, origin, answer } = document.body.dataset;"
    "if (opener) { opener.postMessage({ match3SignIn: decodeURIComponent(answer) }, decodeURIComponent(origin)); }"
    "else location.replace(decodeURIComponent(page) + '#' + decodeURIComponent(answer));";

const unsigned char* bytes_of(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

std::string hmac(std::string_view key, std::string_view message) {
    crypto_auth_hmacsha256_state state;
    std::string tag(crypto_auth_hmacsha256_BYTES, '\0');
    crypto_auth_hmacsha256_init(&state, bytes_of(key), key.size());
    crypto_auth_hmacsha256_update(&state, bytes_of(message), message.size());
    crypto_auth_hmacsha256_final(&state, reinterpret_cast<unsigned char*>(tag.data()));
    return tag;
}

std::string sha256_text(std::string_view text) {
    std::string hash(crypto_hash_sha256_BYTES, '\0');
    crypto_hash_sha256(reinterpret_cast<unsigned char*>(hash.data()), bytes_of(text), text.size());
    return to_base64url(hash);
}

/// An http or https URL that ends with its path. A query could aim a site's own redirect at somebody else's.
struct Address {
    std::string origin;
    std::string path;
};

std::optional<Address> read_address(const std::string& text) {
    const auto url = boost::urls::parse_uri(text);
    if (text.size() > max_address_bytes || !url || url->has_query() || url->has_fragment() || url->has_userinfo())
        return std::nullopt;
    if ((url->scheme() != "http" && url->scheme() != "https") || url->encoded_host().empty()) return std::nullopt;
    const std::string path(url->encoded_path());
    if (path.starts_with("//")) return std::nullopt;
    return Address{text.substr(0, text.size() - path.size()), path.empty() ? "/" : path};
}

/// Whoever gets a code can sign in as the player, so an entry that stands for any site does not count.
bool is_named(const AllowedOrigins& origins, const std::string& origin) {
    return std::ranges::any_of(origins.entries(), [&](const std::string& entry) {
        const auto alone = entry != "*" ? AllowedOrigins::parse(entry) : std::nullopt;
        return alone && alone->contains(origin);
    });
}

std::string redirect_uri_of(const Attempt& attempt) {
    return attempt.server + (attempt.server.ends_with('/') ? "" : "/") + "sign-in/" + attempt.provider;
}

boost::json::object fields_in(std::string_view state) {
    return json_object(from_base64url(state.substr(0, state.find('.'))).value_or("")).value_or(boost::json::object());
}

Response popup_page(const std::string& page, const std::string& origin, const std::string& answer) {
    const std::string body = R"(<!doctype html><meta charset="utf-8"><body data-page=")" + form_escaped(page) +
                             R"(" data-origin=")" + form_escaped(origin) + R"(" data-answer=")" + form_escaped(answer) +
                             R"("><script>)" + std::string(popup_script) + "</script>";
    const std::string policy =
        "default-src 'none'; frame-ancestors 'none'; script-src 'sha256-" + sha256_text(popup_script) + "='";
    return {200, "text/html; charset=utf-8", body, {{"Content-Security-Policy", policy}}};
}

}  // namespace

std::optional<std::string> check_addresses(const Attempt& attempt, const AllowedOrigins& origins) {
    const auto server = read_address(attempt.server);
    const auto page = read_address(attempt.page);
    if (!server || !page) return "server and page must be http or https URLs with no query, of up to 500 bytes";
    if (page->origin == server->origin || is_named(origins, page->origin)) return std::nullopt;
    return "a page on another origin needs allowed-origins to name it, as * does not, and a provider that is not for "
           "staff";
}

State::State(Users users, std::string_view browser_key, std::string_view secret)
    : key_(hmac(secret, (users == Users::staff ? "staff " : "players ") + std::string(browser_key))) {}

State::State(const Attempt& attempt, std::string_view secret, std::int64_t utc_ms)
    : State(attempt.users, attempt.browser_key, secret) {
    const Address page = read_address(attempt.page).value_or(Address{});
    const bool is_own = page.origin == read_address(attempt.server).value_or(Address{}).origin;
    fields_ = {{"provider", attempt.provider},
               {"redirect", redirect_uri_of(attempt)},
               {"origin", is_own ? "" : page.origin},
               {"path", page.path},
               {"by", attempt.popup ? "popup" : "redirect"},
               {"until", utc_ms + max_attempt_ms}};
    payload_ = to_base64url(boost::json::serialize(fields_));
}

std::optional<State> State::read(const std::string& text, Users users, std::string_view browser_key,
                                 std::string_view secret, std::int64_t utc_ms) {
    State state(users, browser_key, secret);
    state.payload_ = text.substr(0, text.find('.'));
    const std::string right = state.text();
    if (text.size() != right.size() || sodium_memcmp(text.data(), right.data(), right.size()) != 0) return std::nullopt;
    state.fields_ = fields_in(text);
    const std::int64_t* until = state.fields_["until"].if_int64();
    if (until == nullptr || *until <= utc_ms) return std::nullopt;
    return state;
}

std::string State::challenge() const {
    return sha256_text(verifier());
}

std::string State::derived(std::string_view purpose) const {
    return to_base64url(hmac(key_, std::string(purpose) + " " + payload_));
}

// Only the page has the key that proves the state, so where it leads is checked afresh.
std::optional<Response> hand_to_page(const Request& request, std::string_view provider, const AllowedOrigins& origins) {
    Form given = read_form(request.method == "POST" ? request.body : request.query);
    const boost::json::object fields = fields_in(given["state"]);
    // Each provider has its own address, so that one cannot have another's code sent to itself.
    if (text_in(fields, "provider") != provider) return std::nullopt;
    const std::string origin = text_in(fields, "origin");
    const std::string page = origin + text_in(fields, "path");
    const std::string whole_origin = origin.empty() ? "https://self" : origin;
    const auto address = read_address(whole_origin + text_in(fields, "path"));
    if (!address || address->origin != whole_origin || page.empty()) return std::nullopt;
    if (!origin.empty() && !is_named(origins, origin)) return std::nullopt;

    // With no code, the person has declined, or the provider has.
    const std::string answer = write_form({{"sign-in", given["state"]}, {"code", given["code"]}});
    Response response = text_in(fields, "by") == "popup"
                            ? popup_page(page, origin.empty() ? "/" : origin, answer)
                            : Response{303, "text/plain", "", {{"Location", page + "#" + answer}}};
    response.headers.emplace_back("Cache-Control", "no-store");
    response.headers.emplace_back("Referrer-Policy", "no-referrer");
    return response;
}

}  // namespace match3::server::oidc
