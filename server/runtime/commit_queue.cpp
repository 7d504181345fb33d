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
// Each asks the database a few questions, which over a network add up to some tens of milliseconds.
constexpr int max_patient_jobs = 128;

}  // namespace

void CommitQueue::log(const Addition& addition) {
    append_to_log(open_->log, addition);
    count_one_more();
}

void CommitQueue::add(Job job, Urgency urgency) {
    if (urgency == Urgency::can_wait) {
        if (patient_jobs_ == max_patient_jobs) return backlog_.push_back(std::move(job));
        ++patient_jobs_;
    }
    open_->jobs.push_back(std::move(job));
    count_one_more();
}

void CommitQueue::send_after(ConnectionId connection, std::string_view message) {
    open_->messages.push_back({connection, message.size()});
    open_->message_bytes += message;
    if (waiting_ == 0) count_one_more();
}

void CommitQueue::count_one_more() {
    MATCH3_CHECK(ready());
    if (++waiting_ == 1) due_ = world_.now() + commit_wait_;
}

std::unique_ptr<Commit> CommitQueue::take(std::size_t players, Start start) {
    const std::size_t group = std::max(std::min(players, max_players_in_one_group), players / 2);
    const bool enough = waiting_ >= std::clamp<std::size_t>(start == Start::now ? 1 : group, 1, writes_worth_a_commit);
    if (in_flight_ != nullptr || (!enough && due_ > world_.now())) return nullptr;
    in_flight_ = open_.get();
    given_up_ = false;
    taken_at_ = world_.now();
    waiting_ = 0;
    due_ = never;
    if (!ready()) next_recovery_ = world_.now() + between_recoveries;
    open_->utc_ms = world_.utc_ms();
    open_->membership = membership_;
    auto next = std::make_unique<Commit>(Commit{open_->epoch, open_->number + 1});
    // The next is likely to be as large, and growing it step by step would cost each move its share.
    next->log.reserve(open_->log.size());
    next->messages.reserve(open_->messages.size());
    next->message_bytes.reserve(open_->message_bytes.size());
    next->moves.reserve(open_->moves.size());
    auto taken = std::exchange(open_, std::move(next));
    for (patient_jobs_ = 0; patient_jobs_ < max_patient_jobs && !backlog_.empty(); backlog_.pop_front()) {
        add(std::move(backlog_.front()), Urgency::can_wait);
    }
    return taken;
}

bool CommitQueue::ended(const Commit& commit) {
    in_flight_ = nullptr;
    if (given_up_) return false;
    durable_ = commit.number;
    open_->epoch = commit.epoch;
    return true;
}

void CommitQueue::give_up() {
    waiting_ = 0;
    due_ = std::max(world_.now(), next_recovery_);
    const auto dropped = std::exchange(open_, std::make_unique<Commit>());
    for (Job& job : std::exchange(backlog_, {})) dropped->jobs.push_back(std::move(job));
    patient_jobs_ = 0;
    const Commit* under_way = std::exchange(given_up_, true) ? nullptr : in_flight_;
    for (const Commit* commit : {under_way, static_cast<const Commit*>(dropped.get())}) {
        if (commit == nullptr) continue;
        for (const Job& job : commit->jobs) {
            if (job.failed) job.failed();
        }
    }
}

}  // namespace match3::server
