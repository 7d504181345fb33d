#include "server/anticheat/examination.hpp"

#include <algorithm>
#include <numeric>

#include "match3/bots/thinking.hpp"
#include "server/anticheat/pace.hpp"

namespace match3::anticheat {
namespace {

// A swap worth this much of the best counts as the best, so that varying between near equals hides nothing.
constexpr int nearly_best_percent = 90;
// A loser who made this few moves, while the winner made the second many, stood by.
constexpr std::uint32_t idle_moves = 3;
constexpr std::uint32_t busy_moves = 10;
constexpr std::uint32_t moves_to_show_a_lead = 5;
// Never to take the best in this many choices is worse than a beginner mostly does.
constexpr int choices_to_show_no_effort = 6;

/// Returns true for a hit.
bool count_choice(const SwapSet& legal, const std::vector<Preview>& previews, Yield Preview::*by, const Preview& chosen,
                  Count& count) {
    const auto less = [by](const Preview& a, const Preview& b) { return worth(a.*by) < worth(b.*by); };
    const Preview& top = *std::max_element(previews.begin(), previews.end(), less);
    const Yield most = top.*by;
    // Nobody can see which swap is best where a flyer's landing decides it.
    if (most.by_chance || (chosen.*by).by_chance) return false;
    // Anybody sees a tap special, and it mostly beats every plain swap.
    if (fires_tap_special(legal, top.swap)) return false;
    const std::int64_t best = worth(most);
    // A target that asks for all of something can rise, and then even the best swap gains nothing.
    if (best <= 0) return false;
    const auto nearly_best = [&](const Preview& each) { return worth(each.*by) * 100 >= best * nearly_best_percent; };
    // It was forced, or hard to get wrong.
    if (2 * std::count_if(previews.begin(), previews.end(), nearly_best) > std::ssize(previews)) return false;
    count.add(nearly_best(chosen));
    count.detail += static_cast<std::uint16_t>(std::max<std::int64_t>(worth(chosen.*by), 0) * 100 / best);
    return nearly_best(chosen);
}

std::int64_t worth_of_move(const Standing& before, const Standing& after, const Outcome& outcome) {
    const auto total = [](const TargetCounts& counts) { return std::accumulate(counts.begin(), counts.end(), 0); };
    return worth({outcome.points, total(before.targets_left) - total(after.targets_left)});
}

class Examination {
public:
    Examination(const Record& record, const Ending& ending, std::shared_ptr<const Level> level, const Scope& scope)
        : opening_(record.opening),
          ending_(ending),
          scope_(scope),
          // Listed pieces can be learned by heart, and with them the best moves.
          scripted_(!level->spec().refills.empty()),
          game_(start_game(record.opening, record.nonces, std::move(level))),
          imagined_(sha256({"match3 examination", view(seed_of(record.opening.secret, record.nonces))})),
          findings_(game_.seats()) {}

    /// Returns false if the rules refuse it.
    bool play(const Input& input) {
        if (input.seat < 0 || input.seat >= game_.seats()) return false;
        const Swap* swap = std::get_if<Swap>(&input.what);
        std::optional<Sight> sight;
        if (swap != nullptr && scope_.seats[input.seat] && !scripted_ && is_on_board(*swap, input.seat)) {
            const bool hinted = pace_.time_swap(game_, input, findings_[input.seat]);
            if (!hinted && is_compared(input.seat)) sight = game_.sight(input.seat);
        }
        const SwapSet legal_before = game_.legal(input.seat);
        const auto outcome = game_.play(input);
        if (!outcome) return false;
        pace_.played(game_, input, legal_before, *outcome);
        if (!sight) return true;
        Finding& finding = findings_[input.seat];
        ++compared_[input.seat];
        // Whoever knows the refills shows it where they pass over the swap that looks best.
        if (compare_swaps(*sight, *swap, finding)) return true;
        const std::int64_t got = worth_of_move(sight->standing, game_.standing(input.seat), *outcome);
        finding[Measure::lucky].add(beats_redraws(*sight, *swap, got));
        return true;
    }

    std::vector<Finding> conclude() {
        if (scope_.contested && game_.seats() == 2) count_contest();
        return std::move(findings_);
    }

private:
    [[nodiscard]] bool is_on_board(Swap swap, Seat seat) const {
        return game_.board(seat).contains(swap.from) && game_.board(seat).contains(swap.to);
    }

    [[nodiscard]] bool is_compared(Seat seat) const {
        // An opening may be the same for everybody, and be known.
        if (game_.number(seat) == 0) return false;
        // The secret places the sample, so that a player cannot tell which moves are in it.
        const std::uint32_t step = ending_.seats[seat].moves / (max_compared_swaps + 1) + 1;
        return (game_.standing(seat).moves + opening_.secret[0]) % step == 0 && compared_[seat] < max_compared_swaps;
    }

