#include "server/oidc/task_queue.hpp"

#include <pthread.h>

namespace match3::server::oidc {

TaskQueue::TaskQueue(int threads) {
    for (int i = 0; i < threads; ++i) {
        std::jthread& thread = threads_.emplace_back([this](const std::stop_token& stop) { run(stop); });
        pthread_setname_np(thread.native_handle(), "match3-sign-in");
    }
}

TaskQueue::~TaskQueue() {
    // All at once, or each would be waited for in turn.
    for (std::jthread& thread : threads_) thread.request_stop();
}

void TaskQueue::add(Task task) {
    {
        const std::lock_guard lock(mutex_);
        tasks_.push_back(std::move(task));
    }
    changed_.notify_one();
}

void TaskQueue::run(const std::stop_token& stop) {
    for (;;) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, stop, [this] { return !tasks_.empty(); });
        if (stop.stop_requested()) return;
        const Task task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task(stop);
    }
}

}  // namespace match3::server::oidc
