#pragma once

#include <string>

#include "match3/rules/game.hpp"

namespace match3::editor {

/// A designer's own game of a level, told in the messages of play.proto as a server would tell it.
class TrialGame {
public:
    TrialGame(std::shared_ptr<const Level> level, const Seed& seed) : game_(std::move(level), Mode::solo, seed) {}

    /// A `Snapshot` with only its mode, its cells and its state.
    [[nodiscard]] std::string position() const;

    // Each gives a `ServerMessage`, or nothing if there is no news.

    [[nodiscard]] std::string play(GameTime now, const Input::What& what);
    [[nodiscard]] std::string pass_time(GameTime now);

private:
    Game game_;
};

}  // namespace match3::editor
