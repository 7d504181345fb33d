#pragma once

#include <functional>
#include <string>

#include "match3/level_file/level_file.hpp"
#include "match3/replay/replay.hpp"

namespace match3 {

/// A finished game, whose parts a test may change before it is signed.
struct Draft {
    /// Chooses each input. One that the rules refuse is left out.
    using Player = std::function<Input(const Game&)>;

    /// Leaves, and then plays the first legal swap every 2,345 ms.
    explicit Draft(const LevelFile& file);
    Draft(const LevelFile& file, const Terms& terms, const Player& player, Mode mode = Mode::solo);

    [[nodiscard]] std::string record_bytes() const;
    [[nodiscard]] std::string file() const { return make_replay(level, record_bytes(), key); }
    /// Puts these bytes in the level's place, with a hash and a commitment to fit.
    void replace_level(std::string bytes);

    std::string level;
    Record record;
    SigningKey key{{5}};
};

/// The first legal swap, 2,345 ms after the last input or as soon after as it may come.
[[nodiscard]] Input first_legal_swap(const Game& game);

/// What the verifier says of a file, or "none".
[[nodiscard]] std::string fault_in(const std::string& file);

}  // namespace match3
