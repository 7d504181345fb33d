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
    waiting_.push_back(std::move(job));
    for (Reader& reader : readers_) start(reader);
}

void Readers::start(Reader& reader) {
    if (!reader.jobs.empty() || waiting_.empty()) return;
    for (; !waiting_.empty() && reader.jobs.size() < max_together_; waiting_.pop_front())
        reader.jobs.push_back(std::move(waiting_.front()));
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
