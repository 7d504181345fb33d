#pragma once

#include <cstdint>

namespace match3 {

/// The processor's instructions that the rules run on. Every game is the same with either.
enum class Instructions : std::uint8_t {
    /// Those that every processor of its family has.
    baseline,
    /// AVX2, BMI1, BMI2 and POPCNT, which most x86-64 processors have.
    wide,
};

/// The rules use these unless they are told otherwise.
[[nodiscard]] Instructions best_instructions();

/// For tests and measurements. The processor must have them, and no other thread may be using the rules.
void use_instructions(Instructions instructions);

}  // namespace match3
