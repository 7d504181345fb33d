#include "tests/golden/player.hpp"

#include <algorithm>

namespace match3::golden {
namespace {

constexpr int inputs_before_giving_up = 60;

}  // namespace

std::span<const Booster> boosters_in(std::uint32_t rules) {
    return std::span(all_boosters).first(rules == first_rules_version ? first_boosters.size() : all_boosters.size());
}

int Player::below(int count) {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return static_cast<int>((state_ >> 33) % count);
}

Seed Player::seed() {
    Seed bytes;
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(below(256));
    return bytes;
}

Terms Player::terms(std::uint32_t rules) {
    Terms terms;
    if (below(2) == 0) {
        Boosters& boosters = terms.boosters.emplace_back();
        for (const Booster booster : boosters_in(rules)) boosters[booster] = below(3);
    }
    if (below(2) == 0) terms.continue_seconds = 1 + below(30);
    return terms;
}

/// A legal swap, and more often than by chance one of two specials.
Swap Player::swap(const Game& game) {
    const std::vector<Swap> legal = game.legal(0).list();
    const auto is_special = [&](Position at) { return game.level().profile(game.board(0).block(at)).special(); };
    Swap chosen;
    for (int tries = 0; tries < 6; ++tries) {
        chosen = legal[below(static_cast<int>(legal.size()))];
        if (is_special(chosen.from) && is_special(chosen.to)) break;
    }
    return below(2) == 0 ? chosen : Swap{chosen.to, chosen.from};
}

Input Player::next(const Game& game) {
    const GameTime time = std::max(game.time(), game.standing(0).settled) + GameTime(below(400) - 10);
    const auto deadline = game.deadline();
    if (deadline && (time >= *deadline || (game.offer() && below(8) == 0))) return {0, *deadline, Action::time_passed};
    if (++inputs_ > inputs_before_giving_up || below(game.offer() ? 6 : 50) == 0) {
        return {0, time, static_cast<Action>(1 + below(6))};
    }
    if (below(game.offer() ? 2 : 50) == 0) return {0, time, Continue{static_cast<std::uint32_t>(below(6))}};

    const std::span<const Booster> boosters = boosters_in(game.rules());
    const auto any_booster = [&] { return boosters[below(static_cast<int>(boosters.size()))]; };
    if (game.rules() >= second_rules_version) {
        if (below(20) == 0) return {0, time, Grant{any_booster(), static_cast<std::uint32_t>(below(3)), state_}};
        if (game.offer() && below(2) == 0) return {0, time, Boost(Booster::extra_moves)};
    }

    const int kind = below(12);
    if (kind > 3) return {0, time, swap(game)};
    const Position from{below(game.board(0).width()), below(game.board(0).height())};
    const Swap cells{from, {from.x + below(2), from.y + below(2)}};
    if (kind == 0) return {0, time, cells};
    return {0, time, Boost(any_booster(), cells)};
}

}  // namespace match3::golden
