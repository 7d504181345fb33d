#include "server/lobby/pairing.hpp"
#include "tests/unit/server/cluster_fixture.hpp"
#include "tests/unit/server/staff_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Terms that end after this long.
std::string ban_for(const Machine& server, std::chrono::seconds length) {
    v1::Ban ban;
    ban.set_cause(v1::BAN_CAUSE_CHEATING);
    ban.set_message("A program played.");
    ban.mutable_ends()->set_seconds(server.utc_ms() / 1000 + length.count());
    return R"("ban": )" + to_json(ban);
}

v1::Error error_in(const Response& response) {
    return parsed<v1::ErrorResponse>(response.body).error();
}

class Moderation : public StaffFixture {
protected:
    Moderation() { machine.limits.guest_trial_games = 0; }

    v1::NameProblem rename(const Phone& phone, const std::string& name) {
        const Response response = call(phone, "PUT", "me/name", R"({"name": ")" + name + "\"}");
        return response.status == 200 ? v1::NAME_PROBLEM_UNSPECIFIED : error_in(response).name_problem();
    }

    Response report(const Phone& reporter, const std::string& player, const std::string& kind,
                    const std::string& more = "") {
        return call(reporter, "POST", "reports",
                    R"({"playerId": ")" + player + R"(", "kind": "REPORT_KIND_)" + kind + '"' + more + "}");
    }

    static std::string in_game(const std::string& game) { return R"(, "gameId": ")" + game + '"'; }

    std::vector<std::uint32_t> open_reports() {
        const auto list = get<v1::ListReportedPlayersResponse>("reports");
        std::vector<std::uint32_t> counts;
        for (const auto& player : list.players()) counts.push_back(player.open_reports());
        return counts;
    }

    Response block(const Phone& phone, const Phone& other) { return call(phone, "PUT", "blocks/" + id_of(other)); }

    void queue_up(const Phones& phones) {
        for (Phone* phone : phones) post(*phone, "enterQueue", mode_field("MODE_DUEL"));
        wait(1s);
    }

    static bool has_game(const Phone& phone) { return phone.inbox.back().lobby().has_game_assigned(); }

    int found(const std::string& text) { return get<v1::SearchResponse>("search?q=" + text).players_size(); }
};

TEST_F(Moderation, ANameIsCheckedWhenItIsChosenAndAnOlderOneStays) {
    Phone& phone = sign_in();
    EXPECT_EQ(rename(phone, "sh1t"), v1::NAME_PROBLEM_OFFENSIVE);
    EXPECT_EQ(rename(phone, "Аdmin"), v1::NAME_PROBLEM_RESERVED);
    EXPECT_EQ(rename(phone, "Scunthorpe"), v1::NAME_PROBLEM_UNSPECIFIED);
    const std::string path = "players/" + id_of(phone) + "/name";
    EXPECT_THAT(admin("PUT", path + "?check=true", R"({"name": "Support"})"), FailsWith(422, v1::ERROR_CODE_BAD_NAME));
    EXPECT_EQ(admin("PUT", path, R"({"name": "Support"})").status, 200);

    // As release 0.1 left it.
    machine.database.run("UPDATE players SET name = 'Ädmin Ann', search_name = NULL", {});
    wait(6s);
    EXPECT_EQ(found("MIN+an"), 1);
    EXPECT_EQ(found("adm"), 1);
    EXPECT_EQ(found("bob"), 0);
    EXPECT_EQ(rename(phone, "Ädmin Ann"), v1::NAME_PROBLEM_UNSPECIFIED);
}

