#pragma once

#include <functional>
#include <memory>

#include "server/db/database.hpp"

namespace match3::server {

/// Lets tasks on one thread share their round trips to a database. Each has a stack of its own, and runs until it needs
/// an answer. When all do, one exchange gets the answers, and they go on in the same order.
class Interleaver {
public:
    /// `exchange` sends all that has been asked, and returns when it has been answered.
    explicit Interleaver(std::function<void()> exchange);
    ~Interleaver();

    /// As `Database::interleave`. If a task or an exchange throws, so does every other task where it waits, and then
    /// this.
    void run(std::size_t count, const Database::Task& task);

    // Outside a task, the first of these makes an exchange at once, and the others do nothing.

    void await_exchange();
    /// As `Database::hold`. Tasks that wait for each other end in `RolledBack`.
    void hold(std::string_view key);
    /// Holds the first argument, if the statement waits for a lock on what it means to change.
    void hold_what_is_locked(std::string_view sql, Database::Arguments arguments);

private:
    class Tasks;
    std::unique_ptr<Tasks> tasks_;
};

}  // namespace match3::server
