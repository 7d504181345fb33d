#pragma once

#include <array>
#include <deque>
#include <memory>
#include <type_traits>
#include <utility>

#include "server/runtime/flood_guard.hpp"
#include "server/store/log_row.hpp"

namespace match3::server {

/// Gathers writes into commits, and knows how far they are durable.
///
/// A *writer* is a connection, with one commit under way at a time. A database of the node's own has one writer, which
/// takes from every lane. One that nodes share has several, and the first takes only the lane of moves.
class CommitQueue {
public:
    enum class Start : std::uint8_t { when_due, now };
    static constexpr std::size_t max_writers = 4;
    static_assert(max_writers <= Receipt::max_writers);

    CommitQueue(World& world, Time commit_wait, const Membership* membership, KnownCommits& known);

    /// False from the start, and after a failed commit, until recovery has opened an epoch. Write nothing until then.
    [[nodiscard]] bool ready() const { return open_->epoch != 0; }
    [[nodiscard]] Epoch epoch() const { return open_->epoch; }
    [[nodiscard]] bool idle() const;

    // The log of moves

    /// The commit that an entry made now would be part of.
    [[nodiscard]] CommitNumber open_number() const { return open_->number; }
    [[nodiscard]] CommitNumber last_durable() const { return durable_; }
    void log(const Addition& addition);
    /// Has a move that was played just now timed until its commit.
    void time_move() { open_->moves.push_back(world_.now()); }
    /// Keeps a message until the open commit is durable.
    void send_after(ConnectionId connection, std::string_view message);

    // Jobs

    /// Returns `last_added`. A request is put off while its subject has too many others in the lane.
    JobNumber add(Job job, Lane lane = Lane::requests);
    /// Passes what `work` returns to `then`, once it is durable.
    template <class Work, class Then>
    void ask(Work work, Then then, std::function<void()> failed = {}, Lane lane = Lane::requests) {
        add(question(std::move(work), std::move(then), std::move(failed)), lane);
    }
    /// The job that `ask` adds.
    template <class Work, class Then>
    [[nodiscard]] static Job question(Work work, Then then, std::function<void()> failed = {}) {
        auto answer = std::make_shared<std::optional<std::invoke_result_t<Work, Database&>>>();
        return {[work = std::move(work), answer](Database& db) { answer->emplace(work(db)); },
                [then = std::move(then), answer] { then(std::move(**answer)); }, std::move(failed)};
    }
    /// Calls one of them once all that games have written so far is durable, and the epoch has been found still open.
    void after_play(std::function<void()> done, std::function<void()> failed);

    [[nodiscard]] JobNumber last_added(Lane lane) const { return queue(lane).added; }
    [[nodiscard]] bool is_durable(Lane lane, JobNumber job) const { return job <= queue(lane).durable; }
    [[nodiscard]] bool is_durable(Mark mark) const { return mark.log <= durable_ && is_durable(Lane::games, mark.job); }
    /// Whether more jobs wait in the lane than its next commit will take.
    [[nodiscard]] bool is_behind(Lane lane) const { return queue(lane).waiting.size() > max_jobs_; }

    // Commits

    /// Since when the node has waited for a commit that games depend on, or `never`.
    [[nodiscard]] Time waiting_since() const;
    [[nodiscard]] Time time_taken_by(const Commit& commit) const;
    /// When `take` will give a commit at the latest.
    [[nodiscard]] Time deadline() const;
    /// Gives one of moves sooner if enough writes wait, or as many as there are `players` to make them.
    std::unique_ptr<Commit> take(std::size_t players, Start start);
    /// A commit has come back. Returns false if it has been given up, as one that failed must be.
    [[nodiscard]] bool ended(const Commit& commit);
    /// Fails the jobs of the commits under way, and those that wait. Once all are back, the next commit recovers.
    void give_up();

private:
    struct Queue {
        std::size_t writer = 0;
        std::deque<Job> waiting;
        JobNumber added = 0;
        JobNumber taken = 0;
        JobNumber durable = 0;
    };

    struct Writer {
        /// Another thread runs its jobs' work and sets its outcome. All else in it stays as it is.
        const Commit* under_way = nullptr;
        bool given_up = false;
        Time taken_at{};
        /// Its jobs, and for the first writer also the entries of the log.
        std::size_t waiting = 0;
    };

    [[nodiscard]] const Queue& queue(Lane lane) const { return queues_[static_cast<std::size_t>(lane)]; }
    [[nodiscard]] bool any_under_way() const;
    [[nodiscard]] bool has_work_for(std::size_t writer) const;
    void enqueue(Job job, Lane lane);
    void count_one_more(std::size_t writer);
    std::unique_ptr<Commit> take_moves();
    /// Fills a commit from its writer's lanes, the earlier ones first.
    std::unique_ptr<Commit> send_off(std::unique_ptr<Commit> commit);

    World& world_;
    Time commit_wait_;
    const Membership* membership_;
    KnownCommits& known_;
    std::size_t max_jobs_;
    std::array<Queue, lane_count> queues_;
    FloodGuard requests_;
    std::array<Writer, max_writers> writers_;
    /// The first writer's next commit.
    std::unique_ptr<Commit> open_ = std::make_unique<Commit>();
    Time due_ = Time::min();
    Time next_recovery_{};
    CommitNumber durable_ = 0;
};

}  // namespace match3::server
