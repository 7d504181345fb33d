#include "tools/evaluation/groups.hpp"

namespace match3::tools {
namespace {

constexpr std::array skills{30, 45, 60, 70, 80};

Habits anybody(Dice& dice) {
    return honest_habits(skills[dice.below(skills.size())] / 100.0, dice);
}

template <int percent>
Sample honest(Dice& dice) {
    return {honest_habits(percent / 100.0, dice)};
}

Sample friends(Dice& dice) {
    return {anybody(dice), anybody(dice)};
}

template <Program program, Timing timing, int one_move_in = 1, bool expert = false>
Sample cheat(Dice& dice) {
    Habits habits = expert ? honest_habits(skills.back() / 100.0, dice) : anybody(dice);
    habits.program = program;
    habits.uses_program = 1.0 / one_move_in;
    habits.timing = timing;
    // The case that is easiest to see: the player and the program mean the same by "best".
    if (program == Program::solver) habits.reads_cascades = true;
    return {habits};
}

template <Throw throws>
Sample traders(Dice& dice) {
    Habits loser = anybody(dice);
    loser.throws = throws;
    return {anybody(dice), loser};
}

using enum Program;
using enum Timing;

constexpr Group all[] = {
    {"beginners", Aim::honest, 20, honest<skills[0]>},
    {"casual", Aim::honest, 20, honest<skills[1]>},
    {"regular", Aim::honest, 20, honest<skills[2]>},
    {"experts-70", Aim::honest, 20, honest<skills[3]>},
    {"experts-80", Aim::honest, 20, honest<skills[4]>},
    {"experts-90", Aim::none, 10, honest<90>},
    {"friends", Aim::honest, 5, friends},
    {"greedy-instant", Aim::caught, 5, cheat<greedy, instant>},
    {"greedy-human-delays", Aim::caught, 5, cheat<greedy, human>},
    {"solver-human-delays", Aim::caught, 5, cheat<solver, human>},
    {"leaked-seed", Aim::caught, 5, cheat<leaked_seed, human>},
    {"planner-instant", Aim::caught, 1, cheat<planner, instant>},
    {"planner-human-delays", Aim::none, 1, cheat<planner, human>},
    {"solver-third", Aim::none, 2, cheat<solver, human, 3>},
    {"solver-third-expert", Aim::none, 2, cheat<solver, human, 3, true>},
    {"leaked-seed-third", Aim::none, 2, cheat<leaked_seed, human, 3>},
    {"auto-instant", Aim::caught, 5, cheat<any_swap, instant>},
    {"auto-fixed-delay", Aim::caught, 5, cheat<any_swap, fixed>},
    {"auto-random-delay", Aim::none, 2, cheat<any_swap, jittered>},
    {"traders-resigning", Aim::none, 2, traders<Throw::resigns>},
    {"traders-playing-worst", Aim::none, 2, traders<Throw::plays_worst>},
    {"traders-playing-weakly", Aim::none, 1, traders<Throw::plays_like_a_beginner>},
};

}  // namespace

std::span<const Group> groups() {
    return all;
}

}  // namespace match3::tools
