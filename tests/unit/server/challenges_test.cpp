#include "server/services/challenges.hpp"

#include "server/store/ratings.hpp"
#include "tests/unit/server/social_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Challenges : public SocialFixture<PlayerFixture> {
protected:
    /// Of the sender's last game.
    Response send_game(const Member& sender, const std::string& friend_id = "") {
        return as(sender, "POST", "challenges",
                  R"({"gameId": ")" + sender.phone.game_id + R"(", "friendId": ")" + friend_id + "\"}");
    }

    /// Ada plays a timed game, and makes a link of it.
    std::string issue() {
        play_timed(ada, 3);
        return parsed<v1::Challenge>(send_game(ada).body).challenge_id();
    }

    v1::LobbyEvent ask_try(const Member& member, const std::string& id) {
        member.phone.inbox.clear();
        return request(member.phone, "startGame", mode_field("MODE_TIMED") + R"(, "challenge": ")" + id + "\"");
    }

    v1::ErrorCode refusal(const Member& member, const std::string& id) {
        return ask_try(member, id).start_refused().error().code();
    }

    std::uint32_t play_try(const Member& member, const std::string& id, int moves = 1) {
        return play_out(member.phone, ask_try(member, id).game_assigned().game_id(), moves);
    }

    v1::Challenge seen_by(const Member& member, const std::string& id) {
        return fetch<v1::Challenge>(member, "challenges/" + id);
    }

    Response ask_recording(const Member& member) {
        return as(member, "POST", "recorded-challenges", R"({"mode": "MODE_RACE"})");
    }

    void rate(const Member& member, double points) {
        ratings::put(machine.database, from_hex<PlayerId>(member.id).value(), Mode::race, {points}, machine.utc_ms());
    }

    const Member ada = arrive("Ada");
    const Member ben = arrive("Ben");
};

TEST_F(Challenges, ShowTheSendersScoreAsItRose) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> played;
    start_alone(ada.phone, "MODE_TIMED");
    for (int made = 0; made < 3; ++made) {
        wait(1s);
        const v1::State state = move(ada.phone).state();
        played.emplace_back(state.time_left_ms(), state.score());
    }
    resign(ada.phone);
    const v1::Challenge challenge = seen_by(ben, parsed<v1::Challenge>(send_game(ada).body).challenge_id());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> climb;
    for (const v1::ClimbStep& step : challenge.climb()) climb.emplace_back(step.time_left_ms(), step.score());
    EXPECT_EQ(climb, played);
    EXPECT_EQ(challenge.score(), played.back().second);
    EXPECT_EQ(challenge.sender().name(), "Ada");
    EXPECT_THAT(challenge.DebugString(), Not(HasSubstr(ada.phone.game_id)));
}

TEST_F(Challenges, BothSeeTheResultOfAGameWithItsOwnSeedThatCountsForNothing) {
    const std::string id = issue();
    const std::uint32_t score = play_try(ben, id, 2);
    const Record first = record_of(ada.phone);
    const Record second = record_of(ben.phone);
    EXPECT_NE(seed_of(first.opening.secret, first.nonces), seed_of(second.opening.secret, second.nonces));
    EXPECT_NE(first.opening.secret, second.opening.secret);
    EXPECT_EQ(summary(ben.phone).challenge(), id);
    EXPECT_THAT(summary(ben.phone).leaderboards(), IsEmpty());
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM ledger WHERE cause <> 1"), 0);

    EXPECT_EQ(seen_by(ben, id).tries(0).score(), score);
    EXPECT_EQ(seen_by(ada, id).tries(0).score(), score);
    EXPECT_EQ(seen_by(ada, id).tries(0).game_id(), "");
    EXPECT_THAT(seen_by(arrive("Cy"), id).tries(), IsEmpty());
    EXPECT_EQ(fetch<v1::Inbox>(ada, "inbox").messages(0).challenge_result().their_score(), score);
    EXPECT_EQ(fetch<v1::ListChallengesResponse>(ben, "challenges").challenges(0).challenge_id(), id);
    const v1::ChallengeNews news = events_of(v1::Event::kChallengePlayed).at(0).challenge_played();
    EXPECT_EQ(news.challenge().sender().player_id(), ada.id);
    EXPECT_EQ(news.challenge().tries(0).game_id(), ben.phone.game_id);
    EXPECT_THAT(audit_findings(), IsEmpty());
}

