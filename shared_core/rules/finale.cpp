#include "finale.hpp"

#include <algorithm>
#include <iterator>

#include "making.hpp"

namespace match3 {

Cascade run_finale(const Level& level, Table& table, std::uint32_t moves_left, Diff* diff) {
    const Behavior behavior = *std::min_element(level.spec().specials.begin(), level.spec().specials.end());
    Stream stream(Purpose::finale);
    if (diff != nullptr) diff->finale.emplace_back();
    for (std::uint32_t i = 0; i < std::min(moves_left, max_finale_specials); ++i) {
        const auto placed = turn_into_special(level, table, behavior, stream);
        if (placed && diff != nullptr) diff->finale[0].changed.push_back(*placed);
    }

    Cascade whole;
    while (whole.waves < max_finale_waves) {
        const CellSet specials = table.board.with_trait(trait::special) - table.board.with_trait(trait::layered);
        if (specials.empty()) break;
        TargetCounts none{};
        Diff shown;
        const Cascade cascade =
            resolve_swap(level, table, none, tap(specials.first_in_reading_order()), diff != nullptr ? &shown : nullptr,
                         {.max_waves = max_finale_waves - whole.waves, .after_goal = true});
        whole.waves += cascade.waves;
        whole.gains.points += cascade.gains.points;
        whole.settled = cascade.settled;
        if (diff != nullptr) std::move(shown.waves.begin(), shown.waves.end(), std::back_inserter(diff->finale));
    }
    return whole;
}

}  // namespace match3
