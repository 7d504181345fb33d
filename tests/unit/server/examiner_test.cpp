#include "match3/v1/evidence.pb.h"
#include "server/examiner/batch.hpp"
#include "server/services/accounts.hpp"
#include "tests/unit/server/player_fixture.hpp"

namespace match3::server {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class Detection : public PlayerFixture {
protected:
    Batch next_batch() { return examine_batch(machine.database, thresholds, practice, machine.utc_ms()); }

    bool store(const Batch& batch) {
        bool stored = false;
        node().commits().add({[&](Database& into) { stored = store_batch(into, batch).has_value(); }});
        settle();
        return stored;
    }

    void catch_up() {
        for (Batch batch = next_batch(); !batch.empty(); batch = next_batch()) ASSERT_TRUE(store(batch));
    }

    /// Each swap comes the moment that the board has settled.
    void play_like_a_program(Phone& phone, int games) {
        for (int game = 0; game < games; ++game) play(phone, "MODE_TIMED", 25);
    }

    /// Returns the action's id.
    std::string act(const std::string& kind, const std::string& field, const std::string& id) {
        const std::string body =
            R"({"by": "Mia", "reason": "A test", "kind": ")" + kind + R"(", ")" + field + R"(": ")" + id + "\"}";
        const Response answer = admin("POST", "actions", body);
        EXPECT_EQ(answer.status, 200) << answer.body;
        return parsed<v1::StaffAction>(answer.body).action_id();
    }
    std::string clear(const std::string& player) { return act("ACTION_KIND_CLEAR", "playerId", player); }

    v1::ListFlaggedPlayersResponse flagged(const std::string& query = "") {
        return get<v1::ListFlaggedPlayersResponse>("flags" + query);
    }
    v1::PlayerEvidence evidence(const std::string& player) {
        return get<v1::PlayerEvidence>("players/" + player + "/evidence");
    }
    std::int64_t findings() { return machine.database.number("SELECT count(*) FROM findings"); }

    std::vector<v1::PlayerFlagged> flags_in_feed() {
        std::vector<v1::PlayerFlagged> flags;
        const auto feed = get<v1::ListEventsResponse>("events?limit=1000");
        for (const v1::Event& event : feed.events()) {
            if (event.has_player_flagged()) flags.push_back(event.player_flagged());
        }
        return flags;
    }

    anticheat::Thresholds thresholds;
    bool practice = false;
};

TEST_F(Detection, AClearReachesGamesWhoseEventsStillWait) {
    machine.database.is_shared = true;
    Phone& phone = sign_in(token_for(player_id("ada")));
    play_like_a_program(phone, 8);
    EXPECT_THAT(flags_in_feed(), IsEmpty());
    catch_up();
    ASSERT_EQ(flagged().players_size(), 1);
    play_like_a_program(phone, 8);
    ASSERT_EQ(machine.database.number("SELECT count(*) FROM waiting_events"), 8);
    clear(player_id("ada"));
    catch_up();
    EXPECT_EQ(findings(), 16);
    EXPECT_THAT(flagged().players(), IsEmpty());
    EXPECT_EQ(flags_in_feed().size(), 1U);
}

TEST_F(Detection, FlagsAProgramOnceAndBansNobody) {
    Phone& phone = sign_in(token_for(player_id("ada")));
    play_like_a_program(phone, 2);
    catch_up();
    EXPECT_THAT(flagged().players(), IsEmpty());
    play_like_a_program(phone, 6);
    catch_up();
    play_like_a_program(phone, 1);
    catch_up();

    const auto list = flagged();
    ASSERT_EQ(list.players_size(), 1);
    EXPECT_EQ(list.players(0).studio_id(), "ada");
    EXPECT_FALSE(list.players(0).banned());
    ASSERT_EQ(list.players(0).flags_size(), 1);
    EXPECT_THAT(list.players(0).flags(0).sentence(), HasSubstr("had only just become possible"));
    ASSERT_EQ(flags_in_feed().size(), 1U);
    EXPECT_EQ(flags_in_feed()[0].signal(), v1::SIGNAL_AUTOMATION);
    EXPECT_EQ(flags_in_feed()[0].studio_id(), "ada");

    const auto shown = evidence(id_of(phone));
    EXPECT_TRUE(shown.flagged());
    EXPECT_EQ(shown.games(), 9U);
    ASSERT_EQ(shown.signals_size(), 4);
    EXPECT_FALSE(shown.signals(0).has_flag());
    const v1::SignalEvidence& automation = shown.signals(2);
    EXPECT_GT(automation.strength(), automation.flag().strength());
    EXPECT_GE(automation.flag().strength(), automation.threshold());
    ASSERT_EQ(automation.points_size(), 9);
    EXPECT_EQ(automation.points(8).game_id(), phone.game_id);
    EXPECT_EQ(automation.points(8).count(), automation.points(8).out_of());
}

