#pragma once

#include <set>
#include <string>

#include "match3/replay/record.hpp"

namespace match3::golden {

/// Adds the mechanics of rules version 2 that a game's inputs and diffs show.
void note_mechanics(const std::shared_ptr<const Level>& level, const Seed& seed, const Record& record,
                    std::set<std::string>& seen);

}  // namespace match3::golden
