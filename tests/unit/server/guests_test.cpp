// Guests are free: what that must not let anybody do, and how an honest one keeps the account.

#include "server/audit/audit.hpp"
#include "tests/unit/server/staff_fixture.hpp"

namespace match3::server {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class FreeGuests : public StaffFixture {
protected:
    FreeGuests() { machine.limits.guest_trial_games = Limits().guest_trial_games; }

    void TearDown() override {
        audit(machine.database, {}, {[](const AuditProblem& problem) { ADD_FAILURE() << problem.reason; }});
    }

    /// A timed game, to its end.
    void play_out(Phone& phone, int moves = 5) {
        start_alone(phone, "MODE_TIMED");
        for (int made = 0; made < moves; ++made) move(phone);
        idle({&phone}, 61s);
    }

    void pass_trial(Phone& phone) {
        for (int game = 0; game < machine.limits.guest_trial_games; ++game) play_out(phone);
    }

    /// Through the queue.
    int gain_from_new_guest(Phone& winner) {
        Phone& fodder = sign_in();
        winner.inbox.clear();
        for (Phone* phone : {&winner, &fodder}) request(*phone, "enterQueue", mode_field("MODE_DUEL"));
        wait(250ms);
        take_assignments({&winner, &fodder});
        begin({&winner, &fodder});
        resign(fodder);
        return summary(winner).seats(0).rating_change();
    }

    void pass_days(int days) {
        restart(days * 24h);
        wait(2s);
    }

    bool exists(const std::string& path) { return admin("GET", path).status == 200; }

    struct Page {
        std::string origin = "https://play.example";
        std::string cookie;
    };

    /// Keeps the page's cookie as a browser would, and returns the answer with the whole header.
    std::pair<Response, std::string> from(Page& page, const std::string& method, const std::string& path,
                                          const std::string& token = "") {
        Request request = make_request(method, "/api/v1/" + path, token, "");
        request.own_origin = page.origin;
        request.cookie = "theme=dark; " + page.cookie + "; other=1";
        Response answer;
        machine.routes().handle(request, [&](Response response) { answer = std::move(response); });
        settle();
        std::string header;
        for (const auto& [name, value] : answer.headers) {
            if (name == "Set-Cookie") header = value;
        }
        if (!header.empty()) page.cookie = header.substr(0, header.find(';'));
        return {answer, header};
    }

