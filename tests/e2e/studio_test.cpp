#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <csignal>

#include "tests/support/guest.hpp"

namespace match3::e2e {
namespace {

namespace json = boost::json;
using testing::HasSubstr;

const std::string backend_script = MATCH3_SOURCE "/examples/backend/backend.py";

void use_up_moves(Guest& player) {
    while (!player.state.as_object().contains("continueOffer")) player.play_hint();
}

void await_continue(Guest& player) {
    player.state = player.socket->receive().at_pointer("/update/state");
}

void request_continue(Guest& player) {
    use_up_moves(player);
    const json::object request{{"number", player.state.at_pointer("/continueOffer/number")}};
    const HttpAnswer answer = http(player.server.port, "POST", "/api/v1/games/" + player.game_id + "/continue-requests",
                                   {{"Authorization", "Bearer " + player.token}}, json::serialize(request));
    ASSERT_EQ(answer.status, 200) << answer.body;
}

/// A server that only a backend can get into. Its level-01 cannot be won, and its level-02 cannot be lost.
class Studio : public testing::Test {
protected:
    explicit Studio(Words flags = {"--guests", "off"}) : server(flags_for(folder, std::move(flags))) {}

    static Words flags_for(const TempFolder& levels, Words flags) {
        levels.write("level-01.toml", "moves = 2\ngoal = { score = 1000000 }");
        levels.write("level-02.toml", "moves = 1");
        flags.insert(flags.end(), {"--levels", levels.path(), "--client-games", "off", "--limits", "off"});
        return flags;
    }

    [[nodiscard]] Words variables() const {
        return {search_path(), "MATCH3_URL=" + server.url(), "MATCH3_ADMIN_URL=" + server.admin_url(),
                "MATCH3_ADMIN_TOKEN=" + server.admin_token(), "SHOP_DATABASE=" + folder.path("shop.db")};
    }

    Exit python(const Words& before, const Words& arguments) {
        Words command{"/usr/bin/env", "python3"};
        command.insert(command.end(), before.begin(), before.end());
        command.insert(command.end(), arguments.begin(), arguments.end());
        return run(command, variables());
    }

    Exit backend(const Words& arguments) { return python({backend_script}, arguments); }

    void crash_at_every_line(const Words& arguments) {
        const Exit exit = python({MATCH3_SOURCE "/tests/e2e/crash_at_every_line.py", backend_script}, arguments);
        ASSERT_EQ(exit.status, 0) << exit.err;
        EXPECT_GT(std::stoi(exit.out), 30);
    }

    static Guest::Ticket ticket_in(const std::string& link) {
        return {link.substr(link.find("#token=") + 7, 64), link.substr(link.find("&game=") + 6, 32)};
    }

    Guest::Ticket start(const std::string& level, const std::string& ticket) {
        return ticket_in(backend({"start", "ada", level, ticket}).out);
    }

    void earn_30_coins(const std::string& ticket) {
        Guest(server, start("level-02", ticket)).play_hint();
        backend({"collect"});
    }

    std::string balance() { return backend({"show", "ada"}).out; }

