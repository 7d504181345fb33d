#pragma once

#include <curl/curl.h>
#include <wslay/wslay.h>

#include <memory>
#include <optional>
#include <string>

#include "match3/transport.h"

namespace match3::sdk {

/// A WebSocket on a connection that curl has made. The curl of Debian 12 has none of its own.
class CurlSocket {
public:
    /// `url` is the connection's, with "http" or "https".
    CurlSocket(CURL* connection, const std::string& url, match3_session* session, std::uint32_t id);
    CurlSocket(const CurlSocket&) = delete;
    CurlSocket& operator=(const CurlSocket&) = delete;

    void send(const std::uint8_t* data, std::size_t size);
    /// Reads and writes what it can without waiting. Returns false once it has reported its close.
    bool work();

    [[nodiscard]] curl_waitfd awaited() const;
    /// Whether the last `work` reported something or left input unread, so that nobody should sleep.
    [[nodiscard]] bool was_busy() const { return busy_; }

private:
    /// Both give the bytes moved, 0 if that would have to wait, and nothing if the connection has ended.
    std::optional<std::size_t> read(void* data, std::size_t room);
    std::optional<std::size_t> write(const void* data, std::size_t size);
    /// Gives the problem, if it has failed.
    std::optional<std::string> shake_hands();
    void start_framing();

    CURL* connection_;
    match3_session* session_;
    std::uint32_t id_;
    std::string key_;
    std::string unsent_request_;
    /// The answer to the request, and then what came behind it.
    std::string received_;
    std::size_t read_in_this_work_ = 0;
    bool busy_ = false;
    /// Null until the handshake is done.
    std::unique_ptr<wslay_event_context, void (*)(wslay_event_context_ptr)> frames_{nullptr, wslay_event_context_free};
};

}  // namespace match3::sdk
