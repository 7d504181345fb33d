#include "server/services/friends.hpp"

#include "tests/unit/server/cluster_fixture.hpp"
#include "tests/unit/server/social_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;

class Friendships : public SocialFixture<PlayerFixture> {
protected:
    Response give(const Member& sender, const Member& receiver) {
        return as(sender, "POST", "friends/" + receiver.id + "/gifts");
    }

    std::int64_t lives_given(const Member& member) {
        return machine.database.number("SELECT count(*) FROM ledger WHERE player = $1 AND cause = 25 AND amount = 1",
                                       {from_hex<PlayerId>(member.id).value()});
    }

    Response invite(const Member& host, const Member& guest, const std::string& code) {
        return as(host, "POST", "friends/" + guest.id + "/invitations",
                  R"({"mode": "MODE_DUEL", "code": ")" + code + "\"}");
    }

    /// Each entry as its rank and its name.
    Words among_friends(const Member& member, const std::string& id) {
        Words lines;
        const auto page = fetch<v1::GetLeaderboardResponse>(member, "leaderboards/" + id + "/friends");
        for (const auto& entry : page.entries())
            lines.push_back(std::to_string(entry.rank()) + " " + entry.person().name());
        return lines;
    }

    const Member ada = arrive("Ada");
    const Member ben = arrive("Ben");
};

TEST_F(Friendships, BeginWithACodeAndAnAnswer) {
    const std::string code = code_of(ben);
    EXPECT_THAT(code, MatchesRegex("[0-9A-Z]{4}-[0-9A-Z]{4}-[0-9A-Z]{4}"));
    std::string typed = " " + code;
    for (char& c : typed) c = c == '-' ? ' ' : static_cast<char>(std::tolower(c));
    for (int times = 0; times < 2; ++times) EXPECT_EQ(enter_code(ada, typed).status, 200);
    EXPECT_THAT(circle(ada), ElementsAre("Ben asked"));
    EXPECT_THAT(circle(ben), ElementsAre("Ada asking"));
    EXPECT_THAT(mail(ben), ElementsAre("friend_request Ada"));
    EXPECT_THAT(as(ada, "PUT", "friends/" + ben.id), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));

    for (int times = 0; times < 2; ++times) EXPECT_EQ(as(ben, "PUT", "friends/" + ada.id).status, 200);
    EXPECT_THAT(circle(ada), ElementsAre("Ben online"));
    EXPECT_THAT(mail(ada), ElementsAre("friend_accepted Ben"));
    EXPECT_THAT(mail(ben), IsEmpty());
    const auto news = events_of(v1::Event::kFriendNews);
    ASSERT_EQ(news.size(), 2U);
    EXPECT_EQ(news[0].friend_news().player_id(), ben.id);
    EXPECT_EQ(news[1].friend_news().kind(), v1::FRIEND_NEWS_KIND_ACCEPTED);
    EXPECT_THAT(audit_findings(), IsEmpty());
}

TEST_F(Friendships, TwoWhoAskEachOtherAreFriends) {
    enter_code(ada, code_of(ben));
    EXPECT_EQ(parsed<v1::Friend>(enter_code(ben, code_of(ada)).body).state(), v1::FRIEND_STATE_FRIENDS);
    EXPECT_THAT(circle(ada), ElementsAre("Ben online"));
}

TEST_F(Friendships, EitherCanEndARequestOrAFriendship) {
    for (const bool accepted : {false, true}) {
        for (const auto& [one, other] : {std::pair(&ada, &ben), std::pair(&ben, &ada)}) {
            accepted ? befriend(ada, ben) : void(enter_code(ada, code_of(ben)));
            EXPECT_EQ(as(*one, "DELETE", "friends/" + other->id).status, 200);
            EXPECT_THAT(circle(ada), IsEmpty());
            EXPECT_THAT(circle(ben), IsEmpty());
            EXPECT_THAT(mail(ben), IsEmpty());
        }
    }
}

