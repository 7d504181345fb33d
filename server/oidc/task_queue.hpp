#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace match3::server::oidc {

/// Threads that take tasks in turn. The destructor asks those under way to stop, and drops the rest.
class TaskQueue {
public:
    using Task = std::function<void(const std::stop_token&)>;

    explicit TaskQueue(int threads);
    ~TaskQueue();

    void add(Task task);

private:
    void run(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Task> tasks_;
    std::vector<std::jthread> threads_;
};

}  // namespace match3::server::oidc