TEST_F(Detection, CountsEachGameOnceWhateverBecomesOfACommit) {
    play_like_a_program(sign_in(), 8);
    const Batch batch = next_batch();
    machine.database.fault = FaultyDatabase::Fault::commit_fails;
    store(batch);
    wait(2s);
    EXPECT_EQ(findings(), 0);
    machine.database.fault = FaultyDatabase::Fault::answer_is_lost;
    store(batch);
    restart();
    EXPECT_FALSE(store(batch));
    catch_up();
    EXPECT_EQ(findings(), 8);
    EXPECT_EQ(flags_in_feed().size(), 1U);
}

TEST_F(Detection, WorksThroughABacklogInBoundedBatches) {
    Phone& phone = sign_in();
    for (int game = 0; game < max_games_per_batch + 3; ++game) play(phone, "MODE_TIMED", 2);
    const Batch first = next_batch();
    EXPECT_EQ(first.examined, max_games_per_batch);
    EXPECT_TRUE(first.stretch.next_ms);
    store(first);
    EXPECT_EQ(next_batch().examined, 3);
    EXPECT_FALSE(next_batch().stretch.next_ms);
}

TEST_F(Detection, PassesOverPracticeUnlessAsked) {
    Phone& solo = start("classic");
    for (int move = 0; move < 3; ++move) play_hint(solo);
    resign(solo);
    EXPECT_THAT(next_batch().stretch.games, IsEmpty());
    Phone& daily = sign_in();
    play(daily, "MODE_DAILY", 3);
    play(daily, "MODE_DAILY", 3);
    EXPECT_EQ(next_batch().examined, 1);
    practice = true;
    EXPECT_EQ(next_batch().examined, 3);
}

TEST_F(Detection, LeavesTheServersBotAlone) {
    Phone& phone = sign_in();
    start_alone(phone, "MODE_RACE");
    for (int made = 0; made < 20; ++made) move(phone);
    resign(phone);
    catch_up();
    EXPECT_EQ(findings(), 1);
    EXPECT_THAT(evidence(id_of(phone)).signals(3).points(), IsEmpty());
}

TEST_F(Detection, FlagsBothOfAPairThatTradesWins) {
    modes().queue_window = 10'000;
    const Phones pair{&sign_in(), &sign_in()};
    for (int game = 0; game < 15; ++game) {
        for (Phone* phone : pair) post(*phone, "enterQueue", mode_field("MODE_RACE"));
        wait(250ms);
        take_assignments(pair);
        begin(pair);
        resign(*pair[game % 2]);
        for (Phone* phone : pair) phone->inbox.clear();
    }
    catch_up();
    EXPECT_EQ(flagged().players_size(), 2);
    const v1::SignalEvidence trading = evidence(id_of(*pair[0])).signals(3);
    EXPECT_EQ(trading.opponent_id(), id_of(*pair[1]));
    EXPECT_THAT(trading.flag().sentence(), HasSubstr("this player won 7 of those"));
}

TEST_F(Detection, AfterAClearOnlyLaterGamesCount) {
    Phone& phone = sign_in();
    play_like_a_program(phone, 8);
    catch_up();
    play_like_a_program(phone, 8);
    const std::string action = clear(id_of(phone));
    catch_up();
    EXPECT_THAT(flagged().players(), IsEmpty());
    EXPECT_EQ(evidence(id_of(phone)).games(), 0U);

    admin("POST", "actions/" + action + "/undo", R"({"by": "Mia"})");
    EXPECT_EQ(flagged().players_size(), 1);
    EXPECT_EQ(evidence(id_of(phone)).games(), 16U);

    clear(id_of(phone));
    play_like_a_program(phone, 8);
    catch_up();
    EXPECT_EQ(flagged().players_size(), 1);
    EXPECT_EQ(evidence(id_of(phone)).games(), 8U);
    EXPECT_EQ(flags_in_feed().size(), 2U);
}

TEST_F(Detection, AClearBetweenABatchsReadingAndItsCommitStands) {
    Phone& phone = sign_in();
    play_like_a_program(phone, 8);
    const Batch batch = next_batch();
    ASSERT_EQ(batch.flags.size(), 1U);
    Database& into = machine.database;
    raise_flag(into, batch.flags[0].player, {1}, {.signal = 1, .sentence = "So."});
    clear(id_of(phone));
    EXPECT_TRUE(store(batch));
    EXPECT_THAT(flagged().players(), IsEmpty());
}

