#include <gtest/gtest.h>

#include <algorithm>

#include "match3/level_file/level_file.hpp"
#include "tests/unit/core/drawn_game.hpp"

namespace match3 {
namespace {

using namespace std::chrono_literals;

const Terms race_terms{.seconds = 60, .grace_seconds = 20, .lag_credit = 500ms};
const Terms duel_terms{.turns = {.moves = 2, .rounds = 2, .seconds = 30, .misses = 2}, .grace_seconds = 20};

std::shared_ptr<const Level> level_of(const std::string& text) {
    return parse_level(text, "a.toml").level;
}

class Match {
public:
    Match(Mode mode, const Terms& terms, const std::string& level = "specials = []", int seats = 0, int seed = 0)
        : game(level_of(level), mode, numbered_seed(seed), terms, Clock::running, seats) {}

    std::string_view answer(const Input& input) {
        const auto outcome = game.play(input);
        return outcome ? "accepted" : name(outcome.error());
    }
    void act(Seat seat, GameTime time, Action action) { EXPECT_EQ(answer({seat, time, action}), "accepted"); }

    /// Plays, as soon as it may, the first swap that does or does not earn a duel's extra move.
    void move(Seat seat, bool earning = false) {
        const GameTime time = std::max(game.time(seat), game.standing(seat).settled);
        for (const Swap swap : game.legal(seat).list()) {
            Game tried = game;
            Diff diff;
            if (!tried.play({seat, time, swap}, &diff)) throw std::runtime_error("the move was refused");
            const bool small = std::ranges::all_of(diff.waves, [](auto& wave) { return wave.cleared.size() == 3; });
            if (earning ? diff.waves[0].cleared.size() != 4 : !small) continue;
            game = tried;
            return;
        }
        throw std::runtime_error("there is no such move");
    }

    /// Such as "resigned: lost 2, won 1".
    [[nodiscard]] std::string state() const {
        if (!game.ending()) return "playing";
        std::string text(name(game.ending()->reason));
        for (const SeatResult& seat : game.ending()->seats) {
            text +=
                (text.back() > '9' ? ": " : ", ") + std::string(name(seat.verdict)) + " " + std::to_string(seat.place);
        }
        return text;
    }

