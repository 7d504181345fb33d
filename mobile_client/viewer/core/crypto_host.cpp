// crypto.hpp for WebAssembly: the page does the work, in src/crypto.ts. Nothing here can sign.

#include <string>

#include "match3/replay/crypto.hpp"

// In crypto_host.js.
extern "C" {
void match3_host_sha256(const char* message, std::size_t size, std::uint8_t* hash);
bool match3_host_is_signed_by(const std::uint8_t* key, const char* message, std::size_t size,
                              const std::uint8_t* signature);
}

namespace match3 {

Hash sha256(std::initializer_list<std::string_view> parts) {
    std::string message;
    for (const std::string_view part : parts) message += part;
    Hash hash{};
    match3_host_sha256(message.data(), message.size(), hash.data());
    return hash;
}

bool is_signed_by(const PublicKey& key, std::string_view message, const Signature& signature) {
    return match3_host_is_signed_by(key.data(), message.data(), message.size(), signature.data());
}

}  // namespace match3
