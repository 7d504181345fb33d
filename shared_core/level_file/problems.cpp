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

void Problems::add(const toml::source_region& where, const std::string& message, const std::vector<Position>& cells) {
    try {
        toml_file::fail(where, message);
    } catch (const FileProblem& problem) {
        add(problem.with_cells(cells));
    }
}

void Problems::add(const FileProblem& problem) {
    const auto same = std::find_if(found_.begin(), found_.end(), [&](const FileProblem& other) {
        return std::string_view(other.what()) == problem.what();
    });
    if (same != found_.end()) {
        *same = same->with_cells(problem.cells());
    } else if (!full()) {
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
