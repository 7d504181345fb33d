#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "match3/model/diff.hpp"
#include "match3/model/result.hpp"
#include "match3/rules/sight.hpp"
#include "match3/rules/table.hpp"
#include "match3/rules/terms.hpp"

namespace match3 {

// Three colors on a large board can cascade almost for ever.
inline constexpr int max_waves_per_move = 64;

// Where a clock runs, a move takes this long to settle. It is no more than a client needs to show it, so that
// skipping the animation gains nothing.
inline constexpr GameTime settle_per_swap{200};
inline constexpr GameTime settle_per_wave{400};
inline constexpr GameTime settle_per_shuffle{600};

// A finale shows what is left over, and must not outlast the game itself.
inline constexpr std::uint32_t max_finale_specials = 50;
inline constexpr int max_finale_waves = 64;

/// How long a seat with no moves left has to use its extra moves, where the terms give no wait for a continue.
inline constexpr std::uint32_t extra_moves_wait_seconds = 120;

// For each seat, so that nobody can pester another.
inline constexpr int max_draw_offers = 3;

/// What an accepted input did, in brief.
struct Outcome {
    int waves = 0;
    std::uint32_t points = 0;
    bool shuffled = false;
};

/// Whose move it is in a duel.
struct Turn {
    Seat seat = 0;
    /// From 1.
    std::uint32_t round = 1;
    std::uint32_t moves_left = 0;
    bool extra_move_earned = false;

    friend bool operator==(Turn, Turn) = default;
};

/// A seat's part in a game with several.
struct Presence {
    /// While it is away: when it forfeits.
    std::optional<GameTime> grace_ends;
    bool forfeited = false;
    bool offers_draw = false;
    int draw_offers = 0;
    /// Its latest turns in a row with no move.
    std::uint32_t missed_turns = 0;
};

/// A stopped clock is for tools that study a level: its time limit never runs out, nothing has to settle, and the game
/// does not wait for the use of extra moves.
enum class Clock : std::uint8_t { running, stopped };

struct Cascade;

/// A game is a value: the same level, mode, seed, terms and inputs give the same game everywhere.
///
/// The seats of a duel share a board. Any other seat has its own, with its own time, deadline and number.
class Game {
public:
    /// There must be no `misfit`. 0 seats means `seats_in(mode)`. Only a game with one seat can stop its clock.
    Game(std::shared_ptr<const Level> level, Mode mode, const Seed& seed, const Terms& terms = {},
         Clock clock = Clock::running, int seats = 0);
    /// A solo game on a stopped clock that goes on from what is seen, with all new pieces drawn from another seed.
    Game(const Sight& sight, const Seed& imagined);

    /// Resolves the input to a settled board, and writes what happened to its seat's board to `diff`, if there is one.
    /// A refusal leaves the game and the diff unchanged. A diff that is passed again lends its memory to the next move.
    Result<Outcome, Refusal> play(const Input& input, Diff* diff = nullptr);

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] Mode mode() const { return mode_; }
    /// The version of the rules that it follows.
    [[nodiscard]] std::uint32_t rules() const { return rules_; }
    [[nodiscard]] int seats() const { return static_cast<int>(standings_.size()); }

    [[nodiscard]] const Board& board(Seat seat) const { return run_of(seat).table.board; }
    [[nodiscard]] const SwapSet& legal(Seat seat) const { return run_of(seat).table.legal; }
    /// 0 as dealt. An input adds one if it changes the board or whose turn it is, or ends play there or the game.
    [[nodiscard]] std::uint32_t number(Seat seat) const { return run_of(seat).table.number; }
    [[nodiscard]] const Standing& standing(Seat seat) const { return standings_[seat]; }
    [[nodiscard]] Sight sight(Seat seat) const { return {level_, board(seat), legal(seat), standing(seat)}; }

    /// The time of the last input at the seat's board, and the latest of those.
    [[nodiscard]] GameTime time(Seat seat) const { return run_of(seat).time; }
    [[nodiscard]] GameTime time() const;
    /// The end of the time limit, the turn, a grace period or the wait for a continue. From then on, the only input
    /// accepted at the seat's board is `Action::time_passed`.
    [[nodiscard]] std::optional<GameTime> deadline(Seat seat) const { return run_of(seat).deadline; }
    /// The earliest of those.
    [[nodiscard]] std::optional<GameTime> deadline() const;
    /// What is left of the time limit or the turn, or 0. It stands still during an offer, and once play is over.
    [[nodiscard]] GameTime time_left(GameTime now, Seat seat = 0) const;

