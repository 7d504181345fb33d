// What players and admins get from several healthy nodes.

#include "tests/unit/server/cluster_fixture.hpp"

namespace match3::server {
namespace {

using Cluster = ClusterFixture;
using testing::IsEmpty;

TEST_F(Cluster, EveryNodeListsAllAndAgreesWhoLeads) {
    sign_in_at(2);
    wait(1s);
    for (int asked = 0; asked < 3; ++asked) {
        at(asked);
        for (int number = 0; number < 3; ++number) {
            const v1::ClusterNode shown = listed(number);
            EXPECT_TRUE(shown.reachable());
            EXPECT_EQ(shown.leads(), number == 0);
            EXPECT_EQ(shown.answering(), number == asked);
            EXPECT_EQ(shown.connections(), number == 2 ? 1U : 0U);
        }
    }
}

TEST_F(Cluster, ASoloGameFollowsItsPlayerWithTheMoveThatWasPending) {
    at(1);
    Phone& first = start("classic");
    play_hint(first);
    const std::string unanswered = hint_message(first);
    send(first, unanswered);
    at(2);
    Phone& second = reconnect(first);
    EXPECT_EQ(first.close_code, v1::CLOSE_CODE_REPLACED);
    EXPECT_EQ(node_with(second), 2);
    EXPECT_EQ(at(1).remote_sessions() + at(1).games().size(), 0U);
    EXPECT_EQ(second.state.number(), 2U);
    EXPECT_EQ(ask(second, unanswered).update().state().number(), 2U);
    EXPECT_EQ(play_hint(second).state().number(), 3U);
}

TEST_F(Cluster, GoingFromNodeToNodeGainsNoTime) {
    Phone* phone = &start("countdown");
    const Time began = machine.elapsed;
    for (int hop = 1; hop <= 30; ++hop) {
        at(hop % 3);
        phone = &reconnect(*phone);
    }
    const double passed = in_ms(machine.elapsed - began);
    EXPECT_GT(passed, 200);
    EXPECT_NEAR(60'000 - phone->state.time_left_ms(), passed, 35);
}

TEST_F(Cluster, APlayerWhoWasJustBannedOrDeletedStartsNoGameOnAnotherNode) {
    for (const auto& [method, path] : {std::pair("PUT", "/ban"), std::pair("DELETE", "")}) {
        Phone& phone = sign_in_at(1);
        const std::string id = parsed<v1::Me>(http("GET", "/api/v1/me", phone.token).body).person().player_id();
        at(0);
        admin(method, "players/" + id + path);
        ASSERT_EQ(phone.close_code, 0);
        EXPECT_TRUE(request_game(phone, "MODE_SOLO", "classic").has_start_refused());
    }
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM games"), 0);
}

TEST_F(Cluster, AnyNodeEndsCancelsOrResignsAGame) {
    at(1);
    const Phone& ended = start("classic");
    const Phone& cancelled = start("classic");
    const Phone& resigned = start("classic");
    at(2);
    EXPECT_EQ(parsed<v1::Game>(admin("POST", "games/" + ended.game_id + "/end").body).end_reason(),
              v1::END_REASON_ABANDONED);
    EXPECT_EQ(parsed<v1::Game>(admin("POST", "games/" + cancelled.game_id + "/cancel").body).state(),
              v1::GAME_STATE_VOID);
    EXPECT_EQ(http("POST", "/api/v1/games/" + resigned.game_id + "/resign", resigned.token).status, 200);
    EXPECT_EQ(resigned.state.ending().reason(), v1::END_REASON_RESIGNED);
}

TEST_F(Cluster, AnInvitationReachesAPlayerOnAnotherNode) {
    capabilities = "[1, 2, 3, 4, 5, 6, 7, 8]";
    Phone& phone = sign_in_at(1, token_for(player_id()));
    at(2);
    v1::CreateGameRequest duel = order("");
    duel.set_mode(v1::MODE_DUEL);
    duel.set_continue_seconds(0);
    duel.add_seats()->set_player_id(player_id("bob"));
    const std::string game = parsed<v1::Game>(create(duel).body).game_id();
    wait(2s);
    ASSERT_EQ(phone.inbox.size(), 1U);
    EXPECT_EQ(take(phone).lobby().invitation().game_id(), game);
}

TEST_F(Cluster, ARoomFollowsNamesAndOpensAgainWhereverItsGameWas) {
    Phone& host = sign_in_at(1);
    Phone& guest = sign_in_at(2);
    const std::string code = request(host, "createRoom", mode_field("MODE_DUEL")).room().code();
    request(guest, "joinRoom", code_field(code));
    http("PUT", "/api/v1/me/name", guest.token, R"({"name": "Ida"})");
    wait(1s);
    EXPECT_EQ(host.inbox.back().lobby().room().members(1).name(), "Ida");
    send(host, R"({"lobby": {"startRoom": {}}})");
    settle();
    take_assignments({&host, &guest});
    get_ready(host);
    EXPECT_EQ(http("POST", "/api/v1/games/" + guest.game_id + "/withdraw", guest.token).status, 200);
    host.inbox.clear();
    EXPECT_EQ(request(host, "joinRoom", code_field(code)).room().away_size(), 1);
}

TEST_F(Cluster, NobodyCanDrawAnothersGameAway) {
    Phone& player = start("classic");
    Phone& stranger = sign_in_at(1);
    EXPECT_EQ(enter(stranger, player.game_id).join_refused().error().code(), v1::ERROR_CODE_NOT_FOUND);
    EXPECT_EQ(watch(stranger, player.game_id).join_refused().error().code(), v1::ERROR_CODE_NOT_FOUND);
    EXPECT_EQ(node_with(player), 0);
    EXPECT_EQ(play_hint(player).state().number(), 1U);
}

TEST_F(Cluster, ADuelIsPlayedWatchedListedAndRepeatedAcrossNodes) {
    const auto [near, far] = start_across("MODE_DUEL", 1, 2);
    EXPECT_EQ(node_with(near), 1);
    Phone& watcher = sign_in_at(0);
    EXPECT_TRUE(watch(watcher, near.game_id).snapshot().watching());
    for (int moves = 0; moves < 6; ++moves)
        move(near.state.turn().seat() == static_cast<std::uint32_t>(seat_of(near)) ? near : far);
    for (const Phone* phone : {&near, &far, &watcher}) EXPECT_EQ(phone->state.number(), 6U);
    wait(1s);
    const auto shown = parsed<v1::ListWatchableGamesResponse>(http("GET", "/api/v1/live-games", watcher.token).body);
    ASSERT_EQ(shown.games_size(), 1);
    EXPECT_EQ(shown.games(0).watchers(), 1U);
    EXPECT_EQ(get<v1::ListLiveGamesResponse>("live-games").games(0).game_id(), near.game_id);

    send(far, resign_message);
    EXPECT_NE(standings(far).seats(0).rating_change(), 0);
    EXPECT_EQ(record_of(far).opening.mode, Mode::duel);
    // Whoever comes back after the end still meets the other.
    at(0);
    Phone& back = reconnect(far);
    post(near, "rematch");
    post(back, "rematch");
    take_assignments({&near, &back});
    begin({&back, &near});
    EXPECT_EQ(node_with(back), 0);
}

TEST_F(Cluster, AGameThatWasLeftSendsNothingMore) {
    const auto [near, far] = start_across("MODE_RACE", 1, 2);
    send(near, resign_message);
    send(far, R"({"leave": {}})");
    far.standings.clear();
    wait(1s);
    EXPECT_THAT(far.inbox, IsEmpty());
    EXPECT_THAT(far.standings, IsEmpty());
    // It no longer depends on that node.
    kill(1);
    wait(1s);
    EXPECT_EQ(far.close_code, 0);
}

TEST_F(Cluster, ARoomCodeWorksAtAnyNode) {
    Phone& host = sign_in_at(1);
    const std::string code = request(host, "createRoom", mode_field("MODE_RACE")).room().code();
    Phone& guest = sign_in_at(2);
    EXPECT_EQ(request(guest, "joinRoom", code_field(code)).room().members_size(), 2);
    send(host, R"({"lobby": {"startRoom": {}}})");
    settle();
    take_assignments({&host, &guest});
    begin({&host, &guest});
    EXPECT_EQ(move(guest).state().number(), 1U);
}

TEST_F(Cluster, ASlowHelloDoesNotUnseatTheLaterConnectionAtAnotherNode) {
    const std::string token = new_guest();
    Phone& slow = open();
    wait(50ms);
    Phone& later = sign_in_at(1, token);
    send(slow, R"({"hello": {"protocolVersion": 1, "token": ")" + token + "\"}}");
    settle();
    EXPECT_EQ(slow.close_code, v1::CLOSE_CODE_REPLACED);
    EXPECT_EQ(later.close_code, 0);
}

TEST_F(Cluster, ABanASignOutAndADeletionReachEveryNode) {
    const std::string banned_id = player_id("banned");
    const std::string pardoned_id = player_id("pardoned");
    Phone& banned = sign_in_at(1, token_for(banned_id));
    Phone& pardoned = sign_in_at(1, token_for(pardoned_id));
    Phone& other_token = sign_in_at(1, token_for(player_id()));
    Phone& signed_out = sign_in_at(1);
    Phone& deleted = sign_in_at(2);
    at(0);
    admin("PUT", "players/" + banned_id + "/ban");
    admin("PUT", "players/" + pardoned_id + "/ban");
    admin("DELETE", "players/" + pardoned_id + "/ban");
    EXPECT_EQ(http("POST", "/api/v1/me/sign-out", token_for(player_id())).status, 200);
    EXPECT_EQ(http("POST", "/api/v1/me/sign-out", signed_out.token).status, 200);
    EXPECT_EQ(http("DELETE", "/api/v1/me", deleted.token).status, 200);
    wait(600ms);
    EXPECT_EQ(banned.close_code, v1::CLOSE_CODE_BANNED);
    EXPECT_EQ(signed_out.close_code, v1::CLOSE_CODE_UNAUTHENTICATED);
    EXPECT_EQ(deleted.close_code, v1::CLOSE_CODE_UNAUTHENTICATED);
    EXPECT_EQ(pardoned.close_code, 0);
    EXPECT_EQ(other_token.close_code, 0);
}

TEST_F(Cluster, ATransferEndsTheOldDeviceAndSparesTheNew) {
    for (const bool signs_in : {false, true}) {
        Phone& old_device = sign_in_at(1);
        const auto code =
            parsed<v1::CreateTransferCodeResponse>(http("POST", "/api/v1/me/transfer-code", old_device.token).body);
        at(2);
        const auto moved = parsed<v1::CreateGuestResponse>(
            http("POST", "/api/v1/transfers", "",
                 R"({"requestKey": ")" + std::string(32, 'k') + R"(", "code": ")" + code.code() + "\"}")
                .body);
        const Phone& new_device = signs_in ? sign_in_at(0, moved.token()) : open();
        wait(1s);
        EXPECT_EQ(old_device.close_code, v1::CLOSE_CODE_REPLACED);
        EXPECT_EQ(new_device.close_code, 0);
    }
}

TEST_F(Cluster, AContinueIsGrantedThroughAnyNode) {
    at(1);
    Phone& phone = join(order("hopeless"));
    EXPECT_TRUE(play_hint(phone).state().has_continue_offer());
    at(2);
    EXPECT_THAT(grant(phone, 2, 5), FailsWith(409, v1::ERROR_CODE_NO_CONTINUE_OFFER));
    EXPECT_EQ(grant(phone, 1, 5).status, 200);
    EXPECT_EQ(phone.state.moves_left(), 5U);
    EXPECT_EQ(node_with(phone), 1);
    kill(1);
    EXPECT_THAT(grant(phone, 1, 5), FailsWith(503, v1::ERROR_CODE_UNAVAILABLE));
}

TEST_F(Cluster, BoostersAreGrantedThroughAnyNode) {
    capabilities = "[1, 2, 3, 4, 5, 6, 7, 9]";
    at(1);
    v1::CreateGameRequest request = order("hopeless");
    request.set_takes_grants(true);
    const Phone& phone = join(request);
    at(2);
    const std::string body = R"({"requestKey": "a-grant-of-three-rows", "booster": "BOOSTER_ROW", "count": 3})";
    for (int repeat = 0; repeat < 2; ++repeat)
        EXPECT_EQ(admin("POST", "games/" + phone.game_id + "/boosters", body).status, 200);
    EXPECT_EQ(phone.state.boosters().row(), 3U);
}

TEST_F(Cluster, AReloadOfTheLevelsAndANewKeyHoldEverywhere) {
    machine.levels.push_back(parse_level("moves = 1", "fresh.toml"));
    EXPECT_EQ(admin("POST", "levels/reload").status, 200);
    const std::string old_key = get<v1::ListKeysResponse>("keys").public_keys(0);
    EXPECT_EQ(admin("POST", "keys/rotate", R"({"replaces": ")" + old_key + "\"}").status, 200);
    const std::string new_key = get<v1::ListKeysResponse>("keys").public_keys(0);
    wait(600ms);
    at(2);
    Phone& phone = start("fresh");
    play_hint(phone);
    const Response replay = http("GET", "/api/v1/games/" + phone.game_id + "/replay", phone.token);
    EXPECT_EQ(to_hex(open_replay(replay.body)->signer), new_key);
    EXPECT_NE(new_key, old_key);
}

TEST_F(Cluster, ABackendsDuelThatNobodyComesToIsCalledOff) {
    modes().backend_ready_seconds = 5;
    v1::CreateGameRequest duel = order("");
    duel.set_mode(v1::MODE_DUEL);
    duel.set_continue_seconds(0);
    duel.add_seats()->set_player_id(player_id("bob"));
    const std::string id = parsed<v1::Game>(create(duel).body).game_id();
    wait(7s);
    EXPECT_EQ(get<v1::Game>("games/" + id).void_reason(), v1::VOID_REASON_NEVER_STARTED);
}

TEST_F(Cluster, ACrowdOfHellosIsSpreadOverCommits) {
    std::vector<Phone*> crowd;
    for (int i = 0; i < 300; ++i) send(*crowd.emplace_back(&open()), R"({"hello": {"protocolVersion": 1}})");
    NodeFixture::commit();  // NOLINT(bugprone-parent-virtual-call): one commit of one node
    const auto answered = [&] {
        return std::count_if(crowd.begin(), crowd.end(), [](Phone* phone) { return phone->close_code != 0; });
    };
    EXPECT_EQ(answered(), 256);
    settle();
    EXPECT_EQ(answered(), 300);
}

}  // namespace

}  // namespace match3::server
