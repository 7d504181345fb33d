// The ready transport on Windows. WinHTTP calls back on threads of its own, which only queue what it said: the next
// step is taken inside `work`, on the session's thread.
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "match3/network.h"
#include "net/transport_of.hpp"
#include "net/winhttp_exchange.hpp"

namespace match3::sdk {
namespace {

// So that a flood cannot keep the app from its next frame.
constexpr int max_rounds_per_work = 64;
// For WinHTTP to let go of the buffers of what was cancelled.
constexpr std::chrono::milliseconds closing_patience{2000};

class Completions {
public:
    void push(const Completion& done) {
        const std::lock_guard lock(mutex_);
        queue_.push_back(done);
        arrived_.notify_one();
    }

    std::vector<Completion> take(std::uint32_t wait_ms) {
        std::unique_lock lock(mutex_);
        if (wait_ms > 0)
            arrived_.wait_for(lock, std::chrono::milliseconds(wait_ms), [this] { return !queue_.empty(); });
        return std::exchange(queue_, {});
    }

private:
    std::mutex mutex_;
    std::condition_variable arrived_;
    std::vector<Completion> queue_;
};

/// What a callback's context points to.
struct Tracked {
    Tracked(std::shared_ptr<Completions> queue, match3_session* session, std::uint32_t number, bool socket)
        : completions(std::move(queue)),
          id(number),
          is_socket(socket),
          exchange(session, number, reinterpret_cast<DWORD_PTR>(this)) {}

    const std::shared_ptr<Completions> completions;
    const std::uint32_t id;
    const bool is_socket;
    Exchange exchange;
};

void CALLBACK on_status(HINTERNET /*handle*/, DWORD_PTR context, DWORD status, void* details, DWORD size) {
    if (context == 0) return;
    const Tracked& tracked = *reinterpret_cast<const Tracked*>(context);
    Completion done{tracked.id, status, size};
    if (status == WINHTTP_CALLBACK_STATUS_REQUEST_ERROR) {
        done.amount = static_cast<const WINHTTP_ASYNC_RESULT*>(details)->dwError;
    } else if (status == WINHTTP_CALLBACK_STATUS_READ_COMPLETE && tracked.is_socket) {
        const auto& read = *static_cast<const WINHTTP_WEB_SOCKET_STATUS*>(details);
        done.amount = read.dwBytesTransferred;
        done.part = read.eBufferType;
    }
    // After the last one, `tracked` may go at once.
    std::shared_ptr(tracked.completions)->push(done);
}

class WinHttpTransport {
public:
    WinHttpTransport()
        : client_(WinHttpOpen(L"match3-client", WINHTTP_ACCESS_TYPE_AUTOMATIC_PROXY, nullptr, nullptr,
                              WINHTTP_FLAG_ASYNC)) {
        constexpr DWORD wanted = WINHTTP_CALLBACK_FLAG_ALL_COMPLETIONS | WINHTTP_CALLBACK_STATUS_HANDLE_CLOSING;
        if (client_ != nullptr) WinHttpSetStatusCallback(client_, on_status, wanted, 0);
    }
    WinHttpTransport(const WinHttpTransport&) = delete;
    WinHttpTransport& operator=(const WinHttpTransport&) = delete;

    ~WinHttpTransport() {
        for (const auto& [id, tracked] : exchanges_) tracked->exchange.close();
        const auto end = std::chrono::steady_clock::now() + closing_patience;
        for (work(0); !exchanges_.empty() && std::chrono::steady_clock::now() < end;) work(10);
        // Better lost than written to after it was freed.
        for (auto& [id, tracked] : exchanges_) static_cast<void>(tracked.release());
        if (client_ != nullptr) WinHttpCloseHandle(client_);
    }

    [[nodiscard]] bool started() const { return client_ != nullptr; }

    void open_socket(match3_session* session, std::uint32_t id, std::string_view url) {
        const std::string address = std::string("http").append(url.substr(std::string_view("ws").size()));
        begin(session, id, {.method = "GET", .url = address.c_str()}, true);
    }

    void send_frame(std::uint32_t id, const std::uint8_t* data, std::size_t size) {
        if (Exchange* exchange = find(id)) exchange->send(data, size);
    }

    void send_request(match3_session* session, std::uint32_t id, const match3_http_request& request) {
        begin(session, id, request, false);
    }

    void cancel(std::uint32_t id) {
        if (Exchange* exchange = find(id)) exchange->close();
    }

    void work(std::uint32_t wait_ms) {
        for (int round = 0; round < max_rounds_per_work; ++round) {
            const std::vector<Completion> batch = completions_->take(round == 0 ? wait_ms : 0);
            if (batch.empty()) break;
            for (const Completion& done : batch) {
                if (Exchange* exchange = find(done.id)) exchange->advance(done);
            }
        }
        std::erase_if(exchanges_, [](const auto& entry) { return entry.second->exchange.is_gone(); });
    }

private:
    void begin(match3_session* session, std::uint32_t id, const match3_http_request& request, bool is_socket) {
        auto& tracked = exchanges_[id] = std::make_unique<Tracked>(completions_, session, id, is_socket);
        tracked->exchange.start(client_, request, is_socket);
    }

    Exchange* find(std::uint32_t id) {
        const auto found = exchanges_.find(id);
        return found == exchanges_.end() ? nullptr : &found->second->exchange;
    }

    HINTERNET client_;
    std::shared_ptr<Completions> completions_ = std::make_shared<Completions>();
    std::map<std::uint32_t, std::unique_ptr<Tracked>> exchanges_;
};

}  // namespace
}  // namespace match3::sdk

const match3_transport* match3_network_new(const char* ca_file) {
    return ca_file != nullptr ? nullptr : match3::sdk::transport_of<match3::sdk::WinHttpTransport>();
}
