#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <set>

#include "tests/support/guest.hpp"

namespace match3::e2e {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Exit on_data(const Server& server, const std::string& flag, const std::string& file) {
    return run({"match3-server", "--data", server.data.path(), flag, file});
}

std::map<std::string, std::size_t> fingerprint(const TempFolder& folder) {
    std::map<std::string, std::size_t> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
        if (entry.is_directory()) continue;
        files[entry.path().filename()] = std::hash<std::string>()(contents_of(entry.path()));
    }
    return files;
}

boost::json::array read_feed(const Server& server, std::string& cursor) {
    boost::json::array events;
    for (;;) {
        const auto page = server.admin("GET", "events?limit=1000&after=" + cursor).json();
        cursor = text_at(page, "/cursor");
        if (page.at("events").as_array().empty()) return events;
        for (const auto& event : page.at("events").as_array()) events.push_back(event);
    }
}

TEST(Backup, OneMadeUnderLoadDisturbsNobodyAndRestoresWhole) {
    Server server;
    const TempFolder folder;
    Guest unfinished(server, "MODE_SOLO", "classic");
    Process bots({"match3", "bot", "--url", server.url(), "--mode", "solo", "--players", "30", "--games", "1000000",
                  "--resign-after", "5"});
    const auto games_ended = [&] { return server.metric(R"(match3_games_ended_total{mode="solo"})"); };
    wait_until("games have ended", [&] { return games_ended() >= 200; });
    for (const char* name : {"a", "b", "c"}) ASSERT_EQ(on_data(server, "--backup", folder.path(name)).status, 0);
    const long at_backup = games_ended();
    wait_until("more games have ended", [&] { return games_ended() >= at_backup + 100; });
    EXPECT_FALSE(bots.has_ended());
    EXPECT_EQ(server.metric("match3_failed_commits_total"), 0);
    EXPECT_GT(server.metric("match3_last_backup_timestamp_seconds"), 0);
    EXPECT_THAT(on_data(server, "--restore", folder.path("c")).err, HasSubstr("another match3-server is using it"));
    std::string cursor;
    read_feed(server, cursor);

    server.stop(SIGKILL);
    bots.end_with(SIGKILL);
    const Exit restored = on_data(server, "--restore", folder.path("c"));
    ASSERT_EQ(restored.status, 0) << restored.err;
    EXPECT_THAT(restored.out, HasSubstr("match3.db.replaced-"));
    server.start();

    const auto news = read_feed(server, cursor);
    EXPECT_TRUE(news.at(0).as_object().contains("restored"));
    EXPECT_EQ(text_at(news.at(1), "/gameVoided/gameId"), unfinished.game_id);
    EXPECT_TRUE(unfinished.sign_in().at("unfinished").as_array().empty());
    EXPECT_EQ(unfinished.socket->ask(unfinished.join()).at_pointer("/joinRefused/error/code"), "ERROR_CODE_GAME_VOID");

    const TempFolder replays;
    std::set<std::string> finished;
    for (const auto& event : read_feed(server, cursor = "")) {
        if (!event.as_object().contains("gameFinished")) continue;
        const std::string id = text_at(event, "/gameFinished/gameId");
        EXPECT_TRUE(finished.insert(id).second);
        replays.write(id + ".m3replay", server.admin("GET", "games/" + id + "/replay").body);
    }
    EXPECT_GE(finished.size(), 200U);
    const std::string key = text_at(http(server.port, "GET", "/api/v1/keys").json(), "/publicKeys/0");
    EXPECT_EQ(run({"match3", "verify", replays.path(), "--key", key, "--json"}).json().at("valid"), finished.size());
    Guest(server, "MODE_SOLO", "classic").play_hint();
}

TEST(Backup, OneThatIsRestoredBeforeTheFirstStartKeepsEverySignIn) {
    const Server old;
    const Guest guest(old, "MODE_SOLO", "classic");
    const TempFolder machine;
    ASSERT_EQ(on_data(old, "--backup", machine.path("backup")).status, 0);
    const std::string data = machine.path("var/lib/match3");
    const std::string program = MATCH3_BIN "/match3-server";
    const std::string settings = MATCH3_SOURCE "/packaging/match3.toml";
    const Exit restored = run({"/bin/sh", "-c", R"("$0" --config "$1" --data "$2" --restore - <"$3")", program,
                               settings, data, machine.path("backup")});
    ASSERT_EQ(restored.status, 0) << restored.err;

    const Server moved({"--data", data});
    EXPECT_EQ(http(moved.port, "GET", "/api/v1/me", {{"Authorization", "Bearer " + guest.token}}).status, 200);
    EXPECT_EQ(http(moved.port, "GET", "/api/v1/keys").body, http(old.port, "GET", "/api/v1/keys").body);
    EXPECT_EQ(run({"match3", "admin", "status", "--url", moved.admin_url(), "--data", data}).status, 0);
}

