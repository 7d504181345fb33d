#include "server/net/web_socket.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <optional>
#include <vector>

namespace match3::server {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;
using namespace std::chrono_literals;

// The largest that a client has reason to send is a hello, at a tenth of this.
constexpr std::size_t max_message_bytes = 4 * 1024;
// What may wait behind the message being written. A client this far behind has stopped reading.
constexpr std::size_t max_queued_bytes = 256 * 1024;
constexpr auto max_handshake = 5s;
constexpr const char* json_subprotocol = "match3.json";

class WebSocket final : public Connection, public std::enable_shared_from_this<WebSocket> {
public:
    WebSocket(Port& port, Socket socket) : Connection(port), stream_(std::move(socket)) {
        ++port_.registry.web_sockets;
    }
    ~WebSocket() override { --port_.registry.web_sockets; }

    void accept(const HttpRequest& upgrade) {
        const bool json =
            beast::http::token_list(upgrade[beast::http::field::sec_websocket_protocol]).exists(json_subprotocol);
        stream_.set_option(websocket::stream_base::decorator([json](websocket::response_type& response) {
            response.set(beast::http::field::server, "match3");
            if (json) response.set(beast::http::field::sec_websocket_protocol, json_subprotocol);
        }));
        stream_.read_message_max(max_message_bytes);
        stream_.auto_fragment(false);
        stream_.text(json);
        deadline = SteadyClock::now() + max_handshake;
        stream_.async_accept(upgrade, [self = shared_from_this(), json](beast::error_code error) {
            if (error) return;
            self->deadline = SteadyClock::time_point::max();
            self->port_.sockets->opened(self->id_, json);
            self->read();
        });
    }

    void send(std::string_view message) override {
        if (close_code_) return;
        if (!writing_) {
            outgoing_.assign(message);
            return write();
        }
        queued_bytes_ += message.size() + sizeof(std::string);
        if (queued_bytes_ > max_queued_bytes) {
            if (stream_.next_layer().is_open()) ++port_.registry.limits_hit.send_queue;
            return cut();
        }
        queue_.emplace_back(message);
    }

    void close(std::uint16_t code) override {
        if (close_code_) return;
        close_code_ = code;
        deadline = SteadyClock::now() + max_handshake;
        if (!writing_) write_next();
    }

    void cut() override {
        beast::error_code ignored;
        stream_.next_layer().close(ignored);
    }

private:
    // A read is always pending: Beast answers pings and closes only from within one.
    void read() {
        stream_.async_read(incoming_, [self = shared_from_this()](beast::error_code error, std::size_t size) {
            if (error) {
                if (error == websocket::error::message_too_big) ++self->port_.registry.limits_hit.message_size;
                self->cut();
                return self->port_.sockets->closed(self->id_);
            }
            self->port_.sockets->received(self->id_, {static_cast<const char*>(self->incoming_.data().data()), size},
                                          self->stream_.got_text());
            self->incoming_.clear();
            self->read();
        });
    }

    // Beast allows one write at a time.
    void write() {
        writing_ = true;
        stream_.async_write(boost::asio::buffer(outgoing_),
                            [self = shared_from_this()](beast::error_code error, std::size_t) {
                                self->writing_ = false;
                                if (!error) self->write_next();
                            });
    }

    void write_next() {
        if (!queue_.empty()) {
            outgoing_ = std::move(queue_.front());
            queue_.erase(queue_.begin());
            queued_bytes_ -= outgoing_.size() + sizeof(std::string);
            write();
        } else if (close_code_ && stream_.is_open()) {
            stream_.async_close(websocket::close_reason(*close_code_),
                                [self = shared_from_this()](beast::error_code) {});
        }
    }

    websocket::stream<Socket, false> stream_;
    beast::flat_buffer incoming_;
    std::string outgoing_;
    /// Nearly always empty, and then, unlike a deque, it takes no memory.
    std::vector<std::string> queue_;
    std::size_t queued_bytes_ = 0;
    bool writing_ = false;
    std::optional<std::uint16_t> close_code_;
};

}  // namespace

void serve_web_socket(Port& port, Socket socket, const HttpRequest& upgrade) {
    std::make_shared<WebSocket>(port, std::move(socket))->accept(upgrade);
}

}  // namespace match3::server
