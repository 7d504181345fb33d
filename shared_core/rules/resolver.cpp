#include "resolver.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "clearing.hpp"
#include "firing.hpp"
#include "generators.hpp"
#include "gravity.hpp"
#include "making.hpp"
#include "match3/rules/preview.hpp"
#include "targets.hpp"

namespace match3 {
namespace {

/// What the first wave has, and no later one.
struct Cause {
    const Swap* swap = nullptr;
    /// The wave starts with hits: one of the next three.
    bool hits = false;
    /// The swap is a combination, which takes the place of any matches.
    bool combines = false;
    /// A special that was tapped, or swapped with a block that it does not combine with.
    const Position* lit = nullptr;
    /// A booster's, with an area.
    const Shot* blow = nullptr;

    [[nodiscard]] CellSet swapped() const {
        return swap != nullptr ? CellSet(swap->from) | CellSet(swap->to) : CellSet();
    }
};

/// A plain copy reads two words at once, and so stalls if they have just been written one by one.
inline CellSet word_by_word(const CellSet& cells) {
    return cells | CellSet();
}

/// Takes up a wave that the diff's last move left, if there is one, since its lists have their memory already.
[[gnu::noinline]] Wave& start_wave(Diff& diff, std::size_t place) {
    if (place < diff.waves.size()) {
        diff.waves[place].clear();
        return diff.waves[place];
    }
    // Enough for most waves. Growing the lists step by step would cost more than the wave itself.
    Wave& wave = diff.waves.emplace_back();
    wave.cleared.reserve(16);
    wave.moved.reserve(48);
    wave.entered.reserve(16);
    return wave;
}

[[gnu::noinline]] void record_cleared(const CellSet& cleared, Wave& wave) {
    // A single run is in reading order already.
    bool in_order = true;
    int last_row = 0;
    for (const Position at : cleared) {
        wave.cleared.emplace_back() = at;
        in_order &= std::exchange(last_row, at.y) <= at.y;
    }
    if (in_order) return;
    std::sort(wave.cleared.begin(), wave.cleared.end(),
              [](Position a, Position b) { return a.y * max_board_side + a.x < b.y * max_board_side + b.x; });
}

class Resolver {
public:
    /// Each run adds to `cascade`.
    Resolver(const Level& level, Table& table, TargetCounts& targets_left, Cascade& cascade, bool refills = true)
        : level_(level),
          table_(table),
          board_(table.board),
          targets_left_(targets_left),
          cascade_(cascade),
          refills_(refills) {}

    void run(const Cause& cause, Diff* diff, ResolveOptions options) {
        with_best_lanes([&]<class Lanes>(const Lanes&) { run_waves<Lanes>(cause, diff, options); });
    }

private:
    template <class Lanes>
    [[gnu::always_inline]] void run_waves(const Cause& first_cause, Diff* diff, ResolveOptions options) {
        static constexpr Cause no_cause;
        for (const Cause* cause = &first_cause;; cause = &no_cause) {
            const CellSet matched = cause->combines ? CellSet{} : matched_cells<Lanes>(level_, board_);
            cascade_.settled = !cause->hits && matched.empty();
            const bool at_rest =
                cascade_.settled && (!level_.has(Behavior::ingredient) || arrived(level_, board_).empty());
            if (at_rest || cascade_.waves == options.max_waves) return;
            Wave* wave = diff != nullptr ? &start_wave(*diff, cascade_.waves) : nullptr;
            ++cascade_.waves;
            if (options.spots_fours && matched.count() > 3) spot_four();
            run_wave<Lanes>(matched, *cause, wave);
            if (level_.has_all_targets() && !options.after_goal) recount(level_, board_, changed_, targets_left_, wave);
        }
    }

    /// Fire, clear, make, emit, fall.
    template <class Lanes>
    [[gnu::always_inline]] void run_wave(CellSet matched, const Cause& cause, Wave* wave) {
        // Three cells are a bare three, which makes nothing. The others are looked at before any hit alters them.
        std::optional<Matches> matches;
        if (level_.makes_specials() && matched.count() > 3) matches = find_matches(level_, board_);
        CellSet hit = word_by_word(matched);
        CellSet cleared = word_by_word(matched);
        if (may_spread<Lanes>(hit, cause)) {
            hit = fire(hit, cause, wave);
            cleared = hit & with_bits<Lanes>(board_, &Board::Column::traits, trait::clearable);
        }
        std::uint32_t points = cascade_.waves;
        if (level_.is_elaborate()) {
            const Cleared result = clear(level_, board_, {matched, hit, cleared}, targets_left_, cascade_, wave);
            cleared = result.cells;
            generators_ = result.generators;
            changed_ = result.changed;
            points *= result.points;
        } else {
            points *= worth(cleared);
        }
        cascade_.gains.points += points;

        CellSet vacant = word_by_word(cleared);
        if (matches) vacant = vacant - make_specials(level_, board_, *matches, cause.swapped(), cleared, wave);
        if (level_.has_generators() && !generators_.empty())
            emit(level_, table_, generators_, std::exchange(vacant, {}), wave);
        refills_ ? fall_and_refill<Lanes>(level_, table_, vacant, wave) : fall_alone(level_, board_, vacant);

        if (wave != nullptr) {
            record_cleared(cleared, *wave);
            wave->points = points;
        }
    }

    template <class Lanes>
    [[nodiscard, gnu::always_inline]] bool may_spread(CellSet matched, const Cause& cause) const {
        return cause.hits || level_.uses(trait::layered) ||
               (level_.uses(trait::special) &&
                !(matched & with_bits<Lanes>(board_, &Board::Column::traits, trait::special)).empty());
    }

