#include "tests/fuzz/beast_frames.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/log/text.hpp"

namespace match3::fuzz {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;

/// What Beast takes for its socket. It gives the bytes and then ends, and drops what is written.
struct CannedSocket {
    using executor_type = asio::io_context::executor_type;

    [[nodiscard]] executor_type get_executor() const { return executor; }

    template <class Buffers>
    std::size_t read_some(const Buffers& buffers, beast::error_code& error) {
        error = bytes.empty() ? asio::error::eof : beast::error_code();
        const std::size_t size = asio::buffer_copy(buffers, asio::buffer(bytes));
        bytes.remove_prefix(size);
        return size;
    }

    template <class Buffers>
    std::size_t write_some(const Buffers& buffers, beast::error_code& error) {
        error = {};
        return asio::buffer_size(buffers);
    }

    // Beast asks that these two be declared, and does not call them.
    template <class Buffers>
    std::size_t read_some(const Buffers& buffers);
    template <class Buffers>
    std::size_t write_some(const Buffers& buffers);

    friend void teardown(beast::role_type /*role*/, CannedSocket& /*socket*/, beast::error_code& error) { error = {}; }

    executor_type executor;
    std::string_view bytes;
};

websocket::request_type any_upgrade() {
    websocket::request_type request{beast::http::verb::get, "/", 11};
    request.set(beast::http::field::host, "match3");
    request.set(beast::http::field::connection, "upgrade");
    request.set(beast::http::field::upgrade, "websocket");
    request.set(beast::http::field::sec_websocket_key, "AAAAAAAAAAAAAAAAAAAAAA==");
    request.set(beast::http::field::sec_websocket_version, "13");
    return request;
}

std::uint16_t code_for(beast::error_code error, const websocket::close_reason& reason) {
    using websocket::error::bad_close_payload, websocket::error::bad_frame_payload;
    // Beast lets higher ones pass, which RFC 6455 does not define.
    constexpr std::uint16_t highest_code = 4999;
    if (error == asio::error::eof) return 0;
    if (error == websocket::error::closed && !reason) return server::close_code::normal;
    if (error == websocket::error::closed && reason.code <= highest_code) return reason.code;
    if (error == websocket::error::message_too_big) return server::close_code::too_big;
    if (error == bad_frame_payload || error == bad_close_payload) return server::close_code::not_utf8;
    return server::close_code::protocol_error;
}

}  // namespace

Reading read_with_beast(std::string_view bytes, std::size_t max_message_bytes) {
    static asio::io_context context;
    websocket::stream<CannedSocket, false> stream(CannedSocket{context.get_executor(), bytes});
    stream.accept(any_upgrade());
    stream.read_message_max(max_message_bytes);
    Reading reading;
    stream.control_callback([&](websocket::frame_type type, beast::string_view payload) {
        if (type == websocket::frame_type::ping) reading.frames.emplace_back(server::Opcode::ping, payload);
        if (type == websocket::frame_type::pong) reading.frames.emplace_back(server::Opcode::pong, payload);
    });
    for (;;) {
        beast::flat_buffer buffer;
        beast::error_code error;
        stream.read(buffer, error);
        if (error) {
            reading.code = code_for(error, stream.reason());
            return reading;
        }
        std::string message = beast::buffers_to_string(buffer.data());
        // Beast lets text end in the middle of a character if the last fragment is empty.
        if (stream.got_text() && server::valid_utf8(message) != message) {
            reading.code = server::close_code::not_utf8;
            return reading;
        }
        reading.frames.emplace_back(stream.got_text() ? server::Opcode::text : server::Opcode::binary,
                                    std::move(message));
    }
}

}  // namespace match3::fuzz
