#include "server/oidc/id_token.hpp"

#include <jwt.h>
#include <openssl/err.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <cstdlib>
#include <memory>

#include "server/log/text.hpp"
#include "server/oidc/encoding.hpp"

namespace match3::server::oidc {
namespace {

// Most have about one kilobyte. Those that list a person's groups can have ten.
constexpr std::size_t max_token_bytes = 16 * 1024;
// As OpenID Connect has it.
constexpr std::size_t max_subject_bytes = 255;
// How far the provider's clock may be ahead of ours.
constexpr double max_skew_seconds = 60;
constexpr std::int64_t client_secret_seconds = 300;

using Jwt = std::unique_ptr<jwt_t, void (*)(jwt_t*)>;

const unsigned char* bytes_of(const std::string& text) {
    return reinterpret_cast<const unsigned char*>(text.c_str());
}

std::optional<double> seconds_in(const boost::json::object& claims, std::string_view name) {
    const boost::json::value* value = claims.if_contains(name);
    return value != nullptr && value->is_number() ? std::optional(value->to_number<double>()) : std::nullopt;
}

}  // namespace

std::string canonical_issuer(const std::string& issuer) {
    return issuer == "accounts.google.com" ? "https://" + issuer : issuer;
}

std::optional<IdToken> IdToken::read(const std::string& text) {
    if (text.size() > max_token_bytes || std::ranges::count(text, '.') != 2) return std::nullopt;
    const std::size_t first = text.find('.');
    const std::size_t second = text.rfind('.');
    auto header = json_object(from_base64url(text.substr(0, first)).value_or(""));
    auto claims = json_object(from_base64url(text.substr(first + 1, second - first - 1)).value_or(""));
    if (!header || !claims || from_base64url(text.substr(second + 1)).value_or("").empty()) return std::nullopt;
    IdToken token;
    token.text_ = text;
    token.header_ = std::move(*header);
    token.claims_ = std::move(*claims);
    return token;
}

std::string IdToken::claim(std::string_view name) const {
    return text_in(claims_, name);
}

bool IdToken::is_for(std::string_view audience) const {
    return lists(claims_, "aud", audience);
}

std::string IdToken::verified_email() const {
    const boost::json::value* verified = claims_.if_contains("email_verified");
    // Apple may write it as text.
    const bool is_true =
        verified != nullptr && (verified->is_bool() ? verified->get_bool() : claim("email_verified") == "true");
    return is_true ? claim("email") : "";
}

std::optional<std::string_view> IdToken::flaw(std::int64_t utc_ms) const {
    const std::string algorithm = text_in(header_, "alg");
    if (!algorithm.starts_with("RS") && !algorithm.starts_with("ES")) return "its algorithm is not one of RS and ES";
    if (header_.contains("crit")) return "it needs an extension";
    const std::string subject = claim("sub");
    if (subject.empty() || subject.size() > max_subject_bytes || !is_plain_text(subject))
        return "it has no fit subject";
    const double now = static_cast<double>(utc_ms) / 1000;
    if (seconds_in(claims_, "exp").value_or(0) <= now) return "it has expired, or has no expiry";
    for (const std::string_view start : {"nbf", "iat"}) {
        if (!claims_.contains(start)) continue;
        const auto seconds = seconds_in(claims_, start);
        if (!seconds || *seconds > now + max_skew_seconds) return "it is not valid yet; check this machine's clock";
    }
    return std::nullopt;
}

bool IdToken::names(const Key& key) const {
    return !header_.contains("kid") || key.id.empty() || text_in(header_, "kid") == key.id;
}

bool IdToken::is_signed_by(const Key& key) const {
    const std::string algorithm = text_in(header_, "alg");
    if (!names(key) || std::ranges::count(key.algorithms, algorithm) == 0) return false;
    jwt_t* decoded = nullptr;
    const int error = jwt_decode(&decoded, text_.c_str(), bytes_of(key.pem), static_cast<int>(key.pem.size()));
    const Jwt jwt(decoded, jwt_free);
    ERR_clear_error();
    // The library reads the header for itself, and would take a public key as the secret of an HMAC.
    return error == 0 && jwt_get_alg(jwt.get()) == jwt_str_alg(algorithm.c_str());
}

std::optional<std::string> signed_client_secret(const ProviderSettings& provider, const SecretSigner& signer,
                                                std::int64_t utc_ms) {
    const std::string claims =
        boost::json::serialize(boost::json::object{{"iss", signer.team_id},
                                                   {"sub", provider.client_id},
                                                   {"aud", provider.issuer},
                                                   {"iat", utc_ms / 1000},
                                                   {"exp", utc_ms / 1000 + client_secret_seconds}});
    jwt_t* made = nullptr;
    if (jwt_new(&made) != 0) return std::nullopt;
    const Jwt jwt(made, jwt_free);
    const std::string& key = signer.private_key;
    if (jwt_add_grants_json(made, claims.c_str()) != 0 || jwt_add_header(made, "kid", signer.key_id.c_str()) != 0 ||
        jwt_set_alg(made, JWT_ALG_ES256, bytes_of(key), static_cast<int>(key.size())) != 0) {
        return std::nullopt;
    }
    const std::unique_ptr<char, void (*)(void*)> text(jwt_encode_str(made), std::free);
    ERR_clear_error();
    return text != nullptr ? std::optional<std::string>(text.get()) : std::nullopt;
}

}  // namespace match3::server::oidc
