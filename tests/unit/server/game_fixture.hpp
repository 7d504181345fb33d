#pragma once

#include "match3/game_folder/game_folder.hpp"
#include "tests/unit/server/player_fixture.hpp"

namespace match3::server {

/// A node whose game the test changes while players are in it.
class GameFixture : public PlayerFixture {
protected:
    /// Any move wins it, with three stars.
    static constexpr const char* easy_level = "moves = 1\ngoal = { score = 10 }\nstars = [10, 20, 30]\n";

    /// A chapter of levels whose ids are single letters.
    static std::string chapter(std::string_view letters, int gate = 0) {
        std::string ids;
        for (const char letter : letters) ids += std::string{'\'', letter, '\'', ','};
        return "[[chapters]]\nname = '" + std::string(letters) + "'\ngate = " + std::to_string(gate) + "\nlevels = [" +
               ids + "]\n";
    }

    /// Serves the game that has this after its name in game.toml. Each letter is an easy level, unless `files` has it.
    void serve(const std::string& text, GameFiles files = {}) {
        files["game.toml"] = "name = 'Frog Pond'\n" + text;
        for (char id = 'a'; id <= 'h'; ++id) files.emplace("levels/" + std::string{id} + ".toml", easy_level);
        CheckedGame checked = match3::check_game(std::move(files));
        ASSERT_FALSE(checked.refusal) << checked.refusal->what();
        wait(1s);
        node().replace_catalog(Catalog(std::move(checked.game)));
        settle();
        wait(1s);
    }

    void win(Phone& phone, std::string_view letters) {
        for (const char letter : letters) {
            const v1::LobbyEvent answer = request_game(phone, "MODE_CAMPAIGN", std::string{letter});
            ASSERT_TRUE(answer.has_game_assigned()) << letter << answer.DebugString();
            enter(phone, answer.game_assigned().game_id());
            while (!phone.state.has_ending()) play_hint(phone);
            wait(10ms);
        }
    }
};

}  // namespace match3::server
