#pragma once

#include <optional>
#include <vector>

#include "tests/reference/falling.hpp"

namespace match3::reference {

struct PlainWave {
    Cells cleared;
    std::uint32_t points = 0;
    /// The profiles of the blocks cleared.
    std::vector<const Profile*> blocks;
    Grid after;
};

using PlainWaves = std::vector<PlainWave>;

/// All that happens on the board, and to the targets.
class PlainTable {
public:
    /// The level must be accepted. It and `seen` must outlive the table.
    PlainTable(const LevelSpec& level, const Seed& seed, Seen& seen);

    [[nodiscard]] const Field& field() const { return field_; }
    [[nodiscard]] const TargetCounts& targets_left() const { return targets_left_; }

    PlainWaves swap(Swap swap);
    PlainWaves hammer(Position at);
    /// Whether a counter reached 0.
    bool count_down();
    void spread_growth();
    void give_starting_specials();
    /// Whether it succeeded.
    bool shuffle();
    [[nodiscard]] bool shuffle_would_change() const;

private:
    /// `waves` holds the first, if that had no matches.
    PlainWaves cascade(PlainWaves waves, const Cells& swapped);
    PlainWave finish_wave(std::uint32_t number, const Cells& hit, const std::vector<Group>& groups,
                          const Cells& swapped);
    void clear(Position at, PlainWave& wave);
    void thin_jelly(Position at);

    const LevelSpec& level_;
    Seen& seen_;
    Field field_;
    TargetCounts targets_left_{};
    Falling falling_;
    Draws shuffles_;
    Draws flyers_;
    Draws growth_;
};

}  // namespace match3::reference
