#pragma once

// What lets a player into their account.

#include <cstdint>
#include <string>
#include <vector>

#include "match3/replay/crypto.hpp"

namespace match3::server {

using IdentityId = Bytes<16>;
/// The start of its token's hash.
using DeviceId = Bytes<16>;

/// Who a player is at an OpenID Connect provider.
struct PlayerIdentity {
    std::string provider;
    std::string issuer;
    std::string subject;
    std::int64_t linked_ms = 0;

    [[nodiscard]] IdentityId id() const {
        // No issuer has a line break.
        return from_bytes<IdentityId>(view(sha256({issuer, "\n", subject})).substr(0, sizeof(IdentityId))).value();
    }
};

/// One token.
struct Device {
    Hash token{};
    /// As in "Safari, iPhone". Empty if unknown.
    std::string kind;
    std::int64_t created_ms = 0;
    /// To the day.
    std::int64_t used_ms = 0;

    [[nodiscard]] DeviceId id() const { return from_bytes<DeviceId>(view(token).substr(0, sizeof(DeviceId))).value(); }
};

struct WaysIn {
    std::vector<PlayerIdentity> identities;
    /// 0: there is none.
    std::int64_t recovery_code_ms = 0;
    std::vector<Device> devices;
};

}  // namespace match3::server
