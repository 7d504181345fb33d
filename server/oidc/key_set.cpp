#include "server/oidc/key_set.hpp"

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>
#include <openssl/pem.h>

#include <algorithm>
#include <boost/json/value.hpp>
#include <memory>

#include "server/oidc/encoding.hpp"

namespace match3::server::oidc {
namespace {

// Providers have two or three. A token that names none is tried with each.
constexpr std::size_t max_keys = 100;
constexpr int min_rsa_bits = 2048;

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

std::string bytes_in(const boost::json::object& jwk, std::string_view member) {
    std::string text = text_in(jwk, member);
    // Some providers pad, against the standard.
    std::erase(text, '=');
    return from_base64url(text).value_or("");
}

Owned<BIGNUM> number_in(const boost::json::object& jwk, std::string_view member) {
    const std::string bytes = bytes_in(jwk, member);
    return {BN_bin2bn(reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<int>(bytes.size()), nullptr),
            BN_free};
}

/// Empty if the parts make no key.
std::string pem_from(const char* type, OSSL_PARAM_BLD* parts) {
    const Owned<OSSL_PARAM> parameters(OSSL_PARAM_BLD_to_param(parts), OSSL_PARAM_free);
    const Owned<EVP_PKEY_CTX> context(EVP_PKEY_CTX_new_from_name(nullptr, type, nullptr), EVP_PKEY_CTX_free);
    EVP_PKEY* made = nullptr;
    if (EVP_PKEY_fromdata_init(context.get()) == 1)
        EVP_PKEY_fromdata(context.get(), &made, EVP_PKEY_PUBLIC_KEY, parameters.get());
    const Owned<EVP_PKEY> key(made, EVP_PKEY_free);
    const Owned<BIO> text(BIO_new(BIO_s_mem()), BIO_free_all);
    const bool written = key != nullptr && PEM_write_bio_PUBKEY(text.get(), key.get()) == 1;
    ERR_clear_error();
    if (!written) return {};
    char* start = nullptr;
    const long size = BIO_get_mem_data(text.get(), &start);
    return {start, static_cast<std::size_t>(size)};
}

Key rsa_key(const boost::json::object& jwk) {
    const auto modulus = number_in(jwk, "n");
    const auto exponent = number_in(jwk, "e");
    if (BN_num_bits(modulus.get()) < min_rsa_bits || BN_num_bits(exponent.get()) < 2) return {};
    const Owned<OSSL_PARAM_BLD> parts(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
    OSSL_PARAM_BLD_push_BN(parts.get(), OSSL_PKEY_PARAM_RSA_N, modulus.get());
    OSSL_PARAM_BLD_push_BN(parts.get(), OSSL_PKEY_PARAM_RSA_E, exponent.get());
    return {.algorithms = {"RS256", "RS384", "RS512"}, .pem = pem_from("RSA", parts.get())};
}

Key elliptic_key(const boost::json::object& jwk) {
    const std::map<std::string, std::string> algorithms{{"P-256", "ES256"}, {"P-384", "ES384"}, {"P-521", "ES512"}};
    const auto curve = algorithms.find(text_in(jwk, "crv"));
    if (curve == algorithms.end()) return {};
    const std::string point = '\x04' + bytes_in(jwk, "x") + bytes_in(jwk, "y");
    const Owned<OSSL_PARAM_BLD> parts(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
    OSSL_PARAM_BLD_push_utf8_string(parts.get(), OSSL_PKEY_PARAM_GROUP_NAME, curve->first.c_str(), 0);
    OSSL_PARAM_BLD_push_octet_string(parts.get(), OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size());
    return {.algorithms = {curve->second}, .pem = pem_from("EC", parts.get())};
}

std::optional<Key> read_key(const boost::json::object& jwk) {
    if (jwk.contains("use") && !lists(jwk, "use", "sig")) return std::nullopt;
    if (jwk.contains("key_ops") && !lists(jwk, "key_ops", "verify")) return std::nullopt;
    const std::string type = text_in(jwk, "kty");
    Key key = type == "RSA" ? rsa_key(jwk) : type == "EC" ? elliptic_key(jwk) : Key{};
    if (jwk.contains("alg"))
        std::erase_if(key.algorithms, [&](const std::string& each) { return !lists(jwk, "alg", each); });
    if (key.pem.empty() || key.algorithms.empty()) return std::nullopt;
    key.id = text_in(jwk, "kid");
    return key;
}

}  // namespace

Result<KeySet, std::string> read_key_set(std::string_view json) {
    const auto set = json_object(json);
    const boost::json::value* listed = set ? set->if_contains("keys") : nullptr;
    if (listed == nullptr || !listed->is_array())
        return std::string(R"(is no JWKS, which is JSON as in {"keys": [...]})");
    if (listed->get_array().size() > max_keys) return "has over " + std::to_string(max_keys) + " keys";
    KeySet keys;
    for (const boost::json::value& jwk : listed->get_array()) {
        if (auto key = jwk.is_object() ? read_key(jwk.get_object()) : std::nullopt) keys.push_back(std::move(*key));
    }
    if (keys.empty())
        return std::string("has no key for RS256, RS384 or RS512 of 2048 bits or more, ES256, ES384 or ES512");
    return keys;
}

}  // namespace match3::server::oidc
