#pragma once

#include "match3/game_folder/game_folder.hpp"
#include "match3/v1/friends.pb.h"
#include "server/audit/audit.hpp"
#include "tests/unit/server/player_fixture.hpp"

namespace match3::server {

/// A game with friends, gifts and challenges, on one node or on several. `Base` is a `ContestFixture`.
template <class Base>
class SocialFixture : public Base {
protected:
    using Words = std::vector<std::string>;

    static constexpr const char* usual_tables =
        "[items.lives]\nstart = 5\nmost = 5\nrefill_seconds = 1800\n"
        "[friends]\nmost = 3\ngift = { lives = 1 }\ngifts_per_day = 2\n[challenges]\nplayers = 2\n";

    struct Member {
        Phone& phone;
        std::string id;
    };

    SocialFixture() {
        this->modes().timed_seconds = 10;
        serve_with(usual_tables);
    }

    /// `classic` is the text of the level on which timed games are played.
    void serve_with(const std::string& tables, const std::string& classic = "specials = []") {
        const std::string easy = "moves = 1\ngoal = { score = 10 }\nstars = [10, 20, 30]\n";
        CheckedGame checked =
            match3::check_game({{"game.toml",
                                 "name = 'Frog Pond'\n[[chapters]]\nname = 'One'\nlevels = ['a', 'b', 'c']\n"
                                 "[practice]\nlevels = ['classic']\n" +
                                     tables},
                                {"levels/a.toml", easy},
                                {"levels/b.toml", easy},
                                {"levels/c.toml", easy},
                                {"levels/classic.toml", classic}});
        ASSERT_FALSE(checked.refusal) << checked.refusal->what();
        this->node().replace_catalog(Catalog(std::move(checked.game)));
        this->settle();
    }

    /// A guest with this name, who is connected.
    Member arrive(const std::string& name) {
        Phone& phone = this->sign_in();
        const Response named = this->http("PUT", "/api/v1/me/name", phone.token, R"({"name": ")" + name + "\"}");
        return {phone, parsed<v1::Me>(named.body).person().player_id()};
    }

    Response as(const Member& member, const std::string& method, const std::string& path,
                const std::string& body = "") {
        return this->http(method, "/api/v1/" + path, member.phone.token, body);
    }

    template <class Message>
    Message fetch(const Member& member, const std::string& path) {
        const Response answer = as(member, "GET", path);
        EXPECT_EQ(answer.status, 200) << answer.body;
        return parsed<Message>(answer.body);
    }

    std::string code_of(const Member& member, const std::string& body = "") {
        return parsed<v1::FriendCode>(as(member, "POST", "me/friend-code", body).body).code();
    }

    Response enter_code(const Member& member, const std::string& code) {
        return as(member, "POST", "friend-requests", R"({"code": ")" + code + "\"}");
    }

    void befriend(const Member& one, const Member& other) {
        EXPECT_EQ(enter_code(one, code_of(other)).status, 200);
        EXPECT_EQ(as(other, "PUT", "friends/" + one.id).status, 200);
    }

    /// Each as its name, with " asked", " asking" or " online" where that holds.
    Words circle(const Member& member) {
        Words lines;
        const auto list = fetch<v1::ListFriendsResponse>(member, "friends");
        for (const v1::Friend& each : list.friends()) {
            const char* const state = each.state() == v1::FRIEND_STATE_ASKED    ? " asked"
                                      : each.state() == v1::FRIEND_STATE_ASKING ? " asking"
                                                                                : "";
            lines.push_back(each.person().name() + state + (each.online() ? " online" : ""));
        }
        std::sort(lines.begin(), lines.end());
        return lines;
    }

    /// Each as its kind and its sender's name, newest first.
    Words mail(const Member& member) {
        Words lines;
        const auto inbox = fetch<v1::Inbox>(member, "inbox");
        for (const v1::InboxMessage& each : inbox.messages()) {
            lines.push_back(v1::InboxMessage::descriptor()->FindFieldByNumber(each.kind_case())->name() +
                            (each.has_from() ? " " + each.from().name() : ""));
        }
        return lines;
    }

    /// Returns the score. The game runs until its time is up.
    std::uint32_t play_out(Phone& phone, const std::string& game_id, int moves) {
        phone.inbox.clear();
        this->enter(phone, game_id);
        for (int made = 0; made < moves; ++made) this->move(phone);
        while (!phone.state.has_ending()) this->wait(1s);
        this->settle();
        phone.inbox.clear();
        return phone.state.score();
    }

    std::uint32_t play_timed(const Member& member, int moves) {
        member.phone.inbox.clear();
        return play_out(member.phone, this->request_game(member.phone, "MODE_TIMED", "").game_assigned().game_id(),
                        moves);
    }

    /// Returns the action's id.
    std::string decide(const std::string& kind, const std::string& field, const std::string& subject) {
        const Response done = this->admin("POST", "actions",
                                          R"({"by": "Mia", "reason": "a report", "kind": ")" + kind + R"(", ")" +
                                              field + R"(": ")" + subject + "\"}");
        EXPECT_EQ(done.status, 200) << done.body;
        return parsed<v1::StaffAction>(done.body).action_id();
    }

    void undo(const std::string& action) {
        EXPECT_EQ(this->admin("POST", "actions/" + action + "/undo", R"({"by": "Mia", "reason": "an error"})").status,
                  200);
    }

    std::vector<v1::Event> events_of(v1::Event::KindCase kind) {
        const auto page = this->template get<v1::ListEventsResponse>("events?limit=1000");
        std::vector<v1::Event> found;
        for (const v1::Event& event : page.events()) {
            if (event.kind_case() == kind) found.push_back(event);
        }
        return found;
    }

    Words audit_findings() {
        Words lines;
        audit(this->machine.database, {}, {[&](const AuditProblem& problem) { lines.push_back(problem.reason); }});
        return lines;
    }

    /// On the calendar only, and with time for retention to see it.
    void skip_days(int days) {
        this->machine.calendar_ms += days * day_ms;
        this->wait(6s);
    }
};

}  // namespace match3::server
