#pragma once

#include <deque>
#include <map>

#include "server/runtime/commit.hpp"

namespace match3::server {

/// Lets only a few jobs of one subject into a lane at a time. They cannot share their round trips, so one caller's
/// flood would otherwise make a commit take seconds.
class FloodGuard {
public:
    /// Gives the job back if it may go now, and else keeps it.
    [[nodiscard]] std::optional<Job> admit(Job job) {
        if (job.subject.empty()) return job;
        Line& line = lines_[job.subject];
        if (++line.jobs <= max_at_a_time) return job;
        line.kept.push_back(std::move(job));
        return std::nullopt;
    }

    /// A job has ended. Gives the one that may go in its place.
    [[nodiscard]] std::optional<Job> ended(const Job& job) {
        const auto place = lines_.find(job.subject);
        if (place == lines_.end()) return std::nullopt;
        Line& line = place->second;
        std::optional<Job> next;
        if (!line.kept.empty()) {
            next = std::move(line.kept.front());
            line.kept.pop_front();
        }
        if (--line.jobs == 0) lines_.erase(place);
        return next;
    }

    /// Forgets all, and gives those that it has kept.
    [[nodiscard]] std::vector<Job> clear() {
        std::vector<Job> kept;
        for (auto& [subject, line] : lines_) kept.insert(kept.end(), line.kept.begin(), line.kept.end());
        lines_.clear();
        return kept;
    }

private:
    static constexpr std::size_t max_at_a_time = 4;

    struct Line {
        /// In the lane, and kept.
        std::size_t jobs = 0;
        std::deque<Job> kept;
    };

    std::map<std::string, Line> lines_;
};

}  // namespace match3::server