    Game game;
};

/// A duel that seat 0 starts, on a board with a match of four to be had.
Match duel(const Terms& terms = duel_terms) {
    for (int seed = 0;; ++seed) {
        Match match(Mode::duel, terms, "specials = []\nwidth = 12\nheight = 12\ncolors = 5", 0, seed);
        if (match.game.turn()->seat == 0) return match;
    }
}

TEST(Terms, MustFitTheModeAndTheLevel) {
    const auto why = [](const char* level, Mode mode, const Terms& terms, int seats) {
        return misfit(*level_of(level), mode, terms, seats).value_or("fits");
    };
    EXPECT_EQ(why("", Mode::race, race_terms, 8), "fits");
    EXPECT_EQ(why("", Mode::race, race_terms, 9), "the players do not fit the mode");
    EXPECT_EQ(why("", Mode::duel, duel_terms, 3), "the players do not fit the mode");
    EXPECT_EQ(why("", Mode::timed, {}, 1), "a timed game or a race needs a time limit");
    EXPECT_EQ(why("", Mode::race, duel_terms, 2), "only a duel has turns");
    EXPECT_EQ(why("", Mode::solo, race_terms, 1), "only a game with several seats has a grace period");
    EXPECT_EQ(why("seconds = 9", Mode::race, {.continue_seconds = 1}, 2),
              "only a game with one seat waits for a continue");
    EXPECT_TRUE(why("", Mode::duel, {}, 2).starts_with("a duel has 1 to 10 moves a turn"));
    for (const char* level : {"moves = 5", "seconds = 5", "goal.score = 5", "spawn.'R!9' = 5"}) {
        EXPECT_TRUE(why(level, Mode::duel, duel_terms, 2).starts_with("a duel's level has no")) << level;
    }
}

TEST(Timed, HasTheGamesTimeLimitInPlaceOfTheLevels) {
    EXPECT_EQ(Match(Mode::timed, {.seconds = 60}, "seconds = 5").game.deadline(), 60s);
}

TEST(Timed, EndsAtAScoreGoalUnlessTheLevelItselfHasALimit) {
    const auto after_a_move = [](const std::string& keys) {
        Match match(Mode::timed, {.seconds = 60}, "specials = []\ngoal.score = 10\n" + keys);
        match.move(0);
        return match.state();
    };
    EXPECT_EQ(after_a_move(""), "goal_reached: won 0");
    EXPECT_EQ(after_a_move("seconds = 5"), "playing");
}

TEST(Race, StartingSpecialsAreForBeforeTheSeatsOwnFirstMove) {
    Match race(Mode::race, race_terms, "boosters.starting_specials = 1");
    race.move(0);
    EXPECT_EQ(race.answer({0, 30s, Boost(Booster::starting_specials)}), "no_effect");
    EXPECT_EQ(race.answer({1, 30s, Boost(Booster::starting_specials)}), "accepted");
}

TEST(Lag, IsCreditedUpToTheGamesLimit) {
    Match race(Mode::race, race_terms);
    EXPECT_EQ(race.answer({0, 1s, race.game.legal(0).nth(0), 501ms}), "too_much_lag");
    EXPECT_EQ(race.answer({0, 1s, race.game.legal(0).nth(0), 500ms}), "accepted");
}

TEST(Race, GivesEachSeatTheSameBoardAndPiecesAndItsOwnTime) {
    Match race(Mode::race, race_terms);
    const Swap swap = race.game.legal(0).nth(0);
    EXPECT_EQ(race.answer({0, 9s, swap}), "accepted");
    EXPECT_EQ(race.game.number(1), 0);
    EXPECT_EQ(race.answer({1, 8s, swap}), "accepted");
    EXPECT_EQ(race.game.board(0).grid(), race.game.board(1).grid());

    race.act(0, 60s, Action::time_passed);
    EXPECT_TRUE(race.game.finished(0));
    EXPECT_EQ(race.answer({0, 60s, Action::resign}), "game_over");
    EXPECT_EQ(race.answer({1, 59s, race.game.legal(1).nth(0)}), "accepted");
    race.act(1, 60s, Action::time_passed);
    EXPECT_EQ(race.state(), "out_of_time: lost 2, won 1");
    EXPECT_EQ(std::pair(race.game.number(0), race.game.number(1)), std::pair(3U, 3U));
}

TEST(Race, EqualScoresShareAPlaceAndWhoeverGivesUpComesLast) {
    Match race(Mode::race, race_terms, "specials = []", 4);
    for (const Seat seat : {0, 1, 2, 2}) race.move(seat);
    race.act(2, 30s, Action::resign);
    EXPECT_EQ(race.state(), "playing");
    for (const Seat seat : {0, 1, 3}) race.act(seat, 60s, Action::time_passed);
    EXPECT_EQ(race.state(), "out_of_time: drawn 1, drawn 1, lost 4, lost 3");
}

TEST(Race, EndsAtOnceWhenOnlyOneSeatIsLeft) {
    Match race(Mode::race, race_terms);
    race.move(0);
    race.act(0, 5s, Action::resign);
    EXPECT_EQ(race.state(), "resigned: lost 2, won 1");
    EXPECT_EQ(race.game.deadline(), std::nullopt);
}

TEST(Race, AnAttackAndExtraSecondsGoToTheRightSeats) {
    Match race(
        Mode::race, race_terms,
        quiet +
            "board = '''\nK G R R\nP O P P\nY B Y B'''\nblocks.K = { color = 'R', attack = 25, extra_seconds = 5 }");
    EXPECT_EQ(race.answer({1, 0s, Swap{{0, 1}, {1, 1}}}), "accepted");
    const std::uint32_t before = race.game.standing(1).score;
    EXPECT_EQ(race.answer({0, 0s, Swap{{0, 0}, {1, 0}}}), "accepted");
    EXPECT_EQ(race.game.standing(1).score, before - 25);
    EXPECT_EQ(std::pair(race.game.deadline(0), race.game.deadline(1)),
              std::pair(std::optional(65'000ms), std::optional(60'000ms)));
}

TEST(Grace, RunsFromLeavingUntilReturningAndThenForfeits) {
    Match race(Mode::race, race_terms);
    race.move(1);
    race.act(1, 5s, Action::left);
    EXPECT_EQ(race.game.deadline(), 25s);
    race.act(1, 24s, Action::returned);
    EXPECT_EQ(race.game.deadline(), 60s);
    race.act(1, 30s, Action::left);
    EXPECT_EQ(race.answer({1, 50s, Action::returned}), "game_over");
    race.act(1, 50s, Action::time_passed);
    EXPECT_EQ(race.state(), "abandoned: won 1, lost 2");
}

TEST(Grace, ThatOutlastsTheTimeLimitCostsNothing) {
    Match race(Mode::race, race_terms);
    race.move(1);
    race.act(1, 40s, Action::left);
    for (const Seat seat : {0, 1}) race.act(seat, 60s, Action::time_passed);
    EXPECT_EQ(race.state(), "out_of_time: lost 2, won 1");
}

TEST(Grace, StartsAfreshForAllAfterAnOutageAndADuelThatBothLeaveIsDrawn) {
    Match match = duel();
    match.move(0);
    match.act(1, 1s, Action::left);
    match.act(0, 9s, Action::outage);
    EXPECT_EQ(match.game.deadline(), 29s);
    Match one_returns = match;
    match.act(0, 29s, Action::time_passed);
    EXPECT_EQ(match.state(), "abandoned: drawn 1, drawn 1");
    one_returns.act(1, 10s, Action::returned);
    one_returns.act(1, 29s, Action::time_passed);
    EXPECT_EQ(one_returns.state(), "abandoned: lost 2, won 1");
}

TEST(Duel, EitherSeatStartsAboutAsOften) {
    int second_starts = 0;
    for (int seed = 0; seed < 400; ++seed)
        second_starts += Match(Mode::duel, duel_terms, "", 0, seed).game.turn()->seat;
    EXPECT_NEAR(second_starts, 200, 40);
}

TEST(Duel, HasTwoMovesATurnOnOneBoardUntilItsRoundsAreOver) {
    Match match = duel();
    EXPECT_EQ(match.answer({1, 0s, match.game.legal(1).nth(0)}), "not_your_turn");
    match.move(0);
    EXPECT_EQ(match.game.turn(), (Turn{0, 1, 1}));
    EXPECT_EQ(match.game.deadline(), 30s);
    match.move(0);
    EXPECT_EQ(match.game.turn(), (Turn{1, 1, 2}));
    const GameTime settled = match.game.standing(0).settled;
    EXPECT_EQ(match.game.deadline(), settled + 30s);
    EXPECT_EQ(match.answer({1, settled - 1ms, match.game.legal(1).nth(0)}), "too_early");
    for (const Seat seat : {1, 1, 0, 0, 1}) match.move(seat);
    EXPECT_EQ(match.game.turn(), (Turn{1, 2, 1}));
    match.move(1);
    EXPECT_EQ(match.game.ending().value().reason, EndReason::out_of_moves);
    EXPECT_EQ(match.game.number(0), 8);
}

TEST(Duel, AMatchOfFourEarnsOneMoreMoveOnceATurn) {
    Match match = duel();
    match.move(0, true);
    EXPECT_EQ(match.game.turn(), (Turn{0, 1, 2, true}));
    match.move(0, true);
    EXPECT_EQ(match.game.turn(), (Turn{0, 1, 1, true}));
    match.move(0);
    EXPECT_EQ(match.game.turn(), (Turn{1, 1, 2, false}));
}

TEST(Duel, TwoTurnsInARowWithNoMoveForfeit) {
    Terms terms = duel_terms;
    terms.turns.rounds = 5;
    Match match = duel(terms);
    const auto let_turn_pass = [&] { match.act(0, match.game.deadline().value(), Action::time_passed); };
    let_turn_pass();
    EXPECT_EQ(std::pair(match.game.turn()->seat, match.game.number(1)), std::pair(1, 1U));
    EXPECT_EQ(match.game.deadline(), 60s);
    let_turn_pass();
    // One move of its two is enough to keep seat 0 in the game.
    match.move(0);
    let_turn_pass();
    EXPECT_EQ(match.state(), "playing");
    let_turn_pass();
    EXPECT_EQ(match.state(), "missed_turns: won 1, lost 2");
}

TEST(Duel, AFreeSwapIsNoMoveAndSavesNoTurn) {
    Terms terms = duel_terms;
    terms.turns.misses = 1;
    Match match(Mode::duel, terms, "boosters = { free_swap = 1, starting_specials = 1 }");
    const Seat seat = match.game.turn()->seat;
    match.act(1 - seat, 0s, Action::offer_draw);
    EXPECT_EQ(match.answer({seat, 0s, Boost(Booster::free_swap, match.game.legal(seat).nth(0))}), "accepted");
    EXPECT_EQ(match.answer({seat, 20s, Boost(Booster::starting_specials)}), "accepted");
    EXPECT_EQ(match.answer({1 - seat, 20s, Action::offer_draw}), "no_effect");
    match.act(seat, 30s, Action::time_passed);
    EXPECT_EQ(match.game.ending().value().reason, EndReason::missed_turns);
}

TEST(Draw, NeedsBothSeatsWhateverTheScore) {
    Match match = duel();
    match.move(0);
    match.act(1, 1s, Action::offer_draw);
    EXPECT_EQ(match.answer({1, 1s, Action::offer_draw}), "no_effect");
    EXPECT_EQ(match.game.number(0), 1);
    match.act(0, 1s, Action::offer_draw);
    EXPECT_EQ(match.state(), "draw_agreed: drawn 1, drawn 1");
    EXPECT_EQ(match.game.number(0), 2);
}

TEST(Draw, IsDeclinedByAWordOrAMoveAndOfferedOnlyThreeTimes) {
    Match match = duel();
    EXPECT_EQ(match.answer({0, 0s, Action::decline_draw}), "no_effect");
    for (int i = 0; i < 2; ++i) {
        match.act(1, 0s, Action::offer_draw);
        match.act(0, 0s, Action::decline_draw);
    }
    match.act(1, 0s, Action::offer_draw);
    match.move(0);
    EXPECT_FALSE(match.game.presence(1).offers_draw);
    EXPECT_EQ(match.answer({1, 1s, Action::offer_draw}), "no_effect");
    match.act(0, 1s, Action::offer_draw);
    match.act(1, 1s, Action::offer_draw);
    EXPECT_EQ(match.state(), "draw_agreed: drawn 1, drawn 1");
    EXPECT_EQ(Match(Mode::solo, {}).answer({0, 0s, Action::offer_draw}), "no_effect");
}

}  // namespace
}  // namespace match3
