#pragma once

#include <deque>

#include "server/app/writers.hpp"

namespace match3::server {

/// Threads for jobs that only read, each with a connection of its own, so that a long job does not hold up the rest.
/// Jobs that have had to wait share a transaction, and with it their round trips. Those that have a subject are known
/// to be long: only the last reader takes them, one at a time.
///
/// A job is made and destroyed on the node's thread, since it holds a client's connection. Each of those has one
/// request at a time, which bounds how many wait.
class Readers {
public:
    Readers(const Storage& storage, Post post);

    void add(Job job);

private:
    struct Reader {
        explicit Reader(std::unique_ptr<Database> own) : database(std::move(own)) {}

        std::unique_ptr<Database> database;
        /// Empty while it is free.
        std::vector<Job> jobs;
        Worker thread{"match3-query"};
    };

    void start(Reader& reader);
    /// On the reader's thread.
    void run(Reader& reader);
    void answer(Reader& reader, bool succeeded);

    Post post_;
    std::size_t max_together_;
    std::deque<Job> waiting_;
    std::deque<Job> long_waiting_;
    std::deque<Reader> readers_;
};

}  // namespace match3::server
