#include <csignal>

#include "tests/support/server.hpp"

namespace match3::e2e {
namespace {

using testing::HasSubstr;

Words bot(const Server& server, const std::string& mode, const std::string& players, const TempFolder& replays) {
    return {"match3",    "bot",   "--url",  server.url(),   "--mode", mode,
            "--players", players, "--save", replays.path(), "--json"};
}

void expect_played(const Exit& exit, int games) {
    ASSERT_EQ(exit.status, 0) << exit.out << exit.err;
    EXPECT_EQ(exit.json().at("games"), games);
    EXPECT_EQ(exit.json().at("refusals"), 0);
    EXPECT_GT(exit.json().at("moves").as_int64(), 0);
}

void expect_valid(const TempFolder& replays, int count) {
    const Exit exit = run({"match3", "verify", "--any-signer", replays.path(), "--json"});
    EXPECT_EQ(exit.status, 0) << exit.out << exit.err;
    EXPECT_EQ(exit.json().at("valid"), count);
}

TEST(OnlineModes, DuelsOutliveAKillAndTheirReplaysVerify) {
    Server server({"--limits", "off", "--duel-rounds", "2", "--ready-seconds", "120", "--bot-wait-seconds", "0"});
    const TempFolder replays;
    Process players(bot(server, "duel", "4", replays));
    wait_until("the duels are under way", [&] { return server.metric("match3_moves_total") >= 3; });
    server.stop(SIGKILL);
    server.start();
    const Exit exit = players.wait();
    expect_played(exit, 4);
    EXPECT_GE(exit.json().at("reconnects").as_int64(), 4);
    EXPECT_GE(exit.json().at("moves").as_int64(), 16);
    EXPECT_GT(server.metric("match3_moves_total"), 0) << "the kill came after the end";
    expect_valid(replays, 2);
}

TEST(OnlineModes, EachIsPlayedAndALoneRacerMeetsTheServersBot) {
    const Server server(
        {"--timed-seconds", "5", "--race-seconds", "5", "--ready-seconds", "120", "--bot-wait-seconds", "3"});
    const TempFolder replays;
    Process timed(bot(server, "timed", "1", replays));
    Process daily(bot(server, "daily", "1", replays));
    Process race(bot(server, "race", "1", replays));
    for (Process* each : {&timed, &daily, &race}) expect_played(each->wait(), 1);
    expect_valid(replays, 3);
}

TEST(OnlineModes, AServerDoesNotStartWithALevelThatItsModeCannotUse) {
    const TempFolder data;
    const Exit exit = run({"match3-server", "--check-config", "--data", data.path(), "--duel-level", "level-01"});
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.err, HasSubstr("duel-level cannot be \"level-01\": a duel's level has no move limit"));
}

}  // namespace
}  // namespace match3::e2e
