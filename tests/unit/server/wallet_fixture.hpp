#pragma once

#include "match3/game_folder/game_folder.hpp"
#include "match3/v1/wallet.pb.h"
#include "server/audit/audit.hpp"
#include "server/messages/items.hpp"
#include "tests/unit/server/backend_fixture.hpp"

namespace match3::server {

inline constexpr const char* pond_economy = R"(
[items.coins]
start = 100
[items.lives]
start = 5
most = 5
refill_seconds = 1800
[items.free_lives]
unlimited = "lives"
[items.hammer]
start = 2
[campaign]
cost = { lives = 1 }
[continues]
moves = 2
seconds = 20
prices = [{ coins = 10 }, { coins = 25 }]
[rewards]
first_win = { coins = 20 }
star = { coins = 3 }
chapter = { shuffle = 1 }
streak = [{ coins = 1 }, { coins = 2 }, { hammer = 1 }]
[offers.hammers]
price = { coins = 30 }
gives = { hammer = 3 }
[offers.hour]
price = { coins = 50 }
gives = { free_lives = 60 }
)";

/// A game with a wallet, on one node or on several. `Base` is a `BackendFixture`. Any move wins the campaign's level
/// "first", and nobody can win "hard", which has two moves.
template <class Base>
class WalletFixture : public Base {
protected:
    WalletFixture() {
        this->capabilities = "[1, 2, 3, 4, 5, 6, 7, 9, 15]";
        set_levels({{"first", won_with(3)}, {"hard", hopeless}});
        publish(pond_economy);
    }

    static constexpr const char* hopeless = "moves = 2\ngoal = { score = 100000000 }";

    static std::string won_with(int stars) {
        return std::string("moves = 1\ngoal = { score = 10 }\nstars = ") +
               (stars == 3 ? "[10, 20, 30]" : "[10, 90000000, 100000000]");
    }

    /// They are the campaign from the next `publish` on.
    void set_levels(const std::vector<std::pair<std::string, std::string>>& levels) {
        std::erase_if(this->machine.levels, std::mem_fn(&LevelFile::in_campaign));
        for (const auto& [id, text] : levels) {
            this->machine.levels.push_back(parse_level(text, id + ".toml"));
            this->machine.levels.back().in_campaign = true;
        }
    }

    /// Has every node serve these tables of game.toml.
    void publish(const std::string& tables) {
        const CheckedGame checked = match3::check_game(
            {{"game.toml", "name = 'Pond'\nchapters = [{ name = 'All', levels = ['a'] }]\n" + tables},
             {"levels/a.toml", hopeless}});
        ASSERT_FALSE(checked.refusal) << checked.refusal->what();
        this->machine.economy = checked.game.economy;
        EXPECT_EQ(this->admin("POST", "levels/reload").status, 200);
        this->wait(1s);
    }

    Response request_as(const Phone& phone, const std::string& method, const std::string& path,
                        const std::string& body = "") {
        return this->http(method, "/api/v1/" + path, phone.token, body);
    }

    std::string id_for(const Phone& phone) {
        return parsed<v1::Me>(request_as(phone, "GET", "me").body).person().player_id();
    }

    v1::Wallet wallet(const Phone& phone) { return parsed<v1::Wallet>(request_as(phone, "GET", "wallet").body); }
    int held(const Phone& phone, const std::string& item) { return wallet(phone).items().at(item); }

    static std::string key(int number) { return "a-key-for-a-change-" + std::to_string(number); }

    Response buy(const Phone& phone, const std::string& offer, int key_number, const std::string& more = "") {
        return request_as(phone, "POST", "purchases",
                          R"({"requestKey": ")" + key(key_number) + R"(", "offer": ")" + offer + '"' + more + "}");
    }

    Response give(const Phone& phone, const std::string& items, int key_number) {
        return this->admin(
            "POST", "players/" + id_for(phone) + "/grants",
            R"({"reason": "order 7", "requestKey": ")" + key(key_number) + R"(", "items": )" + items + "}");
    }

    Response take_back_grant(const Phone& phone, int key_number) {
        return this->admin("POST", "players/" + id_for(phone) + "/refunds",
                           R"({"reason": "charged back", "requestKey": ")" + key(key_number) + "\"}");
    }

    void open_level(Phone& phone, const std::string& level) {
        phone.inbox.clear();
        const v1::LobbyEvent answer = this->request_game(phone, "MODE_CAMPAIGN", level);
        ASSERT_TRUE(answer.has_game_assigned()) << answer.DebugString();
        this->enter(phone, answer.game_assigned().game_id());
    }

    void win_level(Phone& phone, const std::string& level = "first") {
        open_level(phone, level);
        EXPECT_EQ(this->play_hint(phone).state().ending().seats(0).verdict(), v1::VERDICT_WON);
        this->wait(10ms);
    }

    void give_up(Phone& phone) { EXPECT_TRUE(this->ask(phone, R"({"resign": {}})").update().state().has_ending()); }

    void lose_level(Phone& phone) {
        open_level(phone, "first");
        give_up(phone);
    }

    /// A new guest with 129 coins, on the first board of "hard".
    Phone& at_hard_level() {
        Phone& phone = this->sign_in();
        win_level(phone);
        open_level(phone, "hard");
        return phone;
    }

    static std::string hammer_message(std::uint32_t number, int x = 0) {
        return R"({"move": {"onNumber": )" + std::to_string(number) +
               R"(, "boost": {"booster": "BOOSTER_HAMMER", "cells": {"fromX": )" + std::to_string(x) + "}}}}";
    }

    /// Gives the last of the answers.
    v1::ServerMessage use_hammer(Phone& phone) {
        this->send(phone, hammer_message(phone.state.number()));
        this->settle();
        return std::exchange(phone.inbox, {}).back();
    }

    void run_out_of_moves(Phone& phone) {
        phone.inbox.clear();
        while (!phone.state.has_continue_offer() && !phone.state.has_ending()) this->play_hint(phone);
    }

    Response buy_continue(const Phone& phone, int number) {
        return request_as(phone, "POST", "games/" + phone.game_id + "/continue-requests",
                          R"({"number": )" + std::to_string(number) + "}");
    }

    v1::StaffAction void_game(const std::string& game_id) {
        return parsed<v1::StaffAction>(
            this->admin("POST", "actions",
                        R"({"kind": "ACTION_KIND_VOID", "by": "Mia", "reason": "a bot", "gameId": ")" + game_id + "\"}")
                .body);
    }

    void undo_void(const v1::StaffAction& action) {
        const std::string note = R"({"by": "Ola", "reason": "an appeal"})";
        EXPECT_EQ(this->admin("POST", "actions/" + action.action_id() + "/undo", note).status, 200);
    }

    /// Moves the calendar only, which is all that a wallet asks.
    void pass(std::chrono::milliseconds time) { this->machine.calendar_ms += time.count(); }

    std::vector<std::string> audit_problems() {
        std::vector<std::string> found;
        audited = audit(this->machine.database, {}, {[&](const AuditProblem& each) { found.push_back(each.reason); }});
        return found;
    }

    /// Whatever a test has done through the server, the books must be in order.
    void TearDown() override {
        if (!forged) {
            EXPECT_THAT(audit_problems(), testing::IsEmpty());
        }
    }

    AuditTotals audited;
    bool forged = false;
};

}  // namespace match3::server