TEST_F(Friendships, ARequestLapsesAfterThirtyDays) {
    enter_code(ada, code_of(ben));
    skip_days(31);
    EXPECT_THAT(circle(ada), IsEmpty());
    EXPECT_THAT(as(ben, "PUT", "friends/" + ada.id), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    enter_code(ada, code_of(ben));
    EXPECT_THAT(circle(ben), ElementsAre("Ada asking"));
}

TEST_F(Friendships, ACodeLastsUntilItsOwnerReplacesIt) {
    const std::string old = code_of(ben);
    EXPECT_EQ(code_of(ben), old);
    const std::string fresh = code_of(ben, R"({"replace": ")" + old + "\"}");
    EXPECT_NE(fresh, old);
    EXPECT_EQ(code_of(ben, R"({"replace": ")" + old + "\"}"), fresh) << "a repeat replaces nothing";
    for (const std::string& wrong : {old, std::string(), std::string(2'000, 'A')})
        EXPECT_THAT(enter_code(ada, wrong), FailsWith(404, v1::ERROR_CODE_BAD_CODE));
    EXPECT_THAT(enter_code(ben, fresh), FailsWith(403, v1::ERROR_CODE_NOT_ALLOWED));
    EXPECT_EQ(enter_code(ada, fresh).status, 200);
}

TEST_F(Friendships, TriesAtCodesAreLimited) {
    machine.limits.account_changes_per_minute = 3;
    int answered = 0;
    while (answered < 10 && enter_code(ada, "0000-0000-0000").status == 404) ++answered;
    EXPECT_LE(answered, 3);
    EXPECT_THAT(enter_code(ada, "0000-0000-0000"), FailsWith(429, v1::ERROR_CODE_RATE_LIMITED));
}

TEST_F(Friendships, NobodyHasMoreThanTheGameAllows) {
    enter_code(ben, code_of(ada));
    for (const char* name : {"Cy", "Di", "Ed"}) befriend(arrive(name), ada);
    const Response refused = as(ada, "PUT", "friends/" + ben.id);
    EXPECT_THAT(refused, FailsWith(409, v1::ERROR_CODE_FULL));
    EXPECT_THAT(refused.body, HasSubstr(ada.id));
    EXPECT_THAT(enter_code(arrive("Flo"), code_of(ada)), FailsWith(409, v1::ERROR_CODE_FULL));

    const std::string code = code_of(ben);
    for (int asked = 0; asked < max_friend_requests; ++asked) ASSERT_EQ(enter_code({sign_in(), ""}, code).status, 200);
    EXPECT_THAT(enter_code({sign_in(), ""}, code), FailsWith(409, v1::ERROR_CODE_FULL));
}

TEST_F(Friendships, ABlockEndsOneAndLooksLikeAWrongCode) {
    befriend(ada, ben);
    give(ada, ben);
    as(ben, "PUT", "blocks/" + ada.id);
    EXPECT_THAT(circle(ada), IsEmpty());
    EXPECT_THAT(mail(ben), IsEmpty());
    EXPECT_EQ(enter_code(ada, code_of(ben)).body, enter_code(ada, "0000-0000-0000").body);
    EXPECT_TRUE(parsed<v1::ErrorResponse>(enter_code(ben, code_of(ada)).body).error().kept_apart());
    EXPECT_THAT(give(ada, ben), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_THAT(audit_findings(), IsEmpty());
}

TEST_F(Friendships, ABannedFriendIsGoneUntilTheBanIsLifted) {
    befriend(ada, ben);
    const std::string code = code_of(ben);
    admin("PUT", "players/" + ben.id + "/ban");
    EXPECT_THAT(circle(ada), IsEmpty());
    EXPECT_THAT(mail(ada), IsEmpty());
    EXPECT_THAT(give(ada, ben), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_THAT(enter_code(arrive("Cy"), code), FailsWith(404, v1::ERROR_CODE_BAD_CODE));
    admin("DELETE", "players/" + ben.id + "/ban");
    EXPECT_THAT(circle(ada), ElementsAre("Ben"));
}

TEST_F(Friendships, OnlyAFriendSeesWhereOneIsOnTheMap) {
    enter(ben.phone, request_game(ben.phone, "MODE_CAMPAIGN", "a").game_assigned().game_id());
    play_hint(ben.phone);
    enter_code(ada, code_of(ben));
    EXPECT_EQ(fetch<v1::ListFriendsResponse>(ada, "friends").friends(0).level_number(), 0U);
    as(ben, "PUT", "friends/" + ada.id);
    const v1::Friend seen = fetch<v1::ListFriendsResponse>(ada, "friends").friends(0);
    EXPECT_EQ(seen.level_number(), 2U);
    EXPECT_EQ(seen.stars(), 3U);
    EXPECT_EQ(fetch<v1::ListFriendsResponse>(ben, "friends").friends(0).level_number(), 1U);
    EXPECT_THAT(among_friends(ada, "level.a"), ElementsAre("1 Ben"));
}

TEST_F(Friendships, ALeaderboardCanBeReadAmongThemAlone) {
    machine.limits.guest_trial_games = 5;
    const Member newcomer = arrive("Cy");
    const Member stranger = arrive("Di");
    befriend(ada, ben);
    befriend(ada, newcomer);
    enter_code(stranger, code_of(ada));
    EXPECT_THAT(among_friends(ada, "timed.all"), IsEmpty());
    for (const Member* each : {&ada, &ben, &newcomer, &stranger}) play_timed(*each, 1);
    machine.database.run("UPDATE entries SET score = 7 WHERE player <> $1", {from_hex<PlayerId>(ben.id).value()});

    EXPECT_THAT(among_friends(ada, "timed.all"), ElementsAre("1 Ben", "2 Ada", "2 Cy"));
    EXPECT_THAT(among_friends(newcomer, "timed.all"), ElementsAre("1 Ada", "1 Cy"));
    const auto heading = fetch<v1::GetLeaderboardResponse>(ada, "leaderboards/timed.all/friends").leaderboard();
    EXPECT_EQ(heading.players(), 3U);
    EXPECT_EQ(heading.mine().rank(), 2U);
    decide("ACTION_KIND_HIDE", "playerId", ben.id);
    EXPECT_THAT(among_friends(ada, "timed.all"), ElementsAre("1 Ada", "1 Cy"));
    EXPECT_THAT(as(ada, "GET", "leaderboards/nothing/friends"), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
}

TEST_F(Friendships, AGiftIsPaidOnceADayEvenAfterPartingAndMakingUp) {
    befriend(ada, ben);
    for (int times = 0; times < 2; ++times) EXPECT_EQ(give(ada, ben).status, 200);
    EXPECT_TRUE(fetch<v1::ListFriendsResponse>(ada, "friends").friends(0).gift_sent());
    as(ada, "DELETE", "friends/" + ben.id);
    befriend(ada, ben);
    give(ada, ben);
    EXPECT_TRUE(fetch<v1::ListFriendsResponse>(ada, "friends").friends(0).gift_sent());
    EXPECT_EQ(lives_given(ben), 1);
    EXPECT_EQ(lives_given(ada), 0);
    EXPECT_THAT(mail(ben), ElementsAre("gift Ada"));
    skip_days(1);
    give(ada, ben);
    EXPECT_EQ(lives_given(ben), 2);
    EXPECT_THAT(audit_findings(), IsEmpty());
}

TEST_F(Friendships, GiftsBeyondTheDaysCapAreRefusedAlsoWhenTheyCross) {
    const std::vector<Member> senders{ada, arrive("Cy"), arrive("Di")};
    std::vector<int> statuses;
    for (const Member& sender : senders) befriend(sender, ben);
    for (const Member& sender : senders) {
        machine.routes().handle(make_request("POST", "/api/v1/friends/" + ben.id + "/gifts", sender.phone.token, ""),
                                [&](const Response& answer) { statuses.push_back(answer.status); });
    }
    settle();
    EXPECT_THAT(statuses, testing::UnorderedElementsAre(200, 200, 409));
    EXPECT_EQ(lives_given(ben), 2);
    EXPECT_EQ(fetch<v1::ListFriendsResponse>(ben, "friends").gifts_received(), 2U);
    skip_days(1);
    EXPECT_EQ(give(senders[2], ben).status, 200);
    EXPECT_EQ(fetch<v1::ListFriendsResponse>(ben, "friends").gifts_received(), 1U);
}

TEST_F(Friendships, AnInvitationLeadsToTheLatestRoomAndLapsesWithIt) {
    EXPECT_THAT(invite(ada, ben, "ABCDEF"), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    befriend(ada, ben);
    EXPECT_THAT(invite(ada, ben, "<>"), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    invite(ada, ben, "ABCDEF");
    invite(ada, ben, request(ada.phone, "createRoom", mode_field("MODE_DUEL")).room().code());
    ASSERT_THAT(mail(ben), ElementsAre("room_invitation Ada"));
    EXPECT_EQ(events_of(v1::Event::kFriendNews).size(), 3U) << "one for both invitations";
    const std::string code = fetch<v1::Inbox>(ben, "inbox").messages(0).room_invitation().code();
    EXPECT_EQ(request(ben.phone, "joinRoom", code_field(code)).room().members_size(), 2);
    machine.calendar_ms += modes().room_seconds * 1000;
    EXPECT_THAT(mail(ben), IsEmpty());
}

TEST_F(Friendships, AreExportedShownToStaffAndDeletedWithTheAccount) {
    befriend(ada, ben);
    give(ada, ben);
    give(ben, ada);
    const std::string code = code_of(ada);
    const v1::SocialData exported = fetch<v1::ExportResponse>(ada, "me/export").social();
    EXPECT_EQ(exported.friends(0).person().name(), "Ben");
    EXPECT_THAT(exported.friend_code(), testing::StartsWith(code.substr(0, 4)));
    const auto for_staff = get<v1::SocialData>("players/" + ada.id + "/social");
    EXPECT_EQ(for_staff.inbox_size(), 2);
    EXPECT_EQ(for_staff.friend_code(), "");

    as(ada, "DELETE", "me");
    EXPECT_THAT(circle(ben), IsEmpty());
    EXPECT_EQ(machine.database.number("SELECT (SELECT count(*) FROM inbox) + (SELECT count(*) FROM friends)"), 0);
    EXPECT_THAT(enter_code(ben, code), FailsWith(404, v1::ERROR_CODE_BAD_CODE));
    EXPECT_EQ(lives_given(ben), 1);
    EXPECT_THAT(audit_findings(), IsEmpty());
}

TEST_F(Friendships, AGuestWhoOnlyAskedAndNeverReturnedIsForgotten) {
    const Member visitor{sign_in(), ""};
    code_of(visitor);
    enter_code(visitor, code_of(ada));
    skip_days(31);
    EXPECT_THAT(as(visitor, "GET", "me"), FailsWith(401, v1::ERROR_CODE_UNAUTHENTICATED));
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM friends"), 0);
}

TEST_F(Friendships, TheAuditFindsOneThatOnlyOneSideHas) {
    befriend(ada, ben);
    machine.database.run("DELETE FROM friends WHERE player = $1", {from_hex<PlayerId>(ben.id).value()});
    EXPECT_THAT(audit_findings(), ElementsAre("they and " + ben.id + " disagree on whether they are friends"));
}

TEST_F(Friendships, AGameWithoutTheTablesHasNone) {
    serve_with("[friends]\n");
    befriend(ada, ben);
    EXPECT_THAT(give(ada, ben), FailsWith(403, v1::ERROR_CODE_SWITCHED_OFF));
    serve_with("");
    for (const char* path : {"friends", "challenges", "leaderboards/timed.all/friends"})
        EXPECT_THAT(as(ada, "GET", path), FailsWith(403, v1::ERROR_CODE_SWITCHED_OFF)) << path;
}

using FriendsAmongNodes = SocialFixture<ClusterFixture>;

TEST_F(FriendsAmongNodes, AreSeenOnlineOnAnyNodeUntilTheyOrItGo) {
    const Member ada = arrive("Ada");
    at(1);
    const Member ben = arrive("Ben");
    at(2);
    const Member cy = arrive("Cy");
    at(0);
    befriend(ada, ben);
    befriend(ada, cy);
    EXPECT_THAT(circle(ada), ElementsAre("Ben online", "Cy online"));

    frozen = {2};
    std::optional<Response> answer;
    machine.routes().handle(make_request("GET", "/api/v1/friends", ada.phone.token, ""),
                            [&](Response response) { answer = std::move(response); });
    wait(300ms);
    ASSERT_TRUE(answer) << "a node that hangs holds nobody up";
    EXPECT_THAT(answer->body, HasSubstr("online"));
    frozen.clear();

    at(1).closed(ben.phone.connection);
    at(0);
    EXPECT_THAT(circle(ada), ElementsAre("Ben", "Cy online"));
    kill(2);
    EXPECT_THAT(circle(ada), ElementsAre("Ben", "Cy"));
}

}  // namespace
}  // namespace match3::server
