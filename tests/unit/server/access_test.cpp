// These take the routes from the router and the messages from the schema, so a new one cannot be left out.

#include <set>

#include "tests/unit/server/player_fixture.hpp"

namespace match3::server {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::set<std::string> open_routes{
    "POST /api/v1/guest-cookie/token",
    "GET /healthz",
    "GET /readyz",
    "GET /metrics",
    "GET /admin/v1/sign-in",
    "POST /admin/v1/sessions",
    "POST /admin/v1/provider-sign-ins",
    "POST /admin/v1/provider-sessions",
    "GET /api/v1/levels",
    "GET /api/v1/levels/*",
    "GET /api/v1/practice",
    "GET /api/v1/game",
    "GET /api/v1/keys",
    "GET /api/v1/held-replays/*",
    "POST /api/v1/guests",
    "POST /api/v1/transfers",
    "POST /api/v1/recoveries",
    "POST /api/v1/sign-in",
    "GET /api/v1/sign-in/providers",
    "POST /api/v1/sign-in/begin",
    "POST /api/v1/sign-in/finish",
    "GET /sign-in/*",
    "POST /sign-in/*",
    "GET /api/v1/shared-games/*",
};

// A ban takes away neither a player's data nor their way out.
const std::set<std::string> routes_for_the_banned{
    "PUT /api/v1/guest-cookie", "GET /api/v1/me/export",       "POST /api/v1/me/sign-out", "DELETE /api/v1/me",
    "GET /api/v1/me/sign-ins",  "DELETE /api/v1/me/devices/*", "GET /api/v1/wallet/ledger"};

class Guards : public PlayerFixture {
protected:
    struct Route {
        std::string method;
        std::string pattern;

        [[nodiscard]] std::string name() const { return method + " " + pattern; }
        [[nodiscard]] bool is_admin() const { return pattern.starts_with("/admin/"); }
    };

    Guards() : victim(start("last")) {
        play_hint(victim);
        finished_game = victim.game_id;
        enter(victim, request_game(victim, "MODE_SOLO", "classic").game_assigned().game_id());
        victim_id = id_of(victim);
    }

    std::vector<Route> routes() {
        std::vector<Route> all;
        for (const auto& entry : machine.routes().entries()) {
            all.push_back({std::string(entry.method), std::string(entry.pattern)});
        }
        return all;
    }

    /// With each of the victim's ids for its "*".
    std::vector<Response> try_route(const Route& route, const std::string& token) {
        const std::size_t star = route.pattern.find('*');
        if (star == std::string::npos) return {http(route.method, route.pattern, token)};
        std::vector<Response> answers;
        for (const std::string& id : {victim_id, victim.game_id, finished_game}) {
            answers.push_back(http(route.method, std::string(route.pattern).replace(star, 1, id), token));
        }
        return answers;
    }

    std::string banned_token() {
        const Phone& phone = sign_in();
        EXPECT_EQ(admin("PUT", "players/" + id_of(phone) + "/ban").status, 200);
        return phone.token;
    }

    std::string deleted_token() {
        const Phone& phone = sign_in();
        EXPECT_EQ(call(phone, "DELETE", "me").status, 200);
        return phone.token;
    }

    std::int64_t rows_changed() { return machine.database.number("SELECT total_changes()"); }

    /// One of each kind, with every text in it set to this one.
    static std::vector<v1::ClientMessage> every_message(const std::string& text) {
        std::vector<v1::ClientMessage> all;
        const auto fill = [&](google::protobuf::Message& outer, const google::protobuf::FieldDescriptor* kind) {
            auto* inner = outer.GetReflection()->MutableMessage(&outer, kind);
            for (int i = 0; i < inner->GetDescriptor()->field_count(); ++i) {
                const auto* field = inner->GetDescriptor()->field(i);
                if (field->type() == google::protobuf::FieldDescriptor::TYPE_STRING) {
                    inner->GetReflection()->SetString(inner, field, text);
                }
            }
        };
        for (int i = 0; i < v1::ClientMessage::descriptor()->field_count(); ++i) {
            fill(all.emplace_back(), v1::ClientMessage::descriptor()->field(i));
        }
        for (int i = 0; i < v1::LobbyRequest::descriptor()->field_count(); ++i) {
            fill(*all.emplace_back().mutable_lobby(), v1::LobbyRequest::descriptor()->field(i));
        }
        all.emplace_back().mutable_join()->set_game_id(text);
        all.back().mutable_join()->set_watch(true);
        return all;
    }

    void expect_victim_untouched() {
        EXPECT_TRUE(victim.inbox.empty());
        EXPECT_EQ(play_hint(victim).state().number(), 1U);
    }

