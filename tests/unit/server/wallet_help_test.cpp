// Boosters from stock and bought continues, and the audit of wallets.

#include "tests/unit/server/cluster_fixture.hpp"
#include "tests/unit/server/wallet_fixture.hpp"

namespace match3::server {
namespace {

using BoughtHelpTest = WalletFixture<BackendFixture>;

TEST_F(BoughtHelpTest, ABoosterFromStockIsAnsweredByTwoUpdatesAndTakenOnce) {
    Phone& phone = at_hard_level();
    send(phone, hammer_message(0));
    send(phone, hammer_message(0));
    settle();
    ASSERT_EQ(phone.inbox.size(), 2U);
    EXPECT_EQ(take(phone).update().state().boosters().hammer(), 1U);
    const v1::Update used = take(phone).update();
    EXPECT_EQ(used.boost().booster(), v1::BOOSTER_HAMMER);
    EXPECT_EQ(used.state().number(), 2U);

    restart();
    Phone& again = reconnect(phone);
    EXPECT_EQ(ask(again, hammer_message(0)).update().SerializeAsString(), used.SerializeAsString());
    EXPECT_EQ(held(again, "hammer"), 1);
    EXPECT_TRUE(use_hammer(again).has_update());
    EXPECT_EQ(use_hammer(again).refusal().reason(), v1::REFUSAL_REASON_NO_BOOSTER);
    give_up(again);
    EXPECT_EQ(held(again, "hammer"), 0);
}

TEST_F(BoughtHelpTest, TheLevelsOwnBoostersGoFirstAndARefusedOneCostsNothing) {
    set_levels({{"first", std::string(hopeless) + "\nboosters = { hammer = 1 }"}});
    publish(pond_economy);
    Phone& phone = sign_in();
    open_level(phone, "first");
    EXPECT_TRUE(use_hammer(phone).has_update());
    EXPECT_EQ(ask(phone, hammer_message(1, 11)).refusal().reason(), v1::REFUSAL_REASON_OUT_OF_BOUNDS);
    EXPECT_EQ(ask(phone, hammer_message(0, 1)).refusal().reason(), v1::REFUSAL_REASON_STALE);
    EXPECT_EQ(wallet(phone).last_entry(), 2U) << "the start and the life";
}

TEST_F(BoughtHelpTest, ACrashBetweenThePaymentAndTheMoveLosesNothing) {
    for (const bool sends_it_again : {false, true}) {
        Phone& phone = at_hard_level();
        send(phone, hammer_message(0));
        commit();
        EXPECT_TRUE(phone.inbox.empty());
        restart();
        EXPECT_EQ(held(phone, "hammer"), 1) << "the payment came first";
        Phone& again = reconnect(phone);
        EXPECT_EQ(again.state.number(), 0U);
        EXPECT_EQ(held(again, "hammer"), 2);
        if (sends_it_again) use_hammer(again);
        give_up(again);
        EXPECT_EQ(held(again, "hammer"), sends_it_again ? 1 : 2);
    }
}

TEST_F(BoughtHelpTest, ABoosterThatTheGameHasMovedPastIsGivenBack) {
    for (const bool resigns : {false, true}) {
        Phone& phone = at_hard_level();
        send(phone, hammer_message(0));
        send(phone, resigns ? R"({"resign": {}})" : hint_message(phone));
        settle();
        EXPECT_EQ(phone.inbox.back().refusal().reason(),
                  resigns ? v1::REFUSAL_REASON_GAME_OVER : v1::REFUSAL_REASON_STALE);
        EXPECT_EQ(held(phone, "hammer"), 2);
    }
}

TEST_F(BoughtHelpTest, AWinWithABoosterFromStockPaysButGetsNoRank) {
    Phone& phone = sign_in();
    open_level(phone, "first");
    use_hammer(phone);
    play_hint(phone);
    EXPECT_EQ(held(phone, "coins"), 129);
    EXPECT_THAT(get<v1::Game>("games/" + phone.game_id).seats(0).leaderboards(), testing::IsEmpty());
    win_level(phone);
    EXPECT_THAT(get<v1::Game>("games/" + phone.game_id).seats(0).leaderboards(), testing::SizeIs(1));
}

TEST_F(BoughtHelpTest, EachContinueCostsMoreAndIsBoughtOnce) {
    Phone& phone = at_hard_level();
    EXPECT_THAT(buy_continue(phone, 1), FailsWith(409, v1::ERROR_CODE_NO_CONTINUE_OFFER));
    publish("[items.coins]\n[continues]\nprices = { coins = 1 }");
    std::vector<int> coins;
    for (int number = 1; number <= 5; ++number) {
        run_out_of_moves(phone);
        const auto stakes = parsed<v1::GameStakes>(request_as(phone, "GET", "games/" + phone.game_id + "/stakes").body);
        EXPECT_EQ(stakes.continue_price().at("coins"), number == 1 ? 10 : 25);
        for (int repeat = 0; repeat < 2; ++repeat) EXPECT_EQ(buy_continue(phone, number).status, 200);
        EXPECT_EQ(phone.state.moves_left(), 2U);
        coins.push_back(held(phone, "coins"));
    }
    EXPECT_THAT(coins, testing::ElementsAre(119, 94, 69, 44, 19));

    run_out_of_moves(phone);
    EXPECT_THAT(buy_continue(phone, 6), FailsWith(409, v1::ERROR_CODE_NOT_ENOUGH_ITEMS));
    EXPECT_THAT(grant(phone, 6, 5), FailsWith(403, v1::ERROR_CODE_NOT_ALLOWED));
    give(phone, R"({"coins": 6})", 1);
    EXPECT_EQ(buy_continue(phone, 6).status, 200) << "the offer still stood";
    run_out_of_moves(phone);
    wait(21s);
    EXPECT_EQ(phone.state.ending().reason(), v1::END_REASON_OUT_OF_MOVES);
    EXPECT_EQ(held(phone, "coins"), 0);
}

TEST_F(BoughtHelpTest, AContinueWhoseAnswerWasLostIsNotPaidTwice) {
    Phone& phone = at_hard_level();
    run_out_of_moves(phone);
    machine.database.fault = FaultyDatabase::Fault::answer_is_lost;
    EXPECT_EQ(buy_continue(phone, 1).status, 503);
    wait(1s);
    EXPECT_EQ(buy_continue(phone, 1).status, 200);
    EXPECT_EQ(reconnect(phone).state.moves_left(), 2U);
    EXPECT_EQ(held(phone, "coins"), 119);
}

TEST_F(BoughtHelpTest, AClientOfTheFirstReleasePaysAndEarnsButIsOfferedNoHelp) {
    capabilities = "[1, 2, 3, 4, 5, 6, 7]";
    Phone& phone = at_hard_level();
    EXPECT_EQ(use_hammer(phone).refusal().reason(), v1::REFUSAL_REASON_NO_BOOSTER);
    run_out_of_moves(phone);
    EXPECT_EQ(record_of(phone).opening.rules, 1U);
    EXPECT_EQ(held(phone, "coins"), 129);
    EXPECT_EQ(held(phone, "lives"), 4);
}

using BoughtHelpAmongNodes = WalletFixture<ClusterFixture>;

TEST_F(BoughtHelpAmongNodes, AContinueCanBeBoughtThroughAnyNodeAndTheGameGoesOnAtAnother) {
    Phone& phone = at_hard_level();
    use_hammer(phone);
    run_out_of_moves(phone);
    for (const int number : {1, 2}) {
        at(number);
        EXPECT_EQ(buy_continue(phone, 1).status, 200);
    }
    Phone& moved = sign_in_at(2, phone.token);
    moved.game_id = phone.game_id;
    send(moved, join_message(phone.game_id));
    wait(1s);
    EXPECT_TRUE(use_hammer(moved).has_update());
    give_up(moved);
    EXPECT_EQ(held(moved, "hammer"), 0);
    EXPECT_EQ(held(moved, "coins"), 119);
}

/// One player who has had an entry of most kinds.
class WalletAudit : public WalletFixture<BackendFixture> {
protected:
    WalletAudit() : ada(at_hard_level()) {
        use_hammer(ada);
        run_out_of_moves(ada);
        buy_continue(ada, 1);
        ada.inbox.clear();
        give_up(ada);
        buy(ada, "hammers", 1);
        give(ada, R"({"coins": 5})", 1);
        take_back_grant(ada, 1);
        request_as(ada, "POST", "streak-rewards");
    }

