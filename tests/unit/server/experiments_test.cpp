#include "server/services/experiments.hpp"
#include "match3/v1/tuning.pb.h"
#include "match3/v1/wallet.pb.h"
#include "tests/unit/server/game_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

const std::string level_experiment = "[experiments.x]\nlevel = 'a'\narms.control = {}\narms.other = { level = 'z' }\n";
const std::string price_experiment = R"(
    [items.coins]
    start = 100
    [offers.hammers]
    price = { coins = 30 }
    gives = { hammer = 3 }
    [experiments.x]
    days = 2
    arms.control = {}
    arms.other.offers.hammers.price = { coins = 20 }
)";
const std::string hopeless_level = "moves = 2\ngoal = { score = 900000 }\ntile = 'plain'";

class RunningExperiments : public GameFixture {
protected:
    RunningExperiments() {
        machine.limits.guests_per_minute = 0;
        machine.limits.requests_per_minute = 0;
    }

    void run(const std::string& tables, const std::string& other_level = hopeless_level) {
        serve(chapter("ab") + "[practice]\nlevels = ['a']\n" + tables, {{"levels/z.toml", other_level}});
    }

    v1::PlayerArm arm_of(const Phone& phone) {
        return get<v1::ListPlayerArmsResponse>("players/" + id_of(phone) + "/experiments").arms().at(0);
    }

    Phone& player_in(const std::string& arm) {
        for (;;) {
            if (Phone& phone = sign_in(); arm_of(phone).arm() == arm) return phone;
        }
    }

    v1::Snapshot begin_level(Phone& phone, const std::string& mode = "MODE_CAMPAIGN") {
        phone.inbox.clear();
        return enter(phone, request_game(phone, mode, "a").game_assigned().game_id()).snapshot();
    }

    /// Whether that wins it depends on the arm.
    void play_level(Phone& phone) { win(phone, "a"); }

    /// With no phone connected meanwhile.
    void pass_hours(int hours) { machine.calendar_ms += hours * day_ms / 24; }

    v1::ExperimentReport report() { return get<v1::ExperimentReport>("experiments/x"); }

    /// The settled players and their mean, for each arm.
    std::vector<std::pair<std::uint32_t, double>> figures(v1::MeasureKind kind) {
        std::vector<std::pair<std::uint32_t, double>> arms;
        const v1::ExperimentReport shown = report();
        for (const v1::Measure& measure : shown.measures()) {
            if (measure.kind() != kind) continue;
            for (const v1::ArmMeasure& arm : measure.arms()) arms.emplace_back(arm.players(), arm.mean());
        }
        return arms;
    }
    static auto are(std::uint32_t in_control, double control, std::uint32_t in_other, double other) {
        return ElementsAre(std::pair(in_control, control), std::pair(in_other, other));
    }

    v1::StaffAction decide(const std::string& kind, const std::string& subject, const std::string& id) {
        return parsed<v1::StaffAction>(admin("POST", "actions",
                                             R"({"by": "Mia", "reason": "a test", "kind": "ACTION_KIND_)" + kind +
                                                 "\", \"" + subject + "\": \"" + id + "\"}")
                                           .body);
    }

    /// Why a game with these tables is refused, if it is.
    std::string refusal_of(const std::string& tables) {
        GameFiles files{{"game.toml", "name = 'Frog Pond'\n" + chapter("ab") + tables},
                        {"levels/a.toml", easy_level},
                        {"levels/b.toml", easy_level},
                        {"levels/z.toml", hopeless_level}};
        try {
            require_same_splits(Catalog(match3::check_game(std::move(files)).game),
                                [&] { return std::shared_ptr<Database>(std::shared_ptr<void>(), &machine.database); });
            return "";
        } catch (const FileProblem& problem) {
            return problem.what();
        }
    }
};