    Phone& victim;
    std::string victim_id;
    std::string finished_game;
};

TEST_F(Guards, NoGuardedRouteTakesAMissingForeignBannedOrDeletedToken) {
    const std::string banned = banned_token();
    const std::string deleted = deleted_token();
    const std::int64_t before = rows_changed();
    for (const Route& route : routes()) {
        if (open_routes.contains(route.name())) continue;
        SCOPED_TRACE(route.name());
        const std::string other_kind = route.is_admin() ? victim.token : Machine::admin_token;
        for (const std::string& token : {std::string(), std::string("guess"), other_kind, deleted}) {
            // Signing out again is safe, and does nothing.
            if (route.pattern == "/api/v1/me/sign-out" && !token.empty()) continue;
            EXPECT_THAT(try_route(route, token), testing::Each(FailsWith(401, v1::ERROR_CODE_UNAUTHENTICATED)));
        }
        if (routes_for_the_banned.contains(route.name())) continue;
        EXPECT_THAT(try_route(route, banned),
                    testing::Each(route.is_admin() ? FailsWith(401, v1::ERROR_CODE_UNAUTHENTICATED)
                                                   : FailsWith(403, v1::ERROR_CODE_BANNED)));
    }
    EXPECT_EQ(rows_changed(), before);
    expect_victim_untouched();
}

TEST_F(Guards, NoRouteShowsOrChangesAnotherPlayersPrivateGames) {
    for (const Route& route : routes()) {
        if (route.pattern == "/metrics") continue;
        for (const Response& answer : try_route(route, new_guest())) {
            // Removing what the player does not have is safe, and does nothing.
            const bool removes_own = route.name().starts_with("DELETE /api/v1/me/");
            // A block is the caller's own, and repeats the id that they gave.
            const bool blocks = route.pattern == "/api/v1/blocks/*";
            EXPECT_TRUE(route.pattern.find('*') == std::string::npos || removes_own || blocks || answer.status >= 400)
                << route.name();
            for (const std::string& own : {victim_id, victim.game_id, finished_game, victim.token}) {
                if (blocks && own == victim_id) continue;
                EXPECT_THAT(answer.body, Not(HasSubstr(own))) << route.name();
            }
        }
    }
    expect_victim_untouched();
}

TEST_F(Guards, EveryRouteTakesItsOwnKindOfToken) {
    for (const Route& route : routes()) {
        // These want a provider's word, in the body.
        if (route.pattern == "/api/v1/sign-in" || route.pattern == "/api/v1/sign-in/finish") continue;
        // Signing in takes no token.
        if (route.is_admin() && open_routes.contains(route.name())) continue;
        for (const Response& answer : try_route(route, route.is_admin() ? Machine::admin_token : new_guest())) {
            EXPECT_NE(answer.status, 401) << route.name();
        }
    }
}

TEST_F(Guards, NoMessageIsTakenWithoutAGoodHello) {
    const std::array<std::optional<std::string>, 5> tokens{std::nullopt, "", Machine::admin_token, banned_token(),
                                                           deleted_token()};
    const std::int64_t before = rows_changed();
    for (const auto& token : tokens) {
        for (const v1::ClientMessage& message : every_message(victim.game_id)) {
            // Both before the Hello has been answered, and after.
            for (const bool patient : {false, true}) {
                Phone& phone = open();
                if (token) send(phone, R"({"hello": {"protocolVersion": 1, "token": ")" + *token + "\"}}");
                if (patient) settle();
                send(phone, to_json(message));
                settle();
                EXPECT_NE(phone.close_code, 0) << to_json(message);
                EXPECT_TRUE(phone.inbox.size() == 1 && phone.inbox[0].has_error()) << to_json(message);
            }
        }
    }
    EXPECT_EQ(rows_changed(), before);
    expect_victim_untouched();
}

TEST_F(Guards, NoMessageReachesAnotherPlayersGame) {
    for (const std::string& game : {victim.game_id, finished_game}) {
        for (const v1::ClientMessage& message : every_message(game)) {
            Phone& stranger = sign_in();
            for (const std::string& json : {to_json(message), hint_message(victim), std::string(resign_message)}) {
                send(stranger, json);
                settle();
            }
            for (const v1::ServerMessage& answer : stranger.inbox) {
                EXPECT_FALSE(answer.has_offer() || answer.has_snapshot() || answer.has_update()) << to_json(message);
            }
            EXPECT_TRUE(stranger.standings.empty());
        }
    }
    expect_victim_untouched();
}

TEST_F(Guards, JsonThatNestsTooDeeplyIsRefusedOnEveryWayIn) {
    const std::string deep = std::string(17, '[') + std::string(17, ']');
    for (const Route& route : routes()) {
        EXPECT_THAT(http(route.method, route.pattern, "", deep).body, HasSubstr("nested more than 16 deep"));
    }
    Phone& phone = open(Encoding::json);
    node().received(phone.connection, deep, Encoding::json);
    EXPECT_THAT(take(phone).error().message(), HasSubstr("nested more than 16 deep"));
}

TEST_F(Guards, AnAddressPastItsRequestsHoldsUpNoOther) {
    machine.limits.requests_per_minute = 60;
    const auto status = [&](const std::string& address, const std::string& path) {
        Request request = make_request("GET", path, "", "");
        request.address = address;
        int answer = 0;
        machine.routes().handle(request, [&](const Response& response) { answer = response.status; });
        return answer;
    };
    for (int i = 0; i < 60; ++i) EXPECT_EQ(status("192.0.2.1", "/api/v1/keys"), 200);
    EXPECT_EQ(status("192.0.2.1", "/api/v1/keys"), 429);
    EXPECT_EQ(status("192.0.2.1", "/healthz"), 200);
    EXPECT_EQ(status("192.0.2.2", "/api/v1/keys"), 200);
    wait(1s);
    EXPECT_EQ(status("192.0.2.1", "/api/v1/keys"), 200);
}

}  // namespace
}  // namespace match3::server
