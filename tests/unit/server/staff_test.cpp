// Staff's passwords and sessions, API keys, and the log of changes.

#include <set>

#include "server/services/restores.hpp"
#include "tests/unit/server/access_fixture.hpp"

namespace match3::server {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string password = "a walrus in the pantry";

class StaffAccess : public AccessFixture {
protected:
    Response add(const std::string& login, const std::string& chosen = password) {
        return admin("POST", "staff",
                     R"({"roles": ["ROLE_MODERATOR"], "login": ")" + login + R"(", "password": ")" + chosen + "\"}");
    }

    Response try_password(const std::string& login, const std::string& typed) {
        return as("", "POST", "sessions", R"({"login": ")" + login + R"(", "password": ")" + typed + "\"}");
    }

    std::string signed_in(const std::string& login, const std::string& typed = password) {
        return parsed<v1::StaffSession>(try_password(login, typed).body).token();
    }

    bool works(const std::string& token) { return as(token, "GET", "me").status == 200; }
};

TEST_F(StaffAccess, APasswordGivesASessionThatEndsAfterTwelveHours) {
    ASSERT_EQ(add("Mia", "un café au lait").status, 200);
    const std::string stored = machine.database.bytes("SELECT password FROM staff", {});
    EXPECT_THAT(stored, testing::StartsWith("$argon2id$v=19$m=65536,t=2,p=1$"));
    // As another keyboard writes it.
    const std::string token = signed_in(" MIA ", "un cafe\\u0301 au lait");
    const auto me = parsed<v1::AdminCaller>(as(token, "GET", "me").body);
    EXPECT_EQ(me.actor(), "staff:mia");
    EXPECT_TRUE(me.member().password_is_given());
    restart(12h - 1min);
    EXPECT_TRUE(works(token));
    restart(1min);
    EXPECT_THAT(as(token, "GET", "me"), FailsWith(401, v1::ERROR_CODE_UNAUTHENTICATED));
}

TEST_F(StaffAccess, TriesAreLimitedAndRefusedAlikeWhetherOrNotTheLoginExists) {
    machine.limits.staff_sign_ins_per_minute = 0;
    ASSERT_EQ(add("mia").status, 200);
    const auto logged = lines().size();
    for (int i = 0; i < 11; ++i) {
        // The count is in the database, which is all that another node has.
        if (i == 5) restart();
        const Response known = try_password("mia", "a wrong guess");
        const Response unknown = try_password("nobody", "a wrong guess");
        EXPECT_EQ(known.status, i < 10 ? 401 : 429) << i;
        EXPECT_EQ(std::tie(known.status, known.body, known.headers),
                  std::tie(unknown.status, unknown.body, unknown.headers));
    }
    EXPECT_THAT(try_password("mia", password), FailsWith(429, v1::ERROR_CODE_RATE_LIMITED));
    EXPECT_EQ(lines().size(), logged);
    wait(90s);
    EXPECT_TRUE(works(signed_in("mia")));
    wait(15min);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM password_tries"), 0);
}

TEST_F(StaffAccess, AnAddressCannotTryOneLoginAfterAnother) {
    machine.limits.staff_sign_ins_per_minute = 2;
    EXPECT_EQ(try_password("one", password).status, 401);
    EXPECT_EQ(try_password("a\\u0000b", password).status, 401);
    EXPECT_EQ(try_password("three", password).status, 429);
}

TEST_F(StaffAccess, ChangingAPasswordNeedsTheOldOneAndEndsOtherSessions) {
    add("mia");
    const std::string own = session_of("mia");
    const std::string other = session_of("mia");
    const auto change = [&](const std::string& old, const std::string& fresh) {
        return as(own, "PUT", "me/password", R"({"oldPassword": ")" + old + R"(", "newPassword": ")" + fresh + "\"}");
    };
    EXPECT_THAT(change("a wrong guess", "lanterns by the lake"), FailsWith(403, v1::ERROR_CODE_NOT_ALLOWED));
    EXPECT_THAT(change(password, "ありがとうございます").body, HasSubstr("at least 12 characters"));
    EXPECT_THAT(change(password, "abababababababab").body, HasSubstr("over and over"));
    EXPECT_TRUE(works(other));
    EXPECT_FALSE(parsed<v1::StaffMember>(change(password, "lanterns by the lake").body).password_is_given());
    EXPECT_TRUE(works(own));
    EXPECT_FALSE(works(other));
    EXPECT_EQ(try_password("mia", password).status, 401);
    EXPECT_TRUE(works(signed_in("mia", "lanterns by the lake")));
    lines();
    EXPECT_THAT(admin("GET", "changes").body, testing::AllOf(Not(HasSubstr("walrus")), Not(HasSubstr("lanterns"))));
    EXPECT_EQ(lines().back().details(),
              R"json({"login":"mia","roles":["ROLE_MODERATOR"],"password":"(not logged)"})json");
}

