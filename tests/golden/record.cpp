// Writes the games of the newest rules version anew, from levels/. Those of earlier versions stay as they are: they
// stand for the replays that operators hold.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>

#include "match3/level_file/level_file.hpp"
#include "match3/replay/replay.hpp"
#include "tests/golden/golden.hpp"
#include "tests/golden/mechanics_shown.hpp"
#include "tests/golden/player.hpp"

namespace match3::golden {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t candidates_per_level = 120;

struct Candidate {
    std::string name;
    LevelFile file;
    Seed seed{};
    Record record;
    std::set<std::string> seen;
};

Candidate play(const LevelFile& file, std::uint32_t number) {
    Player player(number);
    Candidate played{file.id + "-" + std::to_string(number) + std::string(replay_extension), file};
    Record& record = played.record;
    record.opening = {.game = {1},
                      .rules = file.level->spec().rules,
                      .level_id = file.id,
                      .level_hash = sha256({encode_level(file.level->spec())}),
                      .players = {{2}},
                      .secret = player.seed(),
                      .terms = player.terms(rules_version)};
    record.opening.commitment = commitment_of(record.opening);
    record.nonces = {{0, {3}, 1'800'000'000'000}};
    played.seed = seed_of(record.opening.secret, record.nonces);

    Game game(file.level, record.opening.mode, played.seed, record.opening.terms);
    while (!game.ending()) {
        if (const Input input = player.next(game); game.play(input)) record.inputs.push_back(input);
    }
    record.ending = game.ending();
    note_mechanics(file.level, played.seed, record, played.seen);
    return played;
}

void store(const Candidate& game, const fs::path& folder, std::ostream& list) {
    const Record& record = game.record;
    std::string bytes;
    append(bytes, record.opening);
    append(bytes, record.nonces[0]);
    for (const Input& input : record.inputs) append(bytes, input);
    if (record.ending) append(bytes, *record.ending);
    std::ofstream(folder / game.name, std::ios::binary)
        << make_replay(encode_level(game.file.level->spec()), bytes, SigningKey({4}));
    list << game.name << ' ' << to_hex(game.seed) << ' ' << hash_of(game.file.level, game.seed, record) << '\n';
}

/// Keeps each level's richest game, and then its richest again as long as that reaches a rule that none has reached.
void record_all(const fs::path& golden) {
    const std::set<fs::path> paths(fs::directory_iterator(golden / "levels"), fs::directory_iterator());
    std::vector<LevelFile> files;
    for (const fs::path& path : paths) {
        if (LevelFile file = find_level(path); file.level->spec().rules == rules_version)
            files.push_back(std::move(file));
    }
    std::ofstream list(golden / "games/hashes.txt");
    for (const GoldenGame& game : golden_games()) {
        if (game.record.opening.rules == rules_version) {
            fs::remove(golden / "games" / game.name);
        } else {
            list << game.name << ' ' << to_hex(game.seed) << ' ' << game.hash << '\n';
        }
    }

    std::set<std::string> reached;
    const auto news = [&](const Candidate& game) {
        return std::ranges::count_if(game.seen, [&](const auto& rule) { return !reached.contains(rule); });
    };
    for (const LevelFile& file : files) {
        std::vector<Candidate> games;
        games.reserve(candidates_per_level);
        for (std::uint32_t number = 0; number < candidates_per_level; ++number) games.push_back(play(file, number));
        for (bool first = true;; first = false) {
            const Candidate& richest = *std::ranges::max_element(games, {}, news);
            if (!first && news(richest) == 0) break;
            reached.insert(richest.seen.begin(), richest.seen.end());
            store(richest, golden / "games", list);
        }
    }
    for (const std::string& rule : reached) std::cout << rule << '\n';
}

}  // namespace
}  // namespace match3::golden

int main(int count, char** arguments) try {
    if (count != 2) throw std::runtime_error("usage: record_golden_games tests/golden");
    match3::golden::record_all(arguments[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
