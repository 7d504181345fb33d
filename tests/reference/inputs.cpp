#include "tests/reference/inputs.hpp"

#include <algorithm>

#include "tests/reference/field.hpp"

namespace match3::reference {
namespace {

Swap any_swap(const Grid& grid, Dice& dice) {
    const Position from{dice.between(-1, grid.width()), dice.between(-1, grid.height())};
    return {from, {from.x + dice.between(-1, 1), from.y + dice.between(-1, 1)}};
}

Swap neighbors(const Grid& grid, Dice& dice) {
    const Position from = grid.position(dice.below(grid.size()));
    return {from, beside(from)[dice.below(4)]};
}

/// Prefers combinations, which even play would seldom reach before the specials go off.
Swap legal_swap(const Field& field, std::vector<Swap> legal, Dice& dice) {
    const auto is_ordinary = [&](Swap swap) { return !field.is_combination(swap); };
    if (dice.one_in(2) && !std::ranges::all_of(legal, is_ordinary)) std::erase_if(legal, is_ordinary);
    const Swap swap = legal[dice.below(legal.size())];
    return dice.one_in(2) ? swap : Swap{swap.to, swap.from};
}

}  // namespace

Terms any_terms(const LevelSpec& level, Dice& dice) {
    Terms terms;
    if (dice.one_in(2)) terms.boosters = {any_boosters(dice)};
    if (dice.one_in(2)) terms.continue_seconds = dice.between(1, 30);
    if (level.rules == first_rules_version && !dice.one_in(8)) return terms;
    terms.takes_grants = dice.one_in(2);
    if (!terms.boosters.empty()) terms.boosters[0][dice.one_in(2) ? Booster::row : Booster::column] = dice.below(3);
    return terms;
}

Input next_input(const Game& game, Dice& dice) {
    const Field field{&game.level().spec(), game.board(0).grid()};
    Input input{.seat = dice.one_in(100) ? dice.between(-1, 1) : 0};
    input.time = std::max(game.time(), game.standing(0).settled) + GameTime(dice.between(-1, 8));
    if (const auto deadline = game.deadline(); deadline && dice.one_in(game.offer() ? 8 : 40)) {
        input.time = *deadline + GameTime(dice.between(-1, 1));
    }
    const bool late = input.time >= game.deadline().value_or(GameTime::max());
    if (dice.one_in(late ? 2 : game.offer() ? 6 : 60)) {
        input.what = static_cast<Action>(dice.between(1, 6));
    } else if (dice.one_in(game.offer() ? 2 : 100)) {
        const int moves = dice.one_in(4) ? std::array{0, 100, 101}[dice.below(3)] : dice.between(1, 3);
        input.what = Continue{static_cast<std::uint32_t>(moves)};
    } else if (game.offer() && dice.one_in(3)) {
        input.what = Boost(Booster::extra_moves);
    } else if (dice.one_in(game.offer() ? 3 : 30)) {
        const int count = dice.one_in(4) ? std::array{0, 99, 100}[dice.below(3)] : 1;
        input.what = Grant{all_boosters[dice.below(all_boosters.size())], static_cast<std::uint32_t>(count)};
    } else if (dice.one_in(game.standing(0).boosters.empty() ? 100 : 3)) {
        const Booster booster = all_boosters[dice.below(all_boosters.size())];
        input.what = Boost(booster, dice.one_in(6) ? any_swap(field.grid, dice) : neighbors(field.grid, dice));
    } else if (game.ending() || dice.one_in(3)) {
        input.what = any_swap(field.grid, dice);
    } else {
        input.what = legal_swap(field, game.legal(0).list(), dice);
    }
    return input;
}

std::string described(const Input& input) {
    const auto cell = [](Position at) { return std::to_string(at.x) + "," + std::to_string(at.y); };
    const auto cells = [&](Swap swap) { return cell(swap.from) + ":" + cell(swap.to); };
    const std::string when = " at " + std::to_string(input.time.count()) + " ms";
    if (const auto* swap = std::get_if<Swap>(&input.what)) return "swap " + cells(*swap) + when;
    if (const auto* boost = std::get_if<Boost>(&input.what)) {
        return std::string(name(boost->booster())) + " " + cells(boost->cells()) + when;
    }
    if (const auto* granted = std::get_if<Continue>(&input.what)) {
        return "continue of " + std::to_string(granted->moves) + when;
    }
    if (const auto* grant = std::get_if<Grant>(&input.what)) {
        return "grant of " + std::to_string(grant->count) + " " + std::string(name(grant->booster)) + when;
    }
    return "action " + std::to_string(static_cast<int>(std::get<Action>(input.what))) + when;
}

}  // namespace match3::reference
