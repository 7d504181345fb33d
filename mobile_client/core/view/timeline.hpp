#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "view/effects.hpp"
#include "view/steps.hpp"
#include "wire/decode.hpp"

namespace match3::client {

// Several whole-board clears. Past this, flourishes are left out; blocks never are.
inline constexpr std::size_t max_effects = 8192;
// A sound that comes later than this, as after time in the background, is worse than none.
inline constexpr match3_time max_cue_delay_ms = 250;

/// The numbers that the host shows beside the board.
namespace counter {
inline constexpr std::uint32_t score = 0;
inline constexpr std::uint32_t moves = 1;
inline constexpr std::uint32_t rival_score = 2;
inline constexpr std::uint32_t first_target = 3;
}  // namespace counter

/// What is still to be shown: steps one after another, with effects, cues and counting along them.
class Timeline {
public:
    Tweens tweens;
    bool reduced_motion = false;
    /// The counter that gets the points of the update being laid out.
    std::uint32_t scorer = counter::score;
    /// Where the host shows each target, if it has said.
    std::array<std::optional<Point>, max_targets> target_places;

    /// Cuts to a board at rest.
    void reset(const Grid& grid);

    /// A step that would follow the last and apply `wave`, or nothing if the wave does not fit the board.
    [[nodiscard]] std::optional<Step> next_step(match3_time now, Step::Kind kind, const Wave& wave = {}) const;
    /// With reduced motion it takes half the time: a fade has less to show than a fall.
    void add(Step step, match3_time duration);
    /// Holds back the next step.
    void pause(match3_time now, match3_time duration);

    void add(Effect effect);
    void say(match3_time at, Point where, std::uint32_t caption, std::uint32_t value, BlockId block = no_block);
    void cue(match3_time at, std::uint32_t kind, std::uint32_t value = 0);
    /// The game has had this change already. The player sees it from `at` on.
    void tally(match3_time at, std::uint32_t counter, std::int64_t change);

    /// The board after the last step.
    [[nodiscard]] const Grid& rest() const { return rest_; }
    [[nodiscard]] match3_time steps_end() const { return steps_end_; }
    /// When a step that is added now would start.
    [[nodiscard]] match3_time free_from(match3_time now) const { return std::max(now, steps_end_); }
    [[nodiscard]] bool at_rest(match3_time now) const { return now >= steps_end_; }
    [[nodiscard]] std::size_t step_count() const { return steps_.size(); }
    /// Whether anything was still to come at the last `advance`, or has been added since.
    [[nodiscard]] bool busy() const;

    /// Forgets what is over, and hands out the cues that have come due.
    void advance(match3_time now, std::vector<match3_cue>& due);
    void draw_board(match3_time now, const Terrain& terrain, Sprites& sprites) const;
    /// Returns how far the board is shaken.
    Point draw_effects(match3_time now, Sprites& sprites) const;
    /// A counter whose true value is `actual`, less what the player has not seen counted.
    [[nodiscard]] std::uint32_t shown(match3_time now, std::uint32_t counter, std::uint32_t actual) const;

private:
    struct TimedCue {
        match3_time at = 0;
        match3_cue cue{};
    };

    struct Tally {
        match3_time start = 0;
        match3_time duration = 0;
        std::uint32_t counter = 0;
        std::int64_t change = 0;
    };

    Grid rest_;
    match3_time steps_end_ = INT64_MIN;
    std::vector<Step> steps_;
    std::vector<Effect> effects_;
    std::vector<TimedCue> cues_;
    std::vector<Tally> tallies_;
};

}  // namespace match3::client
