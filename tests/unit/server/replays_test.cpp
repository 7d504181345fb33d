#include "match3/v1/archive.pb.h"
#include "server/store/replay_export.hpp"
#include "server/store/secrets.hpp"
#include "tests/unit/server/player_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::IsEmpty;
using testing::SizeIs;
using Ids = std::vector<std::string>;

class Replays : public PlayerFixture {
protected:
    std::string file_of(const Phone& phone) { return call(phone, "GET", "games/" + phone.game_id + "/replay").body; }
    std::string signer_of(const Phone& phone) { return to_hex(verify_replay(file_of(phone))->signer); }

    Ids keys() {
        const auto list = parsed<v1::ListKeysResponse>(http("GET", "/api/v1/keys").body);
        return {list.public_keys().begin(), list.public_keys().end()};
    }

    Response rotate(const std::string& key) { return admin("POST", "keys/rotate", R"({"replaces": ")" + key + "\"}"); }

    /// Of all pages.
    Ids exported(const std::string& query) {
        Ids games;
        std::string cursor;
        do {
            const auto page = get<v1::ExportReplaysResponse>("replays?" + query + "&after=" + cursor);
            for (const v1::ExportedReplay& replay : page.replays()) {
                EXPECT_EQ(to_hex(verify_replay(replay.file())->opening.game), replay.game_id());
                games.push_back(replay.game_id());
            }
            cursor = page.next();
        } while (!cursor.empty());
        return games;
    }

    std::string finished(Phone& phone, const std::string& mode) {
        play(phone, mode, 1);
        return phone.game_id;
    }
};

TEST_F(Replays, TwentySlowMovesOnAPlainLevelAreUnderAKilobyte) {
    Phone& phone = start("classic");
    for (int made = 0; made < 20; ++made) {
        wait(20s);
        play_hint(phone);
    }
    resign(phone);
    EXPECT_EQ(record_of(phone).ending.value().seats[0].moves, 20U);
    EXPECT_LT(file_of(phone).size(), 1000U);
}

TEST_F(Replays, TellWhyAndWhenASeatLeftAndHowLongTheServerWasDown) {
    modes().timed_seconds = 600;
    Phone& first = sign_in();
    start_alone(first, "MODE_TIMED");
    const std::int64_t started_ms = machine.utc_ms();
    node().closed(first.connection);
    reconnect(first);
    Phone& third = reconnect(first);
    send(third, R"({"leave": {}})");
    enter(third, first.game_id);
    node().received(third.connection, "\xff", Encoding::binary);
    reconnect(first);
    wait(100s);
    restart(10min);
    Phone& last = reconnect(first);
    resign(last);

    const Record record = record_of(last);
    std::vector<Departure> departures;
    int outages = 0;
    for (std::size_t place = 0; place + 1 < record.inputs.size(); ++place) {
        const Input& input = record.inputs[place];
        const auto [utc_ms, departure] = record.circumstances.at(place);
        if (input.what == Input::What(Action::left)) departures.push_back(departure);
        outages += input.what == Input::What(Action::outage) ? 1 : 0;
        // What the calendar has gained on the game's time is what the outage lasted.
        EXPECT_NEAR(static_cast<double>(utc_ms - started_ms - input.time.count()), outages * 600'000, 1'000) << place;
    }
    EXPECT_EQ(outages, 1);
    using enum Departure;
    EXPECT_THAT(departures, ElementsAre(link_ended, replaced, own_choice, sent_away, silent));
}

