// The messages of play.proto that the core reads, with only the fields that it needs.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "match3/client.h"
#include "match3/model/diff.hpp"
#include "match3/model/terrain.hpp"

namespace match3::client {

using Nonce = std::array<std::uint8_t, MATCH3_NONCE_SIZE>;
/// A secret, or the commitment to one.
using Digest = std::array<std::uint8_t, MATCH3_SECRET_SIZE>;

/// The values of the schema's enums on which the core acts. It hands all others to the host as they are.
namespace close_code {
inline constexpr std::uint32_t none = 0;
inline constexpr std::uint32_t protocol_error = 4000;
inline constexpr std::uint32_t unsupported = 4001;
inline constexpr std::uint32_t unauthenticated = 4002;
inline constexpr std::uint32_t banned = 4003;
inline constexpr std::uint32_t replaced = 4004;
inline constexpr std::uint32_t try_again = 4005;
}  // namespace close_code

namespace error_code {
inline constexpr std::uint32_t rate_limited = 9;
inline constexpr std::uint32_t unavailable = 11;
}  // namespace error_code

namespace refusal_reason {
inline constexpr std::uint32_t game_over = 1;
}  // namespace refusal_reason

namespace mode {
inline constexpr std::uint32_t race = 5;
inline constexpr std::uint32_t duel = 6;
}  // namespace mode

namespace behavior {
inline constexpr std::uint32_t none = 0;
inline constexpr std::uint32_t line = 1;
inline constexpr std::uint32_t blast = 2;
inline constexpr std::uint32_t bomb = 3;
inline constexpr std::uint32_t flyer = 4;
inline constexpr std::uint32_t growth = 5;
inline constexpr std::uint32_t countdown = 6;
inline constexpr std::uint32_t ingredient = 7;
}  // namespace behavior

inline constexpr std::uint32_t no_booster = 0;

/// Whether a booster is aimed at one cell.
constexpr bool is_aimed(std::uint32_t booster) {
    return booster == MATCH3_BOOSTER_HAMMER || booster == MATCH3_BOOSTER_ROW || booster == MATCH3_BOOSTER_COLUMN;
}

/// How many there are of each, by Booster. It has room for kinds that a later server adds.
using Boosters = std::array<std::uint32_t, 16>;

/// A swap, a tap, or the use of a booster.
struct Move {
    std::uint32_t booster = no_booster;
    std::optional<Swap> cells;

    /// The two blocks that it exchanges, if it does.
    [[nodiscard]] std::optional<Swap> swap() const {
        return booster == no_booster || booster == MATCH3_BOOSTER_FREE_SWAP ? cells : std::nullopt;
    }
};

struct Profile {
    std::string token;
    std::vector<match3_area> areas;
    /// Its pointers are left null.
    match3_profile traits{};
};

/// The defaults serve a level that names none.
struct Tolerances {
    float swipe_distance = 0.3F;
    float swipe_diagonal = 0.45F;
    float swipe_straight = 0.15F;
    float tap_reach = 0.45F;
};

struct Look {
    std::string title;
    std::string theme;
    std::string tile;
    std::string tip;
    Tolerances tolerances;
};

struct Goal {
    std::uint32_t score = 0;
    std::vector<match3_target> targets;
    std::array<std::uint32_t, 3> star_scores{};
    std::uint32_t move_bonus = 0;
};

/// Each of its cells is on the board. Its lists are of types that a wave has too, which keeps the WebAssembly small.
struct Terrain {
    Direction direction = Direction::down;
    bool catching_exits = false;
    /// Two indexes for each, as the C interface has them.
    std::vector<std::uint32_t> walls;
    std::vector<Movement> portals;
    /// From the top left cell to the bottom right one.
    std::vector<Movement> treasures;
    std::vector<Position> spawners;
    /// One bit for each lane, and for each kind of floor.
    std::uint32_t dry_lanes = 0;
    std::uint32_t spreading_floors = 0;
    std::array<std::string, MATCH3_KIND_COUNT> floor_tokens;
    std::array<std::string, MATCH3_KIND_COUNT> cover_tokens;
    std::array<bool, MATCH3_KIND_COUNT> cover_hides{};
};

struct SeatResult {
    std::uint32_t verdict = 0;
    std::uint32_t stars = 0;
    std::uint32_t place = 0;
};

struct Ending {
    std::uint32_t reason = 0;
    std::vector<SeatResult> seats;
};

/// Its number is 0 if there is none.
struct ContinueOffer {
    std::uint32_t number = 0;
    std::uint32_t time_left_ms = 0;
    bool booster_only = false;
};

struct State {
    std::uint32_t number = 0;
    std::uint32_t checksum = 0;
    std::uint32_t score = 0;
    std::uint32_t moves = 0;
    std::uint32_t time_left_ms = 0;
    std::optional<Swap> hint;
    std::optional<Ending> ending;
    std::optional<Digest> secret;
    std::uint32_t moves_left = 0;
    std::vector<std::uint32_t> targets_left;
    Boosters boosters{};
    ContinueOffer continue_offer;
    std::optional<match3_turn> turn;
    bool finished = false;
};

struct Turns {
    std::uint32_t moves = 0;
    std::uint32_t rounds = 0;
    std::uint32_t seconds = 0;
};

// Each `body` and `game_id` that is a view lies inside the frame.

struct Unknown {};

struct Probe {
    std::uint32_t id = 0;
};

struct Welcome {
    std::string_view body;
};

struct LobbyEvent {
    std::string_view body;
};

struct Error {
    std::uint32_t code = 0;
    std::string_view body;
};

struct JoinRefused {
    std::string_view game_id;
    Error error;
};

struct Offer {
    std::string_view game_id;
    Digest commitment{};
};

struct Snapshot {
    std::string_view body;
    std::string_view game_id;
    std::string_view level;
    std::uint32_t mode = 0;
    std::uint32_t seat = 0;
    Goal goal;
    std::uint32_t move_limit = 0;
    std::uint32_t time_limit_seconds = 0;
    Digest commitment{};
    Look look;
    std::vector<Profile> profiles;
    Grid grid;
    State state;
    bool watching = false;
    Turns turns;
    std::uint32_t rules_version = 0;
    Terrain terrain;
};

struct Update {
    Diff diff;
    State state;
    std::optional<Move> boost;
    std::uint32_t seat = 0;
};

struct Refusal {
    std::uint32_t reason = 0;
    std::uint32_t number = 0;
};

/// A Pong is `Unknown` too: all that matters is that something arrived.
using ServerMessage =
    std::variant<Unknown, Probe, Welcome, LobbyEvent, Error, JoinRefused, Offer, Snapshot, Update, Refusal>;

}  // namespace match3::client
