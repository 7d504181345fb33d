#pragma once

// What all games on one version of a level add up to.

#include <span>

#include "server/domain/statistics.hpp"

namespace match3::server::stats {

/// Each is a list of counts. Stored by number, so new ones go at the end.
enum class Figure : std::uint8_t {
    // These have one count.
    players,
    /// Those whose latest game of the campaign was here.
    stopped,
    /// Of all first wins together.
    tries,
    continues,
    /// Games whose first help came when their moves had run out.
    rescued,

    // By `GameOutcome`.
    unhelped,
    helped,
    /// By `Booster`.
    boosters,

    /// Players, by their tries to a first win.
    tries_to_win,
    /// Wins on a level with a move limit.
    moves_left,
    /// Wins without help, by the moves made.
    moves_to_win,
    /// Losses, by the percentage.
    goal_left,

    // By the goal's part: the losses that fell short of it, and by how much in all.
    part_missed,
    part_left,

    // Losses, by `cell_index`.
    goal_cells,
    obstacle_cells,
};
inline constexpr std::size_t figure_count = static_cast<std::size_t>(Figure::obstacle_cells) + 1;

/// The last entry of a list stands for any higher too.
inline constexpr std::size_t max_sums_index = 1'000;

constexpr std::size_t cell_index(Position at) {
    return static_cast<std::size_t>(at.y) * max_board_side + static_cast<std::size_t>(at.x);
}

class Sums {
public:
    void add(Figure figure, std::size_t index, std::int64_t amount);
    void add(const Sums& other);

    /// It has no zeros at its end.
    [[nodiscard]] std::span<const std::int64_t> list(Figure figure) const;
    [[nodiscard]] std::int64_t at(Figure figure, std::size_t index = 0) const;
    [[nodiscard]] std::int64_t total(Figure figure) const;

    [[nodiscard]] std::int64_t games(GameOutcome outcome, bool helped) const {
        return at(helped ? Figure::helped : Figure::unhelped, static_cast<std::size_t>(outcome));
    }

    /// Each list's length and then its counts, all as varints.
    [[nodiscard]] std::string encode() const;
    /// Lists that a later release has added are kept as they are.
    [[nodiscard]] static Sums decode(std::string_view bytes);

    friend bool operator==(const Sums&, const Sums&) = default;

private:
    std::vector<std::vector<std::int64_t>> lists_ = std::vector<std::vector<std::int64_t>>(figure_count);
};

}  // namespace match3::server::stats