TEST_F(RunningExperiments, TheMapTheDescriptionAndTheGameAllAgreeWithTheArm) {
    run(level_experiment);
    for (const auto& [arm, moves] : {std::pair("control", 1U), std::pair("other", 2U)}) {
        Phone& phone = player_in(arm);
        const v1::LevelSummary on_map = read<v1::GetMapResponse>(phone, "map").levels(0).level();
        EXPECT_EQ(on_map.id(), "a");
        EXPECT_EQ(on_map.allowance().moves(), moves);
        for (const v1::LevelSummary& elsewhere :
             {read<v1::GetCampaignResponse>(phone, "campaign").levels(0).level(),
              read<v1::LevelSummary>(phone, "levels/a"), read<v1::ListLevelsResponse>(phone, "levels?ids=a").levels(0),
              read<v1::ListLevelsResponse>(phone, "levels").levels(0),
              read<v1::ListPracticeResponse>(phone, "practice").levels(0),
              get<v1::GetMapResponse>("players/" + id_of(phone) + "/progress").levels(0).level()})
            EXPECT_EQ(elsewhere.DebugString(), on_map.DebugString());
        for (const char* mode : {"MODE_SOLO", "MODE_CAMPAIGN"}) {
            const v1::Snapshot game = begin_level(phone, mode);
            EXPECT_EQ(game.level(), "a");
            EXPECT_EQ(game.allowance().moves(), moves);
            EXPECT_EQ(game.look().tile(), moves == 2 ? "plain" : "checker");
        }
    }
    EXPECT_EQ(parsed<v1::LevelSummary>(http("GET", "/api/v1/levels/a").body).allowance().moves(), 1U);
}

TEST_F(RunningExperiments, ArmsHaveTheirOwnLeaderboardsAndProgressStaysWithTheLevel) {
    const std::string winner = std::string(easy_level) + "colors = 5";
    run(level_experiment, winner);
    Phone& ada = player_in("other");
    Phone& bob = player_in("control");
    for (Phone* phone : {&ada, &bob}) play_level(*phone);
    for (Phone* phone : {&ada, &bob}) {
        const auto entries = board(*phone, "level.a").entries();
        ASSERT_THAT(entries, SizeIs(1));
        EXPECT_EQ(entries[0].person().player_id(), id_of(*phone));
        const auto listed = read<v1::ListLeaderboardsResponse>(*phone, "leaderboards?first=1&limit=1").leaderboards();
        EXPECT_EQ(listed.rbegin()->DebugString(), board(*phone, "level.a").leaderboard().DebugString());
    }
    const std::string others = report().experiment().arms(1).leaderboard();
    EXPECT_EQ(get<v1::GetLeaderboardResponse>("leaderboards/" + others).entries().at(0).person().player_id(),
              id_of(ada));

    serve(chapter("ab"), {{"levels/a.toml", winner}});
    for (Phone* phone : {&ada, &bob}) {
        EXPECT_EQ(read<v1::GetMapResponse>(*phone, "map").stars(), 3U);
        EXPECT_TRUE(read<v1::GetMapResponse>(*phone, "map").levels(1).unlocked());
        EXPECT_EQ(board(*phone, "level.a").entries().at(0).person().player_id(), id_of(ada));
    }
}

TEST_F(RunningExperiments, ABackendsGameFollowsTheArmUnlessItIsForItsOwnLeaderboard) {
    run(level_experiment);
    Phone& phone = player_in("other");
    v1::CreateGameRequest request = order("a");
    request.set_mode(v1::MODE_CAMPAIGN);
    request.mutable_seats(0)->set_player_id(id_of(phone));
    request.set_leaderboard("named.cup");
    const auto moves_in = [&] {
        return enter(phone, parsed<v1::Game>(create(request).body).game_id()).snapshot().allowance().moves();
    };
    EXPECT_EQ(moves_in(), 1U);
    EXPECT_FALSE(arm_of(phone).has_joined());
    request.clear_leaderboard();
    request.set_request_key("a-key-for-another-order");
    EXPECT_EQ(moves_in(), 2U);
    EXPECT_TRUE(arm_of(phone).has_joined());
}

TEST_F(RunningExperiments, EachPlayerCountsOnceByTheirFirstTry) {
    run(level_experiment);
    Phone& quitter = player_in("control");
    Phone& winner = player_in("control");
    Phone& loser = player_in("other");
    EXPECT_EQ(report().experiment().arms(0).players(), 0U);
    begin_level(quitter);
    resign(quitter);
    for (Phone* phone : {&quitter, &winner, &loser, &winner, &loser}) play_level(*phone);
    EXPECT_THAT(figures(v1::MEASURE_KIND_WIN_RATE), are(2, 0.5, 1, 0));
    EXPECT_TRUE(report().too_early());
    EXPECT_THAT(report().summary(), ElementsAre(HasSubstr("too early to tell: each arm needs 50 players")));

    begin_level(player_in("other"));
    EXPECT_THAT(figures(v1::MEASURE_KIND_WIN_RATE), are(2, 0.5, 1, 0));
    pass_hours(1);
    EXPECT_THAT(figures(v1::MEASURE_KIND_WIN_RATE), are(2, 0.5, 2, 0)) << "a try that was left is lost";
}

