#pragma once

#include <cstdint>

namespace match3 {

/// The rules of a level that needs no later ones.
inline constexpr std::uint32_t first_rules_version = 1;

/// The rules that brought terrain, footprints, covers, taps, generators, the finale and grants.
inline constexpr std::uint32_t second_rules_version = 2;

/// The newest rules that this build has. It has all earlier ones too, and plays each level by its own. A change by
/// which some seed and inputs would give another game raises this, and applies only where `LevelSpec::rules` is as
/// high.
inline constexpr std::uint32_t rules_version = 2;

}  // namespace match3
