#pragma once

// What staff decide about players and games.

#include <cstdint>
#include <optional>
#include <string>

#include "match3/replay/record.hpp"

namespace match3::server {

/// Random, since a restore would use a number again that somebody's open page still names.
using ActionId = Bytes<16>;

/// Numbered as in the schema.
enum class ActionKind : std::uint8_t { clear = 1, hide, ban, void_game, hold };

[[nodiscard]] constexpr bool is_about_game(ActionKind kind) {
    return kind == ActionKind::void_game || kind == ActionKind::hold;
}

/// What a decision and an undoing both have.
struct ActionNote {
    ActionId id{};
    std::int64_t utc_ms = 0;
    std::string by;
    std::string reason;
};

/// One line of the log: a decision, or the undoing of one.
struct StaffAction {
    ActionNote note;
    ActionKind kind{};
    /// A player's id or a game's.
    Bytes<16> subject{};
    std::optional<ActionId> undoes;
    std::optional<ActionId> undone_by;
    /// Its place in the log, once it is stored.
    std::int64_t number = 0;
};

enum class ActionRefusal : std::uint8_t { no_subject, is_bot, not_flagged, void_already, key_reused };

struct ActionFilter {
    std::optional<Bytes<16>> subject;
    /// Only decisions that have not been undone.
    bool standing = false;
    std::optional<ActionId> before;
};

}  // namespace match3::server
