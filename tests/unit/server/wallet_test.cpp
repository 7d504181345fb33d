// Lives, rewards, the shop and grants.

#include "tests/unit/server/feed_fixture.hpp"
#include "tests/unit/server/wallet_fixture.hpp"

namespace match3::server {
namespace {

class Wallets : public WalletFixture<FeedFixture<BackendFixture>> {
protected:
    std::int64_t seconds_until(const google::protobuf::Timestamp& time) {
        return time.seconds() - machine.utc_ms() / 1000;
    }

    std::vector<v1::LedgerEntry> ledger(const Phone& phone, const std::string& query = "") {
        const auto page = get<v1::ListLedgerResponse>("players/" + id_for(phone) + "/ledger" + query);
        return {page.entries().begin(), page.entries().end()};
    }

    v1::Wallet collect(const Phone& phone) {
        return parsed<v1::Wallet>(request_as(phone, "POST", "streak-rewards").body);
    }
};

TEST_F(Wallets, ANewPlayerHasTheStartAndKeepsItWhenAnotherIsPublished) {
    Phone& phone = sign_in();
    EXPECT_EQ(read_items(wallet(phone).items()),
              (Items{{"coins", 100}, {"lives", 5}, {"free_lives", 0}, {"hammer", 2}, {"shuffle", 0}}));
    publish("[items.coins]\nstart = 7\n[items.gems]\nstart = 3");
    EXPECT_EQ(held(phone, "coins"), 100);
    EXPECT_EQ(held(phone, "gems"), 3);
    EXPECT_EQ(held(sign_in(), "coins"), 7);
}

TEST_F(Wallets, AGameCostsALifeOnceAndOnlyAWinGivesItBack) {
    Phone& phone = sign_in();
    for (int repeat = 0; repeat < 2; ++repeat)
        enter(phone, request_game(phone, "MODE_CAMPAIGN", "first", key(1)).game_assigned().game_id());
    EXPECT_EQ(held(phone, "lives"), 4);
    play_hint(phone);
    EXPECT_EQ(held(phone, "lives"), 5);
    lose_level(phone);
    EXPECT_EQ(held(phone, "lives"), 4);
    EXPECT_EQ(get<v1::Game>("games/" + phone.game_id).seats(0).items().at("lives"), -1);
    EXPECT_EQ(request_game(phone, "MODE_CAMPAIGN", "nowhere").start_refused().error().code(), v1::ERROR_CODE_NOT_FOUND);
    EXPECT_EQ(held(phone, "lives"), 4);
}

TEST_F(Wallets, LivesRefillOneByOneUpToTheMostAndNoTimeIsSavedUp) {
    Phone& phone = sign_in();
    wallet(phone);
    pass(10h);
    for (int game = 0; game < 5; ++game) lose_level(phone);
    pass(10min);
    const v1::Error refusal = request_game(phone, "MODE_CAMPAIGN", "first").start_refused().error();
    EXPECT_EQ(refusal.code(), v1::ERROR_CODE_NOT_ENOUGH_ITEMS);
    EXPECT_EQ(refusal.item(), "lives");
    EXPECT_EQ(refusal.retry_after_seconds(), 20U * 60);

    pass(65min);
    const v1::Wallet shown = wallet(phone);
    EXPECT_EQ(shown.items().at("lives"), 2);
    EXPECT_NEAR(static_cast<double>(seconds_until(shown.refills(0).next())), 15 * 60, 1);
    EXPECT_NEAR(static_cast<double>(seconds_until(shown.refills(0).full())), 75 * 60, 1);
    lose_level(phone);
    pass(15min);
    EXPECT_EQ(held(phone, "lives"), 2) << "spending does not restart the refill that is under way";
    pass(100h);
    EXPECT_EQ(held(phone, "lives"), 5);
    EXPECT_EQ(wallet(phone).refills_size(), 0);
}

TEST_F(Wallets, AGameLeftOpenSavesUpNoLifeButAGrantedOneIsNotLost) {
    Phone& phone = sign_in();
    open_level(phone, "first");
    pass(1h);
    play_hint(phone);
    EXPECT_EQ(held(phone, "lives"), 5);

    open_level(phone, "first");
    give(phone, R"({"lives": 1})", 1);
    play_hint(phone);
    EXPECT_EQ(held(phone, "lives"), 6);
}

TEST_F(Wallets, ASpellMakesGamesFreeUntilItRunsOutAndAnotherExtendsIt) {
    Phone& phone = sign_in();
    buy(phone, "hour", 1);
    pass(30min);
    EXPECT_NEAR(static_cast<double>(seconds_until(parsed<v1::Wallet>(buy(phone, "hour", 2).body).spells(0).ends())),
                90 * 60, 1);
    for (int game = 0; game < 6; ++game) lose_level(phone);
    open_level(phone, "first");
    pass(90min);
    play_hint(phone);
    EXPECT_EQ(held(phone, "lives"), 5) << "a win gives back only what was paid";
    EXPECT_EQ(held(phone, "free_lives"), 0);
    lose_level(phone);
    EXPECT_EQ(held(phone, "lives"), 4);
}

TEST_F(Wallets, AFirstWinEachStarAndAChapterPayOnceAtTheRatesThatTheGameBeganWith) {
    set_levels({{"first", won_with(1)}, {"last", won_with(3)}});
    publish(pond_economy);
    Phone& phone = sign_in();
    win_level(phone);
    EXPECT_EQ(held(phone, "coins"), 100 + 20 + 3);
    win_level(phone);
    EXPECT_EQ(held(phone, "coins"), 123);

    set_levels({{"first", won_with(3)}, {"last", won_with(3)}});
    publish(pond_economy);
    win_level(phone);
    EXPECT_EQ(held(phone, "coins"), 123 + 2 * 3);
    EXPECT_EQ(held(phone, "shuffle"), 0);

    open_level(phone, "last");
    publish("[items.coins]\n[rewards]\nfirst_win = { coins = 1000 }\nchapter = { shuffle = 9 }");
    play_hint(phone);
    EXPECT_EQ(held(phone, "coins"), 129 + 20 + 3 * 3);
    win_level(phone, "last");
    EXPECT_EQ(held(phone, "shuffle"), 1);
}

TEST_F(Wallets, AVoidTakesTheRewardsBackEvenBelowZeroAndItsUndoingPaysAgain) {
    Phone& phone = sign_in();
    win_level(phone);
    for (int purchase = 1; purchase <= 4; ++purchase) buy(phone, "hammers", purchase);
    for (int round = 0; round < 2; ++round) {
        const v1::StaffAction action = void_game(phone.game_id);
        void_game(phone.game_id);
        EXPECT_EQ(held(phone, "coins"), -20);
        EXPECT_THAT(audit_problems(), testing::IsEmpty());
        undo_void(action);
        EXPECT_EQ(held(phone, "coins"), 9);
    }
}

TEST_F(Wallets, AGameVoidedInPlayPaysNothingUntilThatIsUndone) {
    Phone& phone = sign_in();
    open_level(phone, "first");
    const v1::StaffAction action = void_game(phone.game_id);
    play_hint(phone);
    EXPECT_EQ(held(phone, "coins"), 100);
    undo_void(action);
    EXPECT_EQ(held(phone, "coins"), 129);
}

TEST_F(Wallets, AGameThatARestoreMakesVoidGivesBackAllThatItTookAndGrantsCanBeRepeated) {
    if (FaultyDatabase::is_postgres()) GTEST_SKIP() << "it restores SQLite's files";
    Phone& phone = at_hard_level();
    use_hammer(phone);
    run_out_of_moves(phone);
    buy_continue(phone, 1);
    open_level(phone, "hard");
    give(phone, R"({"coins": 1000})", 1);
    const std::string backup = back_up();
    give(phone, R"({"coins": 10000})", 2);
    restore(backup);

    EXPECT_EQ(held(phone, "lives"), 5);
    EXPECT_EQ(held(phone, "hammer"), 2);
    EXPECT_EQ(held(phone, "coins"), 1129);
    give(phone, R"({"coins": 1000})", 1);
    give(phone, R"({"coins": 10000})", 2);
    EXPECT_EQ(held(phone, "coins"), 11129);
}

TEST_F(Wallets, ACancelledGameGivesItsLifeBack) {
    Phone& phone = sign_in();
    open_level(phone, "first");
    for (int repeat = 0; repeat < 2; ++repeat) admin("POST", "games/" + phone.game_id + "/cancel");
    EXPECT_EQ(held(phone, "lives"), 5);
}

TEST_F(Wallets, APurchaseIsMadeOnceForItsKeyAndARefusalSaysWhyAndCostsNothing) {
    Phone& phone = sign_in();
    machine.database.fault = FaultyDatabase::Fault::answer_is_lost;
    EXPECT_EQ(buy(phone, "hammers", 1).status, 503);
    wait(1s);
    EXPECT_EQ(parsed<v1::Wallet>(buy(phone, "hammers", 1).body).entry().items().at("coins"), -30);
    EXPECT_THAT(buy(phone, "hour", 1), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    EXPECT_THAT(buy(phone, "castle", 2), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_THAT(buy(phone, "hour", 2, R"(, "price": {"coins": 5})"), FailsWith(409, v1::ERROR_CODE_STALE));
    EXPECT_EQ(buy(phone, "hour", 2, R"(, "price": {"coins": 50})").status, 200);
    const Response refusal = buy(phone, "hammers", 3);
    EXPECT_THAT(refusal, FailsWith(409, v1::ERROR_CODE_NOT_ENOUGH_ITEMS));
    EXPECT_THAT(refusal.body, testing::HasSubstr("not enough coins: this takes 30, and the player has 20"));
    EXPECT_EQ(held(phone, "coins"), 20);
    EXPECT_EQ(held(phone, "hammer"), 5);
}

TEST_F(Wallets, RequestsThatCrossInOneCommitCannotSpendTheSameCoins) {
    machine.database.is_far = true;
    const std::string player = player_id();
    const std::vector<std::string> tokens{token_for(player), token_for(player), token_for(player)};
    std::multiset<int> statuses;
    for (int number = 0; number < 9; ++number) {
        const std::string body = R"({"offer": "hammers", "requestKey": ")" + key(number) + "\"}";
        machine.routes().handle(make_request("POST", "/api/v1/purchases", tokens[number % 3], body),
                                [&](const Response& response) { statuses.insert(response.status); });
    }
    settle();
    EXPECT_EQ(statuses.count(200), 3U);
    EXPECT_EQ(statuses.count(409), 6U);
    EXPECT_EQ(held(sign_in(tokens[0]), "coins"), 10);
}

TEST_F(Wallets, AGrantAndItsRefundAreEachMadeOnceAndTheFeedTellsOfThem) {
    Phone& phone = sign_in();
    const std::string cursor = end_of_feed();
    EXPECT_THAT(take_back_grant(phone, 1), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    for (int repeat = 0; repeat < 2; ++repeat) give(phone, R"({"coins": 50, "row": 1})", 1);
    EXPECT_THAT(give(phone, R"({"coins": 51})", 1), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    for (int purchase = 1; purchase <= 5; ++purchase) EXPECT_EQ(buy(phone, "hammers", purchase).status, 200);
    for (int repeat = 0; repeat < 2; ++repeat) take_back_grant(phone, 1);
    give(phone, R"({"coins": 50, "row": 1})", 1);
    EXPECT_EQ(held(phone, "coins"), -50);

    const auto events = get<v1::ListEventsResponse>("events?after=" + cursor).events();
    ASSERT_EQ(events.size(), 7);
    const v1::LedgerEntry& grant_told = events[0].wallet_changed().entry();
    EXPECT_EQ(grant_told.items().at("row"), 1);
    EXPECT_EQ(grant_told.by() + ": " + grant_told.reason(), "admin-token: order 7");
    EXPECT_EQ(events[6].wallet_changed().entry().cause(), v1::LEDGER_CAUSE_REFUND);
    EXPECT_THAT(request_as(phone, "GET", "wallet/ledger").body, testing::Not(testing::HasSubstr("order 7")));
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM inbox"), 2);
}

TEST_F(Wallets, ABadGrantIsRefused) {
    Phone& phone = sign_in();
    for (const char* items :
         {"{}", R"({"coins": 0})", R"({"coins": -5})", R"({"coinz": 5})", R"({"coins": 1000000001})"})
        EXPECT_THAT(give(phone, items, 1), FailsWith(400, v1::ERROR_CODE_MALFORMED)) << items;
    const std::string no_reason = R"({"items": {"coins": 1}, "requestKey": ")" + key(1) + '"';
    EXPECT_EQ(admin("POST", "players/" + id_for(phone) + "/grants", no_reason + "}").status, 400);
    EXPECT_EQ(admin("POST", "players/" + std::string(32, 'a') + "/grants", no_reason + R"(, "reason": "x"})").status,
              404);
    EXPECT_EQ(give(phone, R"({"coins": 1000000000})", 1).status, 200);
    EXPECT_THAT(give(phone, R"({"coins": 1000000000})", 2), FailsWith(409, v1::ERROR_CODE_FULL));
}

TEST_F(Wallets, TheDailyRewardClimbsStartsOverAndFallsBackAfterAMissedDay) {
    Phone& phone = sign_in();
    std::vector<Items> rewards;
    for (int day = 0; day < 5; ++day, pass(24h)) {
        EXPECT_FALSE(wallet(phone).streak().collected_today());
        rewards.push_back(read_items(collect(phone).entry().items()));
        EXPECT_EQ(collect(phone).streak().days(), day + 1U);
    }
    EXPECT_EQ(rewards,
              (std::vector<Items>{{{"coins", 1}}, {{"coins", 2}}, {{"hammer", 1}}, {{"coins", 1}}, {{"coins", 2}}}));
    pass(24h);
    EXPECT_EQ(wallet(phone).streak().days(), 0U);
    EXPECT_EQ(collect(phone).items().at("coins"), 107);
}

TEST_F(Wallets, ABackendsGameAndOtherModesCostAndPayNothing) {
    v1::CreateGameRequest request = order("first");
    request.set_mode(v1::MODE_CAMPAIGN);
    Phone& phone = join(request);
    EXPECT_EQ(held(phone, "lives"), 5);
    play_hint(phone);
    for (const char* mode : {"MODE_SOLO", "MODE_TIMED", "MODE_DAILY"}) {
        enter(phone, request_game(phone, mode, "").game_assigned().game_id());
        EXPECT_EQ(use_hammer(phone).refusal().reason(), v1::REFUSAL_REASON_NO_BOOSTER) << mode;
        give_up(phone);
    }
    EXPECT_EQ(ledger(phone).size(), 1U) << "only the start";
}

TEST_F(Wallets, AGameWithNoItemsStoresNothingAndFollowsTheFirstRules) {
    publish("");
    Phone& phone = at_hard_level();
    run_out_of_moves(phone);
    EXPECT_EQ(record_of(phone).opening.rules, 1U);
    EXPECT_TRUE(wallet(phone).items().empty());
    EXPECT_EQ(give(phone, R"({"hammer": 1})", 1).status, 400);
    EXPECT_EQ(machine.database.number("SELECT (SELECT count(*) FROM ledger) + (SELECT count(stakes) FROM games)"), 0);
}

TEST_F(Wallets, LivesAndRewardsAddNoRoundTripToAGame) {
    machine.database.is_far = true;
    const auto round_trips_of_a_win = [&] {
        win_level(sign_in());
        Phone& phone = sign_in();
        const std::int64_t before = machine.database.round_trips;
        open_level(phone, "first");
        play_hint(phone);
        return machine.database.round_trips - before;
    };
    const std::int64_t with_wallet = round_trips_of_a_win();
    publish("");
    EXPECT_EQ(with_wallet, round_trips_of_a_win());
}

TEST_F(Wallets, TheLedgerIsPagedExportedAndDeletedWithTheAccount) {
    Phone& phone = sign_in();
    for (int number = 1; number <= 3; ++number) buy(phone, "hammers", number);
    const auto page = ledger(phone, "?limit=2&before=4");
    ASSERT_EQ(page.size(), 2U);
    EXPECT_EQ(page[0].balances().at("coins"), 40);
    EXPECT_EQ(page[1].number(), 2U);
    const auto exported = parsed<v1::ExportResponse>(request_as(phone, "GET", "me/export").body);
    EXPECT_EQ(exported.items().at("hammer"), 11);
    EXPECT_EQ(exported.ledger_size(), 4);

    open_level(phone, "first");
    request_as(phone, "DELETE", "me");
    admin("POST", "games/" + phone.game_id + "/cancel");
    EXPECT_EQ(machine.database.number("SELECT (SELECT count(*) FROM ledger) + (SELECT count(*) FROM balances)"), 0);
    EXPECT_FALSE(get<v1::ListEventsResponse>("events").events(0).wallet_changed().has_entry());
}

TEST_F(Wallets, AnUnusedGuestGoesWithItsWalletUnlessItWasGrantedSomething) {
    Phone& idle = sign_in();
    Phone& paying = sign_in();
    wallet(idle);
    give(paying, R"({"coins": 5})", 1);
    pass(31 * 24h);
    restart();
    wait(6s);
    EXPECT_EQ(request_as(idle, "GET", "wallet").status, 401);
    EXPECT_EQ(held(paying, "coins"), 105);
}

}  // namespace
}  // namespace match3::server
