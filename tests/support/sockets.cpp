#include "tests/support/sockets.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <boost/json/parse.hpp>

namespace match3::e2e {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::ip::tcp;

tcp::endpoint loopback(int port) {
    return {asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)};
}

}  // namespace

boost::json::value HttpAnswer::json() const {
    return boost::json::parse(body);
}

HttpAnswer http(int port, const std::string& method, const std::string& target, const Headers& headers,
                const std::string& body) {
    std::string request = method + " " + target + " HTTP/1.1\r\nHost: localhost\r\n";
    for (const auto& [name, value] : headers) request.append(name).append(": ").append(value).append("\r\n");
    return raw_http(port, request + "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
}

HttpAnswer raw_http(int port, const std::string& bytes) {
    asio::io_context context;
    tcp::socket socket(context);
    socket.connect(loopback(port));
    asio::write(socket, asio::buffer(bytes));
    beast::flat_buffer buffer;
    beast::http::response<beast::http::string_body> response;
    beast::http::read(socket, buffer, response);
    HttpAnswer answer{static_cast<int>(response.result_int()), {}, response.body()};
    for (const auto& field : response) answer.headers[field.name_string()] = field.value();
    return answer;
}

struct RawSocket::Stream {
    // Shared, since each has descriptors of its own and there may be hundreds of these.
    static inline asio::io_context context;
    tcp::socket socket{context};
};

RawSocket::RawSocket(int port) : stream_(std::make_unique<Stream>()) {
    stream_->socket.connect(loopback(port));
}

RawSocket::~RawSocket() = default;

void RawSocket::send(const std::string& bytes) {
    asio::write(stream_->socket, asio::buffer(bytes));
}

std::string RawSocket::read_to_end() {
    std::string bytes;
    beast::error_code ended;
    asio::read(stream_->socket, asio::dynamic_buffer(bytes), ended);
    return bytes;
}

struct JsonSocket::Stream {
    asio::io_context context;
    beast::websocket::stream<tcp::socket, false> socket{context};
};

JsonSocket::JsonSocket(int port, const Headers& headers) : stream_(std::make_unique<Stream>()) {
    stream_->socket.next_layer().connect(loopback(port));
    stream_->socket.set_option(
        beast::websocket::stream_base::decorator([headers](beast::websocket::request_type& request) {
            request.set(beast::http::field::sec_websocket_protocol, "other, match3.json");
            for (const auto& [name, value] : headers) request.set(name, value);
        }));
    stream_->socket.handshake("localhost", "/ws");
}

JsonSocket::~JsonSocket() = default;

bool JsonSocket::send(const std::string& text, bool as_binary) {
    beast::error_code error;
    stream_->socket.binary(as_binary);
    stream_->socket.write(asio::buffer(text), error);
    return !error;
}

void JsonSocket::ping() {
    beast::error_code ignored;
    stream_->socket.ping({}, ignored);
}

boost::json::value JsonSocket::receive() {
    beast::flat_buffer buffer;
    beast::error_code error;
    stream_->socket.read(buffer, error);
    return error ? boost::json::value() : boost::json::parse(beast::buffers_to_string(buffer.data()));
}

boost::json::value JsonSocket::ask(const std::string& text) {
    send(text);
    return receive();
}

int JsonSocket::close_code() {
    while (stream_->socket.is_open() && !receive().is_null()) continue;
    return stream_->socket.reason().code;
}

}  // namespace match3::e2e
