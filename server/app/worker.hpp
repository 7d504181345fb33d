#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace match3::server {

/// A thread that does tasks in turn. Its destructor waits for the one under way, and drops the rest.
class Worker {
public:
    /// The name shows in `top` and in profiles.
    explicit Worker(const char* name);
    ~Worker();

    void add(std::function<void()> task);

private:
    void run();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::function<void()>> tasks_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace match3::server
