#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "play/mirror.hpp"
#include "view/timeline.hpp"

namespace match3::client {

// Only a server that sends updates faster than they can be shown gets here. What is queued is then skipped.
inline constexpr std::size_t max_queued_steps = 128;

/// Lays out on a timeline what the game has done already.
class Choreography {
public:
    explicit Choreography(Timeline& timeline) : timeline_(timeline) {}

    /// Cuts to the mirror at rest, perhaps with a swap on it that awaits its answer.
    void cut_to(const Mirror& mirror, std::optional<Swap> unanswered = {});
    void deal(match3_time now, const Terrain& terrain);
    /// Shows a move ahead of its answer, which is `refuse` or `play`.
    void begin(match3_time now, const Move& move, float lead);
    void refuse(match3_time now);
    /// `mirror` has had `update` applied.
    void play(match3_time now, const Update& update, const Mirror& mirror);

private:
    /// Notes the counters that the next update is measured against.
    void note_counters(const Mirror& mirror);
    /// A target of all that is left rises when the player sees something spread, and not before.
    void raise_targets(match3_time at, const Diff& diff, const Mirror& mirror);
    /// Returns false, and adds nothing, if the swap does not fit the board.
    bool add_swap(match3_time now, Swap swap, Step::Kind kind, std::uint32_t cue, float lead = 0);
    /// Draws the eye to a swap that the player did not make.
    void point_out(match3_time now, Swap swap);
    void swing_back(match3_time now);
    void swing_hammer(match3_time now, Position at);
    void add_shuffle(match3_time now, const Wave& shuffle, bool asked_for);

    Timeline& timeline_;
    /// The timeline ends with this swap made.
    std::optional<Swap> unanswered_;
    /// Before the update that is being played.
    std::uint32_t moves_left_ = 0;
    std::array<std::uint32_t, max_targets> targets_left_{};
};

}  // namespace match3::client