    /// While the game waits for a continue: which of this game's offers that is, from 1.
    [[nodiscard]] std::optional<std::uint32_t> offer() const {
        return offering_ && !ending_ ? std::optional(static_cast<std::uint32_t>(answers_.size()) + 1) : std::nullopt;
    }
    /// Whether a continue can answer an offer. Otherwise only the seat's extra moves can.
    [[nodiscard]] bool takes_continues() const { return terms_.continue_seconds != 0; }
    /// For each offer after which the game went on: the moves of its continue, or 0 if the seat used extra moves.
    [[nodiscard]] const std::vector<std::uint32_t>& answered_offers() const { return answers_; }
    /// How many continues have been granted.
    [[nodiscard]] std::uint32_t continues() const;
    /// Those that it has accepted.
    [[nodiscard]] const std::vector<Grant>& grants() const { return grants_; }

    /// Only in a duel.
    [[nodiscard]] const std::optional<Turn>& turn() const { return turn_; }
    [[nodiscard]] Presence presence(Seat seat) const { return presences_.empty() ? Presence{} : presences_[seat]; }
    /// Whether play is over at the seat's board. In a race, that can be before the ending.
    [[nodiscard]] bool finished(Seat seat) const { return run_of(seat).over; }
    [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }

private:
    /// A table with its clock.
    struct Run {
        Table table;
        GameTime time{};
        /// The end of the time limit, the turn, or the wait for a continue.
        std::optional<GameTime> limit;
        /// That, or the end of a grace period before it.
        std::optional<GameTime> deadline;
        bool over = false;

        /// Why the board takes no input at this time, if it does not. From its deadline on, only time may pass.
        [[nodiscard]] std::optional<Refusal> refuse(GameTime at, bool passes_time) const {
            if (over) return Refusal::game_over;
            if (at < time) return Refusal::too_early;
            const bool time_is_up = deadline && at >= *deadline;
            if (time_is_up != passes_time) return time_is_up ? Refusal::game_over : Refusal::too_early;
            return std::nullopt;
        }
    };

    [[nodiscard]] const Run& run_of(Seat seat) const { return runs_[turn_ ? 0 : seat]; }
    Run& run_of(Seat seat) { return runs_[turn_ ? 0 : seat]; }

    // Swaps and boosters.
    Result<Outcome, Refusal> swap(Seat seat, Swap swap, GameTime time, Diff* diff);
    Result<Outcome, Refusal> boost(Seat seat, Boost boost, GameTime time, Diff* diff);
    Outcome conclude(Seat seat, const Cascade& cascade, bool costs_a_move, GameTime time, Diff* diff);
    /// Pays for the moves left, and plays the finale. Returns the points, and whether no match stands after it.
    Cascade celebrate(Seat seat, const Cascade& play, Diff* diff);
    /// How long the game would wait for more moves, if they had just run out. 0: it would not.
    [[nodiscard]] std::uint32_t wait_seconds(const Standing& standing) const;
    /// Whether a duel goes on with the same seat or the other, after a move.
    bool count_move_in_turn(bool matched_four);

    // All other inputs, turns and endings.
    Result<Outcome, Refusal> take_other(const Input& input, Diff* diff);
    Result<Outcome, Refusal> resume(Seat seat, Continue granted, GameTime time);
    Result<Outcome, Refusal> grant(Seat seat, Grant granted);
    void end_offer(Run& run, std::uint32_t continue_moves, GameTime time);
    Result<Outcome, Refusal> act(Seat seat, Action action, GameTime time);
    Result<Outcome, Refusal> note_outage(GameTime time);
    Result<Outcome, Refusal> offer_draw(Seat seat);
    void pass_deadline(Seat seat, GameTime time);
    /// Returns false if that was the last turn.
    bool pass_turn();
    void set_limit(Run& run, std::optional<GameTime> limit);
    void set_grace(Seat seat, std::optional<GameTime> away_since);
    void forfeit(Seat seat, EndReason reason);
    void finish(Run& run, EndReason reason);
    void end(const Run& last, EndReason reason);

    std::shared_ptr<const Level> level_;
    Mode mode_;
    std::uint32_t rules_;
    bool waits_for_booster_ = false;
    bool timed_ = false;
    bool offering_ = false;
    /// Whether a move has been made in this turn.
    bool turn_used_ = false;
    Seat first_seat_ = 0;
    std::vector<std::uint32_t> answers_;
    std::vector<Grant> grants_;
    /// Without the boosters, which the standings hold.
    Terms terms_;
    std::vector<Run> runs_;
    std::vector<Standing> standings_;
    /// Empty with one seat.
    std::vector<Presence> presences_;
    std::optional<Turn> turn_;
    /// During an offer, what is left of the time limit.
    GameTime paused_at_{};
    std::optional<Ending> ending_;
};

}  // namespace match3
