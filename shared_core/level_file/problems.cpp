#include "problems.hpp"

#include <algorithm>

#include "match3/level_file/level_file.hpp"

namespace match3 {

void Problems::allow_keys(const toml::table& table, std::initializer_list<std::string_view> known) {
    for (const auto& [key, value] : table) {
        if (full()) return;
        if (std::find(known.begin(), known.end(), key.str()) != known.end()) continue;
        add(key.source(), unknown("key", key.str(), {known.begin(), known.size()}));
    }
}

void Problems::add(const toml::source_region& where, const std::string& message) {
    attempt([&] { toml_file::fail(where, message); });
}

void Problems::add(const FileProblem& problem) {
    const auto same = [&](const FileProblem& other) { return std::string_view(other.what()) == problem.what(); };
    if (!full() && std::none_of(found_.begin(), found_.end(), same)) {
        found_.push_back(problem);
    }
}

bool Problems::full() const {
    return found_.size() == max_problems_per_level;
}

std::vector<FileProblem> Problems::by_line() const {
    std::vector<FileProblem> sorted = found_;
    std::stable_sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.line() < b.line(); });
    return sorted;
}

}  // namespace match3
