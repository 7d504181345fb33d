#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "match3/model/diff.hpp"
#include "match3/model/result.hpp"
#include "match3/rules/sight.hpp"
#include "match3/rules/table.hpp"

namespace match3 {

/// The values are those of the schema, and are stored.
enum class Mode : std::uint8_t { campaign = 1, solo = 2 };

[[nodiscard]] int seats_in(Mode mode);

// Three colors on a large board can cascade almost for ever.
inline constexpr int max_waves_per_move = 64;

// Under a time limit, a move takes this long to settle. It is no more than a client needs to show it, so that
// skipping the animation gains nothing.
inline constexpr GameTime settle_per_swap{200};
inline constexpr GameTime settle_per_wave{400};
inline constexpr GameTime settle_per_shuffle{600};

// A waiting game stays in a server's memory, and keeps its seed from its player.
inline constexpr std::uint32_t max_continue_seconds = 3'600;

/// What a game gives beside its level.
struct Terms {
    /// For each seat, or for none.
    std::vector<Boosters> boosters;
    /// How long the game waits for a `Continue` when its moves run out. 0: it does not.
    std::uint32_t continue_seconds = 0;

    /// Whether they are within the limits, for a game with this many seats.
    [[nodiscard]] bool fit(int seats) const;

    friend bool operator==(const Terms&, const Terms&) = default;
};

/// What an accepted input did, in brief.
struct Outcome {
    int waves = 0;
    std::uint32_t points = 0;
    bool shuffled = false;
};

/// A stopped clock is for tools that study a level: its time limit never runs out, and nothing has to settle.
enum class Clock : std::uint8_t { running, stopped };

struct Cascade;

/// A game is a value: the same level, mode, seed, terms and inputs give the same game everywhere.
class Game {
public:
    /// The terms must fit the mode's seats.
    Game(std::shared_ptr<const Level> level, Mode mode, const Seed& seed, const Terms& terms = {},
         Clock clock = Clock::running);
    /// A solo game on a stopped clock that goes on from what is seen, with all new pieces drawn from another seed.
    Game(const Sight& sight, const Seed& imagined);

    /// Resolves the input to a settled board, and writes what happened to `diff`, if there is one.
    /// A refusal leaves the game and the diff unchanged.
    Result<Outcome, Refusal> play(const Input& input, Diff* diff = nullptr);

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] int seats() const { return static_cast<int>(standings_.size()); }

    [[nodiscard]] const Board& board(Seat seat) const { return tables_[seat].board; }
    [[nodiscard]] const SwapSet& legal(Seat seat) const { return tables_[seat].legal; }
    /// 0 as dealt. Each swap, booster and continue adds one, and so does an ending that none of them caused.
    [[nodiscard]] std::uint32_t number(Seat seat) const { return tables_[seat].number; }
    [[nodiscard]] const Standing& standing(Seat seat) const { return standings_[seat]; }
    [[nodiscard]] Sight sight(Seat seat) const { return {level_, board(seat), legal(seat), standing(seat)}; }

    /// The time of the last input.
    [[nodiscard]] GameTime time() const { return time_; }
    /// The end of the time limit, or of the wait for a continue. From then on, the only input accepted is
    /// `Action::time_passed`.
    [[nodiscard]] std::optional<GameTime> deadline() const { return ending_ ? std::nullopt : deadline_; }
    /// What is left of the level's time limit, or 0. It stands still during an offer, and once the game is over.
    [[nodiscard]] GameTime time_left(GameTime now) const;

    /// While the game waits for a continue: which one of this game it would be, from 1.
    [[nodiscard]] std::optional<std::uint32_t> offer() const {
        return offering_ && !ending_ ? std::optional(continues_ + 1) : std::nullopt;
    }
    /// How many have been granted.
    [[nodiscard]] std::uint32_t continues() const { return continues_; }
    [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }

private:
    Result<Outcome, Refusal> swap(Seat seat, Swap swap, GameTime time, Diff* diff);
    Result<Outcome, Refusal> boost(Seat seat, Boost boost, GameTime time, Diff* diff);
    Result<Outcome, Refusal> resume(Seat seat, Continue granted, GameTime time, Diff* diff);
    Outcome act(Action action, Diff* diff);
    /// All that follows the waves of a swap or a booster.
    Outcome conclude(Seat seat, const Cascade& cascade, bool costs_a_move, GameTime time, Diff* diff);
    void end(EndReason reason);

    std::shared_ptr<const Level> level_;
    Mode mode_;
    bool timed_ = false;
    bool offering_ = false;
    std::uint32_t continue_seconds_ = 0;
    std::uint32_t continues_ = 0;
    std::vector<Table> tables_;
    std::vector<Standing> standings_;
    GameTime time_{};
    std::optional<GameTime> deadline_;
    /// During an offer, what is left of the time limit.
    GameTime paused_at_{};
    std::optional<Ending> ending_;
};

}  // namespace match3
