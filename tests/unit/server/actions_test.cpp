#include <random>

#include "tests/unit/server/staff_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using Staff = StaffFixture;

TEST_F(Staff, AnActionAndItsUndoingAreLoggedOnceAndReachTheFeed) {
    const std::string ada = player_id();
    const auto hide = act("HIDE", ada);
    EXPECT_EQ(act("HIDE", ada).action_id(), hide.action_id());
    restart();
    EXPECT_TRUE(get<v1::Player>("players/" + ada).hidden());
    const auto undoing = undo(hide);
    EXPECT_EQ(undo(hide).action_id(), undoing.action_id());
    EXPECT_FALSE(get<v1::Player>("players/" + ada).hidden());
    EXPECT_THAT(try_undo(undoing), FailsWith(409, v1::ERROR_CODE_CONFLICT));

    const auto log = get<v1::ListActionsResponse>("actions?player=" + ada).actions();
    const auto feed = get<v1::ListEventsResponse>("events").events();
    ASSERT_EQ(log.size(), 2);
    ASSERT_EQ(feed.size(), 2);
    EXPECT_EQ(log[1].by() + ": " + log[1].reason() + " on " + log[1].studio_id(), "Mia: a report on ada");
    EXPECT_EQ(log[0].by() + ": " + log[0].reason(), "Ola: an appeal");
    EXPECT_EQ(log[0].time().seconds(), machine.utc_ms() / 1000);
    EXPECT_EQ(log[0].undoes(), hide.action_id());
    EXPECT_EQ(log[1].undone_by(), undoing.action_id());
    for (int i = 0; i < 2; ++i) EXPECT_EQ(to_json(feed[i].action_logged().action()), to_json(log[1 - i]));
    EXPECT_EQ(logged("?standing=true"), 0);
    EXPECT_EQ(logged("?player=" + player_id("bob")), 0);
}

