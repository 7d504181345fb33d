#include "server/net/frames.hpp"

#include <array>
#include <boost/beast/websocket/stream.hpp>

#include "server/log/text.hpp"
#include "server/net/memory_socket.hpp"

namespace match3::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;

using FrameStream = websocket::stream<MemorySocket, false>;

websocket::request_type any_upgrade() {
    websocket::request_type request{beast::http::verb::get, "/", 11};
    request.set(beast::http::field::host, "match3");
    request.set(beast::http::field::connection, "upgrade");
    request.set(beast::http::field::upgrade, "websocket");
    request.set(beast::http::field::sec_websocket_key, "AAAAAAAAAAAAAAAAAAAAAA==");
    request.set(beast::http::field::sec_websocket_version, "13");
    return request;
}

/// Beast opens a stream only by a handshake. The client has had its own, so the answer to this one goes nowhere.
FrameStream open_stream(asio::io_context& context) {
    static const websocket::request_type upgrade = any_upgrade();
    FrameStream stream(context);
    stream.accept(upgrade);
    stream.auto_fragment(false);
    return stream;
}

void append_close(asio::io_context& context, std::string& bytes, std::string_view code) {
    // A stream can close only once.
    FrameStream stream = open_stream(context);
    stream.next_layer().output = &bytes;
    beast::error_code unanswered;
    stream.close(
        static_cast<std::uint16_t>(static_cast<std::uint8_t>(code[0]) << 8 | static_cast<std::uint8_t>(code[1])),
        unanswered);
}

std::uint16_t answer_to_close(const websocket::close_reason& reason) {
    // Beast lets higher ones pass, which RFC 6455 does not define.
    constexpr std::uint16_t highest_code = 4999;
    if (!reason) return close_code::normal;
    return reason.code <= highest_code ? reason.code : close_code::protocol_error;
}

/// With thousands of players, a stream has left the processor's caches by its next message. Fetching the part that
/// Beast reads first all at once, rather than field by field, saves much of the wait.
void prefetch(const FrameStream& stream) {
    constexpr std::size_t cache_line = 64;
    constexpr std::size_t lines = 19;
    const auto* start = reinterpret_cast<const char*>(&stream.next_layer());
    for (std::size_t line = 0; line < lines; ++line) __builtin_prefetch(start + line * cache_line);
}

}  // namespace

struct Framing::Shared {
    /// Runs the steps that Beast puts off, and only from within `FrameReader::read`.
    asio::io_context context{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
    asio::executor_work_guard<MemorySocket::executor_type> work{context.get_executor()};
    /// A server's frames do not depend on the connection, and one stream for all stays in the processor's caches.
    FrameStream writer = open_stream(context);
    /// Each reader is done with it before another is given bytes.
    std::array<char, 2 * 1024> incoming{};
};

Framing::Framing() : shared_(std::make_unique<Shared>()) {}

Framing::~Framing() = default;

void Framing::append_frame(std::string& bytes, Opcode opcode, std::string_view payload) {
    if (opcode == Opcode::close) return append_close(shared_->context, bytes, payload);
    FrameStream& writer = shared_->writer;
    writer.next_layer().output = &bytes;
    if (opcode == Opcode::ping) return writer.ping({payload.data(), payload.size()});
    if (opcode == Opcode::pong) return writer.pong({payload.data(), payload.size()});
    writer.text(opcode == Opcode::text);
    writer.write(asio::buffer(payload));
}

class FrameReader::State {
public:
    State(Framing::Shared& shared, std::size_t max_message_bytes, Listener& listener)
        : shared_(shared),
          stream_(open_stream(shared.context)),
          listener_(listener),
          max_unheard_bytes_(max_message_bytes + max_header_bytes_per_message) {
        stream_.read_message_max(max_message_bytes);
        stream_.control_callback([this](websocket::frame_type type, beast::string_view payload) {
            if (type == websocket::frame_type::close) return;
            tell(type == websocket::frame_type::ping ? Opcode::ping : Opcode::pong, payload);
        });
        start_reading();
    }

    std::uint16_t read(std::string_view bytes) {
        prefetch(stream_);
        MemorySocket& socket = stream_.next_layer();
        while (listening_ && !bytes.empty()) {
            const std::size_t before = bytes.size();
            heard_ = false;
            socket.deliver(bytes);
            while (reading_ && !socket.awaits_input()) shared_.context.run_one();
            unheard_bytes_ = heard_ ? 0 : unheard_bytes_ + before - bytes.size();
            if (unheard_bytes_ > max_unheard_bytes_) stop(close_code::too_big);
        }
        return code_;
    }

private:
    void start_reading() {
        stream_.async_read_some(asio::buffer(shared_.incoming), [this](beast::error_code error, std::size_t size) {
            if (error) {
                stop(code_for(error));
            } else {
                take({shared_.incoming.data(), size});
            }
            reading_ = listening_;
            if (reading_) start_reading();
        });
    }

    void take(std::string_view part) {
        const Opcode opcode = stream_.got_text() ? Opcode::text : Opcode::binary;
        if (stream_.is_message_done() && message_.empty()) return tell(opcode, part);
        message_ += part;
        if (!stream_.is_message_done()) return;
        std::string whole;
        whole.swap(message_);
        // Beast lets text end in the middle of a character if the last fragment is empty.
        if (opcode == Opcode::text && valid_utf8(whole) != whole) return stop(close_code::not_utf8);
        tell(opcode, whole);
    }

    void tell(Opcode opcode, std::string_view payload) {
        heard_ = true;
        listening_ = listening_ && listener_.frame(opcode, payload);
    }

    void stop(std::uint16_t code) {
        if (std::exchange(listening_, false)) code_ = code;
    }

    [[nodiscard]] std::uint16_t code_for(beast::error_code error) const {
        using websocket::error::bad_close_payload, websocket::error::bad_frame_payload;
        if (error == websocket::error::closed) return answer_to_close(stream_.reason());
        if (error == websocket::error::message_too_big) return close_code::too_big;
        if (error == bad_frame_payload || error == bad_close_payload) return close_code::not_utf8;
        return close_code::protocol_error;
    }

    Framing::Shared& shared_;
    FrameStream stream_;
    Listener& listener_;
    const std::size_t max_unheard_bytes_;
    /// Since the listener was last told of anything.
    std::size_t unheard_bytes_ = 0;
    std::uint16_t code_ = 0;
    bool heard_ = false;
    bool listening_ = true;
    /// Whether Beast has a read under way, which must reach its end or its next wait before `read` returns.
    bool reading_ = true;
    /// Only for one that comes in parts.
    std::string message_;
};

FrameReader::FrameReader(Framing& framing, std::size_t max_message_bytes, Listener& listener)
    : state_(std::make_unique<State>(*framing.shared_, max_message_bytes, listener)) {}

FrameReader::~FrameReader() = default;

std::uint16_t FrameReader::read(std::string_view bytes) {
    return state_->read(bytes);
}

}  // namespace match3::server