    /// The cells that the wave hits, once its specials have fired.
    [[gnu::noinline]] CellSet fire(const CellSet& matched, const Cause& cause, Wave* wave) {
        return with_best_lanes([&](const auto&) {
            Firing firing(level_, table_, targets_left_, matched, wave);
            if (cause.combines) combine(level_, board_, *cause.swap, firing);
            if (cause.lit != nullptr) firing.light(*cause.lit);
            if (cause.blow != nullptr) firing.hit_areas(cause.blow->at, {std::get_if<Area>(&cause.blow->what), 1});
            firing.spread();
            cascade_.sent_flyers = cascade_.sent_flyers || firing.sent_flyers();
            return firing.hit();
        });
    }

    [[gnu::noinline]] void spot_four() {
        if (!find_matches(level_, board_).in_large_groups().empty()) cascade_.matched_four = true;
    }

    [[nodiscard]] std::uint32_t worth(CellSet blocks) const {
        if (const auto& each = level_.even_points()) return blocks.count() * *each;
        std::uint32_t points = 0;
        for (const Position at : blocks) points += level_.summary(board_.block(at)).points;
        return points;
    }

    const Level& level_;
    Table& table_;
    Board& board_;
    TargetCounts& targets_left_;
    Cascade& cascade_;
    bool refills_;
    /// Those that worked in this wave.
    CellSet generators_;
    /// By this wave.
    Changed changed_ = Changed::anything;
};

/// For a swap that has been made, of which one block at least is a special.
[[gnu::noinline]] Cause cause_with_special(const Level& level, const Board& board, const Swap& swap) {
    if (swap.is_tap()) return {.swap = &swap, .hits = true, .lit = &swap.to};
    if (is_combination(board, swap)) return {.swap = &swap, .hits = true, .combines = true};
    for (const Position* at : {&swap.from, &swap.to}) {
        if (level.profile(board.block(*at)).taps) return {.swap = &swap, .hits = true, .lit = at};
    }
    return {&swap};
}

/// Exchanges the two blocks. The cause points to `swap`.
inline Cause exchange(const Level& level, Board& board, const Swap& swap) {
    const bool with_special =
        level.uses(trait::special) && (board.is(swap.from, trait::special) || board.is(swap.to, trait::special));
    board.exchange(swap);
    return with_special ? cause_with_special(level, board, swap) : Cause{&swap};
}

}  // namespace

Cascade resolve_swap(const Level& level, Table& table, TargetCounts& targets_left, Swap swap, Diff* diff,
                     ResolveOptions options) {
    Cascade cascade;
    Resolver(level, table, targets_left, cascade).run(exchange(level, table.board, swap), diff, options);
    return cascade;
}

Cascade resolve_hit(const Level& level, Table& table, TargetCounts& targets_left, Position at, Area area, Diff* diff) {
    const Shot blow{at, area};
    Cascade cascade;
    Resolver(level, table, targets_left, cascade).run({.hits = true, .blow = &blow}, diff, {});
    return cascade;
}

Standing after_first_wave(const Sight& sight, Swap swap, const Seed& imagined, Board* after) {
    Table table(sight.board, sight.legal, imagined);
    Standing standing = sight.standing;
    MATCH3_CHECK(!refuse(*sight.level, table, swap));
    ++standing.moves;
    --standing.moves_left;
    const Cascade cascade = resolve_swap(*sight.level, table, standing.targets_left, swap, nullptr, {.max_waves = 1});
    credit(*sight.level, {&standing, 1}, 0, cascade.gains);
    if (after != nullptr) *after = table.board;
    return standing;
}

std::vector<Preview> preview_swaps(const Sight& sight, const Seed& imagined, GoalDistance distance) {
    const Level& level = *sight.level;
    const auto total = [](const TargetCounts& counts) { return std::accumulate(counts.begin(), counts.end(), 0); };
    const int wanted = total(sight.standing.targets_left);
    const int distance_before = distance != nullptr ? distance(level, sight.board, sight.standing.targets_left) : 0;
    Table table(sight.board, sight.legal, imagined);
    std::vector<Preview> previews;
    previews.reserve(sight.legal.count());
    const auto add = [&](Swap swap) {
        table.board = sight.board;
        table.flyers = Stream(Purpose::flyer);
        if (level.has_generators()) table.generators = Stream(Purpose::generator);
        TargetCounts left = sight.standing.targets_left;
        Cascade cascade;
        const auto yield = [&] {
            return Yield{static_cast<std::uint32_t>(std::min<std::uint64_t>(cascade.gains.points, max_score)),
                         wanted - total(left), cascade.sent_flyers};
        };
        // Along chutes, how far a block comes depends on the new pieces that fill the gaps around it.
        Resolver resolver(level, table, left, cascade, distance != nullptr && level.follows_chutes());
        resolver.run(exchange(level, table.board, swap), nullptr, {.max_waves = 1});
        Preview& preview = previews.emplace_back(Preview{swap, yield(), yield()});
        if (distance != nullptr) preview.first_wave.targets = distance_before - distance(level, table.board, left);
        if (level.follows_chutes() || (cascade.settled && !level.has(Behavior::ingredient))) return;
        resolver.run({}, nullptr, {});
        preview.cascade = yield();
    };
    for (const Position at : sight.legal.with_right) add({at, {at.x + 1, at.y}});
    for (const Position at : sight.legal.with_below) add({at, {at.x, at.y + 1}});
    for (const Position at : sight.legal.taps) add(tap(at));
    return previews;
}

}  // namespace match3
