#include <sys/stat.h>

#include <boost/json/serialize.hpp>
#include <csignal>
#include <filesystem>
#include <map>
#include <set>

#include "match3/replay/replay.hpp"
#include "server/db/database.hpp"
#include "tests/support/server.hpp"

namespace match3::e2e {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* golden = MATCH3_SOURCE "/tests/golden/games/classic-1.m3replay";

std::string text(const json::value& value) {
    return value.as_string().c_str();
}

Exit admin(const Server& server, Words words) {
    words.insert(words.begin(),
                 {"match3", "admin", "--url", server.admin_url(), "--token", server.admin_token(), "--json"});
    return run(words);
}

Words bot(const Server& server, const std::string& mode, const std::string& games) {
    return {"match3",    "bot", "--url",   server.url(), "--mode",         mode,
            "--players", "2",   "--games", games,        "--resign-after", "2"};
}

TEST(Verify, NoOddFileStopsTheBatch) {
    const TempFolder folder;
    const std::string replay = contents_of(golden);
    fs::create_directories(folder.path("deep/er"));
    folder.write("deep/er/good", replay);
    fs::create_symlink(golden, folder.path("link-to-good"));
    fs::create_directory_symlink(folder.path(), folder.path("deep/up"));

    folder.write("cut", replay.substr(0, replay.size() - 1));
    folder.write("cut-to-three", replay.substr(0, 3));
    folder.write("empty", "");
    folder.write("foreign\n\xff", "\x89PNG");
    fs::resize_file(folder.write("huge", replay), 8'000'000'000);
    ASSERT_EQ(mkfifo(folder.path("fifo").c_str(), 0600), 0);
    fs::create_symlink("loop", folder.path("loop"));
    fs::create_symlink("nowhere", folder.path("dangling"));

    const Exit exit = run({"match3", "verify", "--any-signer", folder.path(), folder.path("loop"), "--json"});
    EXPECT_EQ(exit.status, 1) << exit.err;
    const json::value report = exit.json();
    EXPECT_EQ(report.at("valid"), 2);
    EXPECT_EQ(report.at("invalid"), 9);
    EXPECT_THAT(text(report.at("warning")), HasSubstr("not checked against a trusted key"));
    std::map<std::string, std::string> reasons;
    for (const json::value& problem : report.at("problems").as_array()) {
        reasons[fs::path(text(problem.at("file"))).filename()] = text(problem.at("reason"));
    }
    EXPECT_THAT(reasons["cut"], HasSubstr("changed or cut short"));
    EXPECT_EQ(reasons["cut-to-three"], "the file is cut short");
    EXPECT_EQ(reasons["empty"], "the file is empty");
    EXPECT_EQ(reasons["foreign?"], "not a match3 replay");
    EXPECT_THAT(reasons["huge"], HasSubstr("over 4096 KB"));
    EXPECT_EQ(reasons["fifo"], "cannot be read: not a regular file");
    EXPECT_THAT(reasons["loop"], HasSubstr("symbolic links"));
    EXPECT_THAT(reasons["dangling"], HasSubstr("No such file"));
}

TEST(Verify, ListsMoreProblemsThanItHoldsAtOnce) {
    const TempFolder folder;
    for (int file = 0; file < 2'001; ++file) folder.write(std::to_string(file), "");
    const json::value report = run({"match3", "verify", "--any-signer", folder.path(), "--json"}).json();
    std::set<std::string> files;
    for (const json::value& problem : report.at("problems").as_array()) files.insert(text(problem.at("file")));
    EXPECT_EQ(files.size(), 2'001U);
    EXPECT_EQ(report.at("invalid"), 2'001);
}

TEST(Bench, VerifiesBesideTheSignatureAlone) {
    const json::value figures = run({"match3", "bench", "verify", "--rounds", "1", "--json"}).json();
    EXPECT_EQ(figures.at("replays"), 200);
    EXPECT_LT(figures.at("bytes").as_int64(), 1'000);
    EXPECT_NEAR(figures.at("ratio").as_double(),
                figures.at("verify_us").as_double() / figures.at("signature_us").as_double(), 0.01);
}

TEST(ReplayShow, TellsEveryInputOfEveryGoldenGame) {
    int games = 0;
    for (const fs::path& file : fs::directory_iterator(fs::path(golden).parent_path())) {
        if (file.extension() != replay_extension) continue;
        const std::string bytes = contents_of(file);
        const Record record = *decode_record(open_replay(bytes)->record);
        const json::value shown = run({"match3", "replay", "show", "--any-signer", file, "--json"}).json();
        EXPECT_EQ(shown.at("inputs").as_array().size(), record.inputs.size()) << file;
        EXPECT_EQ(shown.at("ending").at("seats").at(0).at("score"), record.ending.value().seats[0].score) << file;
        EXPECT_THAT(run({"match3", "replay", "show", "--any-signer", file}).out,
                    HasSubstr("\nFollows the rules, and is signed by "))
            << file;
        ++games;
    }
    EXPECT_GE(games, 21);
}

TEST(ReplayShow, TellsHowStoredRacesAndDuelsWent) {
    const std::string folder = MATCH3_SOURCE "/tests/golden/contests/";
    EXPECT_EQ(run({"match3", "verify", "--any-signer", folder, "--json"}).json().at("valid"), 4);
    EXPECT_THAT(run({"match3", "replay", "show", "--any-signer", folder + "race-abandoned.m3replay"}).out,
                AllOf(HasSubstr("3.761 s  seat 1, left: the connection ended, 8.239 s left"),
                      HasSubstr("7.761 s  seat 1, the time to come back ran out"),
                      HasSubstr("Seat 0: won, 820 points in 10 moves, place 1")));
    EXPECT_THAT(run({"match3", "replay", "show", "--any-signer", folder + "race-outage.m3replay"}).out,
                AllOf(HasSubstr("3.602 s  outage"), HasSubstr("12.000 s  seat 0, time ran out")));
}

TEST(ReplayShow, TellsOfLinksAndStopsAtTheFirstLie) {
    const std::string bytes = contents_of(golden);
    Record record = *decode_record(open_replay(bytes)->record);
    record.opening.terms = {.seconds = 60, .lag_credit = GameTime(400)};
    const Swap swap = start_game(record.opening, record.nonces, *decode_level(record.level)).legal(0).nth(0);
    std::string forged;
    append(forged, record.opening);
    append(forged, record.nonces[0]);
    append(forged, {0, GameTime(1'500), Action::left}, {1'800'000'001'500, Departure::silent});
    append(forged, {0, GameTime(2'000), Action::outage}, {1'800'000'062'000});
    append(forged, Input{0, GameTime(3'000), swap, GameTime(120)});
    append(forged, Input{0, GameTime(9'000), swap, GameTime(900)});
    const TempFolder folder;
    const std::string file = folder.write("forged", make_replay(record.level, forged, SigningKey({1})));

    const Exit told = run({"match3", "replay", "show", "--any-signer", file});
    EXPECT_EQ(told.status, 1);
    EXPECT_THAT(
        told.out,
        AllOf(HasSubstr(
                  "1.500 s  left: the server heard nothing for too long, 58.500 s left, at 2027-01-15T08:00:01.500Z"),
              HasSubstr("back at 2027-01-15T08:01:02.000Z"),
              HasSubstr("57.000 s left, lag credit 120 ms\n     0  1  2"), HasSubstr("\nInvalid: move 2 ("),
              Not(HasSubstr("9.000 s"))));
    const json::value shown = run({"match3", "replay", "show", "--any-signer", file, "--json"}).json();
    EXPECT_EQ(shown.at("valid"), false);
    EXPECT_EQ(shown.at("inputs").at(0).at("departure"), "silent");
    EXPECT_EQ(shown.at("inputs").at(2).at("lag_ms"), 120);
    EXPECT_EQ(run({"match3", "replay", "show", "--any-signer", folder.write("cut", bytes.substr(9)), "--json"})
                  .json()
                  .at("reason"),
              "not a match3 replay");
    EXPECT_EQ(run({"match3", "replay", "show", "--any-signer", folder.path("missing")}).status, 2);
}

TEST(Staff, RotateTheKeyAndExportReplaysThatVerifyUnderBothKeys) {
    const Server server;
    ASSERT_EQ(run(bot(server, "solo", "2")).status, 0);
    const std::string old = text(admin(server, {"keys"}).json().at("publicKeys").at(0));
    const json::value keys = admin(server, {"rotate-key"}).json().at("publicKeys");
    EXPECT_EQ(admin(server, {"rotate-key", old}).json().at("publicKeys"), keys);
    EXPECT_EQ(admin(server, {"rotate-key", std::string(64, '0')}).status, 1);
    ASSERT_EQ(run(bot(server, "duel", "1")).status, 0);

    const TempFolder folder;
    EXPECT_EQ(admin(server, {"export", folder.path("all")}).json().at("replays"), 5);
    EXPECT_EQ(run({"match3", "verify", folder.path("all"), "--key", old, "--json"}).json().at("valid"), 4);
    const Exit both = run({"match3", "verify", folder.path("all"), "--key", old, "--key", text(keys.at(0))});
    EXPECT_EQ(both.status, 0);
    EXPECT_THAT(both.out, Not(HasSubstr("not checked")));

    EXPECT_EQ(
        admin(server, {"export", folder.path("duels"), "--mode", "duel", "--from", "2020-01-01"}).json().at("replays"),
        1);
    const std::string duel = fs::directory_iterator(folder.path("duels"))->path();
    const json::value shown = run({"match3", "replay", "show", "--any-signer", duel, "--json"}).json();
    EXPECT_THAT(run({"match3", "replay", "show", "--any-signer", duel}).out,
                AllOf(HasSubstr(", resign"), HasSubstr(", place 1")));
    const std::string player = text(shown.at("seats").at(1).at("player"));
    EXPECT_EQ(admin(server, {"export", folder.path("one"), "--player", player}).json().at("replays"), 1);
    EXPECT_EQ(admin(server, {"export", folder.path("none"), "--until", "2020-01-01"}).json().at("replays"), 0);
    EXPECT_THAT(admin(server, {"export", folder.path("none"), "--from", "today"}).err, HasSubstr("from must be a day"));
    EXPECT_THAT(admin(server, {"export", duel}).err, HasSubstr("cannot make the folder"));
}

TEST(Audit, RunsBesideAServerAndNamesAChangedRow) {
    Server server;
    const Words audit{"match3", "audit", "--data", server.data.path(), "--json"};
    for (Process playing(bot(server, "campaign", "30")); !playing.has_ended();) {
        const Exit exit = run(audit);
        ASSERT_EQ(exit.status, 0) << exit.out << exit.err;
    }
    EXPECT_EQ(run(audit).json().at("games"), 60);

    server.stop(SIGTERM);
    const std::string path = server.data.path("match3.db");
    server::open_sqlite(path, server::Access::write)->script("UPDATE seats SET moves = 9 WHERE game = 7");
    const std::string before = contents_of(path);
    const Exit exit = run({"match3", "audit", "--database", path, "--json"});
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(text(exit.json().at("problems").at(0).at("reason")), HasSubstr("move count is stored as 9"));
    EXPECT_TRUE(contents_of(path) == before);

    const Exit foreign = run({"match3", "audit", "--database", golden});
    EXPECT_EQ(foreign.status, 2);
    EXPECT_THAT(foreign.err, HasSubstr("not a database"));
}

}  // namespace
}  // namespace match3::e2e
