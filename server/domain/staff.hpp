#pragma once

// Who calls the admin API, and what they may do there.

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "match3/replay/bytes.hpp"

namespace match3::server {

// Both are numbered as in the schema, which says what each is for.
enum class Scope : std::uint8_t {
    status = 1,
    read,
    accounts,
    names,
    erase,
    games,
    grants,
    moderate,
    leaderboards,
    design,
    operate,
    log,
    staff,
};
enum class StaffRole : std::uint8_t { viewer = 1, support, moderator, designer, admin };

template <class Enum>
struct EnumSet {
    constexpr EnumSet() = default;
    constexpr explicit EnumSet(std::uint32_t stored) : bits(stored) {}
    constexpr EnumSet(std::initializer_list<Enum> values) {
        for (const Enum value : values) add(value);
    }

    constexpr void add(Enum value) { bits |= 1U << static_cast<unsigned>(value); }
    [[nodiscard]] constexpr bool has(Enum value) const { return (bits >> static_cast<unsigned>(value) & 1U) != 0; }

    std::uint32_t bits = 0;
};
using Scopes = EnumSet<Scope>;
using Roles = EnumSet<StaffRole>;

[[nodiscard]] Scopes scopes_of(Roles roles);

/// Whose token a request has.
struct Actor {
    enum class Kind : std::uint8_t { nobody, admin_token, member, key };

    /// As logs name them: "staff:LOGIN", "key:NAME" or "admin-token".
    [[nodiscard]] std::string label() const;

    Kind kind = Kind::nobody;
    /// A member's login or a key's name.
    std::string name;
    Scopes scopes;
};

// With these, a scanner can find a token that has leaked, and the server knows where to look for one.
inline constexpr std::string_view session_prefix = "m3s_";
inline constexpr std::string_view api_key_prefix = "m3k_";

struct StaffMember {
    std::string login;
    Roles roles;
    /// Empty if they have no password.
    std::string password_hash;
    bool password_is_given = false;
    /// Both empty if they do not sign in by OpenID Connect.
    std::string issuer;
    std::string subject;
    std::int64_t created_ms = 0;
    std::int64_t last_sign_in_ms = 0;
};

struct ApiKey {
    std::string name;
    Scopes scopes;
    std::int64_t created_ms = 0;
    std::string created_by;
    std::int64_t last_change_ms = 0;
};

/// One line of the log of changes.
struct AdminChange {
    struct Subject {
        Bytes<16> id{};
        bool is_game = false;
    };

    std::int64_t utc_ms = 0;
    std::string actor;
    std::string address;
    std::string method;
    std::string path;
    std::optional<Subject> subject;
    std::string details;
    bool routine = false;
    bool confirmed = true;
    /// Its place in the log, once it is stored.
    std::int64_t number = 0;
};

}  // namespace match3::server
