#include "tests/golden/golden.hpp"

#include <map>
#include <span>
#include <sstream>

#include "match3/model/embedded_file.hpp"
#include "tests/golden/digest.hpp"
#include "tests/golden/player.hpp"

namespace match3 {

std::span<const EmbeddedFile> golden_files();

namespace golden {
namespace {

constexpr std::uint32_t games_per_level = 40;

std::string_view file_named(const std::string& name) {
    for (const EmbeddedFile& file : golden_files()) {
        if (file.path == name) return file.bytes;
    }
    broken_invariant(("games/ holds " + name).c_str(), __FILE__, __LINE__);
}

std::string_view record_in(std::string_view replay) {
    constexpr std::size_t header_size = 8 + sizeof(PublicKey);
    return replay.substr(header_size, replay.size() - header_size - sizeof(Signature));
}

}  // namespace

std::string expected_signature(std::uint32_t version) {
    // A released version's line never changes.
    const std::map<std::uint32_t, std::string> signatures{{1, "277e9d52e2d88756"}, {2, "d0f79a4dfe293ef0"}};
    const auto found = signatures.find(version);
    return found != signatures.end() ? found->second : "none for this version";
}

std::vector<GoldenGame> golden_games() {
    std::vector<GoldenGame> games;
    std::istringstream lines{std::string(file_named("hashes.txt"))};
    for (std::string name, seed, hash; lines >> name >> seed >> hash;) {
        const auto seed_bytes = from_hex<Seed>(seed);
        MATCH3_CHECK(seed_bytes.has_value());
        const std::string_view replay = file_named(name);
        const Record record = *decode_record(record_in(replay));
        games.push_back({name, seed_bytes.value_or(Seed{}), hash, replay, record, *decode_level(record.level)});
    }
    // Every file but the list itself is on the list.
    MATCH3_CHECK(!games.empty() && games.size() + 1 == golden_files().size());
    return games;
}

std::string hash_of(const std::shared_ptr<const Level>& level, const Seed& seed, const Record& record) {
    Game game(level, record.opening.mode, seed, record.opening.terms);
    Digest digest;
    digest.add_game(game);
    for (const Input& input : record.inputs) {
        Diff diff;
        if (!game.play(input, &diff)) return "a refusal";
        digest.add_diff(diff);
        digest.add_game(game);
    }
    return game.ending() == record.ending ? digest.hex() : "another ending";
}

std::string rules_signature(std::uint32_t version, const Witness& witness) {
    std::map<std::string, std::shared_ptr<const Level>> levels;
    for (const GoldenGame& game : golden_games()) {
        if (game.level->spec().rules == version) levels[game.record.opening.level_id] = game.level;
    }

    Digest digest;
    for (const auto& [id, level] : levels) {
        for (std::uint32_t number = 0; number < games_per_level; ++number) {
            Player player(number);
            const Seed seed = player.seed();
            const Terms terms = player.terms(version);
            Game game(level, Mode::solo, seed, terms);
            std::vector<Input> inputs;
            while (!game.ending()) {
                if (const auto outcome = game.play(inputs.emplace_back(player.next(game)))) {
                    digest.add(outcome->waves, outcome->points, outcome->shuffled);
                } else {
                    digest.add(outcome.error());
                }
                digest.add_game(game);
            }
            if (witness) witness(level->spec(), seed, terms, inputs);
        }
    }
    return digest.hex();
}

}  // namespace golden
}  // namespace match3
