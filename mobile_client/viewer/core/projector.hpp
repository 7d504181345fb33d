#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "match3/replay/deadline.hpp"
#include "match3/replay/fault.hpp"

namespace match3::viewer {

/// A verified replay's game, after any number of its inputs.
class Projector {
public:
    /// The error is the verifier's.
    static Result<Projector, ReplayFault> open(std::string_view file);

    [[nodiscard]] const PublicKey& signer() const { return signer_; }
    /// The schema's `Record`.
    [[nodiscard]] const std::string& record() const { return record_; }
    /// What each input added to its seat's score.
    [[nodiscard]] const std::vector<std::uint32_t>& points() const { return points_; }
    /// By the place of each input that says that time has passed.
    [[nodiscard]] const std::map<std::size_t, Deadline>& deadlines() const { return deadlines_; }
    [[nodiscard]] const Game& game() const { return game_; }

    /// Goes to where this many inputs have been played, or all of them.
    void seek(std::size_t played);
    /// Plays the next input, if there is one.
    void step();
    /// What the last step did to the seat's board, as a server would tell it. Empty if it did nothing.
    [[nodiscard]] std::string update(Seat seat) const;

private:
    Projector(const PublicKey& signer, std::string_view record, std::vector<Input> inputs, Game dealt);

    PublicKey signer_;
    std::string record_;
    std::vector<Input> inputs_;
    std::vector<std::uint32_t> points_;
    std::map<std::size_t, Deadline> deadlines_;
    /// The game at regular steps from the deal, so that dragging through a long one is as quick as through a short one.
    std::vector<Game> bookmarks_;
    Game game_;
    std::size_t played_ = 0;
    /// Of the last step.
    Diff diff_;
    std::array<bool, max_seats> changed_{};
};

}  // namespace match3::viewer
