#include "server/anticheat/sentences.hpp"

#include <fmt/core.h>

namespace match3::anticheat {

std::string_view label(Measure measure) {
    switch (measure) {
        case Measure::best_wave: return "Best swaps, by first wave";
        case Measure::best_cascade: return "Best swaps, by visible cascade";
        case Measure::lucky: return "Lucky refills";
        case Measure::hasty: return "Instant swaps";
        case Measure::even: return "Equal think times";
        case Measure::thrown: break;
    }
    return "Thrown games";
}

std::string sentence(Measure measure, const Totals& totals, double honest_share) {
    if (totals.chances == 0) return "No examined game has given a chance to measure this.";
    const std::string games = totals.games == 1 ? "the last game" : fmt::format("the last {} games", totals.games);
    const std::string count = fmt::format("{} of {}", totals.hits, totals.chances);
    const std::string share =
        fmt::format("({:.0f}%; up to {:.3g}% passes for {})", 100.0 * totals.hits / totals.chances, 100 * honest_share,
                    measure == Measure::lucky ? "chance" : "honest");
    switch (measure) {
        case Measure::best_wave:
        case Measure::best_cascade:
            return fmt::format(
                "In {}, {} unforced swaps were the best or nearly so by {} {}, and the average one was worth {}% of "
                "the best.",
                games, count, measure == Measure::best_wave ? "their first wave" : "the cascade that could be seen",
                share, totals.detail / totals.chances);
        case Measure::lucky:
            return fmt::format(
                "In {}, {} swaps that did not stand out did better with the real refill than with each of {} re-drawn "
                "ones {}.",
                games, count, redraws, share);
        case Measure::hasty:
            return fmt::format(
                "In {}, {} swaps that had only just become possible came before the board had been still for {} ms {}.",
                games, count, least_reaction.count(), share);
        case Measure::even:
            return fmt::format("In {}, an easy position and a hard one took the same time in {} pairs of moves {}.",
                               games, count, share);
        case Measure::thrown: break;
    }
    return fmt::format(
        "In {} against one opponent, the loser gave up early or hardly played in {} {}, and this player won {} of "
        "those.",
        games, count, share, totals.detail);
}

}  // namespace match3::anticheat
