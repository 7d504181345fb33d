#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "match3/model/diff.hpp"
#include "match3/model/result.hpp"
#include "match3/rules/table.hpp"

namespace match3 {

// The values of the enumerations with numbers are those of the schema, and are stored.

enum class Mode : std::uint8_t { campaign = 1, solo = 2 };

enum class Action : std::uint8_t {
    resign = 1,
    abandon = 2,
    time_passed = 3,
    // These change no board. They are in the record to settle disputes about a clock.
    left = 4,
    returned = 5,
    outage = 6,
};

enum class EndReason : std::uint8_t {
    goal_reached = 1,
    out_of_moves = 2,
    out_of_time = 3,
    stuck = 4,
    resigned = 5,
    abandoned = 6,
    counted_down = 7,
};

enum class Verdict : std::uint8_t { won = 1, lost = 2 };

enum class Refusal : std::uint8_t {
    game_over,
    out_of_bounds,
    not_adjacent,
    not_swappable,
    no_match,
    /// Before the last input, a swap before the board has settled, or a deadline before its time.
    too_early,
    no_such_seat,
};

/// The enumerator's own name.
[[nodiscard]] std::string_view name(Refusal refusal);
[[nodiscard]] std::string_view name(EndReason reason);

using Seat = int;
/// Since the game's start.
using GameTime = std::chrono::milliseconds;

// Three colors on a large board can cascade almost for ever.
inline constexpr int max_waves_per_move = 64;

// Under a countdown, a move takes this long to settle. It is no more than a client needs to show it, so that
// skipping the animation gains nothing.
inline constexpr GameTime settle_per_swap{200};
inline constexpr GameTime settle_per_wave{400};
inline constexpr GameTime settle_per_shuffle{600};

[[nodiscard]] int seats_in(Mode mode);

struct Input {
    Seat seat = 0;
    GameTime time{};
    std::variant<Swap, Action> what;

    friend bool operator==(const Input&, const Input&) = default;
};

/// What an accepted input did, in brief.
struct Outcome {
    int waves = 0;
    std::uint32_t points = 0;
    bool shuffled = false;
};

struct Standing {
    std::uint32_t score = 0;
    std::uint32_t moves = 0;
    /// The earliest time for the seat's next swap.
    GameTime settled{};
};

struct SeatResult {
    Verdict verdict = Verdict::lost;
    std::uint32_t score = 0;
    std::uint32_t moves = 0;

    friend bool operator==(SeatResult, SeatResult) = default;
};

struct Ending {
    EndReason reason = EndReason::resigned;
    std::vector<SeatResult> seats;

    friend bool operator==(const Ending&, const Ending&) = default;
};

/// A stopped clock is for tools that study a level: its countdown never runs out, and nothing has to settle.
enum class Clock : std::uint8_t { running, stopped };

/// A game is a value: the same level, mode, seed and inputs give the same game everywhere.
class Game {
public:
    Game(std::shared_ptr<const Level> level, Mode mode, const Seed& seed, Clock clock = Clock::running);

    /// Resolves the input to a settled board, and writes what happened to `diff`, if there is one.
    /// A refusal leaves the game and the diff unchanged.
    Result<Outcome, Refusal> play(const Input& input, Diff* diff = nullptr);

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] int seats() const { return static_cast<int>(standings_.size()); }

    [[nodiscard]] const Board& board(Seat seat) const { return tables_[seat].board; }
    [[nodiscard]] const SwapSet& legal(Seat seat) const { return tables_[seat].legal; }
    /// 0 as dealt; each swap adds one, and so does an ending that no swap caused.
    [[nodiscard]] std::uint32_t number(Seat seat) const { return tables_[seat].number; }
    [[nodiscard]] const Standing& standing(Seat seat) const { return standings_[seat]; }

    /// The time of the last input.
    [[nodiscard]] GameTime time() const { return time_; }
    /// From this time on, the only input that changes anything is `Action::time_passed`.
    [[nodiscard]] std::optional<GameTime> deadline() const { return ending_ ? std::nullopt : deadline_; }
    [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }

private:
    Result<Outcome, Refusal> swap(Seat seat, Swap swap, GameTime time, Diff* diff);
    Result<Outcome, Refusal> act(Action action, GameTime time, Diff* diff);
    [[nodiscard]] std::optional<EndReason> limit_reached(const Standing& standing) const;
    void end(EndReason reason);

    std::shared_ptr<const Level> level_;
    Mode mode_;
    std::vector<Table> tables_;
    std::vector<Standing> standings_;
    GameTime time_{};
    std::optional<GameTime> deadline_;
    std::optional<Ending> ending_;
};

}  // namespace match3
