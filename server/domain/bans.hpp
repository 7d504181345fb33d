#pragma once

#include <cstdint>
#include <string>

namespace match3::server {

/// Numbered as in the schema.
enum class BanCause : std::uint8_t { unstated, cheating, name, conduct };

/// What a banned player is told. Staff's own reason is no part of it.
struct BanTerms {
    BanCause cause{};
    std::string message;
    /// A whole second. 0: never.
    std::int64_t ends_ms = 0;

    friend bool operator==(const BanTerms&, const BanTerms&) = default;
};

}  // namespace match3::server
