#include "server/app/writers.hpp"

#include "server/runtime/commit_queue.hpp"

namespace match3::server {
namespace {

constexpr std::array<const char*, CommitQueue::max_writers> thread_names{"match3-commit", "match3-games",
                                                                         "match3-requests", "match3-chores"};
// So that it is the node which reports the stall.
constexpr std::chrono::milliseconds patience_beyond_stall{250};

}  // namespace

Writers::Writers(const Storage& storage, std::chrono::milliseconds stall, Post post, Ended ended)
    : post_(std::move(post)), ended_(std::move(ended)) {
    writers_.emplace_back(storage.open_for_moves(stall + patience_beyond_stall), thread_names[0]);
    while (storage.is_shared() && writers_.size() < thread_names.size())
        writers_.emplace_back(storage.open_for_node(Access::write), thread_names[writers_.size()]);
}

void Writers::start(std::unique_ptr<Commit> commit) {
    Writer& writer = writers_.at(commit->writer);
    writer.commit = std::move(commit);
    writer.thread.add([this, &writer] {
        run_now(*writer.commit);
        post_([this, &writer] { ended_(std::move(writer.commit)); });
    });
}

void Writers::run_now(Commit& commit) {
    commit.run(*writers_[commit.writer].database);
}

}  // namespace match3::server
