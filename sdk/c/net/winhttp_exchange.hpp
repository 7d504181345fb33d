#pragma once

#include <windows.h>
#include <winhttp.h>

#include <array>
#include <deque>
#include <string>

#include "match3/transport.h"

namespace match3::sdk {

/// What WinHTTP said in one callback.
struct Completion {
    /// The exchange's.
    std::uint32_t id = 0;
    DWORD status = 0;
    /// The bytes that were read, or the error's number.
    DWORD amount = 0;
    WINHTTP_WEB_SOCKET_BUFFER_TYPE part = WINHTTP_WEB_SOCKET_BINARY_MESSAGE_BUFFER_TYPE;
};

/// One request or socket, as a chain of WinHTTP's asynchronous calls. It owns their buffers, so it must live until it
/// `is_gone`.
class Exchange {
public:
    /// `context` comes back in each callback for its handles.
    Exchange(match3_session* session, std::uint32_t id, DWORD_PTR context)
        : session_(session), id_(id), context_(context) {}
    Exchange(const Exchange&) = delete;
    Exchange& operator=(const Exchange&) = delete;

    /// A socket's request has the method GET, and "http" or "https" in its URL.
    void start(HINTERNET client, const match3_http_request& request, bool is_socket);
    void send(const std::uint8_t* data, std::size_t size);
    void advance(const Completion& done);
    /// Reports nothing more.
    void close();

    [[nodiscard]] bool is_gone() const { return closed_ && unclosed_handles_ == 0; }

private:
    /// Fails unless the call that gave this succeeded.
    bool check(bool succeeded);
    void fail(DWORD error);
    void fail(const std::string& problem);
    [[nodiscard]] DWORD header_number(DWORD which, DWORD otherwise) const;
    void got_headers();
    void read();
    void got_body(DWORD size);
    void got_message(const Completion& done);
    void write();

    match3_session* session_;
    std::uint32_t id_;
    DWORD_PTR context_;
    bool is_socket_ = false;
    bool closed_ = false;
    HINTERNET connection_ = nullptr;
    HINTERNET request_ = nullptr;
    HINTERNET socket_ = nullptr;
    int unclosed_handles_ = 0;
    std::string body_;
    std::array<char, 64 * 1024> buffer_{};
    std::string received_;
    /// The first is being sent.
    std::deque<std::string> unsent_;
};

}  // namespace match3::sdk
