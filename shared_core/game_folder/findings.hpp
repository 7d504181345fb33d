#pragma once

#include <algorithm>

#include "match3/game_folder/game_folder.hpp"

namespace match3 {

/// What is wrong with a game, so that reading can go on past each mistake.
class Findings {
public:
    explicit Findings(std::string label) : label_(std::move(label)) {}

    /// What to call one of the game's files.
    [[nodiscard]] std::string name_of(std::string_view path) const { return label_ + std::string(path); }

    void add(Severity severity, const FileProblem& problem) {
        if (severity == Severity::refusal) blame(problem);
        const int count = ++counts_[problem.file()];
        if (count <= max_per_file) all_.push_back({severity, problem});
        if (count == max_per_file + 1) all_.push_back({severity, {problem.file(), 0, "there are more mistakes"}});
    }
    void refuse(const FileProblem& problem) { add(Severity::refusal, problem); }

    /// Makes it the cause of the game's refusal, unless that has one.
    void blame(const FileProblem& problem) {
        if (!refusal_) refusal_ = problem;
    }

    /// Runs `read`, and refuses the game for what that throws. Returns whether it threw nothing.
    template <class Read>
    bool attempt(Read read) {
        try {
            read();
            return true;
        } catch (const FileProblem& problem) {
            refuse(problem);
            return false;
        }
    }

    [[nodiscard]] bool has_any(const std::string& file) const { return counts_.contains(file); }
    [[nodiscard]] bool refuses(const std::string& file) const {
        return std::ranges::any_of(all_, [&](const Finding& each) {
            return each.severity == Severity::refusal && each.problem.file() == file;
        });
    }
    /// Whether more about this file would be dropped, and so is not worth working out.
    [[nodiscard]] bool is_full(const std::string& file) const {
        const auto count = counts_.find(file);
        return count != counts_.end() && count->second > max_per_file;
    }

    [[nodiscard]] CheckedGame conclude(GameFolder game) && {
        std::ranges::stable_sort(
            all_, {}, [](const Finding& each) { return std::pair(each.problem.file(), each.problem.line()); });
        return {std::move(game), std::move(all_), std::move(refusal_)};
    }

private:
    static constexpr int max_per_file = 200;

    std::string label_;
    std::vector<Finding> all_;
    std::map<std::string, int> counts_;
    std::optional<FileProblem> refusal_;
};

}  // namespace match3
