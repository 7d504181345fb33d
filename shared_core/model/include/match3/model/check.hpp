#pragma once

#include <cstdio>
#include <cstdlib>

namespace match3 {

[[noreturn]] inline void broken_invariant(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, condition);
    std::abort();
}

}  // namespace match3

/// An assertion that stays in release builds: a crash loses no move, while a wrong state might be committed.
#define MATCH3_CHECK(condition) ((condition) ? void() : ::match3::broken_invariant(#condition, __FILE__, __LINE__))
