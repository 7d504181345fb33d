#include <filesystem>
#include <set>

#include "match3/bots/bots.hpp"
#include "match3/replay/replay.hpp"
#include "match3/toml_file/file_problem.hpp"
#include "tests/fuzz/stage.hpp"
#include "tests/fuzz/targets.hpp"

namespace match3::fuzz {
namespace {

/// A level that has been accepted can be stored and played.
void play(const std::shared_ptr<const Level>& accepted) {
    const auto stored = decode_level(encode_level(accepted->spec()));
    MATCH3_CHECK(stored);
    Game game(*stored, Mode::solo, Seed{});
    RandomBot bot(1);
    Diff diff;
    for (int move = 0; move < 4 && !game.ending(); ++move) {
        const GameTime time = game.standing(0).settled;
        if (time >= game.deadline().value_or(GameTime::max())) return;
        MATCH3_CHECK(game.play({0, time, bot.choose(game.legal(0))}, &diff));
    }
}

void read_level(std::string_view text) {
    const std::vector<FileProblem> problems = check_level(text, "fuzzed.toml");
    MATCH3_CHECK(problems.size() <= max_problems_per_level + 1);
    if (problems.empty()) play(parse_level(text, "fuzzed.toml").level);
}

std::vector<std::string> level_files() {
    std::set<std::string> texts;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(MATCH3_LEVELS)) {
        if (entry.path().extension() == ".toml") texts.insert(read_file(entry.path(), max_level_bytes));
    }
    return {texts.begin(), texts.end()};
}

/// The input is a record, which is signed here: no changed file would get past its signature.
void read_replay(std::string_view bytes) {
    static const SigningKey key(Bytes<32>{});
    std::ignore = verify_replay(bytes);
    const auto record = decode_record(bytes);
    if (!record) return;
    if (const auto decoded = decode_level(record->level)) {
        play(*decoded);
        // Unlike the verifier, this goes on if the level's hash is wrong.
        std::ignore = rebuild(*record, *decoded);
    }
    std::string start;
    append_level(start, record->level);
    if (bytes.starts_with(start))
        std::ignore = verify_replay(make_replay(record->level, bytes.substr(start.size()), key));
}

std::vector<std::string> records() {
    std::vector<std::string> all;
    const std::pair<std::string, std::string> games[] = {
        {"MODE_SOLO", "level-20"}, {"MODE_SOLO", "level-33"}, {"MODE_SOLO", "level-40"}, {"MODE_TIMED", ""},
        {"MODE_DAILY", ""},        {"MODE_RACE", ""},         {"MODE_DUEL", ""}};
    for (const auto& [mode, level_id] : games) {
        Stage& stage = Stage::fresh();
        for (const int player : {0, 1, 2}) stage.connect(player);
        stage.play({0, 1}, stage.duel, 0);
        stage.send(0, Stage::encoded(0, R"({"resign": {}})"));
        const std::vector<int> seated = mode == "MODE_RACE" || mode == "MODE_DUEL" ? std::vector{0, 1} : std::vector{0};
        const std::string game = stage.order(mode, level_id, seated);
        stage.play(seated, game, 8);
        stage.send(0, Stage::encoded(0, R"({"resign": {}})"));
        const std::string file = stage.admin("GET", "games/" + game + "/replay").body;
        MATCH3_CHECK(verify_replay(file));
        all.emplace_back(open_replay(file)->record);
    }
    return all;
}

}  // namespace

const Target level_file{"level", read_level, level_files};
const Target replay{"replay", read_replay, records};

}  // namespace match3::fuzz
