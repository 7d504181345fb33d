#include "match3/rules/instructions.hpp"

#include "lanes.hpp"
#include "match3/model/check.hpp"

namespace match3 {

Instructions instructions_in_use = best_instructions();

Instructions best_instructions() {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("popcnt")) {
        return Instructions::wide;
    }
#endif
    return Instructions::baseline;
}

void use_instructions(Instructions instructions) {
    MATCH3_CHECK(instructions <= best_instructions());
    instructions_in_use = instructions;
}

}  // namespace match3
