#pragma once

#include <algorithm>

#include "match3/replay/replay.hpp"
#include "tools/seeds.hpp"

namespace match3 {

/// A campaign game that is written down as it is played. Each number is another deal, whatever the move limit.
class RecordedGame {
public:
    RecordedGame(const std::shared_ptr<const Level>& level, std::uint64_t number, const Terms& terms = {})
        : opening_{.rules = rules_of(*level, terms),
                   .mode = Mode::campaign,
                   .level_id = "a",
                   .players = {PlayerId{1}},
                   .secret = tools::seed_from(number),
                   .terms = terms},
          game_(start_game(opening_, {Nonce{}}, level)) {
        std::copy_n(opening_.secret.begin(), opening_.game.size(), opening_.game.begin());
        append(record_, opening_);
        append(record_, Nonce{});
    }

    /// Returns false if it is refused.
    bool play(const Input& input) {
        if (!game_.play(input)) return false;
        append(record_, input);
        if (const auto& ending = game_.ending()) append(record_, *ending);
        return true;
    }

    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] bool won() const { return game_.ending() && game_.ending()->seats[0].verdict == Verdict::won; }
    [[nodiscard]] std::string replay() const {
        static const SigningKey key({});
        return make_replay(encode_level(game_.level().spec()), record_, key);
    }

private:
    Opening opening_;
    Game game_;
    std::string record_;
};

}  // namespace match3
