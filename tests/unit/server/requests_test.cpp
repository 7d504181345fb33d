// A request names the state that it answers, and does nothing once that has passed.

#include "tests/unit/server/player_fixture.hpp"

namespace match3::server {
namespace {

class Requests : public PlayerFixture {
protected:
    /// At "Keep going?", for the first time.
    Phone& out_of_moves() {
        Phone& phone = join(order("hopeless"));
        EXPECT_EQ(play_hint(phone).state().continue_offer().number(), 1U);
        return phone;
    }

    Response tell(const Phone& phone, const std::string& what, const std::string& body = "") {
        return call(phone, "POST", "games/" + phone.game_id + "/" + what, body);
    }

    v1::Game game_of(const Phone& phone) { return get<v1::Game>("games/" + phone.game_id); }

    int continues_requested() {
        const auto feed = get<v1::ListEventsResponse>("events");
        return static_cast<int>(std::ranges::count_if(feed.events(), &v1::Event::has_continue_requested));
    }

    v1::LobbyEvent try_daily(Phone& phone, const std::string& day, bool ranked) {
        return request(phone, "startGame",
                       mode_field("MODE_DAILY") + R"(, "daily": {"day": ")" + day + R"(", "ranked": )" +
                           (ranked ? "true}" : "false}"));
    }
};

TEST_F(Requests, ADeclineThatComesAfterTheGrantLeavesThePaidMoves) {
    Phone& phone = out_of_moves();
    ASSERT_EQ(grant(phone, 1, 50).status, 200);
    phone.inbox.clear();
    EXPECT_EQ(ask(phone, R"({"resign": {"continueNumber": 1}})").refusal().reason(), v1::REFUSAL_REASON_STALE);
    EXPECT_THAT(tell(phone, "resign", R"({"continueNumber": 1})"), FailsWith(409, v1::ERROR_CODE_STALE));
    EXPECT_EQ(play_hint(phone).state().moves_left(), 49U);
}

TEST_F(Requests, ADeclineEndsItsOwnOfferAndNoLaterOne) {
    Phone& phone = out_of_moves();
    grant(phone, 1, 1);
    phone.inbox.clear();
    ASSERT_EQ(play_hint(phone).state().continue_offer().number(), 2U);
    EXPECT_EQ(ask(phone, R"({"resign": {"continueNumber": 1}})").refusal().reason(), v1::REFUSAL_REASON_STALE);
    EXPECT_EQ(ask(phone, R"({"resign": {"continueNumber": 2}})").update().state().ending().reason(),
              v1::END_REASON_OUT_OF_MOVES);
}

TEST_F(Requests, AYesToAContinueReachesTheFeedOnceWhateverCrashes) {
    Phone& phone = out_of_moves();
    EXPECT_THAT(tell(phone, "continue-requests", R"({"number": 2})"), FailsWith(409, v1::ERROR_CODE_NO_CONTINUE_OFFER));
    EXPECT_THAT(tell(phone, "continue-requests"), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    EXPECT_EQ(continues_requested(), 0);
    EXPECT_EQ(tell(phone, "continue-requests", R"({"number": 1})").status, 200);
    restart();
    EXPECT_EQ(tell(phone, "continue-requests", R"({"number": 1})").status, 200);
    grant(phone, 1, 5);
    EXPECT_EQ(tell(phone, "continue-requests", R"({"number": 1})").status, 200);
    EXPECT_EQ(continues_requested(), 1);
    const v1::Event last = *get<v1::ListEventsResponse>("events").events().rbegin();
    EXPECT_EQ(last.continue_requested().number(), 1U);
    EXPECT_EQ(last.continue_requested().game().reference(), "life 1");
}

TEST_F(Requests, AGameIsGivenUpWithoutLeavingAnother) {
    Phone& phone = start("classic");
    const Phone left = phone;
    enter(phone, request_game(phone, "MODE_SOLO", "classic").game_assigned().game_id());
    for (int repeat = 0; repeat < 2; ++repeat) EXPECT_EQ(tell(left, "resign").status, 200);
    EXPECT_EQ(summary(left).reason(), v1::END_REASON_RESIGNED);
    EXPECT_EQ(play_hint(phone).state().number(), 1U);
}

TEST_F(Requests, NobodyActsOnAnothersGame) {
    const Phone& owner = out_of_moves();
    Phone& stranger = sign_in();
    stranger.game_id = owner.game_id;
    EXPECT_THAT(tell(stranger, "resign"), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_THAT(tell(stranger, "withdraw"), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_THAT(tell(stranger, "continue-requests", R"({"number": 1})"), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_EQ(game_of(owner).state(), v1::GAME_STATE_UNFINISHED);
}

TEST_F(Requests, ReadyAndThenNotNowCallsTheGameOffForBoth) {
    const Phones pair = paired("MODE_DUEL");
    get_ready(*pair[0]);
    ASSERT_TRUE(ask(*pair[1], join_message(pair[1]->game_id)).has_offer());
    for (int repeat = 0; repeat < 2; ++repeat) EXPECT_EQ(tell(*pair[0], "withdraw").status, 200);

    EXPECT_EQ(take(*pair[1]).join_refused().error().code(), v1::ERROR_CODE_GAME_VOID);
    const v1::Standings last = pair[1]->standings.back();
    EXPECT_TRUE(last.void_() && last.seats(0).withdrew() && !last.seats(1).withdrew());
    EXPECT_EQ(game_of(*pair[0]).void_reason(), v1::VOID_REASON_NEVER_STARTED);
    EXPECT_EQ(get<v1::GetStatusResponse>("status").live_games(), 0U);
    EXPECT_EQ(rating(*pair[0], v1::MODE_DUEL), 1500);
    pair[0]->inbox.clear();
    EXPECT_EQ(request(*pair[0], "enterQueue", mode_field("MODE_DUEL")).start_refused().error().code(),
              v1::ERROR_CODE_RATE_LIMITED);
    EXPECT_TRUE(request(*pair[1], "enterQueue", mode_field("MODE_DUEL")).has_queued());
}

TEST_F(Requests, AWithdrawalAfterTheStartCostsNothing) {
    const auto [first, second] = start_pair("MODE_DUEL");
    EXPECT_THAT(tell(first, "withdraw"), FailsWith(409, v1::ERROR_CODE_STALE));
    EXPECT_EQ(move(first).state().number(), 1U);
}

TEST_F(Requests, NoGameStartsWithoutAPlayerWhoWasReadyAndLeft) {
    const Phones pair = paired("MODE_DUEL");
    get_ready(*pair[0]);
    send(*pair[0], R"({"leave": {}})");
    get_ready(*pair[1]);
    EXPECT_THAT(pair[1]->inbox, testing::IsEmpty());
    EXPECT_FALSE(standings(*pair[1]).seats(0).ready());
    wait(15s);
    EXPECT_EQ(game_of(*pair[0]).state(), v1::GAME_STATE_VOID);
    EXPECT_EQ(rating(*pair[0], v1::MODE_DUEL), 1500);
}

TEST_F(Requests, NoRatingIsShownBeforeBothAreReady) {
    const Phones pair = paired("MODE_DUEL");
    get_ready(*pair[0]);
    EXPECT_FALSE(standings(*pair[0]).seats(1).has_rating());
    EXPECT_FALSE(summary(*pair[0]).seats(1).has_rating());
    get_ready(*pair[1]);
    EXPECT_EQ(standings(*pair[0]).seats(1).rating().rating(), 1500);
    EXPECT_EQ(summary(*pair[0]).seats(1).rating().rating(), 1500);
}

TEST_F(Requests, EachFailureToShowUpBarsThePlayerForLongerUntilItIsForgiven) {
    Phone* honest = &sign_in();
    Phone* absent = &sign_in();
    const auto miss_a_game = [&] {
        for (Phone* phone : {honest, absent})
            EXPECT_TRUE(request(*phone, "enterQueue", mode_field("MODE_DUEL")).has_queued());
        wait(250ms);
        take_assignments({honest, absent});
        get_ready(*honest);
        wait(15s);
        return request(*absent, "enterQueue", mode_field("MODE_DUEL")).start_refused().error().retry_after_seconds();
    };
    const auto come_back_after = [&](Time pause) {
        restart(pause);
        honest = &sign_in(honest->token);
        absent = &sign_in(absent->token);
    };
    for (const std::uint32_t expected : {10, 30, 90, 270, 810, 2430, 3600, 3600}) {
        EXPECT_EQ(miss_a_game(), expected);
        come_back_after(std::chrono::seconds(expected));
    }
    EXPECT_EQ(read<v1::ExportResponse>(*absent, "me/export").no_shows(), 8U);
    come_back_after(24h);
    EXPECT_EQ(miss_a_game(), 10U);
}

TEST_F(Requests, YesterdaysSheetDoesNotSpendTodaysRankedTry) {
    Phone& phone = sign_in();
    EXPECT_EQ(try_daily(phone, "2027-01-15", false).start_refused().error().code(), v1::ERROR_CODE_STALE);
    enter(phone, try_daily(phone, "2027-01-15", true).game_assigned().game_id());
    EXPECT_TRUE(summary(phone).ranked_try());
    EXPECT_EQ(try_daily(phone, "2027-01-15", true).game_assigned().game_id(), phone.game_id);
    resign(phone);
    EXPECT_EQ(try_daily(phone, "2027-01-15", true).start_refused().error().code(), v1::ERROR_CODE_STALE);
    enter(phone, try_daily(phone, "2027-01-15", false).game_assigned().game_id());
    EXPECT_FALSE(summary(phone).ranked_try());

    machine.calendar_ms += day_ms;
    EXPECT_EQ(try_daily(phone, "2027-01-15", false).start_refused().error().code(), v1::ERROR_CODE_STALE);
    EXPECT_FALSE(read<v1::GetModesResponse>(phone, "modes").daily().has_ranked_try());
}

}  // namespace
}  // namespace match3::server
