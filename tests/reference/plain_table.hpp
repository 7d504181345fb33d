#pragma once

#include <optional>
#include <vector>

#include "tests/reference/clearing.hpp"
#include "tests/reference/falling.hpp"
#include "tests/reference/hits.hpp"

namespace match3::reference {

struct PlainWave {
    Cleared cleared;
    std::uint32_t points = 0;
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
    /// As a hammer, a row or a column does.
    PlainWaves strike(const Cells& cells, std::size_t most_waves = 64);
    PlainWaves finale(std::uint32_t moves_left);
    /// Whether a counter reached 0.
    bool count_down();
    void spread_growth();
    void spread_floors(const PlainWaves& waves);
    void set_all_targets();
    void give_starting_specials();
    /// Whether it succeeded.
    bool shuffle();
    [[nodiscard]] bool shuffle_would_change() const;

private:
    /// `waves` holds the first, if that had no matches.
    PlainWaves cascade(PlainWaves waves, const Cells& swapped, std::size_t most_waves = 64);
    PlainWave finish_wave(std::uint32_t number, const Cells& hit, const std::vector<Group>& groups,
                          const Cells& swapped);
    Hits hits() { return {field_, chutes_, targets_left_, flyers_, seen_}; }
    void emit(const std::vector<Work>& generators);
    /// Turns one of the free plain pieces into a special, if there are any.
    void make_special(Behavior behavior, Draws& draws);

    const LevelSpec& level_;
    Seen& seen_;
    Field field_;
    TargetCounts targets_left_{};
    bool in_finale_ = false;
    std::vector<PlainChute> chutes_;
    Supply supply_;
    Draws shuffles_;
    Draws flyers_;
    Draws growth_;
    Draws generators_;
    Draws finale_;
};

}  // namespace match3::reference