    /// Changes the ledger, and mends the balances so that only the games can tell.
    std::string after_forging(const std::string& change) {
        forged = true;
        machine.database.script(change.c_str());
        machine.database.script(
            "UPDATE ledger SET balance = (SELECT sum(amount) FROM ledger l WHERE l.item = ledger.item "
            "AND l.number <= ledger.number);"
            "UPDATE balances SET balance = (SELECT coalesce(sum(amount), 0) FROM ledger l WHERE l.item = "
            "balances.item)");
        return testing::PrintToString(audit_problems());
    }

    static std::string where(LedgerCause cause) { return " WHERE cause = " + std::to_string(static_cast<int>(cause)); }

    Phone& ada;
};

TEST_F(WalletAudit, FindsABalanceThatDiffersFromTheLedger) {
    forged = true;
    machine.database.script("UPDATE balances SET balance = balance + 1 WHERE item = 'coins'");
    EXPECT_THAT(audit_problems(), testing::ElementsAre("they have 91 coins, but their ledger adds up to 90"));
}

TEST_F(WalletAudit, FindsEntriesThatDoNotFollowFromTheGames) {
    using enum LedgerCause;
    const std::pair<LedgerCause, const char*> forgeries[] = {
        {game_cost, "it cost 1 lives, but the ledger took 0 lives"},
        {cost_returned, "it should have given back 1 lives, but the ledger has 2 lives"},
        {booster, "the hammer on board 0 cost 1 hammer, but the ledger took nothing"},
        {continue_bought, "continue 1 cost 10 coins, but the ledger took 9 coins"},
        {first_win, "earned 20 coins for a first win, but paid 21 coins"},
        {stars, "earned 9 coins for stars, but paid 10 coins"},
        {refund, "takes back what no grant"}};
    for (const auto& [cause, problem] : forgeries)
        EXPECT_THAT(after_forging("UPDATE ledger SET amount = amount + 1" + where(cause)), testing::HasSubstr(problem));
    EXPECT_THAT(after_forging("DELETE FROM ledger" + where(first_win)), testing::HasSubstr("but paid nothing"));
    EXPECT_THAT(after_forging("UPDATE ledger SET step = 7" + where(streak)), testing::HasSubstr("of a streak of 1"));
    EXPECT_THAT(after_forging("UPDATE ledger SET key = 'none'" + where(stars)),
                testing::HasSubstr("no game was deleted"));
}

TEST_F(WalletAudit, HoldsAfterRetentionAndStillFindsAWinPaidTwice) {
    machine.limits.keep_games_days = 1;
    pass(48h);
    wait(6s);
    ASSERT_EQ(machine.database.number("SELECT count(*) FROM games"), 0);
    win_level(sign_in(ada.token));
    EXPECT_THAT(audit_problems(), testing::IsEmpty());
    EXPECT_EQ(audited.ledger_entries_of_deleted_games, 7);
    EXPECT_THAT(
        after_forging("INSERT INTO ledger (player, number, item, amount, balance, time_ms, cause, key, subject, step) "
                      "SELECT player, (SELECT max(number) + 1 FROM ledger), item, amount, "
                      "balance, time_ms, cause, 'another', subject, step FROM ledger" +
                      where(LedgerCause::first_win)),
        testing::HasSubstr("paid again for a win"));
}

}  // namespace
}  // namespace match3::server
