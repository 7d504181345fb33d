#include "match3/level_file/move_limit.hpp"

#include "match3/model/check.hpp"

namespace match3 {

std::shared_ptr<const Level> with_move_limit(const Level& level, std::uint32_t moves) {
    LevelSpec spec = level.spec();
    if (spec.moves == 0 && !spec.goal.targets.empty()) spec.goal.move_bonus = default_move_bonus;
    spec.moves = moves;
    const auto limited = Level::make(std::move(spec));
    MATCH3_CHECK(limited);
    return *limited;
}

}  // namespace match3
