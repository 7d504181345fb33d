#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wire/messages.hpp"

namespace match3::client {

/// The client's copy of one game: a snapshot, with each later update applied to it.
class Mirror {
public:
    Mirror(Snapshot snapshot, match3_time now);
    // `game_` points into the object.
    Mirror(const Mirror&) = delete;
    Mirror& operator=(const Mirror&) = delete;

    /// Returns false, with nothing changed, if the update does not fit this board or lead to its own checksum.
    [[nodiscard]] bool apply(const Update& update, match3_time now);

    [[nodiscard]] const match3_game& game() const { return game_; }
    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    /// The top left cell of the block that stands, or stood, in `at`. That is `at` unless the block is a large one.
    [[nodiscard]] Position corner_of(Position at, BlockId block) const;
    [[nodiscard]] const Tolerances& tolerances() const { return look_.tolerances; }
    [[nodiscard]] const match3_profile* profile(std::uint32_t block) const;
    [[nodiscard]] const std::vector<match3_target>& targets() const { return targets_; }
    [[nodiscard]] std::uint32_t boosters(std::uint32_t booster) const;
    [[nodiscard]] bool over() const { return game_.end_reason != 0; }
    [[nodiscard]] bool has_rivals() const { return game_.mode == mode::race || game_.mode == mode::duel; }
    [[nodiscard]] bool in_turn() const { return !game_.turn || turn_.seat == game_.seat; }
    /// 0 unless it is a duel.
    [[nodiscard]] std::uint32_t rival_score() const { return turn_.scores[game_.seat == 0 ? 1 : 0]; }
    [[nodiscard]] std::uint32_t time_left(match3_time now) const;
    [[nodiscard]] std::uint32_t continue_time_left(match3_time now) const;

private:
    void find_corners();
    void take(const State& state, match3_time now);
    /// What is left now of a wait that had `told_ms` left at the last news.
    [[nodiscard]] std::uint32_t run_down(std::uint32_t told_ms, match3_time now) const;

    std::string id_;
    std::string level_;
    std::vector<Profile> profiles_;
    Look look_;
    std::vector<match3_target> targets_;
    Boosters boosters_{};
    Grid grid_;
    Terrain terrain_;
    /// For each cell of a large block, the index of its top left cell. Such blocks never move, and no new ones come.
    std::array<std::uint8_t, max_cells> corners_{};
    std::vector<std::uint32_t> cells_;
    Digest commitment_;
    Digest secret_{};
    match3_swap hint_{};
    match3_turn turn_{};
    std::uint32_t time_left_ms_ = 0;
    std::uint32_t continue_time_left_ms_ = 0;
    match3_time told_at_ = 0;
    match3_game game_{};
};

}  // namespace match3::client
