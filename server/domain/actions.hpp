#pragma once

// What staff decide about players, games and published versions.

#include <cstdint>
#include <optional>
#include <string>

#include "match3/replay/record.hpp"
#include "server/domain/bans.hpp"

namespace match3::server {

/// Random, since a restore would use a number again that somebody's open page still names.
using ActionId = Bytes<16>;

/// Numbered as in the schema.
enum class ActionKind : std::uint8_t {
    clear = 1,
    hide,
    ban,
    void_game,
    hold,
    publish,
    roll_back,
    unpublish,
    clear_name,
    dismiss_reports,
    mark_test = 70
};

[[nodiscard]] constexpr bool is_about_game(ActionKind kind) {
    return kind == ActionKind::void_game || kind == ActionKind::hold;
}

[[nodiscard]] constexpr bool is_about_version(ActionKind kind) {
    return kind >= ActionKind::publish && kind <= ActionKind::unpublish;
}

/// A version's number, as an action's subject.
[[nodiscard]] constexpr Bytes<16> subject_for(std::uint32_t version) {
    Bytes<16> subject{};
    for (std::size_t i = 0; i < sizeof(version); ++i) subject[i] = static_cast<std::uint8_t>(version >> 8 * i);
    return subject;
}

[[nodiscard]] constexpr std::uint32_t version_in(const Bytes<16>& subject) {
    std::uint32_t version = 0;
    for (std::size_t i = 0; i < sizeof(version); ++i) version |= std::uint32_t{subject[i]} << 8 * i;
    return version;
}

/// What a decision and an undoing both have.
struct ActionNote {
    ActionId id{};
    std::int64_t utc_ms = 0;
    std::string by;
    std::string reason;
    /// Whose token the request had, as `Actor::label` gives it.
    std::string actor;
};

/// One line of the log: a decision, or the undoing of one.
struct StaffAction {
    ActionNote note;
    ActionKind kind{};
    /// A player's id, a game's, or a version's number.
    Bytes<16> subject{};
    std::optional<ActionId> undoes;
    std::optional<ActionId> undone_by;
    /// Its place in the log, once it is stored.
    std::int64_t number = 0;
    BanTerms ban;
};

enum class ActionRefusal : std::uint8_t {
    no_subject,
    is_bot,
    not_flagged,
    void_already,
    no_name,
    no_reports,
    ended_already,
    key_reused
};

struct ActionFilter {
    std::optional<Bytes<16>> subject;
    /// Only decisions that have not been undone.
    bool standing = false;
    std::optional<ActionId> before;
};

}  // namespace match3::server
