#include "server/app/readers.hpp"

#include "server/log/log.hpp"

namespace match3::server {
namespace {

constexpr int reader_count = 3;
constexpr std::size_t max_together_on_postgres = 128;

}  // namespace

Readers::Readers(const Storage& storage, Post post)
    : post_(std::move(post)), max_together_(storage.is_shared() ? max_together_on_postgres : 1) {
    for (int i = 0; i < reader_count; ++i) readers_.emplace_back(storage.open_for_node(Access::read));
}

void Readers::add(Job job) {
    (job.subject.empty() ? waiting_ : long_waiting_).push_back(std::move(job));
    for (Reader& reader : readers_) start(reader);
}

void Readers::start(Reader& reader) {
    const bool is_long = &reader == &readers_.back() && !long_waiting_.empty();
    std::deque<Job>& queue = is_long ? long_waiting_ : waiting_;
    if (!reader.jobs.empty() || queue.empty()) return;
    for (; !queue.empty() && reader.jobs.size() < (is_long ? 1 : max_together_); queue.pop_front())
        reader.jobs.push_back(std::move(queue.front()));
    reader.thread.add([this, &reader] { run(reader); });
}

void Readers::run(Reader& reader) {
    Database& db = *reader.database;
    bool answered = false;
    try {
        db.transaction(Access::read, [&] {
            if (answered) return;
            db.interleave(reader.jobs.size(), [&](std::size_t index) { reader.jobs[index].work(db); });
            // The end of the transaction is one more round trip, and changes no answer.
            answered = true;
            post_([this, &reader] { answer(reader, true); });
        });
    } catch (const StorageError& failure) {
        log::error("a query failed", {{"cause", failure.what()}});
        if (!answered) post_([this, &reader] { answer(reader, false); });
    }
}

void Readers::answer(Reader& reader, bool succeeded) {
    const std::vector<Job> jobs = std::exchange(reader.jobs, {});
    start(reader);
    for (const Job& job : jobs) (succeeded ? job.done : job.failed)();
}

}  // namespace match3::server
