#include <cstdio>

#include "tests/golden/golden.hpp"

int main() {
    using namespace match3::golden;
    int wrong = 0;
    const auto compare = [&](const std::string& what, const std::string& found, const std::string& expected) {
        if (found == expected) return;
        std::printf("%s gives %s, not %s\n", what.c_str(), found.c_str(), expected.c_str());
        ++wrong;
    };
    const std::vector<GoldenGame> games = golden_games();
    for (const GoldenGame& game : games) compare(game.name, hash_of(game.level, game.seed, game.record), game.hash);
    for (std::uint32_t version = match3::first_rules_version; version <= match3::rules_version; ++version) {
        compare("the rules signature", rules_signature(version), expected_signature(version));
    }
    std::printf("%zu golden games and the rules signature: %d wrong\n", games.size(), wrong);
    return wrong == 0 ? 0 : 1;
}
