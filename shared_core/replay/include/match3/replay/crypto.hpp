#pragma once

// All the cryptography that replays need. A build for another platform replaces the one source behind this.

#include <initializer_list>
#include <string_view>

#include "match3/replay/bytes.hpp"

namespace match3 {

using Hash = Bytes<32>;
using PublicKey = Bytes<32>;
using Signature = Bytes<64>;

/// Of the parts, one after another.
[[nodiscard]] Hash sha256(std::initializer_list<std::string_view> parts);

[[nodiscard]] bool is_signed_by(const PublicKey& key, std::string_view message, const Signature& signature);

/// An Ed25519 key pair.
class SigningKey {
public:
    explicit SigningKey(const Bytes<32>& seed);

    [[nodiscard]] const PublicKey& public_key() const { return public_key_; }
    [[nodiscard]] Signature sign(std::string_view message) const;

private:
    PublicKey public_key_{};
    Bytes<64> secret_key_{};
};

}  // namespace match3
