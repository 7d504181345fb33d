#include "tests/golden/mechanics_shown.hpp"

#include <algorithm>

namespace match3::golden {
namespace {

class Onlooker {
public:
    Onlooker(const Level& level, std::set<std::string>& seen) : level_(level), seen_(seen) {}

    void input(const Game& game, const Input& input) {
        grid_ = game.board(0).grid();
        note(std::holds_alternative<Grant>(input.what), "grant");
        if (const auto* boost = std::get_if<Boost>(&input.what)) {
            note(true, std::string(name(boost->booster())));
            note(game.offer().has_value(),
                 game.takes_continues() ? "extra moves for a continue" : "extra moves awaited");
        }
        const auto* swap = std::get_if<Swap>(&input.what);
        if (swap == nullptr) return;
        const Profile& first = level_.profile(grid_[swap->from].block);
        const Profile& second = level_.profile(grid_[swap->to].block);
        if (!first.taps && !second.taps) return;
        const auto [low, high] = std::minmax(first.behavior, second.behavior);
        note(true, swap->is_tap() ? "tap" : "tap special: " + std::string(name(low)) + " + " + std::string(name(high)));
    }

    void diff(const Diff& diff) {
        if (diff.swap) MATCH3_CHECK(apply(grid_, *diff.swap));
        for (const Wave& each : diff.waves) wave(each);
        note(diff.finale.size() > 1, "finale");
        if (!diff.aftermath) return;
        for (const auto& [at, cell] : diff.aftermath->changed)
            note(cell.floor != grid_[at].floor, "floor spreads after a move");
    }

private:
    void note(bool happened, const std::string& mechanic) {
        if (happened) seen_.insert(mechanic);
    }

    void wave(const Wave& wave) {
        for (const Position at : wave.cleared) note(level_.profile(grid_[at].block).is_large(), "large block cleared");
        for (const auto& [at, cell] : wave.changed) change(grid_[at], cell);
        for (const auto& [at, cell] : wave.made) note(level_.profile(cell.block).taps, "tap special made");
        for (const auto& [from, to] : wave.emitted) note(true, from == to ? "generator delivers" : "generator emits");
        for (const auto& [rest, step] : wave.slides) {
            const std::vector<Portal>& portals = level_.spec().terrain.portals;
            const bool jumps = std::count(portals.begin(), portals.end(), Portal{step.from, step.to}) != 0;
            note(true, jumps ? "portal" : "slide " + std::to_string(static_cast<int>(level_.spec().terrain.direction)));
        }
        for (const Position at : wave.sources) note(level_.chute_at(at).spawner >= 0, "spawner");
        note(!wave.found.empty(), "treasure found");
        MATCH3_CHECK(apply(grid_, wave));
    }

    void change(Cell before, Cell after) {
        note(layers_of(after.floor) > layers_of(before.floor), "floor spreads with a match");
        note(layers_of(after.floor) < layers_of(before.floor) && kind_of(before.floor) != 0, "floor of a kind wears");
        if (after.block == no_block) return;
        const Profile& profile = level_.profile(after.block);
        note(after.cover != before.cover, after.cover != Cover::none ? "cover thinned" : "cover gone");
        note(after.cover != before.cover && profile.color == Color::none, "cover over a blocker");
        note(after.counter < before.counter && profile.is_large(), "large block hit");
        note(after.counter < before.counter && profile.only_color != Color::none, "guard of a color passed");
    }

    const Level& level_;
    std::set<std::string>& seen_;
    Grid grid_;
};

}  // namespace

void note_mechanics(const std::shared_ptr<const Level>& level, const Seed& seed, const Record& record,
                    std::set<std::string>& seen) {
    Game game(level, record.opening.mode, seed, record.opening.terms);
    Onlooker onlooker(*level, seen);
    for (const Input& input : record.inputs) {
        Diff diff;
        onlooker.input(game, input);
        MATCH3_CHECK(game.play(input, &diff));
        onlooker.diff(diff);
    }
    if (game.ending() && game.ending()->reason == EndReason::goal_reached && level->has_all_targets())
        seen.insert("all of it");
}

}  // namespace match3::golden
