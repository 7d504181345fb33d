#include "net/curl_socket.hpp"

#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <strings.h>

#include <array>
#include <span>

namespace match3::sdk {
namespace {

constexpr std::size_t max_handshake_bytes = 16 * 1024;
// So that a flood cannot keep the app from its next frame.
constexpr std::size_t max_bytes_per_work = 256 * 1024;
// RFC 6455, section 1.3.
constexpr std::string_view accept_suffix = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

std::string in_base64(std::span<const unsigned char> bytes) {
    std::string text(bytes.size() * 2, '\0');
    text.resize(
        EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), bytes.data(), static_cast<int>(bytes.size())));
    return text;
}

std::string accept_for(const std::string& key) {
    const std::string text = key + std::string(accept_suffix);
    std::array<unsigned char, SHA_DIGEST_LENGTH> hash{};
    SHA1(reinterpret_cast<const unsigned char*>(text.data()), text.size(), hash.data());
    return in_base64(hash);
}

bool accepts(const std::string& answer, const std::string& key) {
    constexpr std::string_view name = "\r\nSec-WebSocket-Accept:";
    for (std::size_t at = 0; (at = answer.find("\r\n", at)) != std::string::npos; ++at) {
        if (strncasecmp(answer.c_str() + at, name.data(), name.size()) != 0) continue;
        const std::string_view value = std::string_view(answer).substr(at + name.size());
        return value.substr(0, value.find('\r')).find(accept_for(key)) != std::string_view::npos;
    }
    return false;
}

/// As wslay wants it of its callbacks.
ssize_t for_wslay(wslay_event_context_ptr frames, std::optional<std::size_t> moved) {
    if (moved.value_or(0) > 0) return static_cast<ssize_t>(*moved);
    wslay_event_set_error(frames, moved ? WSLAY_ERR_WOULDBLOCK : WSLAY_ERR_CALLBACK_FAILURE);
    return -1;
}

}  // namespace

CurlSocket::CurlSocket(CURL* connection, const std::string& url, match3_session* session, std::uint32_t id)
    : connection_(connection), session_(session), id_(id) {
    std::array<unsigned char, 16> nonce{};
    RAND_bytes(nonce.data(), nonce.size());
    key_ = in_base64(nonce);
    const std::size_t host = url.find("://") + 3;
    const std::size_t path = url.find('/', host);
    unsent_request_ =
        "GET " + url.substr(path) + " HTTP/1.1\r\nHost: " + url.substr(host, path - host) +
        "\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + key_ +
        "\r\n\r\n";
}

void CurlSocket::send(const std::uint8_t* data, std::size_t size) {
    if (!frames_) return;
    const wslay_event_msg message{WSLAY_BINARY_FRAME, data, size};
    // A failure shows when reading, after what the server said last.
    if (wslay_event_queue_msg(frames_.get(), &message) == 0) wslay_event_send(frames_.get());
}

bool CurlSocket::work() {
    read_in_this_work_ = 0;
    busy_ = false;
    if (!frames_) {
        const std::optional<std::string> problem = shake_hands();
        if (problem) match3_report_closed(session_, id_, 0, problem->c_str());
        if (!frames_) return !problem;
    }
    const bool connected = wslay_event_recv(frames_.get()) == 0;
    wslay_event_send(frames_.get());
    if (connected && wslay_event_want_read(frames_.get()) != 0) return true;

    const bool has_code = wslay_event_get_close_received(frames_.get()) != 0;
    const std::uint32_t code = has_code ? wslay_event_get_status_code_received(frames_.get()) : 0;
    match3_report_closed(session_, id_, code, connected && !has_code ? "a frame is malformed or too large" : nullptr);
    return false;
}

