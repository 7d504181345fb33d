#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace match3::server {

/// What simulations have found.
struct Findings {
    /// The first broken promise, or empty.
    std::string fault;
    /// How often each thing happened, so that a test can tell that it was tried.
    std::map<std::string_view, std::int64_t> counts;

    bool expect(bool holds, std::string_view otherwise) {
        if (!holds && fault.empty()) fault = otherwise;
        return holds;
    }
    void count(std::string_view what, std::int64_t times = 1) { counts[what] += times; }
    void count_if(bool happened, std::string_view what) { count(what, happened ? 1 : 0); }
};

}  // namespace match3::server