TEST_F(RunningExperiments, VoidGamesTestAccountsAndDeletedPlayersAreLeftOut) {
    run(level_experiment);
    Phone& cancelled = player_in("control");
    begin_level(cancelled);
    admin("POST", "games/" + cancelled.game_id + "/cancel");
    Phone& phone = sign_in(cancelled.token);
    play_level(phone);
    EXPECT_THAT(figures(v1::MEASURE_KIND_WIN_RATE), are(1, 1, 0, 0)) << "the cancelled game was no try";

    for (const bool of_game : {true, false}) {
        const auto action =
            of_game ? decide("VOID", "gameId", phone.game_id) : decide("MARK_TEST", "playerId", id_of(phone));
        EXPECT_THAT(figures(v1::MEASURE_KIND_WIN_RATE), are(0, 0, 0, 0));
        EXPECT_EQ(arm_of(phone).games(), of_game ? 0U : 1U);
        admin("POST", "actions/" + action.action_id() + "/undo", R"({"by": "Ola", "reason": "a mistake"})");
        EXPECT_THAT(figures(v1::MEASURE_KIND_WIN_RATE), are(1, 1, 0, 0));
    }

    EXPECT_EQ(read<v1::ExportResponse>(phone, "me/export").experiments().at(0).DebugString(),
              arm_of(phone).DebugString());
    const std::string id = id_of(phone);
    EXPECT_EQ(call(phone, "DELETE", "me").status, 200);
    EXPECT_EQ(report().experiment().arms(0).players(), 0U);
    EXPECT_THAT(get<v1::ListPlayerArmsResponse>("players/" + id + "/experiments").arms(), IsEmpty());
}