    std::string recalled(Page& page) {
        const Response answer = from(page, "POST", "guest-cookie/token").first;
        return answer.status == 200 ? parsed<v1::RecallGuestResponse>(answer.body).token()
                                    : std::to_string(answer.status);
    }
};

TEST_F(FreeGuests, OneIsListedAfterRealPlayAndSeesItsOwnPlaceBefore) {
    Phone& known = sign_in(token_for(player_id()));
    play(known, "MODE_TIMED", 1);
    Phone& guest = sign_in();
    play(guest, "MODE_TIMED", 20);
    play_out(guest, 4);
    EXPECT_EQ(read<v1::Me>(guest, "me").games_until_listed(), 5U);

    const auto seen = board(guest, "timed.all?around=me");
    EXPECT_TRUE(seen.leaderboard().mine().unlisted());
    EXPECT_EQ(seen.leaderboard().mine().rank(), 1U);
    EXPECT_EQ(seen.leaderboard().players(), 1U);
    ASSERT_EQ(seen.entries_size(), 1);
    EXPECT_EQ(seen.entries(0).rank(), 1U);

    pass_trial(guest);
    EXPECT_FALSE(board(guest, "timed.all").leaderboard().mine().unlisted());
    EXPECT_EQ(board(known, "timed.all").leaderboard().mine().rank(), 2U);
}

TEST_F(FreeGuests, ADailyTryFromTheTrialIsNeverListed) {
    Phone& guest = sign_in();
    play(guest, "MODE_DAILY", 3);
    const std::string game = guest.game_id;
    pass_trial(guest);
    undo(act("HIDE", id_of(guest)));
    undo(act("VOID", game));
    EXPECT_THAT(ranks(guest, "daily.2027-01-15"), IsEmpty());
    EXPECT_TRUE(board(guest, "daily.2027-01-15").leaderboard().mine().unlisted());
    machine.calendar_ms += day_ms;
    play(guest, "MODE_DAILY", 3);
    EXPECT_EQ(ranks(guest, "daily.2027-01-16").size(), 1U);
}

TEST_F(FreeGuests, StaffsDecisionsAndTheTrialDoNotUndoEachOther) {
    Phone& guest = sign_in();
    play_out(guest);
    EXPECT_FALSE(get<v1::Player>("players/" + id_of(guest)).hidden());
    undo(act("HIDE", id_of(guest)));
    EXPECT_THAT(ranks(guest, "timed.all"), IsEmpty());
    const v1::StaffAction hide = act("HIDE", id_of(guest));
    pass_trial(guest);
    EXPECT_THAT(ranks(guest, "timed.all"), IsEmpty());
    EXPECT_EQ(board(guest, "timed.all").leaderboard().mine().rank(), 0U);
    undo(hide);
    EXPECT_EQ(ranks(guest, "timed.all").size(), 1U);
}

TEST_F(FreeGuests, OneThatABackendSignsInIsListedAtOnce) {
    Phone& guest = sign_in();
    play(guest, "MODE_TIMED", 1);
    token_for(id_of(guest));
    EXPECT_EQ(ranks(guest, "timed.all").size(), 1U);
}

TEST_F(FreeGuests, RepeatedWinsOverNewOnesSoonEarnNothing) {
    modes().queue_window = 10'000;
    Phone& farmer = sign_in();
    std::vector<int> gains(12);
    for (int& gain : gains) gain = gain_from_new_guest(farmer);
    EXPECT_THAT(gains, ElementsAre(162, 89, 58, 22, 9, 5, 2, 1, 1, 0, 0, 0));
    pass_days(14);
    EXPECT_GT(gain_from_new_guest(sign_in(farmer.token)), 30);
}

TEST_F(FreeGuests, StartsAreLimitedForEachPlayerAndEachAddress) {
    machine.limits.unfinished_games = 1'000;
    machine.limits.starts_per_minute = 3;
    machine.limits.address_starts_per_minute = 1;
    const auto starts_of = [&](Phone& phone) {
        int started = 0;
        for (int tries = 0; tries < 10; ++tries)
            started += request_game(phone, "MODE_SOLO", "classic").has_game_assigned() ? 1 : 0;
        return started;
    };
    Phone& first = sign_in();
    EXPECT_EQ(starts_of(first), 3);
    EXPECT_EQ(starts_of(sign_in()), 2);
    Phone& again = sign_in(first.token);
    for (const char* cause : {"you have started", "from this address"}) {
        const v1::Error error = request(again, "enterQueue", mode_field("MODE_DUEL")).start_refused().error();
        EXPECT_EQ(error.code(), v1::ERROR_CODE_RATE_LIMITED);
        EXPECT_THAT(error.message(), testing::HasSubstr(cause));
        wait(std::chrono::seconds(error.retry_after_seconds()));
    }
    EXPECT_EQ(starts_of(again), 1);
}

TEST_F(FreeGuests, GamesInWhichNobodyMovedGoAfterAWeek) {
    const auto resigned = [&](Phone& phone) {
        resign(phone);
        return "games/" + phone.game_id;
    };
    const std::string unplayed = resigned(start("classic"));
    Phone& mover = start("classic");
    play_hint(mover);
    const std::string played = resigned(mover);
    const std::string paid_for = resigned(join(order("classic")));
    const std::string rated = resigned(start_pair("MODE_DUEL").first);
    Phone& suspect = start("classic");
    const std::string held = resigned(suspect);
    act("HOLD", suspect.game_id);
    const std::string never_started = "games/" + paired("MODE_RACE")[0]->game_id;
    wait(16s);

    pass_days(6);
    EXPECT_TRUE(exists(unplayed));
    pass_days(2);
    for (const std::string& game : {unplayed, never_started}) EXPECT_FALSE(exists(game));
    for (const std::string& game : {played, paid_for, rated, held}) EXPECT_TRUE(exists(game));
    // Of the four that are kept, and of the hold.
    EXPECT_EQ(get<v1::ListEventsResponse>("events").events_size(), 5);
}

TEST_F(FreeGuests, OnlyThoseWithNothingToLoseGoAfterAMonthAway) {
    const Phone& idle_one = sign_in();
    Phone& quitter = start("classic");
    resign(quitter);
    const Phone& named = sign_in();
    call(named, "PUT", "me/name", R"({"name": "Ida"})");
    Phone& player = start("classic");
    play_hint(player);
    resign(player);
    const Phone& visitor = sign_in();
    const std::string banned = id_of(sign_in());
    act("BAN", banned);
    const std::string studios = player_id();
    const std::string gone = id_of(idle_one);

    pass_days(20);
    sign_in(visitor.token);
    pass_days(11);
    for (const Phone* phone : {&idle_one, &std::as_const(quitter)}) EXPECT_EQ(call(*phone, "GET", "me").status, 401);
    EXPECT_FALSE(exists("players/" + gone));
    for (const Phone* phone : {&named, &std::as_const(player), &visitor})
        EXPECT_EQ(call(*phone, "GET", "me").status, 200);
    for (const std::string& id : {banned, studios}) EXPECT_TRUE(exists("players/" + id));
}

TEST_F(FreeGuests, ADeletedPlayersStudioIdLeavesTheFeedAfterAMonth) {
    admin("DELETE", "players/" + player_id("ada"));
    pass_days(29);
    EXPECT_EQ(get<v1::ListEventsResponse>("events").events(0).player_deleted().studio_id(), "ada");
    pass_days(2);
    EXPECT_TRUE(get<v1::ListEventsResponse>("events").events(0).has_player_deleted());
    EXPECT_THAT(admin("GET", "events").body, testing::Not(HasSubstr("\"ada\"")));
}

TEST_F(FreeGuests, APhoneThatWasClosedLearnsThatItsAccountMoved) {
    Phone old{.token = new_guest()};
    const std::string code = parsed<v1::CreateTransferCodeResponse>(call(old, "POST", "me/transfer-code").body).code();
    const Response moved = http("POST", "/api/v1/transfers", "",
                                R"({"code": ")" + code + R"(", "requestKey": ")" + std::string(32, 'k') + "\"}");
    restart();
    EXPECT_TRUE(read<v1::ErrorResponse>(old, "me").error().account_moved());
    Phone& opened = open();
    EXPECT_TRUE(
        ask(opened, R"({"hello": {"protocolVersion": 1, "token": ")" + old.token + "\"}}").error().account_moved());
    EXPECT_EQ(opened.close_code, v1::CLOSE_CODE_REPLACED);
    EXPECT_FALSE(read<v1::ErrorResponse>(Phone{.token = "unknown"}, "me").error().has_account_moved());

    http("DELETE", "/api/v1/me", parsed<v1::CreateGuestResponse>(moved.body).token());
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM moved_tokens"), 0);
}