TEST_F(Staff, ALateRepeatChangesNothingThatWasDecidedSince) {
    const std::string key = R"(, "requestKey": "a-key-for-one-decision")";
    const auto first = act("BAN", player_id(), key);
    undo(first);
    const Phone& phone = sign_in(token_for(player_id()));
    EXPECT_EQ(act("BAN", player_id(), key).action_id(), first.action_id());
    EXPECT_EQ(phone.close_code, 0);
    EXPECT_THAT(try_to("HIDE", player_id(), key), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    act("BAN", player_id());
    undo(first);
    EXPECT_TRUE(get<v1::Player>("players/" + player_id()).banned());
    EXPECT_EQ(logged(), 3);
}

TEST_F(Staff, AnActionIsWholeOrAbsentWhateverBefallsItsCommit) {
    for (const auto fault : {FaultyDatabase::Fault::commit_fails, FaultyDatabase::Fault::answer_is_lost}) {
        auto [loser, winner] = start_pair("MODE_DUEL");
        resign(loser);
        machine.database.fault = fault;
        EXPECT_THAT(try_to("VOID", loser.game_id), FailsWith(503, v1::ERROR_CODE_UNAVAILABLE));
        restart();
        EXPECT_EQ(rating(winner, v1::MODE_DUEL), fault == FaultyDatabase::Fault::commit_fails ? 1662 : 1500);
        act("VOID", loser.game_id);
        EXPECT_EQ(rating(winner, v1::MODE_DUEL), 1500);
        EXPECT_EQ(logged("?game=" + loser.game_id), 1);
    }
}

TEST_F(Staff, ABanEndsTheConnectionAndIsLoggedByEitherRoute) {
    const Phone& phone = start("classic");
    const std::string id = id_of(phone);
    const auto ban = act("BAN", id);
    EXPECT_EQ(phone.close_code, v1::CLOSE_CODE_BANNED);
    admin("DELETE", "players/" + id + "/ban");
    admin("PUT", "players/" + id + "/ban", R"({"by": "the shop", "reason": "a chargeback"})");
    const auto log = get<v1::ListActionsResponse>("actions").actions();
    ASSERT_EQ(log.size(), 3);
    EXPECT_EQ(log[1].undoes(), ban.action_id());
    EXPECT_EQ(log[0].reason(), "a chargeback");
    undo(log[0]);
    EXPECT_EQ(call(phone, "GET", "me").status, 200);
}

TEST_F(Staff, APlayerIsFlaggedUnlessALaterClearStands) {
    Phone& phone = sign_in();
    const auto flag = [&] {
        play(phone, "MODE_TIMED", 1);
        machine.database.script(
            "INSERT INTO suspects (player) SELECT player FROM entries WHERE true ON CONFLICT DO NOTHING; "
            "UPDATE suspects SET flagged = (SELECT last FROM feed)");
    };
    const auto flagged = [&] { return get<v1::GetLeaderboardResponse>("leaderboards/timed.all").entries(0).flagged(); };
    flag();
    const auto first = act("CLEAR", id_of(phone));
    EXPECT_EQ(act("CLEAR", id_of(phone)).action_id(), first.action_id());
    EXPECT_FALSE(flagged());
    flag();
    EXPECT_TRUE(flagged());
    EXPECT_FALSE(board(phone, "timed.all").entries(0).flagged());
    const auto second = act("CLEAR", id_of(phone));
    undo(first);
    EXPECT_FALSE(flagged());
    undo(second);
    EXPECT_TRUE(flagged());
    EXPECT_EQ(machine.database.number("SELECT cleared FROM suspects"), 0);
}

TEST_F(Staff, AHiddenPlayerPlaysOnAndIsListedOnlyWhenNeitherHiddenNorBanned) {
    Phone& honest = sign_in();
    Phone& cheat = sign_in();
    const std::string id = id_of(cheat);
    const auto low = play(honest, "MODE_TIMED", 1);
    ASSERT_GT(play(cheat, "MODE_TIMED", 5), low);
    const auto hide = act("HIDE", id);
    const auto high = play(cheat, "MODE_TIMED", 25);
    EXPECT_THAT(ranks(honest, "timed.all"), ElementsAre(Pair(1, low)));
    EXPECT_EQ(board(cheat, "timed.all").leaderboard().mine().rank(), 0U);
    undo(act("BAN", id));
    EXPECT_THAT(ranks(honest, "timed.all"), ElementsAre(Pair(1, low)));
    const auto ban = act("BAN", id);
    undo(hide);
    EXPECT_THAT(ranks(honest, "timed.all"), ElementsAre(Pair(1, low)));
    undo(ban);
    EXPECT_THAT(ranks(honest, "timed.all"), ElementsAre(Pair(1, high), Pair(2, low)));
}

TEST_F(Staff, AVoidFallsBackToTheNextBestAsIfTheGameHadNotBeenPlayed) {
    Phone& phone = sign_in();
    const auto next_best = play(phone, "MODE_TIMED", 5);
    const std::string first = phone.game_id;
    const std::string before = standings();
    ASSERT_GT(play(phone, "MODE_TIMED", 25), next_best);
    const std::string after = standings();
    const auto voiding = act("VOID", phone.game_id);
    EXPECT_EQ(standings(), before);
    EXPECT_TRUE(summary(phone).voided());
    EXPECT_THAT(summary(phone).leaderboards(), IsEmpty());
    EXPECT_TRUE(record_of(phone).ending);
    const auto told = get<v1::ListEventsResponse>("events").events(2).action_logged().game();
    EXPECT_EQ(told.state(), v1::GAME_STATE_VOID);
    EXPECT_EQ(told.void_reason(), v1::VOID_REASON_STAFF);

    const auto last = act("VOID", first);
    EXPECT_EQ(standings(), "");
    // Long after the week's leaderboard has closed.
    restart(30 * 24h);
    undo(voiding);
    undo(last);
    EXPECT_EQ(standings(), after);
}

TEST_F(Staff, AVoidTakesBackAWinAndBothRatingChanges) {
    open_cup();
    Phone& winner = sign_in();
    Phone& loser = sign_in();
    const std::string first = beat(winner, loser);
    beat(winner, loser);
    const int high = rating(winner, v1::MODE_DUEL);
    const int low = rating(loser, v1::MODE_DUEL);
    const std::string before = standings();
    const auto voiding = act("VOID", first);
    EXPECT_THAT(ranks(winner, "rating.duel"), ElementsAre(Pair(1, high - 162), Pair(2, low + 162)));
    EXPECT_THAT(ranks(winner, "named.cup"), ElementsAre(Pair(1, 1), Pair(2, 0)));
    EXPECT_EQ(read<v1::Me>(winner, "me").ratings(1).games(), 1U);
    undo(voiding);
    EXPECT_EQ(standings(), before);
}

TEST_F(Staff, AGameVoidedInPlayIsPlayedOutAndCountsOnlyOnceThatIsUndone) {
    open_cup();
    Phone& winner = sign_in();
    Phone& loser = sign_in();
    const auto voiding = act("VOID", begin_duel(winner, loser, "named.cup"));
    restart();
    resign(reconnect(loser));
    EXPECT_EQ(summary(winner).result().verdict(), v1::VERDICT_WON);
    EXPECT_EQ(summary(winner).seats(0).rating_change(), 0);
    EXPECT_EQ(rating(winner, v1::MODE_DUEL), 1500);
    EXPECT_THAT(ranks(winner, "rating.duel"), IsEmpty());
    EXPECT_THAT(ranks(winner, "named.cup"), IsEmpty());
    EXPECT_EQ(get<v1::ListEventsResponse>("events").events(1).game_finished().state(), v1::GAME_STATE_VOID);
    undo(voiding);
    EXPECT_THAT(ranks(winner, "rating.duel"), ElementsAre(Pair(1, 1662), Pair(2, 1338)));
    EXPECT_THAT(ranks(winner, "named.cup"), ElementsAre(Pair(1, 1), Pair(2, 0)));
}

TEST_F(Staff, AVoidGivesNoSecondDailyTry) {
    Phone& phone = sign_in();
    play(phone, "MODE_DAILY", 1);
    act("VOID", phone.game_id);
    play(phone, "MODE_DAILY", 2);
    EXPECT_THAT(ranks(phone, "daily.2027-01-15"), IsEmpty());
}

TEST_F(Staff, CrossingActionsKeepRanksExactAndUndoInAnyOrder) {
    open_cup();
    open_cup("named.sum", "TALLY_TOTAL_SCORE");
    std::mt19937 chance(1);
    const Phones phones{&sign_in(), &sign_in(), &sign_in()};
    std::vector<std::pair<std::string, std::string>> choices;
    for (int i = 0; i < 18; ++i) {
        Phone& one = *phones[i % 3];
        Phone& other = *phones[(i + 1 + chance() % 2) % 3];
        begin_duel(one, other, i % 2 == 0 ? "named.cup" : "named.sum");
        move(live(one).game->turn()->seat == 0 ? one : other);
        resign(other);
        choices.emplace_back("VOID", one.game_id);
        play(one, "MODE_TIMED", static_cast<int>(chance() % 3));
        choices.emplace_back("VOID", one.game_id);
        choices.emplace_back(i % 2 == 0 ? "HIDE" : "BAN", id_of(one));
    }
    const std::string before = standings();
    std::vector<v1::StaffAction> taken;
    for (int step = 0; step < 150; ++step) {
        const auto& [kind, id] = choices[chance() % choices.size()];
        taken.push_back(act(kind, id));
        for (int i = 0; i < 3; ++i) undo(taken[chance() % taken.size()]);
        for (const std::string id_of_board : {"named.cup", "named.sum", "rating.duel", "timed.all"}) {
            const auto page = get<v1::GetLeaderboardResponse>("leaderboards/" + id_of_board);
            ASSERT_EQ(page.leaderboard().players(), page.entries_size());
            for (const auto& entry : page.entries()) {
                const auto higher = [&](const auto& each) { return each.score() > entry.score(); };
                ASSERT_EQ(entry.rank(), 1 + std::count_if(page.entries().begin(), page.entries().end(), higher));
            }
        }
    }
    ASSERT_NE(standings(), before);
    std::shuffle(taken.begin(), taken.end(), chance);
    for (const auto& action : taken) undo(action);
    EXPECT_EQ(standings(), before);

    const auto page = get<v1::ListActionsResponse>("actions");
    ASSERT_EQ(page.actions_size(), 100);
    EXPECT_EQ(logged("?before=" + page.next()),
              std::min<std::int64_t>(100, machine.database.number("SELECT count(*) FROM actions") - 100));
}

TEST_F(Staff, AnEntryFallsBackToGamesThatRetentionHasDeleted) {
    open_cup();
    Phone& old_winner = sign_in();
    Phone& old_loser = sign_in();
    play(old_winner, "MODE_TIMED", 1);
    const auto next_best = play(old_winner, "MODE_TIMED", 5);
    beat(old_winner, old_loser);
    const std::string gone = beat(old_winner, old_loser);
    const auto ratings = ranks(old_winner, "rating.duel");
    let_days_pass(8);
    ASSERT_FALSE(is_kept(gone));

    Phone& winner = sign_in(old_winner.token);
    ASSERT_GT(play(winner, "MODE_TIMED", 25), next_best);
    act("VOID", winner.game_id);
    act("VOID", beat(winner, sign_in(old_loser.token)));
    EXPECT_THAT(ranks(winner, "timed.all"), ElementsAre(Pair(1, next_best)));
    EXPECT_THAT(ranks(winner, "named.cup"), ElementsAre(Pair(1, 2), Pair(2, 0)));
    EXPECT_EQ(ranks(winner, "rating.duel"), ratings);
    EXPECT_EQ(get<v1::GetLeaderboardResponse>("leaderboards/named.cup").entries(0).game_id(), gone);
}

TEST_F(Staff, AHeldGameOutlastsRetentionUntilItIsReleased) {
    Phone& phone = sign_in();
    play(phone, "MODE_TIMED", 1);
    const std::string other = phone.game_id;
    const auto voiding = act("VOID", other);
    start_alone(phone, "MODE_TIMED");
    const auto hold = act("HOLD", phone.game_id);
    resign(phone);
    let_days_pass(8);
    EXPECT_FALSE(is_kept(other));
    EXPECT_THAT(try_undo(voiding), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    EXPECT_TRUE(is_kept(phone.game_id));
    undo(hold);
    let_days_pass(6);
    EXPECT_EQ(get<v1::ListEventsResponse>("events").events().rbegin()->action_logged().game().game_id(), phone.game_id);
    let_days_pass(2);
    EXPECT_FALSE(is_kept(phone.game_id));
    EXPECT_EQ(logged(), 3);
}

TEST_F(Staff, AnActionKeepsItsGameForAsLongAsItsEvent) {
    Phone& phone = sign_in();
    play(phone, "MODE_TIMED", 1);
    let_days_pass(6);
    act("VOID", phone.game_id);
    let_days_pass(6);
    EXPECT_TRUE(is_kept(phone.game_id));
    let_days_pass(2);
    EXPECT_FALSE(is_kept(phone.game_id));
}

TEST_F(Staff, AHeldGameKeepsWhoADeletedPlayerWasForStaffAlone) {
    Phone& ada = sign_in(token_for(player_id()));
    Phone& rival = sign_in();
    call(ada, "PUT", "me/name", R"({"name": "Ada"})");
    const std::string plain = beat(ada, rival);
    const std::string held = beat(ada, rival);
    const auto hold = act("HOLD", held);
    const auto voiding = act("VOID", held);
    ASSERT_EQ(call(ada, "DELETE", "me").status, 200);
    const auto who = [&](const std::string& game) {
        const auto seat = get<v1::Game>("games/" + game).seats(0);
        return seat.name() + "/" + seat.studio_id();
    };
    EXPECT_EQ(who(held), "Ada/ada");
    EXPECT_EQ(who(plain), "/");
    EXPECT_EQ(summary(rival).seats(0).person().name(), "");
    undo(voiding);
    EXPECT_THAT(ranks(rival, "rating.duel"), ElementsAre(Pair(1, rating(rival, v1::MODE_DUEL))));
    undo(hold);
    EXPECT_EQ(who(held), "/");
}

TEST_F(Staff, ABadRequestNamesItsCauseAndLogsNothing) {
    const std::string game = start("classic").game_id;
    const std::string of_game = R"("kind": "ACTION_KIND_VOID", "gameId": ")" + game + '"';
    const std::pair<std::string, std::string> cases[] = {
        {R"("by": "Mia")", "kind must be"},
        {R"("by": "Mia", "kind": "ACTION_KIND_BAN", "gameId": ")" + game + '"', "takes a playerId"},
        {of_game + R"(, "by": " ", "reason": "x")", "by must say"},
        {of_game + R"(, "by": "Mia")", "needs a reason"},
        {of_game + R"(, "by": "Mia\n", "reason": "x")", "control characters"},
        {of_game + R"(, "by": "Mia", "reason": ")" + std::string(1001, 'x') + '"', "1,000 bytes"},
        {of_game + R"(, "by": "Mia", "reason": "x", "requestKey": "short")", "requestKey must be"},
    };
    for (const auto& [fields, cause] : cases) {
        const Response answer = admin("POST", "actions", "{" + fields + "}");
        EXPECT_THAT(answer, FailsWith(400, v1::ERROR_CODE_MALFORMED));
        EXPECT_THAT(answer.body, HasSubstr(cause));
    }
    EXPECT_THAT(try_to("HIDE", game), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_THAT(try_to("HOLD", player_id()), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_THAT(try_to("CLEAR", player_id()), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    const std::string never_started = paired("MODE_DUEL")[0]->game_id;
    wait(20s);
    EXPECT_THAT(try_to("VOID", never_started), FailsWith(409, v1::ERROR_CODE_GAME_VOID));
    EXPECT_THAT(admin("GET", "actions?game=" + game + "&player=" + game), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    EXPECT_THAT(admin("GET", "actions?before=" + game), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_EQ(logged(), 0);
}

TEST_F(Staff, LeaderboardsAreListedByKindAndByPage) {
    play(sign_in(), "MODE_TIMED", 1);
    for (int i = 0; i <= 100; ++i) open_cup("named.cup-" + std::to_string(i));
    using List = v1::ListStoredLeaderboardsResponse;
    EXPECT_EQ(get<List>("leaderboards?kind=timed").leaderboards(0).id(), "timed.all");
    const auto rest = get<List>("leaderboards?kind=named&before=" + get<List>("leaderboards").next());
    ASSERT_EQ(rest.leaderboards_size(), 1);
    EXPECT_EQ(rest.leaderboards(0).id(), "named.cup-0");
    EXPECT_THAT(admin("GET", "leaderboards?kind=weekly"), FailsWith(400, v1::ERROR_CODE_MALFORMED));
}

}  // namespace
}  // namespace match3::server
