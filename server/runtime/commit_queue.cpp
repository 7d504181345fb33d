#include "server/runtime/commit_queue.hpp"

#include <algorithm>

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// Past this many, a larger group saves little, and waiting for it only adds delay.
constexpr std::size_t writes_worth_a_commit = 256;
// More players than this make two groups, so that one is served while the other waits for the disk.
constexpr std::size_t max_players_in_one_group = 64;
// Keeps a database that fails again and again from being hammered.
constexpr Time between_recoveries = 250ms;
// The pace at which a crowd is admitted. With one writer, moves wait for these too. With several, a larger commit
// shares its round trips among more jobs.
constexpr std::size_t max_jobs_with_moves = 128;
constexpr std::size_t max_jobs_apart = 256;
// For each lane, on a database that nodes share.
constexpr std::array<std::size_t, lane_count> writer_of_lane{0, 1, 1, 2, 3};

}  // namespace

CommitQueue::CommitQueue(World& world, Time commit_wait, const Membership* membership, KnownCommits& known)
    : world_(world),
      commit_wait_(commit_wait),
      membership_(membership),
      known_(known),
      max_jobs_(membership != nullptr ? max_jobs_apart : max_jobs_with_moves) {
    if (membership == nullptr) return;
    for (std::size_t lane = 0; lane < lane_count; ++lane) queues_[lane].writer = writer_of_lane[lane];
}

bool CommitQueue::idle() const {
    return !any_under_way() &&
           std::all_of(writers_.begin(), writers_.end(), [](const Writer& each) { return each.waiting == 0; });
}

bool CommitQueue::any_under_way() const {
    return std::any_of(writers_.begin(), writers_.end(), [](const Writer& each) { return each.under_way != nullptr; });
}

bool CommitQueue::has_work_for(std::size_t writer) const {
    return writers_[writer].waiting != 0 && writers_[writer].under_way == nullptr;
}

void CommitQueue::log(const Addition& addition) {
    append_to_log(open_->log, addition);
    count_one_more(0);
}

void CommitQueue::send_after(ConnectionId connection, std::string_view message) {
    open_->messages.push_back({connection, message.size()});
    open_->message_bytes += message;
    if (writers_[0].waiting == 0) count_one_more(0);
}

JobNumber CommitQueue::add(Job job, Lane lane) {
    auto admitted = lane == Lane::requests ? requests_.admit(std::move(job)) : std::move(job);
    if (admitted) enqueue(std::move(*admitted), lane);
    return last_added(lane);
}

void CommitQueue::enqueue(Job job, Lane lane) {
    Queue& queue = queues_[static_cast<std::size_t>(lane)];
    queue.waiting.push_back(std::move(job));
    ++queue.added;
    count_one_more(queue.writer);
}

void CommitQueue::after_play(std::function<void()> done, std::function<void()> failed) {
    struct Both {
        std::function<void()> done;
        std::function<void()> failed;
        int left = 2;
    };
    const auto both = std::make_shared<Both>(Both{std::move(done), std::move(failed)});
    const Job job{.done =
                      [both] {
                          if (--both->left == 0) both->done();
                      },
                  .failed =
                      [both] {
                          if (std::exchange(both->left, 0) != 0) both->failed();
                      }};
    add(job, Lane::moves);
    add(job, Lane::games);
}

void CommitQueue::count_one_more(std::size_t writer) {
    MATCH3_CHECK(ready());
    if (++writers_[writer].waiting == 1 && writer == 0) due_ = world_.now() + commit_wait_;
}

Time CommitQueue::waiting_since() const {
    Time since = never;
    for (const Lane lane : {Lane::moves, Lane::games}) {
        const Writer& writer = writers_[queue(lane).writer];
        if (writer.under_way != nullptr) since = std::min(since, writer.taken_at);
    }
    return since;
}

Time CommitQueue::time_taken_by(const Commit& commit) const {
    return world_.now() - writers_[commit.writer].taken_at;
}