TEST_F(FreeGuests, TheCookieGivesTheTokenBackAndAuthorizesNothingElse) {
    Page page;
    EXPECT_EQ(recalled(page), "404");
    const auto [made, header] = from(page, "POST", "guests");
    const std::string token = parsed<v1::CreateGuestResponse>(made.body).token();
    EXPECT_THAT(header, AllOf(StartsWith("match3-guest="), HasSubstr("; HttpOnly; SameSite=Strict; Secure")));
    EXPECT_EQ(recalled(page), token);
    EXPECT_EQ(from(page, "GET", "me").first.status, 401);
    EXPECT_EQ(from(page, "GET", "guest-cookie/token").first.status, 405);
    Page elsewhere{"", page.cookie};
    EXPECT_EQ(recalled(elsewhere), "403");
    Page other_port{"https://play.example:8443", page.cookie};
    EXPECT_EQ(recalled(other_port), "404");

    const std::string studios = token_for(player_id());
    EXPECT_EQ(from(page, "PUT", "guest-cookie", studios).first.status, 403);
    EXPECT_EQ(from(page, "PUT", "guest-cookie", "unknown").first.status, 401);
    from(page, "POST", "me/sign-out", studios);
    EXPECT_EQ(recalled(page), token);
    EXPECT_THAT(from(page, "POST", "me/sign-out", token).second, HasSubstr("Max-Age=0"));
    EXPECT_EQ(recalled(page), "404");

    const std::string older = new_guest();
    from(page, "PUT", "guest-cookie", older);
    EXPECT_EQ(recalled(page), older);
    from(page, "DELETE", "me", older);
    EXPECT_EQ(recalled(page), "404");
}

}  // namespace
}  // namespace match3::server