    TempFolder folder;
    Server server;
};

class StudioWithGuests : public Studio {
protected:
    StudioWithGuests() : Studio({"--guests", "on"}) {}
};

class StudioWithFewGames : public Studio {
protected:
    StudioWithFewGames() : Studio({"--max-unfinished-games", "3"}) {}
};

TEST_F(Studio, TheExampleChargesAndPaysOnceWhereverItIsKilled) {
    crash_at_every_line({"start", "ada", "level-02", "first"});
    EXPECT_EQ(balance(), "4 lives, 0 coins\n");
    EXPECT_EQ(server.admin("GET", "status").json().at("gamesCreated"), "1");
    Guest(server, start("level-02", "first")).play_hint();
    Guest(server, start("level-01", "second")).socket->ask(R"({"resign": {}})");

    server.stop(SIGKILL);
    EXPECT_EQ(backend({"start", "ada", "level-02", "while the server is down"}).status, 1);
    server.start();
    crash_at_every_line({"collect"});
    EXPECT_EQ(balance(), "3 lives, 30 coins\n");
    EXPECT_EQ(server.admin("GET", "status").json().at("gamesCreated"), "1");
    EXPECT_THAT(backend({"start", "ada", "level-00", "third"}).err, HasSubstr("no such level"));
    EXPECT_EQ(balance(), "3 lives, 30 coins\n");
}

TEST_F(Studio, TheExampleKeepsItsBooksThroughARestore) {
    const Guest::Ticket paid = start("level-02", "paid, and then void");
    start("level-02", "void");
    const Words tool{"match3-server", "--data", server.data.path()};
    ASSERT_EQ(run({tool[0], tool[1], tool[2], "--backup", folder.path("backup")}).status, 0);
    Guest(server, paid).play_hint();
    start("level-02", "made after the backup");
    backend({"collect"});
    EXPECT_EQ(balance(), "3 lives, 30 coins\n");

    server.stop(SIGTERM);
    ASSERT_EQ(run({tool[0], tool[1], tool[2], "--restore", folder.path("backup")}).status, 0);
    server.start();
    backend({"collect"});
    EXPECT_EQ(balance(), "4 lives, 30 coins\n");
    Guest(server, start("level-02", "made after the backup")).play_hint();
    backend({"collect"});
    EXPECT_EQ(balance(), "5 lives, 60 coins\n");
}

TEST_F(Studio, TheExampleSellsAContinueOnceWhereverItIsKilled) {
    earn_30_coins("won");
    Guest player(server, start("level-01", "lost"));
    use_up_moves(player);
    backend({"collect"});
    EXPECT_EQ(balance(), "4 lives, 30 coins\n") << "an offer alone sells nothing";

    request_continue(player);
    crash_at_every_line({"collect"});
    EXPECT_EQ(balance(), "4 lives, 10 coins\n");
    await_continue(player);

    request_continue(player);
    backend({"collect"});
    EXPECT_EQ(balance(), "4 lives, 10 coins\n") << "the second is too dear";
    player.socket->ask(R"({"resign": {}})");
    backend({"collect"});
    EXPECT_EQ(balance(), "4 lives, 10 coins\n");
    EXPECT_EQ(server.admin("GET", "games/" + player.game_id).json().at_pointer("/seats/0/result/moves"), 2 + 5);
}

TEST_F(Studio, TheExampleRefundsAContinueThatCameToNothing) {
    earn_30_coins("won");
    Guest impatient(server, start("level-01", "declined before the grant"));
    request_continue(impatient);
    impatient.socket->ask(R"({"resign": {}})");
    backend({"collect"});
    EXPECT_EQ(balance(), "4 lives, 30 coins\n");

    Guest cancelled(server, start("level-01", "cancelled after the grant"));
    request_continue(cancelled);
    backend({"collect"});
    EXPECT_EQ(balance(), "3 lives, 10 coins\n");
    ASSERT_EQ(server.admin("POST", "games/" + cancelled.game_id + "/cancel").status, 200);
    backend({"collect"});
    EXPECT_EQ(balance(), "4 lives, 30 coins\n");

    ASSERT_EQ(run({"match3-server", "--data", server.data.path(), "--backup", folder.path("backup")}).status, 0);
    Guest lost(server, start("level-01", "lost in a restore"));
    request_continue(lost);
    backend({"collect"});
    EXPECT_EQ(balance(), "3 lives, 10 coins\n");
    server.stop(SIGTERM);
    ASSERT_EQ(run({"match3-server", "--data", server.data.path(), "--restore", folder.path("backup")}).status, 0);
    server.start();
    backend({"collect"});
    EXPECT_EQ(balance(), "3 lives, 30 coins\n");
}

TEST_F(StudioWithFewGames, TheExampleEndsAbandonedGamesSoThatNobodyIsLockedOut) {
    const std::string begun = Guest(server, start("level-01", "begun")).game_id;
    const std::string unopened = start("level-01", "never opened").game_id;
    const std::string recent = start("level-01", "recent").game_id;
    crash_at_every_line({"start", "ada", "level-01", "one more than the server allows"});
    Guest(server, start("level-02", "and another")).play_hint();
    backend({"collect"});

    const auto game = [&](const std::string& id) { return server.admin("GET", "games/" + id).json(); };
    EXPECT_EQ(game(begun).at("endReason"), "END_REASON_ABANDONED");
    EXPECT_EQ(game(unopened).at("voidReason"), "VOID_REASON_CANCELLED");
    EXPECT_EQ(game(recent).at("state"), "GAME_STATE_UNFINISHED");
    EXPECT_EQ(balance(), "2 lives, 30 coins\n");
}

TEST_F(Studio, BotsUseBoostersAndContinues) {
    const TempFolder replays;
    const Exit exit = run({"match3",
                           "bot",
                           "--url",
                           server.url(),
                           "--mode",
                           "campaign",
                           "--players",
                           "3",
                           "--games",
                           "2",
                           "--admin-url",
                           server.admin_url(),
                           "--admin-token-file",
                           server.data.path("admin-token"),
                           "--boosters",
                           "1",
                           "--continues",
                           "2",
                           "--save",
                           replays.path(),
                           "--json"});
    ASSERT_EQ(exit.status, 0) << exit.err;
    EXPECT_EQ(exit.json().at("continues"), 12);
    EXPECT_EQ(exit.json().at("boosters"), 30);
    EXPECT_EQ(run({"match3", "verify", replays.path(), "--url", server.url(), "--json"}).json().at("valid"), 6);
}

TEST(Ranking, CanBeKeptToABackendsAccounts) {
    for (const std::string ranked : {"on", "off"}) {
        const Server server({"--ranked-guests", ranked});
        const std::string token = text_at(http(server.port, "POST", "/api/v1/guests").json(), "/token");
        const json::value me = http(server.port, "GET", "/api/v1/me", {{"Authorization", "Bearer " + token}}).json();
        EXPECT_EQ(me.at("ranked"), ranked == "on");
    }
}

/// A page may leave fields out, and its numbers and cursors are only samples.
void expect_shown(const json::value& shown, const json::value& real) {
    ASSERT_EQ(shown.kind(), real.kind()) << shown << " is really " << real;
    if (shown.is_object()) {
        for (const auto& [key, value] : shown.as_object()) {
            ASSERT_TRUE(real.as_object().contains(key)) << key << " is not in " << real;
            if (key != "cursor") expect_shown(value, real.at(key));
        }
    } else if (shown.is_array()) {
        ASSERT_EQ(shown.as_array().size(), real.as_array().size()) << real;
        for (std::size_t i = 0; i < shown.as_array().size(); ++i) expect_shown(shown.at(i), real.at(i));
    } else if (!shown.is_number()) {
        EXPECT_EQ(shown, real);
    }
}

TEST_F(StudioWithGuests, TheManualsExamplesRunAndGiveWhatItShows) {
    std::istringstream page(contents_of(MATCH3_SOURCE "/docs/backend.md") + contents_of(MATCH3_SOURCE "/docs/api.md"));
    folder.write("shell", "");
    std::optional<Guest> player;
    std::string output;
    int answers_checked = 0;
    for (std::string fence; std::getline(page, fence);) {
        if (!fence.starts_with("```")) continue;
        std::string block;
        for (std::string line; std::getline(page, line) && line != "```";) block += line + "\n";
        SCOPED_TRACE(block);
        if (fence == "```json") {
            expect_shown(json::parse(block), json::parse(output));
            ++answers_checked;
            continue;
        }
        const Exit exit = run(
            {"/usr/bin/env", "bash", "-euao", "pipefail", "-c",
             "cd \"$0\"; source ./shell\n" + block + "{ export -p | grep '^declare -x [A-Z]'; declare -f; } > shell",
             folder.path()},
            variables());
        ASSERT_EQ(exit.status, 0) << exit.out << exit.err;
        output = exit.out;
        if (output.find("/#token=") != std::string::npos) {
            player.emplace(server, ticket_in(output));
            use_up_moves(*player);
        } else if (player && block.find("/continues") != std::string::npos) {
            await_continue(*player);
            use_up_moves(*player);
            player->socket->ask(R"({"resign": {}})");
            player.reset();
        }
    }
    EXPECT_EQ(answers_checked, 11);
}

}  // namespace
}  // namespace match3::e2e