TEST(Backup, ADamagedOneChangesNothing) {
    Server server;
    const TempFolder folder;
    Guest guest(server, "MODE_SOLO", "classic");
    const std::string sound = on_data(server, "--backup", "-").out;
    guest.play_hint();
    server.stop(SIGKILL);
    const auto before = fingerprint(server.data);

    std::vector<std::string> damaged{"",
                                     "not a backup",
                                     sound.substr(0, sound.size() / 2),
                                     sound.substr(0, sound.size() - 1),
                                     sound + "\n",
                                     contents_of(server.data.path("match3.db"))};
    for (std::size_t eighth = 0; eighth <= 8; ++eighth)
        damaged.emplace_back(sound)[(sound.size() - 1) * eighth / 8] ^= 1;
    for (const std::string& bytes : damaged) {
        const Exit exit = on_data(server, "--restore", folder.write("backup", bytes));
        EXPECT_EQ(exit.status, 2);
        EXPECT_THAT(exit.err, testing::AnyOf(HasSubstr("it is cut short"), HasSubstr("it is damaged")));
    }
    EXPECT_THAT(on_data(server, "--restore", folder.path("none")).err, HasSubstr("No such file"));
    EXPECT_EQ(on_data(server, "--restore", folder.path()).status, 2);
    EXPECT_EQ(fingerprint(server.data), before);

    // The sound one does restore, from standard input, and over a ruined database.
    server.data.write("match3.db", "ruined");
    const Exit exit =
        run({"/bin/sh", "-c", R"(exec "$0" --data "$1" --restore - < "$2")", std::string(MATCH3_BIN) + "/match3-server",
             server.data.path(), folder.write("backup", sound)});
    ASSERT_EQ(exit.status, 0) << exit.err;
    server.start();
    EXPECT_EQ(server.admin("GET", "games/" + guest.game_id).json().at("state"), "GAME_STATE_VOID");
}

TEST(Backup, OneThatIsMerelyCopiedIntoPlaceIsRestoredAllTheSame) {
    Server server;
    const Guest guest(server, "MODE_SOLO", "classic");
    const std::string backup = on_data(server, "--backup", "-").out;
    server.stop(SIGTERM);
    server.data.write("match3.db", backup);
    server.start();
    EXPECT_EQ(server.admin("GET", "games/" + guest.game_id).json().at("voidReason"), "VOID_REASON_RESTORED");
}

TEST(Backup, WhatRootRestoresBelongsToTheFoldersOwner) {
    constexpr uid_t owner = 12'345;
    const Server server;
    const TempFolder backups;
    const TempFolder data;
    if (chown(data.path().c_str(), owner, owner) != 0) GTEST_SKIP() << "this needs root";
    on_data(server, "--backup", backups.path("backup"));
    ASSERT_EQ(run({"match3-server", "--data", data.path(), "--restore", backups.path("backup")}).status, 0);
    for (const char* name : {"match3.db", "lock"}) {
        struct stat file {};
        stat(data.path(name).c_str(), &file);
        EXPECT_EQ(file.st_uid, owner) << name;
    }
}

TEST(Backup, NeverReplacesAFileOrPassesForOneOfNothing) {
    const Server server;
    const TempFolder folder;
    EXPECT_THAT(on_data(server, "--backup", folder.write("mine", "precious")).err, HasSubstr("exists already"));
    EXPECT_THAT(on_data(server, "--backup", folder.path("no/folder")).err, HasSubstr("No such file"));
    EXPECT_THAT(run({"match3-server", "--data", folder.path(), "--backup", folder.path("b")}).err,
                HasSubstr("there is no"));
    EXPECT_EQ(contents_of(folder.path("mine")), "precious");
    EXPECT_EQ(fingerprint(folder).size(), 1U);
    EXPECT_EQ(server.metric("match3_last_backup_timestamp_seconds"), 0);
}

TEST(Release, AnOlderOneRefusesTheDatabaseAndLeavesItUntouched) {
    Server server;
    Guest(server, "MODE_SOLO", "classic").play_hint();
    server.stop(SIGKILL);
    // It exits without closing, so the write-ahead log stays as a crash would leave it.
    const std::string script =
        "import os, sqlite3, sys\ndb = sqlite3.connect(sys.argv[1])\n"
        "db.executescript(\"INSERT INTO migrations VALUES (1000, '9.0.0', 1)\")\nos._exit(0)";
    ASSERT_EQ(run({"/usr/bin/env", "python3", "-c", script, server.data.path("match3.db")}, {search_path()}).status, 0);
    auto before = fingerprint(server.data);
    for (const char* flag : {"--listen=127.0.0.1:0", "--check-config", "--backup=-"}) {
        const Exit exit = run({"match3-server", "--data", server.data.path(), flag});
        EXPECT_EQ(exit.status, 2);
        EXPECT_THAT(exit.err, HasSubstr("it needs match3 9.0.0 or later"));
    }
    auto after = fingerprint(server.data);
    for (const char* file : {"match3.db", "match3.db-wal"}) EXPECT_EQ(after.at(file), before.at(file)) << file;
}

}  // namespace
}  // namespace match3::e2e