TEST_F(Challenges, AFriendIsToldOnceUntilTheyPlay) {
    play_timed(ada, 1);
    EXPECT_THAT(send_game(ada, ben.id), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    befriend(ada, ben);
    const std::string id = parsed<v1::Challenge>(send_game(ada, ben.id).body).challenge_id();
    EXPECT_EQ(parsed<v1::Challenge>(send_game(ada, ben.id).body).challenge_id(), id);
    EXPECT_THAT(mail(ben), ElementsAre("challenge_received Ada"));
    const auto sent = events_of(v1::Event::kChallengeSent);
    ASSERT_EQ(sent.size(), 1U);
    EXPECT_EQ(sent[0].challenge_sent().player_id(), ben.id);
    EXPECT_EQ(sent[0].challenge_sent().challenge().challenge_id(), id);
    play_try(ben, id);
    EXPECT_THAT(mail(ben), IsEmpty());
}

TEST_F(Challenges, AFriendCannotBeBuriedInThem) {
    befriend(ada, ben);
    for (int sent = 0; sent <= max_waiting_challenges; ++sent) {
        play(ada.phone, "MODE_TIMED", 1);
        EXPECT_EQ(send_game(ada, ben.id).status, sent < max_waiting_challenges ? 200 : 409);
    }
}

TEST_F(Challenges, AreMadeOnlyOfOnesOwnFinishedTimedGames) {
    start_alone(ada.phone, "MODE_TIMED");
    EXPECT_THAT(send_game(ada), FailsWith(409, v1::ERROR_CODE_GAME_UNFINISHED));
    resign(ada.phone);
    EXPECT_THAT(send_game(ada), FailsWith(403, v1::ERROR_CODE_NOT_ALLOWED));
    play(ada.phone, "MODE_DAILY", 1);
    EXPECT_THAT(send_game(ada), FailsWith(403, v1::ERROR_CODE_NOT_ALLOWED));
    issue();
    ben.phone.game_id = ada.phone.game_id;
    EXPECT_THAT(send_game(ben), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_THAT(as(ada, "POST", "challenges", R"({"gameId": "7"})"), FailsWith(400, v1::ERROR_CODE_MALFORMED));
}

TEST_F(Challenges, EachPlayerHasOneTryAndOnlySoManyPlayersDo) {
    const std::string id = issue();
    EXPECT_EQ(refusal(ada, id), v1::ERROR_CODE_NOT_ALLOWED);
    EXPECT_EQ(refusal(ben, "nonsense"), v1::ERROR_CODE_NOT_FOUND);
    const std::string asking =
        post(ben.phone, "startGame", mode_field("MODE_TIMED") + R"(, "challenge": ")" + id + "\"");
    const std::string game = take(ben.phone).lobby().game_assigned().game_id();
    EXPECT_EQ(ask_try(ben, id).game_assigned().game_id(), game);
    play_out(ben.phone, game, 1);
    EXPECT_EQ(ask(ben.phone, asking).lobby().game_assigned().game_id(), game);
    EXPECT_EQ(refusal(ben, id), v1::ERROR_CODE_STALE);
    play_try(arrive("Cy"), id);
    const Member late = arrive("Di");
    EXPECT_EQ(seen_by(late, id).state(), v1::CHALLENGE_STATE_FULL);
    EXPECT_EQ(refusal(late, id), v1::ERROR_CODE_STALE);
}

TEST_F(Challenges, ATryGoesOnAfterACrashAndOneThatIsCancelledIsGivenAgain) {
    const std::string id = issue();
    const std::string lost = ask_try(ben, id).game_assigned().game_id();
    EXPECT_EQ(admin("POST", "games/" + lost + "/cancel").status, 200);
    const std::string game = ask_try(ben, id).game_assigned().game_id();
    EXPECT_NE(game, lost);
    enter(ben.phone, game);
    move(ben.phone);

    restart();
    serve_with(usual_tables);
    Phone& again = open();
    const std::string hello = R"({"hello": {"protocolVersion": 1, "capabilities": [1], "token": ")" + ben.phone.token;
    EXPECT_EQ(ask(again, hello + "\"}}").welcome().unfinished(0).challenge(), id);
    const std::uint32_t score = play_out(again, game, 1);
    EXPECT_EQ(seen_by(ada, id).tries(0).score(), score);
    EXPECT_THAT(mail(ada), ElementsAre("challenge_result Ben"));
}

