// Records that are changed and then signed again, in every mode.

#include <gmock/gmock.h>

#include "tests/unit/replay/draft.hpp"

namespace match3 {
namespace {

using namespace std::chrono_literals;
using std::to_string;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

std::string ms(GameTime time) {
    return to_string(time.count()) + " ms";
}

/// Plays until the deadline, with 100 ms of credit for each move. Seat 1 is slower.
Input next_input(const Game& game) {
    Seat seat = game.seats() > 1 && (game.finished(0) || (!game.finished(1) && game.time(1) < game.time(0))) ? 1 : 0;
    if (const auto& turn = game.turn()) seat = turn->seat;
    const GameTime time = std::max(game.time(seat), game.standing(seat).settled) + 500ms * (1 + seat);
    if (const auto deadline = game.deadline(seat); deadline && time >= *deadline) {
        return {seat, *deadline, Action::time_passed};
    }
    return {seat, time, game.legal(seat).nth(0), 100ms};
}

Draft honest_game(Mode mode) {
    Terms terms{.lag_credit = 400ms};
    if (mode == Mode::timed || mode == Mode::race) terms.seconds = 12;
    if (seats_in(mode) > 1) terms.grace_seconds = 2;
    if (mode == Mode::duel) terms.turns = {.moves = 2, .rounds = 3, .seconds = 30, .misses = 2};
    const bool has_clock = terms.seconds != 0 || mode == Mode::duel;
    return {find_level(has_clock ? "classic" : "level-01"), terms, next_input, mode};
}

class Forgery : public testing::TestWithParam<Mode> {
protected:
    void SetUp() override { ASSERT_EQ(fault_in(honest.file()), "none"); }

    template <class Forge>
    std::string fault_after(Forge forge) const {
        Draft draft = honest;
        forge(draft.record);
        return fault_in(draft.file());
    }

    /// The place of the last seat's move with this number.
    [[nodiscard]] std::size_t move(int number) const {
        std::size_t place = 0;
        while (inputs.at(place).seat != seat || --number > 0) ++place;
        return place;
    }

    [[nodiscard]] std::string claim(const std::string& what, const std::string& instead) const {
        return "after move " + to_string(result.moves) + (seat != 0 ? " by seat 1" : "") + " the record claims " +
               what + ", but its inputs give " + instead;
    }

