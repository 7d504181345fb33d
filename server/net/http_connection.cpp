#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <optional>

#include "server/net/web_socket.hpp"

namespace match3::server {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
using namespace std::chrono_literals;

// Room for the cookies of whatever else shares the site's domain.
constexpr std::uint32_t max_header_bytes = 16 * 1024;
constexpr std::uint64_t max_body_bytes = 16 * 1024;
constexpr auto max_wait_for_first_request = 10s;
// Longer than the 60 s for which proxies keep an idle connection, so that they close first.
constexpr auto max_wait_for_next_request = 75s;
constexpr auto max_time_to_answer = 60s;
constexpr auto max_linger = 2s;

class HttpConnection final : public Connection, public std::enable_shared_from_this<HttpConnection> {
public:
    HttpConnection(Port& port, Socket socket) : Connection(port), socket_(std::move(socket)) {}

    void start() {
        if (port_.open_connections > port_.max_connections) return reject(503, "the server has too many connections");
        read(max_wait_for_first_request);
    }

    void cut() override {
        beast::error_code ignored;
        socket_.close(ignored);
    }

private:
    void read(std::chrono::seconds patience) {
        deadline = SteadyClock::now() + patience;
        parser_.emplace();
        parser_->header_limit(max_header_bytes);
        parser_->body_limit(max_body_bytes);
        http::async_read(socket_, buffer_, *parser_,
                         [self = shared_from_this()](beast::error_code error, std::size_t) { self->on_read(error); });
    }

    void on_read(beast::error_code error) {
        if (error == http::error::header_limit) return reject(431, "the headers are over 16 KB");
        if (error == http::error::body_limit) return reject(413, "the body is over 16 KB");
        if (error == http::error::end_of_stream || error == http::error::partial_message) return;
        if (error) {
            const bool from_parser = error.category() == make_error_code(http::error::bad_method).category();
            return from_parser ? reject(400, "the request is not valid HTTP: " + error.message()) : void();
        }

        HttpRequest message = parser_->release();
        const std::string_view target(message.target().data(), message.target().size());
        const std::string_view path = target.substr(0, target.find('?'));
        if (port_.sockets != nullptr && path == "/ws") {
            if (!beast::websocket::is_upgrade(message)) return reject(400, "/ws takes only WebSockets");
            return serve_web_socket(port_, std::move(socket_), message);
        }

        const bool head = message.method() == http::verb::head;
        const Request request{head ? "GET" : std::string(message.method_string()),
                              std::string(path),
                              std::string(target.substr(std::min(path.size() + 1, target.size()))),
                              std::string(message[http::field::authorization]),
                              std::string(message[http::field::accept_encoding]),
                              std::string(message[http::field::if_none_match]),
                              std::move(message.body()),
                              client_of(message)};
        deadline = SteadyClock::now() + max_time_to_answer;
        port_.http.handle(request, [self = shared_from_this(), head, keep_alive = message.keep_alive()](
                                       Response response) { self->write(std::move(response), head, keep_alive); });
    }

    std::string client_of(const HttpRequest& message) {
        std::string forwarded_for;
        for (auto [line, end] = message.equal_range("X-Forwarded-For"); line != end; ++line) {
            forwarded_for += std::string(line->value()) + ",";
        }
        beast::error_code ignored;
        return port_.proxies.client_of(socket_.remote_endpoint(ignored).address().to_string(), forwarded_for);
    }

    void reject(int status, std::string_view cause) {
        if (status == 503) ++port_.registry.limits_hit.connections;
        if (status == 413 || status == 431) ++port_.registry.limits_hit.request_size;
        deadline = SteadyClock::now() + max_linger;
        write(port_.http.reject(status, cause), false, false);
    }

    void write(Response response, bool head, bool keep_alive) {
        response_ = {static_cast<http::status>(response.status), 11};
        response_.set(http::field::content_type, response.content_type);
        response_.set("X-Content-Type-Options", "nosniff");
        for (const auto& [name, value] : response.headers) response_.set({name.data(), name.size()}, value);
        response_.keep_alive(keep_alive);
        if (response_.result() != http::status::not_modified) response_.content_length(response.body.size());
        if (!head) response_.body() = std::move(response.body);
        http::async_write(socket_, response_,
                          [self = shared_from_this(), keep_alive](beast::error_code error, std::size_t) {
                              self->response_ = {};
                              if (error) return;
                              if (keep_alive) return self->read(max_wait_for_next_request);
                              self->socket_.shutdown(Socket::shutdown_send, error);
                              self->deadline = SteadyClock::now() + max_linger;
                              self->linger();
                          });
    }

    /// Closing with input unread would reset the connection, and the client might never see the answer.
    void linger() {
        buffer_.clear();
        socket_.async_read_some(buffer_.prepare(4096),
                                [self = shared_from_this()](beast::error_code error, std::size_t) {
                                    if (!error) self->linger();
                                });
    }

    Socket socket_;
    beast::flat_buffer buffer_;
    std::optional<http::request_parser<http::string_body>> parser_;
    http::response<http::string_body> response_;
};

}  // namespace

void serve_http(Port& port, Socket socket) {
    std::make_shared<HttpConnection>(port, std::move(socket))->start();
}

}  // namespace match3::server
