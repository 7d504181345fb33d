#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "match3/transport.h"

namespace match3::sdk {

/// What a transport has said of a socket or a request.
struct Report {
    enum class What : std::uint8_t { opened, frame, closed, answer };

    What what;
    std::uint32_t id = 0;
    /// A close code, or HTTP's status.
    std::uint32_t code = 0;
    /// A frame, a body, or what went wrong.
    std::string bytes;
};

/// The host's transport, and the queue of its reports. Only `report` may be called on another thread.
class Network {
public:
    Network(match3_session* session, const match3_transport& transport, std::string server)
        : session_(session), transport_(transport), server_(std::move(server)) {}
    Network(const Network&) = delete;
    Network& operator=(const Network&) = delete;
    ~Network() {
        if (transport_.release) transport_.release(transport_.context);
    }

    [[nodiscard]] const std::string& server() const { return server_; }

    std::uint32_t open_socket() {
        const std::string url = std::string("ws").append(server_, std::string_view("http").size()).append("/ws");
        transport_.open_socket(transport_.context, session_, ++last_id_, url.c_str());
        return last_id_;
    }

    void send_frame(std::uint32_t id, const std::uint8_t* data, std::size_t size) const {
        transport_.send_frame(transport_.context, id, data, size);
    }

    std::uint32_t send_request(const match3_http_request& request) {
        transport_.send_request(transport_.context, session_, ++last_id_, &request);
        return last_id_;
    }

    /// Also makes the id 0, which stands for none.
    void cancel(std::uint32_t& id) const {
        if (id != 0) transport_.cancel(transport_.context, std::exchange(id, 0));
    }

    void report(Report news) {
        const std::lock_guard lock(mutex_);
        reports_.push_back(std::move(news));
        arrived_.notify_one();
    }

    /// Waits for up to that long if there are none.
    std::vector<Report> take_reports(std::uint32_t wait_ms) {
        std::unique_lock lock(mutex_);
        const std::uint32_t wait = reports_.empty() ? wait_ms : 0;
        if (transport_.work) {
            lock.unlock();
            transport_.work(transport_.context, wait);
            lock.lock();
        } else if (wait > 0) {
            arrived_.wait_for(lock, std::chrono::milliseconds(wait), [this] { return !reports_.empty(); });
        }
        return std::exchange(reports_, {});
    }

private:
    match3_session* session_;
    match3_transport transport_;
    std::string server_;
    std::uint32_t last_id_ = 0;
    std::mutex mutex_;
    std::condition_variable arrived_;
    std::vector<Report> reports_;
};

}  // namespace match3::sdk