TEST_F(Challenges, CanBeStartedForThreeDaysAndAreForgottenAMonthLater) {
    const std::string id = issue();
    machine.calendar_ms += 3 * day_ms - 2'000;
    play_try(ben, id);
    EXPECT_EQ(refusal(arrive("Cy"), id), v1::ERROR_CODE_STALE);
    EXPECT_EQ(seen_by(ada, id).state(), v1::CHALLENGE_STATE_EXPIRED);
    EXPECT_EQ(seen_by(ada, id).tries_size(), 1);
    skip_days(30);
    EXPECT_THAT(as(ada, "GET", "challenges/" + id), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_FALSE(events_of(v1::Event::kChallengePlayed).at(0).challenge_played().has_challenge());
}

TEST_F(Challenges, KeepTheirLevelAndTimeThroughRetentionAndAChangeOfTheGame) {
    const std::string id = issue();
    const Opening first = record_of(ada.phone).opening;
    machine.limits.keep_games_days = 1;
    skip_days(2);
    ASSERT_EQ(machine.database.number("SELECT count(*) FROM games"), 0);
    modes().timed_seconds = 20;
    serve_with(usual_tables, "colors = 4\nspecials = []");
    const std::uint32_t score = play_try(ben, id);
    EXPECT_EQ(record_of(ben.phone).opening.level_hash, first.level_hash);
    EXPECT_EQ(record_of(ben.phone).opening.terms.seconds, 10U);
    skip_days(2);
    EXPECT_EQ(seen_by(ada, id).tries(0).score(), score);
    EXPECT_THAT(audit_findings(), IsEmpty());
}

TEST_F(Challenges, FollowAVoidAndItsUndoing) {
    const std::string id = issue();
    play_try(ben, id);
    const Member cy = arrive("Cy");
    const std::string action = decide("ACTION_KIND_VOID", "gameId", ada.phone.game_id);
    EXPECT_TRUE(seen_by(ben, id).voided());
    EXPECT_EQ(refusal(cy, id), v1::ERROR_CODE_STALE);
    EXPECT_THAT(send_game(ada), FailsWith(409, v1::ERROR_CODE_GAME_VOID));
    undo(action);
    EXPECT_EQ(seen_by(cy, id).state(), v1::CHALLENGE_STATE_OPEN);

    decide("ACTION_KIND_VOID", "gameId", ben.phone.game_id);
    EXPECT_TRUE(seen_by(ada, id).tries(0).voided());
    EXPECT_THAT(mail(ada), IsEmpty());
    EXPECT_EQ(refusal(ben, id), v1::ERROR_CODE_STALE);
    EXPECT_THAT(audit_findings(), IsEmpty());
}

TEST_F(Challenges, OutlastTheirSenderOnlyForThoseWhoHaveBegun) {
    const std::string id = issue();
    const std::string game = ask_try(ben, id).game_assigned().game_id();
    as(ada, "DELETE", "me");
    const std::uint32_t score = play_out(ben.phone, game, 1);
    const v1::Challenge left = seen_by(ben, id);
    EXPECT_FALSE(left.has_sender());
    EXPECT_EQ(left.tries(0).score(), score);
    EXPECT_EQ(refusal(arrive("Cy"), id), v1::ERROR_CODE_STALE);
    EXPECT_EQ(fetch<v1::ExportResponse>(ben, "me/export").social().challenges(0).challenge_id(), id);
    as(ben, "DELETE", "me");
    EXPECT_EQ(machine.database.number("SELECT count(player) + (SELECT count(*) FROM challenge_tries) FROM challenges"),
              0);
}

TEST_F(Challenges, HonorBlocksAndBans) {
    const std::string id = issue();
    const Member cy = arrive("Cy");
    play_try(cy, id);
    for (const Member* blocked : {&ben, &cy}) as(ada, "PUT", "blocks/" + blocked->id);
    EXPECT_THAT(as(ben, "GET", "challenges/" + id), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_EQ(refusal(ben, id), v1::ERROR_CODE_NOT_FOUND);
    EXPECT_THAT(seen_by(ada, id).tries(), IsEmpty());
    EXPECT_THAT(mail(ada), IsEmpty());
    EXPECT_EQ(get<v1::SocialData>("players/" + ada.id + "/social").challenges(0).tries_size(), 1);

    admin("PUT", "players/" + ada.id + "/ban");
    const v1::Challenge seen = seen_by(arrive("Di"), id);
    EXPECT_EQ(seen.state(), v1::CHALLENGE_STATE_WITHDRAWN);
    EXPECT_FALSE(seen.has_sender());
}

TEST_F(Challenges, ARecordedPlayerIsNamelessAndIsNotTold) {
    const std::uint32_t score = play_timed(ada, 5);
    rate(ada, 1'618);
    EXPECT_THAT(ask_recording(ada), FailsWith(404, v1::ERROR_CODE_NOT_FOUND)) << "nobody meets themselves";
    ask_recording(ben);
    const Response answer = ask_recording(ben);
    EXPECT_THAT(answer.body, testing::AllOf(Not(HasSubstr(ada.id)), Not(HasSubstr("Ada"))));
    const auto challenge = parsed<v1::Challenge>(answer.body);
    EXPECT_TRUE(challenge.recorded());
    EXPECT_EQ(challenge.rating(), 1'600);
    EXPECT_EQ(challenge.climb().rbegin()->score(), score);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM challenges"), 1) << "the one that was not played goes";
    EXPECT_EQ(refusal(ada, challenge.challenge_id()), v1::ERROR_CODE_NOT_FOUND);

    play_try(ben, challenge.challenge_id());
    EXPECT_FALSE(summary(ben.phone).rated());
    EXPECT_EQ(rating(ben.phone, v1::MODE_RACE), 1'500);
    EXPECT_THAT(mail(ada), IsEmpty());
    EXPECT_THAT(events_of(v1::Event::kChallengePlayed), IsEmpty());
}

TEST_F(Challenges, ARecordedPlayerIsOfALikeRatingInGoodStandingAndNotBlocked) {
    play_timed(ada, 5);
    const auto is_found = [&] { return ask_recording(ben).status == 200; };
    for (const auto& [one, other] : {std::pair(&ada, &ben), std::pair(&ben, &ada)}) {
        as(*one, "PUT", "blocks/" + other->id);
        EXPECT_FALSE(is_found());
        as(*one, "DELETE", "blocks/" + other->id);
    }
    for (const char* kind : {"ACTION_KIND_HIDE", "ACTION_KIND_BAN", "ACTION_KIND_VOID"}) {
        const bool of_game = std::string_view(kind).ends_with("VOID");
        const std::string action = decide(kind, of_game ? "gameId" : "playerId", of_game ? ada.phone.game_id : ada.id);
        EXPECT_FALSE(is_found()) << kind;
        undo(action);
    }
    EXPECT_TRUE(is_found());
    rate(ada, 1'900);
    EXPECT_FALSE(is_found());
    rate(ben, 1'800);
    EXPECT_TRUE(is_found());
    serve_with("[challenges]\nrecorded = false\n");
    EXPECT_THAT(ask_recording(ben), FailsWith(403, v1::ERROR_CODE_SWITCHED_OFF));
}

TEST_F(Challenges, TheAuditFindsAScoreThatWasChanged) {
    const std::string id = issue();
    play_try(ben, id);
    machine.database.script("UPDATE challenges SET score = score + 1; UPDATE challenge_tries SET score = score + 1");
    EXPECT_THAT(audit_findings(),
                testing::UnorderedElementsAre("their challenge " + id + " differs from the game that it was made from",
                                              "their try at challenge " + id + " differs from its game"));
}

}  // namespace
}  // namespace match3::server
