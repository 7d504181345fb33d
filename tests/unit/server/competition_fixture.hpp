#pragma once

#include "match3/game_folder/game_folder.hpp"
#include "match3/v1/competitions.pb.h"
#include "server/audit/audit.hpp"
#include "server/examiner/batch.hpp"
#include "tests/unit/server/staff_fixture.hpp"

namespace match3::server {

/// A node whose game has competitions. It is 08:00 UTC on Friday, 15 January 2027, and each player has 100 coins.
class CompetitionFixture : public StaffFixture {
protected:
    using Texts = std::vector<std::string>;

    CompetitionFixture() { machine.limits.detection = false; }

    /// Whatever a test has done, the audit finds nothing.
    void TearDown() override { EXPECT_THAT(audit_problems(), testing::IsEmpty()); }

    /// Serves the game that has these tables. Any move wins the levels "a" and "b", with three stars.
    void publish(const std::string& tables, GameFiles files = {}) {
        files["game.toml"] =
            "name = 'Frog Pond'\n[[chapters]]\nname = 'All'\nlevels = ['a', 'b']\n[items.coins]\nstart = 100\n" +
            tables;
        for (const char* path : {"levels/a.toml", "levels/b.toml"})
            files.emplace(path, "moves = 1\ngoal = { score = 10 }\nstars = [10, 20, 30]\n");
        files.emplace("levels/classic.toml", "specials = []");
        CheckedGame checked = match3::check_game(std::move(files));
        ASSERT_FALSE(checked.refusal) << checked.refusal->what();
        machine.levels = checked.game.levels;
        machine.economy = checked.game.economy;
        machine.competitions = checked.game.competitions;
        node().replace_catalog(Catalog(std::move(checked.game)));
        wait(1s);
    }

    /// Moves the calendar on, and lets the node catch up with it.
    void skip(std::chrono::milliseconds time) {
        machine.calendar_ms += time.count();
        wait(7s);
    }

    Response try_to_join(const Phone& phone, const std::string& id) {
        return call(phone, "POST", "competitions/" + id + "/join");
    }

    Phone& entrant(const std::string& id) {
        Phone& phone = sign_in();
        EXPECT_EQ(try_to_join(phone, id).status, 200);
        return phone;
    }

    v1::LobbyEvent ask_for_try(Phone& phone, const std::string& id, const std::string& mode = "MODE_SOLO") {
        phone.inbox.clear();
        return request(phone, "startGame", mode_field(mode) + R"(, "competition": ")" + id + '"');
    }

    v1::Snapshot begin_try(Phone& phone, const std::string& id) {
        return enter(phone, ask_for_try(phone, id).game_assigned().game_id()).snapshot();
    }

    /// Gives the last one's id.
    std::string win_tries(Phone& phone, const std::string& id, int count) {
        for (int won = 0; won < count; ++won) {
            begin_try(phone, id);
            play_hint(phone);
        }
        return phone.game_id;
    }

    /// One who has joined, and has won this many tries.
    Phone& winner_of(const std::string& id, int wins) {
        Phone& phone = entrant(id);
        win_tries(phone, id, wins);
        return phone;
    }

    v1::GetCompetitionResponse page_of(const Phone& phone, const std::string& id) {
        return read<v1::GetCompetitionResponse>(phone, "competitions/" + id);
    }
    v1::CompetitionResult result_of(const Phone& phone, const std::string& id) {
        return page_of(phone, id).competition().mine();
    }
    v1::CompetitionStage stage_of(const std::string& id) {
        return get<v1::GetCompetitionResponse>("competitions/" + id).competition().stage();
    }

    std::vector<std::int64_t> coins_of(std::initializer_list<const Phone*> phones) {
        std::vector<std::int64_t> coins;
        for (const Phone* phone : phones) {
            const std::int64_t player = machine.database.number(
                "SELECT coalesce((SELECT b.balance FROM balances b JOIN tokens t ON t.player = b.player "
                "WHERE t.hash = $1 AND b.item = 'coins'), 100)",
                {token_hash(phone->token)});
            coins.push_back(player);
        }
        return coins;
    }

    /// Has detection catch up with the feed.
    void examine_all() {
        for (;;) {
            const Batch batch = examine_batch(machine.database, {}, false, machine.utc_ms());
            if (batch.empty()) return;
            games_examined += batch.examined;
            machine.database.transaction(Access::write, [&] { store_batch(machine.database, batch); });
        }
    }

    void flag(const Phone& phone) {
        const PlayerId player = from_hex<PlayerId>(id_of(phone)).value();
        machine.database.transaction(Access::write, [&] {
            raise_flag(machine.database, player, {INT64_MAX},
                       {.signal = 1, .utc_ms = machine.utc_ms(), .sentence = "."});
        });
    }

    Texts audit_problems() {
        Texts lines;
        audit(machine.database, {}, {[&](const AuditProblem& problem) { lines.push_back(problem.reason); }});
        return lines;
    }

    int games_examined = 0;
};

}  // namespace match3::server
