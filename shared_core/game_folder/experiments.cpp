#include "match3/game_folder/experiments.hpp"

#include "match3/model/check.hpp"
#include "match3/replay/crypto.hpp"

namespace match3 {

bool Experiment::varies_economy() const {
    return std::ranges::any_of(arms, [](const Arm& arm) { return !arm.sets.empty(); });
}

std::size_t Experiment::arm_of(std::string_view player_id) const {
    const Hash hash = sha256({"experiment ", name, " ", player_id});
    std::uint64_t draw = 0;
    for (std::size_t i = 0; i < sizeof draw; ++i) draw = draw << 8 | hash[i];
    std::uint64_t total = 0;
    for (const Arm& arm : arms) total += arm.share;
    MATCH3_CHECK(total != 0);
    draw %= total;

    // The arms take their ranges in the order of their names, so that their order in the file moves nobody.
    const auto holds_draw = [&](const Arm& arm) {
        std::uint64_t start = 0;
        for (const Arm& other : arms) start += other.name < arm.name ? other.share : 0;
        return draw >= start && draw < start + arm.share;
    };
    return static_cast<std::size_t>(std::ranges::find_if(arms, holds_draw) - arms.begin());
}

std::span<const Experiment> experiments_of(const GameFolder& game) {
    return game.experiments ? std::span(game.experiments->all) : std::span<const Experiment>();
}

const Economy* economy_for(const GameFolder& game, std::string_view player_id) {
    if (!game.experiments || game.experiments->economies.empty()) return game.economy.get();
    std::size_t combination = 0;
    for (const Experiment& experiment : game.experiments->all) {
        if (experiment.varies_economy())
            combination = combination * experiment.arms.size() + experiment.arm_of(player_id);
    }
    return &game.experiments->economies.at(combination);
}

}  // namespace match3
