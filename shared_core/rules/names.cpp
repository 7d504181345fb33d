#include "match3/rules/standing.hpp"

namespace match3 {

std::string_view name(Refusal refusal) {
    switch (refusal) {
        case Refusal::game_over: return "game_over";
        case Refusal::out_of_bounds: return "out_of_bounds";
        case Refusal::not_adjacent: return "not_adjacent";
        case Refusal::not_swappable: return "not_swappable";
        case Refusal::no_match: return "no_match";
        case Refusal::too_early: return "too_early";
        case Refusal::no_such_seat: return "no_such_seat";
        case Refusal::no_booster: return "no_booster";
        case Refusal::no_effect: return "no_effect";
        case Refusal::out_of_moves: return "out_of_moves";
        case Refusal::no_offer: return "no_offer";
        case Refusal::not_your_turn: return "not_your_turn";
        case Refusal::too_much_lag: return "too_much_lag";
    }
    return "unknown";
}

std::string_view name(EndReason reason) {
    switch (reason) {
        case EndReason::goal_reached: return "goal_reached";
        case EndReason::out_of_moves: return "out_of_moves";
        case EndReason::out_of_time: return "out_of_time";
        case EndReason::stuck: return "stuck";
        case EndReason::resigned: return "resigned";
        case EndReason::abandoned: return "abandoned";
        case EndReason::counted_down: return "counted_down";
        case EndReason::missed_turns: return "missed_turns";
        case EndReason::draw_agreed: return "draw_agreed";
    }
    return "unknown";
}

std::string_view name(Verdict verdict) {
    switch (verdict) {
        case Verdict::won: return "won";
        case Verdict::lost: return "lost";
        case Verdict::drawn: return "drawn";
    }
    return "unknown";
}

std::string_view name(Booster booster) {
    switch (booster) {
        case Booster::hammer: return "hammer";
        case Booster::free_swap: return "free_swap";
        case Booster::shuffle: return "shuffle";
        case Booster::extra_moves: return "extra_moves";
        case Booster::starting_specials: return "starting_specials";
        case Booster::row: return "row";
        case Booster::column: return "column";
    }
    return "unknown";
}

std::string_view name(Behavior behavior) {
    switch (behavior) {
        case Behavior::none: return "none";
        case Behavior::line: return "line";
        case Behavior::blast: return "blast";
        case Behavior::bomb: return "bomb";
        case Behavior::flyer: return "flyer";
        case Behavior::growth: return "growth";
        case Behavior::countdown: return "countdown";
        case Behavior::ingredient: return "ingredient";
    }
    return "unknown";
}

}  // namespace match3