TEST_F(RunningExperiments, ARealDifferenceIsDeclaredAndTheReportOutlastsTheEndAndARestart) {
    run(level_experiment);
    std::map<std::string, int> players;
    while (std::min(players["control"], players["other"]) < 50) {
        Phone& phone = sign_in();
        play_level(phone);
        ++players[arm_of(phone).arm()];
    }
    const v1::ExperimentReport running = report();
    EXPECT_FALSE(running.too_early());
    EXPECT_FALSE(running.split_is_off());
    EXPECT_EQ(running.measures(0).arms(1).difference().comparison(), v1::COMPARISON_LOWER);
    EXPECT_THAT(running.summary(), ElementsAre(HasSubstr(R"(points lower than in "control")")));

    run("");
    Phone& late = sign_in();
    EXPECT_EQ(begin_level(late).allowance().moves(), 1U);
    restart();
    const v1::ExperimentReport ended = report();
    EXPECT_TRUE(ended.experiment().has_ended());
    EXPECT_EQ(ended.measures(0).DebugString(), running.measures(0).DebugString());
    EXPECT_THAT(get<v1::ListExperimentsResponse>("experiments").experiments(), SizeIs(1));
    EXPECT_THAT(admin("GET", "experiments/y"), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
}

TEST_F(RunningExperiments, TheSplitIsOffWhenOlderAppsCannotShowOneArmsLevel) {
    run(level_experiment, "moves = 5\ngoal = { collect = { R = 3 } }\nfinale = true");
    for (int player = 0; player < 250; ++player) request_game(sign_in(), "MODE_CAMPAIGN", "a");
    EXPECT_EQ(report().experiment().arms(1).players(), 0U);
    EXPECT_TRUE(report().split_is_off());
    EXPECT_THAT(report().summary().at(0), HasSubstr("The split is off"));
}

TEST_F(RunningExperiments, OnceSomebodyHasJoinedNothingMayMoveThem) {
    const std::string reshared = "[experiments.x]\nlevel = 'a'\narms.control.share = 2\narms.other.level = 'z'\n";
    run(level_experiment);
    EXPECT_EQ(refusal_of(reshared), "");
    Phone& phone = player_in("other");
    play_level(phone);
    EXPECT_THAT(refusal_of(reshared), testing::StartsWith(R"(game.toml:6: players have joined "x")"));
    EXPECT_EQ(refusal_of("[experiments.y]\narms = { a = {}, b = {} }\n" + level_experiment), "");

    run("[experiments.y]\narms = { a = {}, b = {} }\n" + level_experiment);
    EXPECT_FALSE(report().experiment().has_edited());
    EXPECT_EQ(begin_level(sign_in(phone.token)).allowance().moves(), 2U);
    run(level_experiment, "moves = 3\ngoal = { score = 900000 }");
    EXPECT_THAT(report().summary(), testing::Contains(HasSubstr("An arm was edited")));
    run("");
    EXPECT_NE(refusal_of(reshared), "") << "the name of one that has ended is taken";
}

TEST_F(RunningExperiments, APriceTestComparesComingBackAndSpendingOverItsDays) {
    run(price_experiment);
    Phone& ada = player_in("control");
    Phone& bob = player_in("other");
    int purchases = 0;
    const auto buy = [&](const Phone& phone) {
        const std::string key = "a-purchase-numbered-" + std::to_string(++purchases);
        return parsed<v1::Wallet>(
                   call(phone, "POST", "purchases", R"({"offer": "hammers", "requestKey": ")" + key + "\"}").body)
            .items()
            .at("coins");
    };
    EXPECT_EQ(read<v1::Shop>(bob, "shop").offers(0).price().at("coins"), 20);
    EXPECT_EQ(buy(ada), 70);
    EXPECT_EQ(buy(bob), 80);
    play_level(ada);
    pass_hours(25);
    EXPECT_EQ(buy(bob), 60);
    play_level(bob);
    EXPECT_THAT(figures(v1::MEASURE_KIND_SPENT), are(0, 0, 0, 0)) << "nobody's days are over";

    pass_hours(24);
    buy(ada);
    play_level(ada);
    const v1::Experiment experiment = report().experiment();
    const std::uint32_t in_control = experiment.arms(0).players();
    const std::uint32_t in_other = experiment.arms(1).players();
    EXPECT_THAT(experiment.arms(1).sets(), ElementsAre("offers.hammers.price"));
    EXPECT_THAT(figures(v1::MEASURE_KIND_SPENT), are(in_control, 30.0 / in_control, in_other, 40.0 / in_other));
    EXPECT_THAT(figures(v1::MEASURE_KIND_CAME_BACK), are(in_control, 0, in_other, 1.0 / in_other));
    EXPECT_THAT(figures(v1::MEASURE_KIND_GAMES), are(in_control, 1.0 / in_control, in_other, 1.0 / in_other));
    EXPECT_THAT(figures(v1::MEASURE_KIND_WIN_RATE), are(1, 1, 1, 1));
}

TEST_F(RunningExperiments, ALifeThatAWinGivesBackWasNotSpent) {
    run("[items.lives]\nstart = 5\n[campaign]\ncost = { lives = 1 }\n" + level_experiment);
    for (const auto& [arm, lives] : {std::pair("control", 0U), std::pair("other", 2U)}) {
        Phone& phone = player_in(arm);
        play_level(phone);
        play_level(phone);
        const v1::PlayerArm joined = arm_of(phone);
        EXPECT_EQ(joined.spent().contains("lives") ? joined.spent().at("lives") : 0, lives) << arm;
    }
}

TEST_F(RunningExperiments, AnEstimateSaysWhyItCannotBeMade) {
    serve(chapter("ab"), {{"levels/b.toml", "seconds = 60\ngoal = { score = 10 }"}});
    EXPECT_THAT(get<v1::WhatIfResponse>("level-stats/a/what-if").estimates(), IsEmpty());
    EXPECT_THAT(admin("GET", "level-stats/b/what-if"), FailsWith(403, v1::ERROR_CODE_NOT_ALLOWED));
    for (const std::string query : {"moves=0", "moves=x", "moves=22"})
        EXPECT_THAT(admin("GET", "level-stats/a/what-if?" + query), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    for (const std::string path : {"level-stats/c/what-if", "level-stats/a/what-if?version=0"})
        EXPECT_THAT(admin("GET", path), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
}

}  // namespace
}  // namespace match3::server