    /// Another each time, and unrelated to the game's own.
    const Seed& imagine() {
        ++imaginings_;
        for (std::size_t i = 0; i < sizeof imaginings_; ++i)
            imagined_[i] = static_cast<std::uint8_t>(imaginings_ >> 8 * i);
        return imagined_;
    }

    /// Returns true if the swap stood out as the best by its cascade.
    bool compare_swaps(const Sight& sight, Swap swap, Finding& finding) {
        const std::vector<Preview> previews = preview_swaps(sight, imagine(), distance_to_goal);
        const auto chosen = std::find_if(previews.begin(), previews.end(),
                                         [swap](const Preview& each) { return same_cells(each.swap, swap); });
        MATCH3_CHECK(chosen != previews.end());
        count_choice(sight.legal, previews, &Preview::first_wave, *chosen, finding[Measure::best_wave]);
        return count_choice(sight.legal, previews, &Preview::cascade, *chosen, finding[Measure::best_cascade]);
    }

    // To a player who cannot foresee it, the real refill is one more draw like these. So however well the swap was
    // chosen, it beats them all once in `redraws + 1` times, if lots decide between equals.
    bool beats_redraws(const Sight& sight, Swap swap, std::int64_t got) {
        const std::pair real(got, draw_lot());
        for (int i = 0; i < redraws; ++i) {
            Game other(sight, imagine());
            const auto outcome = other.play({.what = swap});
            if (!outcome) return false;
            if (std::pair(worth_of_move(sight.standing, other.standing(0), *outcome), draw_lot()) >= real) return false;
        }
        return true;
    }

    int draw_lot() { return lots_.below_wide(imagined_, UINT16_MAX); }

    [[nodiscard]] bool ended_in_first_half() const {
        if (const auto& turn = game_.turn()) return 2 * turn->round <= opening_.terms.turns.rounds;
        const std::uint32_t limit = opening_.terms.seconds != 0 ? opening_.terms.seconds : game_.level().spec().seconds;
        return 2 * game_.time() < std::chrono::seconds(limit);
    }

    // A wide margin alone says nothing: friends of unequal skill have one every time.
    [[nodiscard]] bool threw(Seat loser) const {
        const SeatResult& lost = ending_.seats[loser];
        const SeatResult& won = ending_.seats[1 - loser];
        if (lost.verdict != Verdict::lost || won.verdict != Verdict::won) return false;
        const bool far_behind = lost.score < won.score / 2;
        // Some people resign whenever a game looks hopeless.
        const bool conceded = far_behind && won.moves >= moves_to_show_a_lead;
        if (game_.presence(loser).forfeited && ended_in_first_half() && !conceded) return true;
        if (lost.moves <= idle_moves && won.moves >= busy_moves) return true;
        const Count& choices = findings_[loser][Measure::best_wave];
        return choices.chances >= choices_to_show_no_effort && choices.hits == 0 && far_behind;
    }

    void count_contest() {
        const bool thrown = threw(0) || threw(1);
        for (Seat seat = 0; seat < 2; ++seat) {
            if (!scope_.seats[seat]) continue;
            Count& count = findings_[seat][Measure::thrown];
            count.add(thrown);
            count.detail = thrown && ending_.seats[seat].verdict == Verdict::won ? 1 : 0;
            findings_[seat].opponent = opening_.players[1 - seat];
        }
    }

    const Opening& opening_;
    const Ending& ending_;
    const Scope& scope_;
    bool scripted_;
    Game game_;
    Seed imagined_;
    std::uint32_t imaginings_ = 0;
    std::array<std::uint32_t, max_seats> compared_{};
    /// Of a purpose that no imagined game draws for.
    Stream lots_{Purpose::first_turn};
    Pace pace_;
    std::vector<Finding> findings_;
};

}  // namespace

Result<std::vector<Finding>, std::string> examine(const Record& record, std::shared_ptr<const Level> level,
                                                  const Scope& scope) {
    const Opening& opening = record.opening;
    const std::size_t seats = opening.players.size();
    if (opening.rules != rules_of(*level, opening.terms))
        return "it follows rules version " + std::to_string(opening.rules) + ", and its level another";
    if (auto fault = misfit(*level, opening.mode, opening.terms, static_cast<int>(seats))) return *fault;
    const auto has_seat = [seats](const Nonce& nonce) { return static_cast<std::size_t>(nonce.seat) < seats; };
    if (!record.ending || record.ending->seats.size() != seats) return std::string("it has not ended for every seat");
    if (record.nonces.size() != seats || !std::all_of(record.nonces.begin(), record.nonces.end(), has_seat)) {
        return std::string("it lacks a seat's nonce");
    }
    Examination examination(record, *record.ending, std::move(level), scope);
    for (const Input& input : record.inputs) {
        if (!examination.play(input)) return std::string("the rules refuse one of its inputs");
    }
    return examination.conclude();
}

}  // namespace match3::anticheat