TEST_F(Moderation, NobodyCanHaveAClearedNameUntilThatIsUndone) {
    Phone& toad = sign_in();
    Phone& other = sign_in();
    rename(toad, "Evil Toad");
    const auto cleared = act("CLEAR_NAME", id_of(toad));
    EXPECT_EQ(cleared.cleared_name(), "Evil Toad");
    EXPECT_EQ(read<v1::Me>(toad, "me").person().name(), "");
    EXPECT_THAT(try_to("CLEAR_NAME", id_of(toad)), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    EXPECT_EQ(rename(toad, "Evil Toad"), v1::NAME_PROBLEM_CLEARED);
    EXPECT_EQ(rename(other, "3vil_t0aad!"), v1::NAME_PROBLEM_CLEARED);
    undo(cleared);
    EXPECT_EQ(read<v1::Me>(toad, "me").person().name(), "Evil Toad");

    admin("PUT", "players/" + id_of(toad) + "/name", R"({"name": ""})");
    EXPECT_THAT(read<v1::ExportResponse>(toad, "me/export").cleared_names(), ElementsAre("Evil Toad"));
    call(toad, "DELETE", "me");
    EXPECT_THAT(admin("GET", "actions").body, Not(HasSubstr("Toad")));
    EXPECT_EQ(rename(other, "Evil Toad"), v1::NAME_PROBLEM_CLEARED);
}

TEST_F(Moderation, ReportsAreGroupedWithTheirGamesAndDecisionsCloseThem) {
    Phone& cheat = sign_in();
    Phone& loser = sign_in();
    Phone& onlooker = sign_in();
    const std::string id = id_of(cheat);
    rename(cheat, "Toad");
    const std::string game = beat(cheat, loser);
    for (int tap = 0; tap < 2; ++tap) EXPECT_EQ(report(loser, id, "PLAY", in_game(game)).status, 200);
    EXPECT_EQ(report(onlooker, id, "PLAY", R"(, "leaderboard": "rating.duel")").status, 200);
    report(onlooker, id, "NAME");
    report(cheat, id_of(loser), "PLAY", in_game(game));
    rename(cheat, "Lamb");

    const auto first = get<v1::ListReportedPlayersResponse>("reports").players(0);
    EXPECT_EQ(first.reporters(), 2U);
    EXPECT_EQ(first.latest(0).name(), "Toad");
    EXPECT_EQ(first.latest(1).game_id(), game);
    EXPECT_EQ(first.latest(2).reporter().player_id(), id_of(loser));
    EXPECT_EQ(get<v1::ListEventsResponse>("events").events().rbegin()->player_reported().game_id(), game);
    EXPECT_THAT(open_reports(), ElementsAre(3, 1));

    const auto dismissal = act("DISMISS_REPORTS", id);
    EXPECT_THAT(open_reports(), ElementsAre(1));
    undo(dismissal);
    act("CLEAR_NAME", id);
    EXPECT_THAT(open_reports(), ElementsAre(2, 1));
    const auto voided = act("VOID", game);
    report(loser, id, "PLAY", in_game(game));
    EXPECT_THAT(open_reports(), ElementsAre());
    EXPECT_EQ(get<v1::ListReportsResponse>("players/" + id + "/reports").reports(2).closed_by(), voided.action_id());
}

TEST_F(Moderation, AReportMustFitAndADayHasItsLimit) {
    machine.limits.reports_per_day = 2;
    Phone& reporter = sign_in();
    Phone& other = sign_in();
    const std::string id = id_of(other);
    play(reporter, "MODE_TIMED", 1);
    EXPECT_THAT(report(reporter, id_of(reporter), "NAME"), FailsWith(403, v1::ERROR_CODE_NOT_ALLOWED));
    EXPECT_THAT(report(reporter, id, "NAME"), FailsWith(409, v1::ERROR_CODE_STALE));
    EXPECT_THAT(report(reporter, id, "PLAY"), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    EXPECT_THAT(report(reporter, id, "PLAY", in_game(reporter.game_id)), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_THAT(report(reporter, id, "PLAY", R"(, "leaderboard": "timed.all")"),
                FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    for (const char* name : {"One", "Two", "Three"}) {
        rename(other, name);
        report(reporter, id, "NAME");
    }
    restart(23h);
    EXPECT_NEAR(error_in(report(reporter, id, "NAME")).retry_after_seconds(), 3600, 5);
    restart(1h);
    EXPECT_EQ(report(reporter, id, "NAME").status, 200);
    act("BAN", id);
    EXPECT_THAT(open_reports(), ElementsAre());
}

TEST_F(Moderation, AReportKeepsItsGameForLongerAndGoesInTheEnd) {
    Phone& cheat = sign_in();
    Phone& loser = sign_in();
    const std::string game = beat(cheat, loser);
    let_days_pass(6);
    report(loser, id_of(cheat), "PLAY", in_game(game));
    let_days_pass(6);
    EXPECT_TRUE(is_kept(game));
    let_days_pass(2);
    EXPECT_FALSE(is_kept(game));
    EXPECT_THAT(open_reports(), ElementsAre(1));
    let_days_pass(83);
    EXPECT_THAT(open_reports(), ElementsAre());
}

TEST_F(Moderation, TheExportHasOnlyOnesOwnAndDeletionErasesTheRest) {
    Phone& ann = sign_in();
    Phone& toad = sign_in();
    rename(toad, "Toad");
    block(ann, toad);
    report(ann, id_of(toad), "NAME");
    const auto data = read<v1::ExportResponse>(ann, "me/export");
    EXPECT_EQ(data.blocks(0).person().name(), "Toad");
    EXPECT_EQ(data.reports(0).name(), "Toad");
    EXPECT_THAT(call(toad, "GET", "me/export").body, Not(HasSubstr(id_of(ann))));
    block(toad, ann);
    call(toad, "DELETE", "me");
    EXPECT_EQ(machine.database.number("SELECT (SELECT count(*) FROM blocks) + (SELECT count(*) FROM reports)"), 0);
    EXPECT_EQ(found("toad"), 0);
}

TEST(Pairing, ThoseWhoAreKeptApartTakeTheNextNearest) {
    Pairing pairing(100, 0);
    for (Pairing::Ticket ticket = 1; ticket <= 3; ++ticket) pairing.add(ticket, ticket == 1 ? 1450 : 1500, {});
    pairing.keep_apart(1, 2);
    pairing.keep_apart(2, 3);
    EXPECT_THAT(pairing.take_pairs({}, 5), ElementsAre(testing::Pair(1, 3)));
}

TEST_F(Moderation, TheQueuePairsABlockedPlayerWithSomebodyElse) {
    Phone& ann = sign_in();
    Phone& toad = sign_in();
    Phone& third = sign_in();
    block(ann, toad);
    queue_up({&toad, &ann});
    wait(5s);
    EXPECT_TRUE(ann.inbox.back().lobby().has_queued() && toad.inbox.back().lobby().has_queued());
    queue_up({&third});
    EXPECT_TRUE(has_game(third) && has_game(ann) != has_game(toad));
}

TEST_F(Moderation, OnlyTheLatestBlocksCountInTheQueue) {
    Phone& dodger = sign_in();
    Phone& champion = sign_in();
    block(dodger, champion);
    for (int other = 0; other < 5; ++other) block(dodger, sign_in());
    const auto list = read<v1::ListBlocksResponse>(dodger, "blocks");
    EXPECT_TRUE(list.players(4).in_queues() && !list.players(5).in_queues());
    const std::string code = request(dodger, "createRoom", mode_field("MODE_RACE")).room().code();
    EXPECT_TRUE(request(champion, "joinRoom", code_field(code)).start_refused().error().kept_apart());
    queue_up({&dodger, &champion});
    EXPECT_TRUE(has_game(dodger) && has_game(champion));
}

TEST_F(Moderation, ABlockStopsARematchAndTheStartOfARoomUntilItIsUndone) {
    const auto [ann, toad] = start_pair("MODE_DUEL");
    resign(ann);
    block(ann, toad);
    for (Phone* phone : {&ann, &toad}) post(*phone, "rematch");
    settle();
    for (Phone* phone : {&ann, &toad}) {
        EXPECT_TRUE(phone->inbox.back().lobby().start_refused().error().kept_apart());
        phone->inbox.clear();
    }
    EXPECT_EQ(parsed<v1::ListBlocksResponse>(call(ann, "DELETE", "blocks/" + id_of(toad)).body).players_size(), 0);
    const std::string code = request(ann, "createRoom", mode_field("MODE_RACE")).room().code();
    EXPECT_TRUE(request(toad, "joinRoom", code_field(code)).has_room());
    block(ann, toad);
    send(ann, R"({"lobby": {"startRoom": {}}})");
    settle();
    EXPECT_TRUE(toad.inbox.back().lobby().start_refused().error().kept_apart());
    EXPECT_EQ(ann.inbox.back().lobby().room().members_size(), 1);
}

TEST_F(Moderation, ABanTellsItsTermsAndEndsByItselfAfterACrash) {
    Phone& cheat = sign_in();
    Phone& other = sign_in();
    const std::string id = id_of(cheat);
    play(cheat, "MODE_TIMED", 2);
    const auto ban = act("BAN", id, ", " + ban_for(machine, 1h));
    EXPECT_EQ(cheat.inbox.back().error().ban().message(), "A program played.");
    EXPECT_EQ(error_in(call(cheat, "GET", "me")).ban().ends().seconds(), ban.ban().ends().seconds());
    EXPECT_THAT(cheat.heard + call(cheat, "GET", "me").body + call(cheat, "GET", "me/export").body,
                Not(HasSubstr(ban.reason())));
    restart(59min);
    wait(1s);
    EXPECT_EQ(ranks(other, "timed.all").size(), 0U);
    restart(1min);
    wait(100ms);
    EXPECT_EQ(ranks(other, "timed.all").size(), 1U);
    EXPECT_EQ(call(cheat, "GET", "me").status, 200);
    EXPECT_EQ(get<v1::ListActionsResponse>("actions").actions(0).undoes(), ban.action_id());
    EXPECT_THAT(admin("GET", "events").body, HasSubstr(R"("banned":false)"));
}

TEST_F(Moderation, OtherTermsReplaceABan) {
    Phone& cheat = sign_in();
    const std::string id = id_of(cheat);
    const std::string terms = ", " + ban_for(machine, 10s);
    const auto first = act("BAN", id, terms);
    EXPECT_EQ(act("BAN", id, terms).action_id(), first.action_id());
    for (const auto length : {-1s, 400'000'000s})
        EXPECT_THAT(try_to("BAN", id, ", " + ban_for(machine, length)), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    admin("PUT", "players/" + id + "/ban");
    wait(20s);
    EXPECT_EQ(error_in(call(cheat, "GET", "me")).code(), v1::ERROR_CODE_BANNED);
    EXPECT_THAT(try_undo(first), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    EXPECT_EQ(logged("?standing=true"), 1);
}

using ModerationAmongNodes = ClusterFixture;

TEST_F(ModerationAmongNodes, ABlockAndTheEndOfABanHoldOnEveryNode) {
    Phone& ann = sign_in_at(1);
    Phone& toad = sign_in_at(2);
    const std::string id = parsed<v1::Me>(http("GET", "/api/v1/me", toad.token).body).person().player_id();
    http("PUT", "/api/v1/blocks/" + id, ann.token);
    for (Phone* phone : {&ann, &toad}) post(*phone, "enterQueue", mode_field("MODE_DUEL"));
    wait(2s);
    EXPECT_TRUE(ann.inbox.back().lobby().has_queued() && toad.inbox.back().lobby().has_queued());

    at(1);
    admin("PUT", "players/" + id + "/ban", "{" + ban_for(machine, 20s) + "}");
    wait(2s);
    EXPECT_EQ(toad.inbox.back().error().ban().cause(), v1::BAN_CAUSE_CHEATING);
    kill(0);
    wait(16s);
    EXPECT_EQ(http("GET", "/api/v1/me", toad.token).status, 403);
    wait(2'100ms);
    EXPECT_EQ(http("GET", "/api/v1/me", toad.token).status, 200);
}

}  // namespace
}  // namespace match3::server
