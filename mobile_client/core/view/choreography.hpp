#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "play/mirror.hpp"
#include "view/effects.hpp"
#include "view/steps.hpp"

namespace match3::client {

// Only a server that sends updates faster than they can be shown gets here. What is queued is then skipped.
inline constexpr std::size_t max_queued_steps = 128;
// Several whole-board clears. Past this, flourishes are left out; blocks never are.
inline constexpr std::size_t max_effects = 4096;
// A sound that comes later than this, as after time in the background, is worse than none.
inline constexpr match3_time max_cue_delay_ms = 250;
inline constexpr match3_time score_count_ms = 400;

/// Lays out in time what the game has done already: steps one after another, with effects, cues and points along them.
class Choreography {
public:
    void set_reduced_motion(bool reduced) { reduced_motion_ = reduced; }
    [[nodiscard]] bool reduced_motion() const { return reduced_motion_; }

    /// Cuts to a board at rest, perhaps with a swap on it that awaits its answer.
    void reset(const Grid& grid, std::optional<Swap> unanswered = {});
    void deal(match3_time now);
    /// Shows a swap ahead of its answer, which is `swing_back` or `play`.
    void begin_swap(match3_time now, Swap swap, float lead);
    void swing_back(match3_time now);
    /// `mirror` has had `diff` applied.
    void play(match3_time now, const Diff& diff, const Mirror& mirror);

    void add(Effect effect);
    void cue(match3_time at, std::uint32_t kind, std::uint32_t value = 0);

    [[nodiscard]] bool settled(match3_time now) const { return !unanswered_ && now >= steps_end_; }
    /// When the last step ends.
    [[nodiscard]] match3_time steps_end() const { return steps_end_; }
    /// Whether anything was still to come at the last `advance`, or has been added since.
    [[nodiscard]] bool busy() const;

    /// Forgets what is over, and hands out the cues that have come due.
    void advance(match3_time now, std::vector<match3_cue>& due);
    void draw_blocks(match3_time now, Sprites& sprites) const;
    void draw_effects(match3_time now, Sprites& sprites) const;
    /// Points that the game has and the player has not seen counted.
    [[nodiscard]] std::uint32_t uncounted_points(match3_time now) const;

private:
    struct TimedCue {
        match3_time at = 0;
        match3_cue cue{};
    };

    struct Tally {
        match3_time start = 0;
        std::uint32_t points = 0;
    };

    /// Null, and no step, if the wave does not fit the board.
    Step* add_step(match3_time now, Step::Kind kind, match3_time duration, const Wave& wave);
    Step* add_swap(match3_time now, Swap swap, std::uint32_t cue_kind);
    void decorate_wave(const Step& step, std::uint32_t wave_number, std::optional<Swap> swap, const Mirror& mirror);

    bool reduced_motion_ = false;
    /// The board after the last step.
    Grid rest_;
    std::optional<Swap> unanswered_;
    match3_time steps_end_ = INT64_MIN;
    std::vector<Step> steps_;
    std::vector<Effect> effects_;
    std::vector<TimedCue> cues_;
    std::vector<Tally> tallies_;
};

}  // namespace match3::client
