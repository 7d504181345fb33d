#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <filesystem>

#include "tests/support/server.hpp"

namespace match3::e2e {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;
using testing::HasSubstr;

/// Fields that `expected` leaves out are free.
void expect_within(const json::value& expected, const json::value& got, const std::string& where) {
    if (expected.is_object() && got.is_object()) {
        for (const auto& field : expected.as_object()) {
            const json::value* other = got.as_object().if_contains(field.key());
            expect_within(field.value(), other != nullptr ? *other : json::value(), where + "." + field.key_c_str());
        }
    } else if (expected.is_array() && got.is_array() && expected.as_array().size() == got.as_array().size()) {
        for (std::size_t i = 0; i < got.as_array().size(); ++i) {
            expect_within(expected.at(i), got.at(i), where + "[" + std::to_string(i) + "]");
        }
    } else {
        EXPECT_EQ(json::serialize(got), json::serialize(expected)) << where;
    }
}

void expect_usage_error(const Words& command, const std::string& cause) {
    const Exit exit = run(command);
    EXPECT_EQ(exit.status, 2) << cause;
    EXPECT_EQ(exit.out, "");
    EXPECT_THAT(exit.err, HasSubstr(cause));
}

TEST(Trace, GivesEachCaseItsExpectedWaves) {
    int cases = 0;
    for (fs::path file : fs::directory_iterator(MATCH3_CASES)) {
        if (file.extension() != ".json") continue;
        const json::value expected = json::parse(contents_of(file));
        Words command{"match3", "trace", file.replace_extension(".toml"), "--json"};
        for (const json::value& swap : expected.at("swaps").as_array()) {
            command.insert(command.end(), {"--swap", swap.as_string().c_str()});
        }
        expect_within(expected.at("trace"), run(command).json(), file.stem());
        ++cases;
    }
    EXPECT_GE(cases, 27);
}

TEST(Trace, DealsBySeedAndTreatsARefusalAsAResult) {
    const auto board = [](const char* seed) {
        return run({"match3", "trace", "classic", "--seed", seed, "--json"}).json().at("board");
    };
    EXPECT_EQ(board("010"), board("10"));
    EXPECT_NE(board("5"), board("6"));
    const Exit exit = run({"match3", "trace", "--swap", "0,0:-1,0", "classic"});
    EXPECT_EQ(exit.status, 0);
    EXPECT_THAT(exit.out, HasSubstr("Refused: out_of_bounds"));
}

TEST(Tools, BadUsageHasStatusTwoAndACause) {
    expect_usage_error({"match3"}, "subcommand");
    expect_usage_error({"match3", "trace", "clasic", "--json"}, R"(did you mean "classic"?)");
    expect_usage_error({"match3", "trace", "classic", "--swap", "1,2,3,4"}, "a swap is X,Y:X,Y");
    expect_usage_error({"match3", "bench", "core", "--moves", "0"}, "--moves");
    expect_usage_error({"match3", "trace", "classic", "--seed", "99999999999999999999999"},
                       "--seed must be a whole number");
    expect_usage_error({"match3", "load", "--url", "x", "--players", "1", "--rate", "nan", "--seconds", "1"},
                       "--rate must be");
    expect_usage_error({"match3", "bot", "--url", "http://127.0.0.1:65536", "--mode", "solo"}, "from 1 to 65535");
    expect_usage_error({"match3", "verify", "--any-signer", "missing.m3replay"}, "missing.m3replay: no such file");
    expect_usage_error({"match3", "verify", MATCH3_CASES, "--key", "12"}, "64 hexadecimal digits");
    expect_usage_error({"match3", "bot", "--url", "127.0.0.1", "--mode", "solo"}, "--url must be http://HOST:PORT");
    expect_usage_error({"match3", "load", "--url", "http://127.0.0.1:1", "--players", "1", "--seconds", "1"},
                       "--flat-out");
}

TEST(Bench, CountsTheMovesAskedForAcrossGames) {
    const json::value figures =
        run({"match3", "bench", "core", "--level", "classic", "--moves", "25000", "--json"}).json();
    EXPECT_EQ(figures.at("moves"), 25'000);
    EXPECT_NEAR(figures.at("waves_per_move").as_double(), 1.436, 0.03);
    EXPECT_NEAR(figures.at("legal_per_position").as_double(), 8.83, 0.3);
}

TEST(LevelCheck, NamesTheFileTheLineAndTheCause) {
    const TempFolder folder;
    folder.write("GOOD.TOML", "moves = 5");
    folder.write("._GOOD.toml", "what macOS leaves beside it");
    folder.write("notes.txt", "not a level");
    const std::string bad = folder.write("bad.toml", "moves = 5\ncolours = 4");
    const Exit exit = run({"match3", "level", "check", folder.path(), "--json"});
    EXPECT_EQ(exit.status, 1);
    expect_within(json::object{{"levels", 2}, {"problems", json::array{json::object{{"file", bad}, {"line", 2}}}}},
                  exit.json(), "");
}

TEST(LevelRate, GivesEachBotsWinRateAndAReport) {
    const TempFolder folder;
    const std::string level = folder.write("a.toml", "moves = 10\ngoal.collect.R = 15");
    const json::value rates = run({"match3", "level", "rate", level, "--games", "50", "--json"}).json().at("win_rate");
    EXPECT_LT(rates.at("random").as_double(), rates.at("greedy").as_double());
    EXPECT_LT(rates.at("greedy").as_double(), rates.at("planner").as_double());

    folder.write("b.toml", "seconds = 5");
    const Exit both = run({"match3", "level", "rate", folder.path(), "--games", "50", "--bot", "greedy", "--html",
                           folder.path("curve.html"), "--json"});
    EXPECT_EQ(both.json().at("levels").at(0).at("win_rate"), (json::object{{"greedy", rates.at("greedy")}}));
    EXPECT_THAT(contents_of(folder.path("curve.html")), HasSubstr("Difficulty curve"));
    expect_usage_error({"match3", "level", "rate", level, "--html", folder.path("no/curve.html")}, "cannot write");
    expect_usage_error({"match3", "level", "rate", folder.write("c.toml", "goal.collect.W = 5")}, "c.toml:1: the goal");
}

TEST(Bot, PlaysWithinTheServersLimitsAndItsReplaysVerify) {
    const Server server({"--max-messages-per-second", "40"});
    const TempFolder saved;
    const Exit played = run({"match3", "bot", "--url", server.url(), "--mode", "campaign", "--players", "3", "--games",
                             "5", "--save", saved.path(), "--json"});
    ASSERT_EQ(played.status, 0) << played.err;
    expect_within(json::object{{"games", 15}, {"desyncs", 0}, {"reconnects", 0}}, played.json(), "bot");
    EXPECT_EQ(played.json().at("moves"), server.metric("match3_moves_total"));

    const Exit sound = run({"match3", "verify", "--any-signer", saved.path()});
    EXPECT_EQ(sound.status, 0);
    EXPECT_THAT(sound.out, HasSubstr("not checked against a trusted key"));

    const std::string replay = contents_of(fs::directory_iterator(saved.path())->path());
    const std::string cut = saved.write("a-cut", replay.substr(0, replay.size() - 1));
    saved.write("b-empty", "");
    fs::resize_file(saved.write("c-huge", replay), 50'000'000);
    const Exit mixed = run({"match3", "verify", "--any-signer", saved.path(), "--json"});
    EXPECT_EQ(mixed.status, 1);
    expect_within(json::object{{"valid", 15}, {"invalid", 3}}, mixed.json(), "verify");
    EXPECT_THAT(mixed.out, HasSubstr(cut));
    EXPECT_EQ(run({"match3", "verify", saved.path(), "--key", std::string(64, '0'), "--json"}).json().at("valid"), 0);
}

TEST(Bot, PlaysSpecialsAndCountdownsInSolo) {
    const TempFolder folder;
    folder.write("rush.toml", "seconds = 2");
    const Server server({"--limits", "off", "--levels", folder.path()});
    const Words bot{"match3", "bot", "--url", server.url(), "--mode", "solo", "--save", folder.path("replays"),
                    "--json"};
    const auto play = [&](const Words& flags) {
        Words command = bot;
        command.insert(command.end(), flags.begin(), flags.end());
        return run(command);
    };
    expect_within(json::object{{"moves", 300}, {"desyncs", 0}},
                  play({"--level", "modern", "--resign-after", "300"}).json(), "modern");
    EXPECT_EQ(play({}).json().at("moves"), 100);
    // The shortest move settles in 600 ms, however fast the client is.
    EXPECT_LE(play({"--level", folder.path("rush.toml")}).json().at("moves").as_int64(), 4);
    EXPECT_THAT(play({"--level", "nowhere"}).err, HasSubstr("there is no such level"));
    EXPECT_EQ(run({"match3", "verify", "--any-signer", folder.path("replays"), "--json"}).json().at("valid"), 3);
}

TEST(Bot, FindsASquareWhereNoOtherSwapIsLegal) {
    const TempFolder folder;
    folder.write("square.toml", "moves = 1\nboard = '''\nR R .\nR Y R\nP G O\n'''");
    const Server server({"--levels", folder.path(), "--timed-level", "square"});
    const Exit exit = run({"match3", "bot", "--url", server.url(), "--mode", "timed", "--json"});
    ASSERT_EQ(exit.status, 0) << exit.err;
    EXPECT_EQ(exit.json().at("moves"), 1);
}

TEST(Bot, TapsAndHeedsWallsAndIceWhereNoHintIsGiven) {
    // The reds would match but for the wall, and the greens but for the ice.
    const TempFolder folder;
    folder.write("tap.toml", "moves = 1\nboard = \"R R B+| R\\nG+ICE G Y G\\n# # # #\\n# - # #\"");
    const Server server({"--levels", folder.path(), "--timed-level", "tap"});
    const Exit exit = run({"match3", "bot", "--url", server.url(), "--mode", "timed", "--players", "8", "--json"});
    ASSERT_EQ(exit.status, 0) << exit.err;
    expect_within(json::object{{"games", 8}, {"moves", 8}, {"desyncs", 0}}, exit.json(), "bot");
}

TEST(Load, ReportsEveryField) {
    const Server server;
    const Exit exit = run({"match3", "load", "--url", server.url(), "--players", "20", "--rate", "10", "--seconds", "2",
                           "--server-pid", std::to_string(server.pid()), "--json"});
    ASSERT_EQ(exit.status, 0) << exit.err;
    expect_within(json::object{{"players", 20}, {"errors", 0}, {"reconnects", 0}, {"lost_moves", 0}}, exit.json(),
                  "load");
    EXPECT_LE(exit.json().at("moves").as_int64(), server.metric("match3_moves_total"));
    for (const char* field : {"moves_per_s", "p50_ms", "p99_ms", "cpu_us_per_move", "rss_kb_per_player"}) {
        EXPECT_GT(exit.json().at(field).to_number<double>(), 0) << field;
    }
}

}  // namespace
}  // namespace match3::e2e