TEST_F(StaffAccess, WhatAnAdminChangesHoldsFromTheNextRequest) {
    const std::string ban = "players/" + player_id() + "/ban";
    const std::string token = member("mia", "VIEWER");
    EXPECT_THAT(as(token, "PUT", ban).body, HasSubstr("this needs SCOPE_MODERATE, which staff:mia does not have"));
    admin("PUT", "staff/mia", R"({"roles": ["ROLE_DESIGNER", "ROLE_MODERATOR"]})");
    EXPECT_EQ(as(token, "PUT", ban).status, 200);
    EXPECT_EQ(as(token, "POST", "levels/reload").status, 200);
    admin("DELETE", "staff/mia/sessions");
    EXPECT_FALSE(works(token));

    const std::string second = session_of("mia");
    admin("PUT", "staff/mia", R"({"password": "lanterns by the lake"})");
    EXPECT_FALSE(works(second));

    const std::string third = session_of("mia");
    admin("DELETE", "staff/mia");
    member("mia", "ADMIN");
    EXPECT_FALSE(works(third)) << "it was another person's";
}

TEST_F(StaffAccess, ABadAccountOrKeyIsRefusedWithTheCause) {
    member("mia", "VIEWER");
    api_key("shop", "GAMES");
    const auto logged = lines().size();
    for (const auto& [path, body, cause] : std::vector<std::array<std::string, 3>>{
             {"staff", R"({"login": "MIA", "roles": ["ROLE_ADMIN"]})", "has this login already"},
             {"staff", R"({"login": "key:shop", "roles": ["ROLE_ADMIN"]})", "login must be"},
             {"staff", R"({"login": "..", "roles": ["ROLE_ADMIN"]})", "login must be"},
             {"staff", R"({"login": "ola"})", "at least one role"},
             {"staff", R"({"login": "ola", "roles": [77]})", "one of the schema's"},
             {"staff", R"({"login": "ola", "roles": [1], "provider": "none", "subject": "1"})", "provider"},
             {"api-keys", R"({"keyName": "shop", "scopes": ["SCOPE_READ"]})", "has this name already"},
             {"api-keys", R"({"keyName": "root", "scopes": ["SCOPE_STAFF"]})", "no key can have"},
             {"api-keys", R"({"keyName": "idle"})", "at least one scope"}}) {
        const Response answer = admin("POST", path, body);
        EXPECT_GE(answer.status, 400) << body;
        EXPECT_THAT(parsed<v1::ErrorResponse>(answer.body).error().message(), HasSubstr(cause));
    }
    EXPECT_EQ(admin("DELETE", "api-keys/shpo").status, 404);
    EXPECT_EQ(lines().size(), logged);
}

TEST_F(StaffAccess, AKeyIsShownOnceAndEndsWithItsRevocation) {
    const std::string token = api_key("shop", "READ");
    EXPECT_EQ(as(token, "GET", "events").status, 200);
    EXPECT_THAT(admin("GET", "api-keys").body + admin("GET", "changes").body, Not(HasSubstr(token)));
    EXPECT_EQ(admin("DELETE", "api-keys/shop").status, 200);
    api_key("shop", "READ");
    EXPECT_FALSE(works(token));
}

TEST_F(StaffAccess, ARestoreEndsSessionsAndKeepsKeys) {
    const std::string session = member("mia", "ADMIN");
    const std::string key = api_key("shop", "READ");
    machine.crash();
    machine.database.transaction(Access::write, [&] {
        carry_out_restore(machine.database, {}, machine.random<sizeof(TimelineId)>(), machine.utc_ms());
    });
    restart();
    EXPECT_FALSE(works(session));
    EXPECT_TRUE(works(key));
}

