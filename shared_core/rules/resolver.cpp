#include "resolver.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "clearing.hpp"
#include "firing.hpp"
#include "gravity.hpp"
#include "making.hpp"
#include "match3/rules/preview.hpp"

namespace match3 {
namespace {

/// What the first wave has, and no later one.
struct Cause {
    CellSet swapped;
    const Swap* combination = nullptr;
    const Position* hammer = nullptr;

    [[nodiscard]] bool hits() const { return combination != nullptr || hammer != nullptr; }
};

void record_cleared(CellSet cleared, Wave& wave) {
    wave.cleared.reserve(cleared.count());
    for (const Position at : cleared) wave.cleared.push_back(at);
    std::sort(wave.cleared.begin(), wave.cleared.end(),
              [](Position a, Position b) { return a.y * max_board_side + a.x < b.y * max_board_side + b.x; });
}

class Resolver {
public:
    Resolver(const Level& level, Table& table, TargetCounts& targets_left, bool refills = true)
        : level_(level), table_(table), board_(table.board), targets_left_(targets_left), refills_(refills) {}

    Cascade run(Cause cause, Diff* diff, ResolveOptions options) {
        for (;; cause = {}) {
            const Matches matches = cause.hits() ? Matches{} : find_matches(level_, board_);
            cascade_.settled = !cause.hits() && matches.empty();
            const bool at_rest = cascade_.settled && (!level_.has(Behavior::ingredient) || arrived().empty());
            if (at_rest || cascade_.waves == options.max_waves) return cascade_;
            ++cascade_.waves;
            if (options.spots_fours && !matches.in_large_groups().empty()) cascade_.matched_four = true;
            run_wave(matches, cause, diff != nullptr ? &diff->waves.emplace_back() : nullptr);
        }
    }

private:
    /// Fire, clear, make, fall.
    void run_wave(const Matches& matches, const Cause& cause, Wave* wave) {
        CellSet hit = matches.cells();
        CellSet cleared = hit;
        if (may_spread(hit, cause)) {
            hit = fire(hit, cause, wave);
            cleared = hit & board_.with_trait(trait::clearable);
        }
        std::uint32_t factor = cascade_.waves;
        if (level_.is_elaborate()) {
            cleared = take_hits(level_, board_, cleared, wave) | arrived();
            collect(level_, board_, cleared, wear_jelly(board_, hit, cleared, wave), targets_left_, wave);
            factor *= take_effects(level_, board_, cleared, cascade_);
        }
        const std::uint32_t points = factor * worth(cleared);
        cascade_.gains.points += points;

        CellSet vacant = cleared;
        if (level_.makes_specials())
            vacant = vacant - make_specials(level_, board_, matches, cause.swapped, cleared, wave);
        refills_ ? fall_and_refill(level_, table_, vacant, wave) : fall_alone(level_, board_, vacant);

        if (wave != nullptr) {
            record_cleared(cleared, *wave);
            wave->points = points;
        }
    }

    [[nodiscard]] bool may_spread(CellSet matched, const Cause& cause) const {
        return cause.hits() || level_.uses(trait::layered) ||
               (level_.uses(trait::special) && !(matched & board_.with_trait(trait::special)).empty());
    }

    /// The cells that the wave hits, once its specials have fired.
    CellSet fire(CellSet matched, const Cause& cause, Wave* wave) {
        constexpr std::array<Area, 1> one_cell{};
        Firing firing(level_, table_, targets_left_, matched, wave);
        if (cause.combination != nullptr) combine(level_, board_, *cause.combination, firing);
        if (cause.hammer != nullptr) firing.hit_areas(*cause.hammer, one_cell);
        firing.spread();
        cascade_.sent_flyers = cascade_.sent_flyers || firing.sent_flyers();
        return firing.hit();
    }

    /// The ingredients that stand on exits.
    [[nodiscard]] CellSet arrived() const {
        return board_.with_behavior(level_, Behavior::ingredient) & board_.exits();
    }

