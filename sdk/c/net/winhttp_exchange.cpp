#include "net/winhttp_exchange.hpp"

#include <utility>

namespace match3::sdk {
namespace {

/// A session's URLs, methods and tokens are ASCII.
std::wstring wide(std::string_view ascii) {
    return {ascii.begin(), ascii.end()};
}

std::string words_for(DWORD error) {
    switch (error) {
        case ERROR_WINHTTP_NAME_NOT_RESOLVED: return "its name is unknown";
        case ERROR_WINHTTP_CANNOT_CONNECT: return "it cannot be reached";
        case ERROR_WINHTTP_SECURE_CHANNEL_ERROR:
        case ERROR_WINHTTP_SECURE_INVALID_CA:
        case ERROR_WINHTTP_SECURE_FAILURE: return "its certificate is not trusted, or TLS failed";
        default: return "WinHTTP gave error " + std::to_string(error);
    }
}

}  // namespace

void Exchange::start(HINTERNET client, const match3_http_request& request, bool is_socket) {
    is_socket_ = is_socket;
    body_ = request.body ? request.body : "";
    const std::wstring url = wide(request.url);
    URL_COMPONENTS parts{};
    parts.dwStructSize = sizeof parts;
    parts.dwHostNameLength = parts.dwUrlPathLength = static_cast<DWORD>(-1);
    if (!check(WinHttpCrackUrl(url.c_str(), 0, 0, &parts))) return;
    connection_ =
        WinHttpConnect(client, std::wstring(parts.lpszHostName, parts.dwHostNameLength).c_str(), parts.nPort, 0);
    if (!check(connection_ != nullptr)) return;
    // The path runs on to the URL's end, so it has the query too.
    const DWORD flags = WINHTTP_FLAG_ESCAPE_DISABLE | WINHTTP_FLAG_ESCAPE_DISABLE_QUERY |
                        (parts.nScheme == INTERNET_SCHEME_HTTPS ? WINHTTP_FLAG_SECURE : 0);
    request_ = WinHttpOpenRequest(connection_, wide(request.method).c_str(), parts.lpszUrlPath, nullptr, nullptr,
                                  nullptr, flags);
    if (!check(request_ != nullptr)) return;
    if (!check(WinHttpSetOption(request_, WINHTTP_OPTION_CONTEXT_VALUE, &context_, sizeof context_))) return;
    ++unclosed_handles_;

    DWORD disabled = WINHTTP_DISABLE_REDIRECTS | WINHTTP_DISABLE_COOKIES | WINHTTP_DISABLE_AUTHENTICATION;
    if (!check(WinHttpSetOption(request_, WINHTTP_OPTION_DISABLE_FEATURE, &disabled, sizeof disabled))) return;
    if (is_socket && !check(WinHttpSetOption(request_, WINHTTP_OPTION_UPGRADE_TO_WEB_SOCKET, nullptr, 0))) return;
    const auto add_header = [this](const std::string& line) {
        return check(
            WinHttpAddRequestHeaders(request_, wide(line).c_str(), static_cast<DWORD>(-1), WINHTTP_ADDREQ_FLAG_ADD));
    };
    if (request.authorization && !add_header(std::string("Authorization: ") + request.authorization)) return;
    if (request.body && !add_header("Content-Type: application/json")) return;
    const auto size = static_cast<DWORD>(body_.size());
    check(WinHttpSendRequest(request_, nullptr, 0, size > 0 ? body_.data() : nullptr, size, size, context_));
}

void Exchange::send(const std::uint8_t* data, std::size_t size) {
    if (socket_ == nullptr) return;
    unsent_.emplace_back(data, data + size);
    if (unsent_.size() == 1) write();
}

void Exchange::advance(const Completion& done) {
    if (done.status == WINHTTP_CALLBACK_STATUS_HANDLE_CLOSING) --unclosed_handles_;
    if (closed_) return;
    switch (done.status) {
        case WINHTTP_CALLBACK_STATUS_SENDREQUEST_COMPLETE: check(WinHttpReceiveResponse(request_, nullptr)); break;
        case WINHTTP_CALLBACK_STATUS_HEADERS_AVAILABLE: return got_headers();
        case WINHTTP_CALLBACK_STATUS_READ_COMPLETE: return is_socket_ ? got_message(done) : got_body(done.amount);
        case WINHTTP_CALLBACK_STATUS_WRITE_COMPLETE:
            if (!unsent_.empty()) unsent_.pop_front();
            if (!unsent_.empty()) write();
            break;
        case WINHTTP_CALLBACK_STATUS_REQUEST_ERROR: return fail(done.amount);
    }
}

void Exchange::close() {
    closed_ = true;
    for (HINTERNET* handle : {&socket_, &request_, &connection_}) {
        if (*handle != nullptr) WinHttpCloseHandle(std::exchange(*handle, nullptr));
    }
}

bool Exchange::check(bool succeeded) {
    if (!succeeded) fail(GetLastError());
    return succeeded;
}

void Exchange::fail(DWORD error) {
    // To lose a socket that was open is no fault.
    fail(socket_ != nullptr ? "" : words_for(error));
}

void Exchange::fail(const std::string& problem) {
    if (is_socket_) {
        match3_report_closed(session_, id_, 0, problem.c_str());
    } else {
        match3_report_answer(session_, id_, 0, problem.data(), problem.size());
    }
    close();
}

DWORD Exchange::header_number(DWORD which, DWORD otherwise) const {
    DWORD number = 0;
    DWORD size = sizeof number;
    const bool found =
        WinHttpQueryHeaders(request_, which | WINHTTP_QUERY_FLAG_NUMBER, nullptr, &number, &size, nullptr);
    return found ? number : otherwise;
}

void Exchange::got_headers() {
    if (is_socket_) {
        const DWORD status = header_number(WINHTTP_QUERY_STATUS_CODE, 0);
        if (status != HTTP_STATUS_SWITCH_PROTOCOLS) return fail("the handshake got status " + std::to_string(status));
        socket_ = WinHttpWebSocketCompleteUpgrade(request_, context_);
        if (!check(socket_ != nullptr)) return;
        ++unclosed_handles_;
        match3_report_opened(session_, id_);
    }
    read();
}

void Exchange::read() {
    const auto room = static_cast<DWORD>(buffer_.size());
    if (!is_socket_) {
        check(WinHttpReadData(request_, buffer_.data(), room, nullptr));
    } else if (const DWORD error = WinHttpWebSocketReceive(socket_, buffer_.data(), room, nullptr, nullptr)) {
        fail(error);
    }
}

void Exchange::got_body(DWORD size) {
    received_.append(buffer_.data(), size);
    if (size > 0 && received_.size() <= MATCH3_MAX_ANSWER_BYTES) return read();
    if (size == 0 && received_.size() < header_number(WINHTTP_QUERY_CONTENT_LENGTH, 0)) return fail("it was cut short");
    match3_report_answer(session_, id_, header_number(WINHTTP_QUERY_STATUS_CODE, 0), received_.data(),
                         received_.size());
    close();
}

void Exchange::got_message(const Completion& done) {
    if (done.part == WINHTTP_WEB_SOCKET_CLOSE_BUFFER_TYPE) {
        USHORT code = 0;
        DWORD size = 0;
        WinHttpWebSocketQueryCloseStatus(socket_, &code, buffer_.data(), WINHTTP_WEB_SOCKET_MAX_CLOSE_REASON_LENGTH,
                                         &size);
        match3_report_closed(session_, id_, code, nullptr);
        return close();
    }
    received_.append(buffer_.data(), done.amount);
    if (received_.size() > MATCH3_MAX_FRAME_BYTES) return fail("a frame is too large");
    if (done.part == WINHTTP_WEB_SOCKET_BINARY_MESSAGE_BUFFER_TYPE ||
        done.part == WINHTTP_WEB_SOCKET_UTF8_MESSAGE_BUFFER_TYPE) {
        match3_report_frame(session_, id_, received_.data(), received_.size());
        received_.clear();
    }
    read();
}

void Exchange::write() {
    std::string& message = unsent_.front();
    // A failure shows when reading, after what the server said last.
    WinHttpWebSocketSend(socket_, WINHTTP_WEB_SOCKET_BINARY_MESSAGE_BUFFER_TYPE, message.data(),
                         static_cast<DWORD>(message.size()));
}

}  // namespace match3::sdk
