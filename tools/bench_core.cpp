#include "match3/bots/bots.hpp"
#include "match3/level_file/level_file.hpp"
#include "match3/rules/game.hpp"
#include "tools/commands.hpp"
#include "tools/report.hpp"
#include "tools/seeds.hpp"

namespace match3::tools {
namespace {

struct Totals {
    std::int64_t moves = 0;
    std::int64_t waves = 0;
    std::int64_t legal = 0;
    std::int64_t shuffles = 0;
};

Totals play_games(const std::shared_ptr<const Level>& level, const BenchCoreOptions& options) {
    Totals totals;
    RandomBot bot(1);
    Diff diff;
    ProgressBar bar("Playing");
    for (std::uint64_t seed = 0; totals.moves < options.moves; ++seed) {
        Game game(level, Mode::solo, seed_from(seed), {}, Clock::stopped);
        for (; totals.moves < options.moves && !game.ending(); ++totals.moves) {
            totals.legal += game.legal(0).count();
            const auto outcome = game.play({.what = bot.choose(game.legal(0))}, options.diff ? &diff : nullptr);
            totals.waves += outcome->waves;
            totals.shuffles += outcome->shuffled ? 1 : 0;
        }
        bar.show(static_cast<double>(totals.moves), static_cast<double>(options.moves));
    }
    return totals;
}

}  // namespace

int bench_core(const BenchCoreOptions& options, bool json) {
    const LevelFile file = find_level(options.level);
    const auto start = std::chrono::steady_clock::now();
    const Totals totals = play_games(file.level, options);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

    const auto moves = static_cast<double>(totals.moves);
    Report report;
    report.add("moves", "Moves", totals.moves);
    report.add("moves_per_s", "Moves a second", moves / took.count(), 0);
    report.add("waves_per_move", "Waves a move", static_cast<double>(totals.waves) / moves, 4);
    report.add("legal_per_position", "Legal swaps a position", static_cast<double>(totals.legal) / moves, 4);
    report.add("shuffles", "Shuffles", totals.shuffles);
    report.print(json);
    return 0;
}

}  // namespace match3::tools