    [[nodiscard]] std::uint32_t worth(CellSet blocks) const {
        const auto points_at = [&](Position at) -> std::uint32_t { return level_.summary(board_.block(at)).points; };
        if (level_.has_even_points() && !blocks.empty()) return blocks.count() * points_at(blocks.first());
        std::uint32_t points = 0;
        for (const Position at : blocks) points += points_at(at);
        return points;
    }

    const Level& level_;
    Table& table_;
    Board& board_;
    TargetCounts& targets_left_;
    bool refills_;
    Cascade cascade_;
};

/// Exchanges the two blocks. The cause points to `swap`.
Cause exchange(const Level& level, Board& board, const Swap& swap) {
    Cause cause;
    if (level.makes_specials()) cause.swapped = CellSet(swap.from) | CellSet(swap.to);
    if (level.uses(trait::special) && is_combination(board, swap)) cause.combination = &swap;
    const Cell moved = board.cell(swap.from);
    board.put(level, swap.from, board.cell(swap.to));
    board.put(level, swap.to, moved);
    return cause;
}

}  // namespace

std::optional<Refusal> refuse(const Table& table, Swap swap) {
    const Board& board = table.board;
    const auto [from, to] = swap;
    if (!board.contains(from) || !board.contains(to)) return Refusal::out_of_bounds;
    if (std::abs(from.x - to.x) + std::abs(from.y - to.y) != 1) return Refusal::not_adjacent;
    if (!board.is(from, trait::swaps) || !board.is(to, trait::swaps)) return Refusal::not_swappable;
    const CellSet& legal = from.y == to.y ? table.legal.with_right : table.legal.with_below;
    if (!legal.has({std::min(from.x, to.x), std::min(from.y, to.y)})) return Refusal::no_match;
    return std::nullopt;
}

Cascade resolve_swap(const Level& level, Table& table, TargetCounts& targets_left, Swap swap, Diff* diff,
                     ResolveOptions options) {
    const Cause cause = exchange(level, table.board, swap);
    return Resolver(level, table, targets_left).run(cause, diff, options);
}

Cascade resolve_hit(const Level& level, Table& table, TargetCounts& targets_left, Position at, Diff* diff) {
    return Resolver(level, table, targets_left).run({.hammer = &at}, diff, {});
}

Standing after_first_wave(const Sight& sight, Swap swap, const Seed& imagined) {
    Table table(sight.board, sight.legal, imagined);
    Standing standing = sight.standing;
    MATCH3_CHECK(!refuse(table, swap));
    ++standing.moves;
    --standing.moves_left;
    const Cascade cascade = resolve_swap(*sight.level, table, standing.targets_left, swap, nullptr, {.max_waves = 1});
    credit(*sight.level, {&standing, 1}, 0, cascade.gains);
    return standing;
}

std::vector<Preview> preview_swaps(const Sight& sight, const Seed& imagined) {
    const Level& level = *sight.level;
    const auto total = [](const TargetCounts& counts) { return std::accumulate(counts.begin(), counts.end(), 0); };
    const int wanted = total(sight.standing.targets_left);
    Table table(sight.board, sight.legal, imagined);
    std::vector<Preview> previews;
    previews.reserve(sight.legal.count());
    const auto add = [&](Swap swap) {
        table.board = sight.board;
        table.flyers = Stream(Purpose::flyer);
        TargetCounts left = sight.standing.targets_left;
        const auto yield_of = [&](const Cascade& cascade) {
            return Yield{static_cast<std::uint32_t>(std::min<std::uint64_t>(cascade.gains.points, max_score)),
                         wanted - total(left), cascade.sent_flyers};
        };
        Resolver resolver(level, table, left, false);
        const Cascade first = resolver.run(exchange(level, table.board, swap), nullptr, {.max_waves = 1});
        Preview& preview = previews.emplace_back(Preview{swap, yield_of(first), yield_of(first)});
        if (level.spec().gravity == Gravity::slide || (first.settled && !level.has(Behavior::ingredient))) return;
        preview.cascade = yield_of(resolver.run({}, nullptr, {}));
    };
    for (const Position at : sight.legal.with_right) add({at, {at.x + 1, at.y}});
    for (const Position at : sight.legal.with_below) add({at, {at.x, at.y + 1}});
    return previews;
}

}  // namespace match3
