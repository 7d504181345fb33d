#pragma once

// The game as docs/rules.md tells it, cell by cell. It takes types from the core, but no logic and no numbers.

#include <optional>

#include "tests/reference/plain_table.hpp"

namespace match3::reference {

struct PlainMove {
    PlainWaves waves;
    /// What the score rose by, the bonus included.
    std::uint32_t gained = 0;
    std::uint32_t bonus = 0;
    bool shuffled = false;
    /// Those in which its specials fire.
    PlainWaves finale;
};

class PlainGame {
public:
    /// The level must be accepted. It and `seen` must outlive the game.
    PlainGame(const LevelSpec& level, const Seed& seed, const Terms& terms, Seen& seen);

    Result<PlainMove, Refusal> play(const Input& input);

    [[nodiscard]] const Field& field() const { return table_.field(); }
    [[nodiscard]] const Standing& standing() const { return standing_; }
    [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }
    [[nodiscard]] std::uint32_t number() const { return number_; }
    [[nodiscard]] std::optional<std::uint32_t> offer() const;
    [[nodiscard]] std::optional<GameTime> deadline() const;
    /// Of the time limit, at the time of the last input.
    [[nodiscard]] GameTime time_left() const { return time_left_; }

private:
    [[nodiscard]] std::optional<Refusal> refusal(const Input& input) const;
    [[nodiscard]] std::optional<Refusal> refusal(Boost boost) const;
    [[nodiscard]] std::optional<Refusal> refusal(Grant grant) const;
    /// Those that a hammer, a row or a column hits.
    [[nodiscard]] Cells cells_struck(Boost boost) const;
    [[nodiscard]] bool goal_is_met() const;
    PlainMove use(Boost boost);
    void act(Action action);
    PlainMove end_play(PlainMove done, bool was_booster);
    void gain(PlainMove& done);
    std::optional<EndReason> check_goal(PlainMove& done);
    std::uint32_t add_points(std::uint64_t points);
    void add_moves(std::uint32_t moves);
    void end(EndReason reason);

    const LevelSpec& level_;
    Seen& seen_;
    PlainTable table_;
    bool is_version_2_;
    std::chrono::seconds wait_;
    GameTime time_{};
    GameTime time_left_;
    /// While a continue is offered.
    std::optional<GameTime> end_of_wait_;
    std::uint32_t offers_answered_ = 0;
    std::uint32_t granted_ = 0;
    std::uint32_t number_ = 0;
    Standing standing_;
    std::optional<Ending> ending_;
};

}  // namespace match3::reference
