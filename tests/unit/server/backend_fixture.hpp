#pragma once

#include "match3/v1/admin.pb.h"
#include "match3/v1/api.pb.h"
#include "server/messages/json.hpp"
#include "tests/unit/server/node_fixture.hpp"

namespace match3::server {

MATCHER_P2(FailsWith, status, code, "") {
    *result_listener << arg.status << " " << arg.body;
    return arg.status == status && parsed<v1::ErrorResponse>(arg.body).error().code() == code;
}

/// A node, and the test as a studio's backend.
class BackendFixture : public NodeFixture {
protected:
    Response admin(const std::string& method, const std::string& path, const std::string& body = "") {
        return http(method, "/admin/v1/" + path, Machine::admin_token, body);
    }

    /// For the next request about a game, whose first commit has only its line in the log of changes.
    void fail_its_work(FaultyDatabase::Fault fault) {
        machine.database.fault = fault;
        machine.database.spare_next = true;
    }

    template <class Message>
    Message get(const std::string& path) {
        return parsed<Message>(admin("GET", path).body);
    }

    std::string player_id(const std::string& studio_id = "ada") {
        return parsed<v1::Player>(admin("POST", "players", R"({"studioId": ")" + studio_id + "\"}").body).player_id();
    }

    std::string token_for(const std::string& player, const std::string& body = "") {
        return parsed<v1::IssueTokenResponse>(admin("POST", "players/" + player + "/tokens", body).body).token();
    }

    /// For one seat, with a new key, and a wait of 20 s for continues.
    v1::CreateGameRequest order(const std::string& level) {
        v1::CreateGameRequest request;
        request.set_request_key("an-order-numbered-" + std::to_string(++orders_));
        request.set_reference("life " + std::to_string(orders_));
        request.set_mode(v1::MODE_SOLO);
        request.set_level(level);
        request.set_continue_seconds(20);
        request.add_seats()->set_player_id(player_id());
        return request;
    }

    Response create(const v1::CreateGameRequest& request) { return admin("POST", "games", to_json(request)); }

    /// With the first snapshot.
    Phone& join(const v1::CreateGameRequest& request) {
        Phone& phone = sign_in(token_for(request.seats(0).player_id()));
        EXPECT_TRUE(enter(phone, parsed<v1::Game>(create(request).body).game_id()).has_snapshot());
        return phone;
    }

    Response grant(const Phone& phone, int number, int moves) {
        return admin("POST", "games/" + phone.game_id + "/continues",
                     R"({"number": )" + std::to_string(number) + R"(, "moves": )" + std::to_string(moves) + "}");
    }

private:
    int orders_ = 0;
};

}  // namespace match3::server
