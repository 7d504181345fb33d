#pragma once

#include "server/play/live_game.hpp"
#include "server/runtime/commit_queue.hpp"

namespace match3::server {

/// The same job, with the game as its subject.
[[nodiscard]] inline Job about(const GameId& id, Job job) {
    job.subject = view(id);
    return job;
}

/// For a write about a game other than to its record. What is sent about the game from now on waits for it.
inline void change_rows(CommitQueue& commits, LiveGame& live, std::function<void(Database&)> work) {
    live.written.job = commits.add(about(live.opening.game, {std::move(work)}), Lane::games);
}

}  // namespace match3::server
