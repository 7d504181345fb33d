#pragma once

// Stored games and their hashes. All here needs only the standard library and protozero, and so runs on any platform.

#include <functional>
#include <string>
#include <vector>

#include "match3/replay/record.hpp"

namespace match3::golden {

/// A line of games/hashes.txt, with its replay.
struct GoldenGame {
    std::string name;
    /// Listed, so that a platform needs no SHA-256 to play the game.
    Seed seed{};
    std::string hash;
    std::string_view replay;
    Record record;
    std::shared_ptr<const Level> level;
};

[[nodiscard]] std::vector<GoldenGame> golden_games();

/// Over the deal, and over the diff, board, standing and ending after each input.
[[nodiscard]] std::string hash_of(const std::shared_ptr<const Level>& level, const Seed& seed, const Record& record);

/// Is told of each game behind the signature, with all its inputs, refused ones too.
using Witness = std::function<void(const LevelSpec&, const Seed&, const Terms&, const std::vector<Input>&)>;

/// One hash over many seeded games on the golden games' levels of one rules version. It leaves out diffs, which may
/// change without changing a game.
[[nodiscard]] std::string rules_signature(std::uint32_t version, const Witness& witness = {});

/// What `rules_signature` must give.
[[nodiscard]] std::string expected_signature(std::uint32_t version);

}  // namespace match3::golden