    const Draft honest = honest_game(GetParam());
    const std::vector<Input>& inputs = honest.record.inputs;
    const Seat seat = seats_in(GetParam()) - 1;
    const SeatResult result = honest.record.ending.value().seats[seat];
};

using ClockForgery = Forgery;
using RivalForgery = Forgery;

TEST_P(Forgery, OfTheResultNamesBothValues) {
    EXPECT_EQ(fault_after([&](Record& r) { r.ending->seats[seat].score += 10; }),
              claim("a score of " + to_string(result.score + 10), to_string(result.score)));
    EXPECT_EQ(fault_after([&](Record& r) { r.ending->seats[seat].moves = 1; }),
              claim("a move count of 1", to_string(result.moves)));
    EXPECT_EQ(fault_after([&](Record& r) { r.ending->seats[seat].stars = 4; }),
              claim("a star count of 4", to_string(result.stars)));
    EXPECT_EQ(fault_after([&](Record& r) { r.ending->seats[seat].place = 3; }),
              claim("place 3", to_string(result.place)));
    const Verdict other = result.verdict == Verdict::won ? Verdict::lost : Verdict::won;
    EXPECT_EQ(fault_after([&](Record& r) { r.ending->seats[seat].verdict = other; }),
              claim("the verdict " + std::string(name(other)), std::string(name(result.verdict))));
    EXPECT_THAT(fault_after([](Record& r) { r.ending->reason = EndReason::resigned; }),
                HasSubstr("claims resigned, but its inputs give out_of_"));
    EXPECT_THAT(fault_after([&](Record& r) { r.ending->seats.push_back(result); }),
                EndsWith(to_string(seat + 2) + " results, but its inputs give " + to_string(seat + 1)));
}

TEST_P(Forgery, OfAMoveNamesItsNumber) {
    EXPECT_THAT(fault_after([&](Record& r) {
                    r.inputs[move(3)].what = Swap{{0, 0}, {1, 1}};
                }),
                AllOf(StartsWith("move 3 (0,0:1,1"), EndsWith("not_adjacent")));
    EXPECT_THAT(fault_after([&](Record& r) { r.inputs[move(3)].lag = 401ms; }),
                AllOf(StartsWith("move 3 ("), EndsWith("its lag credit is 401 ms, and the terms allow 400 ms")));
    EXPECT_THAT(
        fault_after([&](Record& r) { r.inputs[move(2)].time = 1ms; }),
        AllOf(StartsWith("move 2 ("), HasSubstr(" at 1 ms)"), EndsWith("before it is at " + ms(inputs[move(1)].time))));
    EXPECT_THAT(fault_after([&](Record& r) { r.inputs[move(2)].seat = 7; }),
                AllOf(HasSubstr("by seat 7"), EndsWith("the last seat is " + to_string(seat))));
    EXPECT_THAT(fault_after([&](Record& r) { r.inputs.push_back(inputs[move(1)]); }),
                AllOf(StartsWith("move " + to_string(result.moves + 1) + " ("),
                      HasSubstr("game_over, since the game ended as out_of_")));
    EXPECT_THAT(fault_after([](Record& r) { r.inputs.pop_back(); }), EndsWith("but its inputs give no ending"));
}

TEST_P(Forgery, OfTheOpeningIsCaught) {
    EXPECT_THAT(fault_after([](Record& r) { r.opening.secret[31] ^= 1; }),
                HasSubstr("the record has " + to_hex(honest.record.opening.commitment) + ", and the secret gives "));
    EXPECT_THAT(fault_after([&](Record& r) { r.nonces[seat].bytes[15] ^= 1; }), HasSubstr("refused by the rules"));
    EXPECT_THAT(fault_after([](Record& r) { r.opening.terms.lag_credit = 2001ms; }), HasSubstr("out of range"));
    EXPECT_THAT(fault_after([](Record& r) { r.opening.terms.lag_credit = 99ms; }), HasSubstr("too_much_lag"));
}

TEST_P(ClockForgery, IsCaught) {
    const GameTime settled = inputs[move(2)].time - 500ms * (1 + seat);
    EXPECT_EQ(fault_after([&](Record& r) { r.inputs[move(2)].time = settled; }), "none");
    EXPECT_THAT(fault_after([&](Record& r) { r.inputs[move(2)].time = settled - 1ms; }),
                AllOf(StartsWith("move 2 ("), EndsWith("too_early, since the board settles at " + ms(settled))));
    EXPECT_THAT(fault_after([&](Record& r) { r.inputs[move(2)].time = 1h; }),
                AllOf(StartsWith("move 2 ("), HasSubstr("game_over, since the deadline is at ")));
    EXPECT_THAT(
        fault_after([&](Record& r) { r.inputs[move(2)].what = Action::time_passed; }),
        AllOf(StartsWith("the action time_passed after move 1"), HasSubstr("too_early, since the deadline is at ")));
    // An outage stops a clock, and cannot turn it back.
    EXPECT_THAT(fault_after([&](Record& r) {
                    r.inputs[move(2)] = {0, 1ms, Action::outage};
                }),
                AllOf(StartsWith("the action outage"), HasSubstr("too_early, since the input before it is at ")));
}

TEST_P(RivalForgery, IsCaught) {
    EXPECT_THAT(fault_after([](Record& r) { std::swap(r.ending->seats[0], r.ending->seats[1]); }),
                HasSubstr("by seat 0 the record claims a score of " + to_string(result.score)));
    EXPECT_EQ(fault_after([](Record& r) { r.opening.players[1] = r.opening.players[0]; }), "a player has two seats");
    // It would have forfeited.
    EXPECT_THAT(fault_after([](Record& r) {
                    r.inputs.insert(r.inputs.begin(), {1, 0ms, Action::left});
                }),
                EndsWith("game_over, since the deadline is at 2000 ms"));
    if (GetParam() != Mode::duel) return;
    EXPECT_THAT(fault_after([&](Record& r) { r.inputs[move(1)].seat = 0; }), EndsWith("it is the turn of seat 1"));
}

std::string mode_of(const testing::TestParamInfo<Mode>& info) {
    return std::string(name_of_mode(info.param));
}

using enum Mode;
INSTANTIATE_TEST_SUITE_P(In, Forgery, testing::Values(campaign, solo, timed, daily, race, duel), mode_of);
INSTANTIATE_TEST_SUITE_P(In, ClockForgery, testing::Values(timed, race, duel), mode_of);
INSTANTIATE_TEST_SUITE_P(In, RivalForgery, testing::Values(race, duel), mode_of);

}  // namespace
}  // namespace match3