TEST_F(StaffAccess, ADecisionNamesWhoReallyActed) {
    const auto hide = [&](const std::string& token, const std::string& studio_id, const std::string& by) {
        const auto action = parsed<v1::StaffAction>(
            as(token, "POST", "actions",
               R"({"kind": "ACTION_KIND_HIDE", "playerId": ")" + player_id(studio_id) + R"(", "by": ")" + by + "\"}")
                .body);
        const auto stored = get<v1::ListActionsResponse>("actions").actions(0);
        EXPECT_EQ(to_json(stored), to_json(action));
        EXPECT_EQ(lines("?about=" + action.player_id()).at(0).actor(), action.actor());
        return action.by() + " " + action.actor();
    };
    const std::string key = api_key("desk", "MODERATE");
    EXPECT_EQ(hide(member("mia", "MODERATOR"), "a", "ola"), "mia staff:mia");
    EXPECT_THAT(lines().at(0).details(), testing::AllOf(HasSubstr("ACTION_KIND_HIDE"), Not(HasSubstr("ola"))));
    EXPECT_EQ(hide(key, "b", "mia"), "mia key:desk");
    EXPECT_EQ(hide(key, "c", ""), "desk key:desk");
    EXPECT_EQ(hide(Machine::admin_token, "d", "mia"), "mia admin-token");
}

TEST_F(StaffAccess, EachKindOfChangeLeavesOneLineAndNothingElseDoes) {
    const std::string token = member("mia", "ADMIN");
    const v1::CreateGameRequest wanted = order("classic");
    const std::string player = wanted.seats(0).player_id();
    const std::string game = parsed<v1::Game>(as(token, "POST", "games", to_json(wanted)).body).game_id();
    EXPECT_EQ(as(token, "POST", "games/" + game + "/continues", R"({"number": 1, "moves": 5})").status, 409);
    EXPECT_EQ(as(token, "POST", "games/" + game + "/cancel").status, 200);
    EXPECT_EQ(as(token, "PUT", "players/" + player + "/name", R"({"name": "Ada Lovelace"})").status, 200);
    EXPECT_EQ(as(token, "PUT", "players/" + std::string(32, 'a') + "/ban").status, 404);
    EXPECT_EQ(as(token, "POST", "parts/missing").status, 200);
    EXPECT_EQ(as(token, "GET", "players/" + player).status, 200);

    std::vector<std::string> told;
    for (const v1::AdminChange& line : lines("?actor=staff:mia")) {
        EXPECT_FALSE(line.unconfirmed() || line.routine());
        told.push_back(line.summary() + " " + line.player_id() + line.game_id() + " " + line.details());
    }
    EXPECT_THAT(told,
                testing::ElementsAre("Sets or clears a player's name " + player + R"json( {"name":"(not logged)"})json",
                                     "Makes an unfinished game void " + game + " ",
                                     "Makes a game " + game + R"( {"mode":"MODE_SOLO","level":"classic"})"));
}

TEST_F(StaffAccess, NoChangeOutlastsACrashWithoutItsLine) {
    const std::string token = member("mia", "SUPPORT");
    std::set<std::pair<std::int64_t, bool>> states;
    for (int commits = 0; commits < 4; ++commits) {
        const std::string body = to_json(order("classic"));
        const auto count = [&](const char* sql) { return machine.database.number(sql); };
        const std::int64_t games = count("SELECT count(*) FROM games");
        const auto logged = lines().size();
        machine.routes().handle(make_request("POST", "/admin/v1/games", token, body), [](const Response&) {});
        for (int i = 0; i < commits; ++i) commit();
        restart();
        const std::int64_t made = count("SELECT count(*) FROM games") - games;
        const auto now = lines();
        EXPECT_TRUE(made == 0 || now.size() == logged + 1) << commits;
        if (now.size() > logged) states.emplace(made, now.front().unconfirmed());
    }
    EXPECT_EQ(states, (std::set<std::pair<std::int64_t, bool>>{{0, true}, {1, true}, {1, false}}));
}

TEST_F(StaffAccess, OnlyABackendsEverydayLinesExpire) {
    const std::string key = api_key("shop", "ACCOUNTS");
    for (int i = 0; i < 300; ++i) as(key, "POST", "players", R"({"studioId": "user-)" + std::to_string(i) + "\"}");
    admin("DELETE", "players/" + player_id("user-0"));
    ASSERT_EQ(lines().size(), 2U);
    const auto first = get<v1::ListChangesResponse>("changes?actor=key:shop");
    EXPECT_EQ(first.changes_size(), 100);
    EXPECT_NE(lines("?actor=key:shop&before=" + first.next()).at(0).player_id(), first.changes(99).player_id());
    EXPECT_THAT(admin("GET", "changes?routine=true").body, Not(HasSubstr("user-")));

    restart(6 * 24h);
    player_id("later");
    wait(1s);
    EXPECT_EQ(lines("?routine=true").size(), 100U);
    restart(25h);
    wait(1s);
    EXPECT_EQ(lines("?routine=true").size(), 1U);
    EXPECT_EQ(lines().size(), 2U);
}

}  // namespace
}  // namespace match3::server