Time CommitQueue::deadline() const {
    for (std::size_t writer = 1; writer < max_writers; ++writer) {
        if (has_work_for(writer)) return world_.now();
    }
    return (ready() ? writers_[0].under_way != nullptr : any_under_way()) ? never : due_;
}

std::unique_ptr<Commit> CommitQueue::take(std::size_t players, Start start) {
    if (!ready()) return deadline() <= world_.now() ? take_moves() : nullptr;
    const std::size_t group = std::max(std::min(players, max_players_in_one_group), players / 2);
    const std::size_t enough = std::clamp<std::size_t>(start == Start::now ? 1 : group, 1, writes_worth_a_commit);
    if (has_work_for(0) && (writers_[0].waiting >= enough || due_ <= world_.now())) return take_moves();
    for (std::size_t writer = 1; writer < max_writers; ++writer) {
        if (has_work_for(writer)) return send_off(std::make_unique<Commit>(Commit{epoch(), writer}));
    }
    return nullptr;
}

std::unique_ptr<Commit> CommitQueue::take_moves() {
    if (!ready()) next_recovery_ = world_.now() + between_recoveries;
    auto next = std::make_unique<Commit>(Commit{.epoch = open_->epoch, .number = open_->number + 1});
    // The next is likely to be as large, and growing it step by step would cost each move its share.
    next->log.reserve(open_->log.size());
    next->messages.reserve(open_->messages.size());
    next->message_bytes.reserve(open_->message_bytes.size());
    next->moves.reserve(open_->moves.size());
    auto taken = send_off(std::exchange(open_, std::move(next)));
    due_ = writers_[0].waiting != 0 ? world_.now() + commit_wait_ : never;
    return taken;
}

std::unique_ptr<Commit> CommitQueue::send_off(std::unique_ptr<Commit> commit) {
    commit->utc_ms = world_.utc_ms();
    commit->membership = membership_;
    commit->known = &known_;
    Writer& writer = writers_[commit->writer] = {commit.get(), false, world_.now()};
    std::vector<Job>& jobs = commit->jobs;
    const auto has_room_for = [&](const Job& job) {
        return jobs.size() < max_jobs_ || (!job.subject.empty() && job.subject == jobs.back().subject);
    };
    for (Queue& queue : queues_) {
        if (queue.writer != commit->writer) continue;
        // A lane that has had to leave jobs behind is not overtaken.
        while (!queue.waiting.empty() && writer.waiting == 0 && has_room_for(queue.waiting.front())) {
            jobs.push_back(std::move(queue.waiting.front()));
            queue.waiting.pop_front();
            ++queue.taken;
        }
        writer.waiting += queue.waiting.size();
    }
    return commit;
}

bool CommitQueue::ended(const Commit& commit) {
    Writer& writer = writers_[commit.writer];
    writer.under_way = nullptr;
    if (writer.given_up) return false;
    for (Queue& queue : queues_) {
        if (queue.writer == commit.writer) queue.durable = queue.taken;
    }
    for (const Job& job : commit.jobs) {
        if (auto next = requests_.ended(job)) enqueue(std::move(*next), Lane::requests);
    }
    if (commit.writer != 0) return true;
    durable_ = commit.number;
    open_->epoch = commit.epoch;
    return true;
}

void CommitQueue::give_up() {
    due_ = std::max(world_.now(), next_recovery_);
    open_ = std::make_unique<Commit>();
    std::vector<std::function<void()>> failures;
    for (Writer& writer : writers_) {
        writer.waiting = 0;
        if (std::exchange(writer.given_up, true) || writer.under_way == nullptr) continue;
        for (const Job& job : writer.under_way->jobs) failures.push_back(job.failed);
    }
    for (Queue& queue : queues_) {
        for (const Job& job : queue.waiting) failures.push_back(job.failed);
        queue = {queue.writer};
    }
    for (const Job& job : requests_.clear()) failures.push_back(job.failed);
    for (const auto& failed : failures) {
        if (failed) failed();
    }
}

}  // namespace match3::server