curl_waitfd CurlSocket::awaited() const {
    curl_socket_t socket = CURL_SOCKET_BAD;
    curl_easy_getinfo(connection_, CURLINFO_ACTIVESOCKET, &socket);
    const bool writes = frames_ ? wslay_event_want_write(frames_.get()) != 0 : !unsent_request_.empty();
    return {socket, static_cast<short>(CURL_WAIT_POLLIN | (writes ? CURL_WAIT_POLLOUT : 0)), 0};
}

std::optional<std::size_t> CurlSocket::read(void* data, std::size_t room) {
    if (read_in_this_work_ >= max_bytes_per_work) return 0;
    std::size_t size = 0;
    const CURLcode result = curl_easy_recv(connection_, data, room, &size);
    if (result == CURLE_AGAIN) return 0;
    if (result != CURLE_OK || size == 0) return std::nullopt;
    read_in_this_work_ += size;
    busy_ = true;
    return size;
}

std::optional<std::size_t> CurlSocket::write(const void* data, std::size_t size) {
    std::size_t sent = 0;
    const CURLcode result = curl_easy_send(connection_, data, size, &sent);
    if (result != CURLE_OK && result != CURLE_AGAIN) return std::nullopt;
    return sent;
}

std::optional<std::string> CurlSocket::shake_hands() {
    constexpr const char* cut_off = "the connection ended during the handshake";
    if (!unsent_request_.empty()) {
        const auto sent = write(unsent_request_.data(), unsent_request_.size());
        if (!sent) return cut_off;
        unsent_request_.erase(0, *sent);
    }
    std::size_t end = 0;
    while ((end = received_.find("\r\n\r\n")) == std::string::npos) {
        if (received_.size() > max_handshake_bytes) return "the handshake is too long";
        std::array<char, 4096> part{};
        const auto size = read(part.data(), part.size());
        if (!size) return cut_off;
        if (*size == 0) return std::nullopt;
        received_.append(part.data(), *size);
    }
    const std::string answer = received_.substr(0, end);
    received_.erase(0, end + 4);
    if (!answer.starts_with("HTTP/1.1 101")) return "the handshake got " + answer.substr(0, answer.find('\r'));
    if (!accepts(answer, key_)) return "the handshake got a wrong Sec-WebSocket-Accept";
    start_framing();
    if (!frames_) return "there is no memory";
    match3_report_opened(session_, id_);
    return std::nullopt;
}

void CurlSocket::start_framing() {
    wslay_event_callbacks callbacks{};
    callbacks.recv_callback = [](wslay_event_context_ptr frames, std::uint8_t* data, std::size_t room, int,
                                 void* self) {
        auto& socket = *static_cast<CurlSocket*>(self);
        const std::size_t early = socket.received_.copy(reinterpret_cast<char*>(data), room);
        socket.received_.erase(0, early);
        return for_wslay(frames, early > 0 ? early : socket.read(data, room));
    };
    callbacks.send_callback = [](wslay_event_context_ptr frames, const std::uint8_t* data, std::size_t size, int,
                                 void* self) {
        return for_wslay(frames, static_cast<CurlSocket*>(self)->write(data, size));
    };
    callbacks.genmask_callback = [](wslay_event_context_ptr, std::uint8_t* mask, std::size_t size, void*) {
        return RAND_bytes(mask, static_cast<int>(size)) == 1 ? 0 : -1;
    };
    callbacks.on_msg_recv_callback = [](wslay_event_context_ptr, const wslay_event_on_msg_recv_arg* message,
                                        void* self) {
        const auto& socket = *static_cast<CurlSocket*>(self);
        if (wslay_is_ctrl_frame(message->opcode)) return;
        match3_report_frame(socket.session_, socket.id_, message->msg, message->msg_length);
    };
    wslay_event_context_ptr frames = nullptr;
    if (wslay_event_context_client_init(&frames, &callbacks, this) != 0) return;
    frames_.reset(frames);
    wslay_event_config_set_max_recv_msg_length(frames, MATCH3_MAX_FRAME_BYTES);
}

}  // namespace match3::sdk
