#pragma once

// How a simulated player chooses, and how long that takes. None of it was measured on people.

#include <random>

#include "match3/rules/game.hpp"

namespace match3::tools {

/// Draws that are the same with every standard library.
class Dice {
public:
    explicit Dice(std::seed_seq& seed) : bits_(seed) {}

    std::uint64_t bits() { return bits_(); }
    double between(double low, double high) { return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53; }
    bool chance(double share) { return between(0, 1) < share; }
    int below(std::size_t bound) { return static_cast<int>(bits() % bound); }
    double normal();

    template <std::size_t size>
    std::array<std::uint8_t, size> bytes() {
        std::array<std::uint8_t, size> drawn{};
        for (std::uint8_t& byte : drawn) byte = static_cast<std::uint8_t>(bits());
        return drawn;
    }

private:
    std::mt19937_64 bits_;
};

/// What chooses a swap in the player's place.
enum class Program : std::uint8_t {
    /// The bot that compares first waves.
    greedy,
    /// The best by the visible cascade, as the examination itself works it out.
    solver,
    /// The bot that weighs specials and imagined refills. The examination knows nothing of it.
    planner,
    /// The best by the real refills.
    leaked_seed,
    any_swap,
    worst_swap,
};

enum class Timing : std::uint8_t { human, instant, fixed, jittered };

/// What the player does in a game of two that is theirs to lose.
enum class Throw : std::uint8_t { never, resigns, plays_worst, plays_like_a_beginner };

struct Habits {
    /// How often the player finds the best swap unaided, and whether "best" takes in the visible cascade.
    double finds_best = 0;
    bool reads_cascades = false;
    /// How often they wait for the hint and take it, where there is one.
    double takes_hint = 0;

    Program program = Program::any_swap;
    double uses_program = 0;

    Timing timing = Timing::human;
    /// Thought is log-normal, and longer by this power of how scarce the swaps are.
    double median_thought_ms = 0;
    double spread = 0;
    double slowed_by_scarcity = 0;
    /// How often a swap that was already there is made before the board settles, where a clock runs. A new one is
    /// spotted in the falling pieces a third as often.
    double plans_ahead = 0;

    /// Of each game of two.
    double walks_away = 0;
    /// Resigns on falling far behind.
    bool sore_loser = false;
    Throw throws = Throw::never;
};

/// A person of this skill, with the rest drawn.
[[nodiscard]] Habits honest_habits(double finds_best, Dice& dice);

struct Play {
    Input::What what;
    /// From when the board has settled.
    GameTime thought{};
};

/// `legal_before` is from before the board's last change.
[[nodiscard]] Play choose_play(const Habits& habits, const Game& game, Seat seat, const SwapSet& legal_before,
                               Dice& dice);

}  // namespace match3::tools
