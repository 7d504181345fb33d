#include <iostream>
#include <match3/rules/game.hpp>

int main() {
    using namespace match3;
    LevelSpec spec{.board = Grid(8, 8), .colors = 4};
    for (int color = 1; color <= spec.colors; ++color) {
        spec.profiles.push_back(
            {.token = std::string(1, "RGBY"[color - 1]), .color = static_cast<Color>(color), .plain = true});
    }
    const auto level = Level::make(spec);
    if (!level) {
        for (const LevelProblem& problem : level.error()) std::cerr << problem.message << "\n";
        return 1;
    }
    Game game(*level, Mode::solo, Seed{});
    if (!game.play({.what = game.legal(0).nth(0)})) return 1;
    std::cout << "scored " << game.standing(0).score << "\n";
}