TEST_F(Replays, ANewKeySignsFromItsRotationOnAndTheOldOneStaysListed) {
    Phone& early = sign_in();
    finished(early, "MODE_TIMED");
    Phone& under_way = start("classic");
    const std::string old = keys().at(0);

    const Response rotated = rotate(old);
    ASSERT_THAT(keys(), ElementsAre(testing::Ne(old), old));
    EXPECT_EQ(rotate(old).body, rotated.body);
    EXPECT_EQ(admin("GET", "keys").body, rotated.body);
    resign(under_way);
    EXPECT_EQ(signer_of(under_way), keys()[0]);

    restart();
    EXPECT_EQ(admin("GET", "keys").body, rotated.body);
    EXPECT_EQ(signer_of(early), old);
    EXPECT_THAT(rotate(std::string(64, '0')), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_THAT(admin("POST", "keys/rotate"), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    EXPECT_EQ(http("POST", "/admin/v1/keys/rotate", early.token, "{}").status, 401);
}

TEST_F(Replays, ARotationWhoseAnswerIsLostHoldsOnce) {
    const std::string old = keys().at(0);
    machine.database.fault = FaultyDatabase::Fault::answer_is_lost;
    EXPECT_EQ(rotate(old).status, 503);
    wait(2s);
    Phone& phone = sign_in();
    finished(phone, "MODE_TIMED");
    EXPECT_EQ(rotate(old).status, 200);
    EXPECT_THAT(keys(), ElementsAre(signer_of(phone), old));
}

TEST_F(Replays, TheNumberOfKeysHasALimit) {
    for (std::size_t key = 1; key < ReplayKeys::most; ++key)
        secrets::add(machine.database, "replay", machine.random<32>(), 0);
    EXPECT_THAT(rotate(keys().at(0)), FailsWith(409, v1::ERROR_CODE_CONFLICT));
}

TEST_F(Replays, AreExportedByPlayerModeAndDate) {
    Phone& ada = sign_in();
    Phone& bob = sign_in();
    const Ids friday{finished(ada, "MODE_TIMED"), finished(bob, "MODE_DAILY")};
    machine.calendar_ms += day_ms;
    const Ids saturday{finished(bob, "MODE_TIMED"), finished(ada, "MODE_DAILY"), finished(ada, "MODE_TIMED")};
    start_alone(ada, "MODE_TIMED");

    EXPECT_THAT(exported("limit=2"), ElementsAre(friday[0], friday[1], saturday[0], saturday[1], saturday[2]));
    EXPECT_THAT(exported("mode=MODE_DAILY&limit=1"), ElementsAre(friday[1], saturday[1]));
    EXPECT_THAT(exported("until=2027-01-15"), ElementsAreArray(friday));
    EXPECT_THAT(exported("from=2027-01-16&until=2027-01-16&limit=1"), ElementsAreArray(saturday));
    EXPECT_THAT(exported("from=2027-01-16T09:00:00%2B00:00"), IsEmpty());
    const std::string hers = "player=" + id_of(ada);
    EXPECT_THAT(exported(hers + "&limit=1"), ElementsAre(friday[0], saturday[1], saturday[2]));
    EXPECT_THAT(exported(hers + "&mode=MODE_TIMED&from=2027-01-16"), ElementsAre(saturday[2]));
    EXPECT_THAT(exported(hers + "&until=2027-01-16T00:00:00Z"), ElementsAre(friday[0]));

    for (const std::string query :
         {"player=ada", "mode=duel", "mode=MODE_UNSPECIFIED", "from=2027-02-30", "until=friday", "limit=0", "limit=501",
          "after=7", "day=1", "from=2027-01-16&until=2027-01-15"}) {
        EXPECT_THAT(admin("GET", "replays?" + query), FailsWith(400, v1::ERROR_CODE_MALFORMED)) << query;
    }
    EXPECT_THAT(admin("GET", "replays?player=" + std::string(32, '0')), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_EQ(http("GET", "/admin/v1/replays", ada.token).status, 401);
}

TEST_F(Replays, APageOfAnExportIsBoundedInWorkAndInBytes) {
    Phone& phone = sign_in();
    finished(phone, "MODE_TIMED");
    // Copies that all ended in the same millisecond.
    machine.database.script(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500) "
        "INSERT INTO games (id, mode, level, level_hash, rules_version, record_format, created_ms, touched_ms, "
        "ended_ms, "
        "end_reason, watchable, record) SELECT randomblob(16), 2, level, level_hash, 1, 1, 0, 0, ended_ms, 5, 0, "
        "zeroblob(0) "
        "FROM n, games; INSERT INTO replays SELECT number, zeroblob(100000) FROM games WHERE number BETWEEN 2 AND 9");
    const std::string daily = finished(phone, "MODE_DAILY");

    const auto first = get<v1::ExportReplaysResponse>("replays?mode=MODE_DAILY");
    EXPECT_THAT(first.replays(), IsEmpty());
    EXPECT_THAT(first.next(), testing::EndsWith("-" + std::to_string(max_games_scanned_per_page)));
    EXPECT_THAT(exported("mode=MODE_DAILY"), ElementsAre(daily));
    EXPECT_THAT(get<v1::ExportReplaysResponse>("replays?mode=MODE_SOLO").replays(), SizeIs(3));
}

}  // namespace
}  // namespace match3::server