TEST_F(Detection, AGameThatStaffVoidedIsStillEvidence) {
    Phone& phone = sign_in();
    play_like_a_program(phone, 2);
    act("ACTION_KIND_VOID", "gameId", phone.game_id);
    catch_up();
    const auto points = evidence(id_of(phone)).signals(2).points();
    ASSERT_EQ(points.size(), 2);
    EXPECT_FALSE(points[0].voided());
    EXPECT_TRUE(points[1].voided());
}

TEST_F(Detection, EvidenceGoesWithItsAccountEvenWhileABatchIsUnderWay) {
    Phone& early = sign_in();
    play_like_a_program(early, 8);
    catch_up();
    Phone& late = sign_in();
    play_like_a_program(late, 8);
    const Batch batch = next_batch();
    for (const Phone* phone : {&early, &late}) EXPECT_EQ(admin("DELETE", "players/" + id_of(*phone)).status, 200);
    EXPECT_TRUE(store(batch));
    EXPECT_EQ(findings(), 0);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM flags"), 0);
    EXPECT_THAT(flagged().players(), IsEmpty());
}

TEST_F(Detection, AFlagGoesWithAnAccountThatIsDeletedInTheSameCommit) {
    Phone& phone = sign_in();
    play_like_a_program(phone, 8);
    const PlayerId player = from_hex<PlayerId>(id_of(phone)).value();
    const Batch batch = next_batch();
    Database& both = machine.database;
    machine.database.transaction(Access::write, [&] {
        EXPECT_THAT(store_batch(both, batch).value(), testing::Not(IsEmpty()));
        delete_account(both, player, machine.utc_ms());
    });
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM flags"), 0);
    EXPECT_THAT(flagged().players(), IsEmpty());
}

TEST_F(Detection, RetentionTakesFindingsAndLeavesTheFlag) {
    Phone& phone = sign_in();
    const std::string player = id_of(phone);
    play_like_a_program(phone, 8);
    catch_up();
    play_like_a_program(phone, 1);
    const Batch batch = next_batch();
    machine.limits.keep_games_days = 1;
    machine.calendar_ms += 2 * day_ms;
    wait(6s);
    EXPECT_TRUE(store(batch));
    EXPECT_EQ(findings(), 0);
    EXPECT_EQ(evidence(player).games(), 0U);
    EXPECT_THAT(evidence(player).signals(2).flag().sentence(), HasSubstr("had only just become possible"));
    EXPECT_EQ(flagged().players_size(), 1);
}

TEST_F(Detection, ADamagedReplayStopsNoOtherGame) {
    play_like_a_program(sign_in(), 3);
    machine.database.script("UPDATE replays SET bytes = zeroblob(1) WHERE game = 2");
    EXPECT_EQ(next_batch().unreadable, 1);
    catch_up();
    EXPECT_EQ(findings(), 2);
}

TEST_F(Detection, PagesThroughTheFlaggedLatestFirst) {
    std::vector<std::string> players;
    Database& into = machine.database;
    while (players.size() < 51) {
        players.push_back(player_id("player " + std::to_string(players.size())));
        raise_flag(into, from_hex<PlayerId>(players.back()).value(), {1}, {.signal = 1, .sentence = "So."});
    }
    const auto first = flagged();
    ASSERT_EQ(first.players_size(), 50);
    EXPECT_EQ(first.players(0).player_id(), players.back());
    const auto second = flagged("?after=" + first.next());
    ASSERT_EQ(second.players_size(), 1);
    EXPECT_EQ(second.players(0).player_id(), players.front());
    EXPECT_EQ(second.next(), "");
}

TEST_F(Detection, RoutesRefuseWhatTheyCannotAnswer) {
    EXPECT_THAT(admin("GET", "flags?after=x"), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    EXPECT_THAT(admin("GET", "flags?page=2"), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    EXPECT_THAT(admin("GET", "players/" + std::string(32, '0') + "/evidence"),
                FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    Phone& phone = sign_in();
    for (const std::string& path : {std::string("flags"), "players/" + id_of(phone) + "/evidence"}) {
        EXPECT_THAT(http("GET", "/admin/v1/" + path, phone.token), FailsWith(401, v1::ERROR_CODE_UNAUTHENTICATED));
    }
}

}  // namespace
}  // namespace match3::server
