#pragma once

#include <deque>
#include <memory>
#include <type_traits>
#include <utility>

#include "server/runtime/commit.hpp"
#include "server/services/recovery.hpp"
#include "server/store/log_row.hpp"

namespace match3::server {

/// Gathers writes into commits, one at a time, and knows how far they are durable.
class CommitQueue {
public:
    /// Work that players bring in crowds, as when a node has gone, can wait. Each commit takes only so much of it.
    enum class Urgency : std::uint8_t { next_commit, can_wait };
    enum class Start : std::uint8_t { when_due, now };

    CommitQueue(World& world, Time commit_wait, const Membership* membership)
        : world_(world), commit_wait_(commit_wait), membership_(membership) {}

    /// False from the start, and after a failed commit, until recovery has opened an epoch. Write nothing until then.
    [[nodiscard]] bool ready() const { return open_->epoch != 0; }
    [[nodiscard]] Epoch epoch() const { return open_->epoch; }
    /// The commit that a write made now would be part of.
    [[nodiscard]] CommitNumber open_number() const { return open_->number; }
    [[nodiscard]] bool is_durable(CommitNumber number) const { return number <= durable_; }
    [[nodiscard]] bool idle() const { return in_flight_ == nullptr && waiting_ == 0; }

    void log(const Addition& addition);
    void add(Job job, Urgency urgency = Urgency::next_commit);
    /// Has a move that was played just now timed until its commit.
    void time_move() { open_->moves.push_back(world_.now()); }
    /// Keeps a message until the open commit is durable.
    void send_after(ConnectionId connection, std::string_view message);

    /// Passes what `work` returns to `then`, once it is durable.
    template <class Work, class Then>
    void ask(Work work, Then then, std::function<void()> failed = {}, Urgency urgency = Urgency::next_commit) {
        auto answer = std::make_shared<std::optional<std::invoke_result_t<Work, Database&>>>();
        add({[work = std::move(work), answer](Database& db) { answer->emplace(work(db)); },
             [then = std::move(then), answer] { then(std::move(**answer)); }, std::move(failed)},
            urgency);
    }

    /// How long the commit under way has taken so far, or 0.
    [[nodiscard]] Time commit_age() const { return in_flight_ != nullptr ? world_.now() - taken_at_ : Time{}; }
    /// Since when the node has waited for a commit of its epoch, or `never`.
    [[nodiscard]] Time waiting_since() const { return in_flight_ != nullptr && ready() ? taken_at_ : never; }

    /// When `take` will give a commit at the latest.
    [[nodiscard]] Time deadline() const { return in_flight_ != nullptr ? never : due_; }
    /// Gives one sooner if enough writes wait, or as many as there are `players` to make them.
    std::unique_ptr<Commit> take(std::size_t players, Start start);
    /// The commit under way has come back. Returns false if it has been given up, as one that failed must be.
    [[nodiscard]] bool ended(const Commit& commit);
    /// Fails the jobs of the commit under way and those gathered since. Once that is back, the next commit recovers.
    void give_up();

private:
    void count_one_more();

    World& world_;
    Time commit_wait_;
    const Membership* membership_;
    std::unique_ptr<Commit> open_ = std::make_unique<Commit>();
    std::size_t waiting_ = 0;
    /// Jobs that can wait: how many the open commit has, and those that it had no room for.
    int patient_jobs_ = 0;
    std::deque<Job> backlog_;
    Time due_ = Time::min();
    Time next_recovery_{};
    /// Another thread runs its jobs' work and sets its outcome. All else in it stays as it is.
    const Commit* in_flight_ = nullptr;
    bool given_up_ = false;
    Time taken_at_{};
    CommitNumber durable_ = 0;
};

}  // namespace match3::server
