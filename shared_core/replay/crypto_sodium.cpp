#include <sodium.h>

#include "match3/model/check.hpp"
#include "match3/replay/crypto.hpp"

namespace match3 {
namespace {

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    MATCH3_CHECK(started);
}

const unsigned char* bytes_of(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace

Hash sha256(std::initializer_list<std::string_view> parts) {
    start_sodium();
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    for (const std::string_view part : parts) crypto_hash_sha256_update(&state, bytes_of(part), part.size());
    Hash hash;
    crypto_hash_sha256_final(&state, hash.data());
    return hash;
}

bool is_signed_by(const PublicKey& key, std::string_view message, const Signature& signature) {
    start_sodium();
    return crypto_sign_verify_detached(signature.data(), bytes_of(message), message.size(), key.data()) == 0;
}

SigningKey::SigningKey(const Bytes<32>& seed) {
    start_sodium();
    crypto_sign_seed_keypair(public_key_.data(), secret_key_.data(), seed.data());
}

Signature SigningKey::sign(std::string_view message) const {
    Signature signature;
    crypto_sign_detached(signature.data(), nullptr, bytes_of(message), message.size(), secret_key_.data());
    return signature;
}

}  // namespace match3
