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

// Beast answers pings by itself, so the limit on messages never sees them. Clients and proxies send a few a minute.
constexpr int max_control_frames_per_second = 20;
constexpr const char* json_subprotocol = "match3.json";

class WebSocket final : public PortConnection, public std::enable_shared_from_this<WebSocket> {
public:
    WebSocket(Port& port, Socket socket, AddressShare share)
        : PortConnection(port), stream_(std::move(socket)), share_(std::move(share)) {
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
        stream_.read_message_max(port_.limits.message_bytes);
        stream_.control_callback([this](websocket::frame_type, beast::string_view) { count_control_frame(); });
        stream_.auto_fragment(false);
        stream_.text(json);
        deadline = SteadyClock::now() + port_.limits.handshake;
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
        if (queued_bytes_ > static_cast<std::size_t>(port_.limits.send_queue_bytes)) {
            if (stream_.next_layer().is_open()) ++port_.registry.limits_hit.send_queue;
            return cut();
        }
        queue_.emplace_back(message);
    }

    void close(std::uint16_t code) override {
        if (close_code_) return;
        close_code_ = code;
        deadline = SteadyClock::now() + port_.limits.handshake;
        if (!writing_) write_next();
    }

    void cut() override {
        beast::error_code ignored;
        stream_.next_layer().close(ignored);
    }

private:
    void count_control_frame() {
        if (const auto now = SteadyClock::now(); now - counting_since_ >= 1s) {
            counting_since_ = now;
            control_frames_ = 0;
        }
        if (++control_frames_ != max_control_frames_per_second + 1) return;
        ++port_.registry.limits_hit.control_frames;
        cut();
    }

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
    AddressShare share_;
    beast::flat_buffer incoming_;
    std::string outgoing_;
    /// Nearly always empty, and then, unlike a deque, it takes no memory.
    std::vector<std::string> queue_;
    std::size_t queued_bytes_ = 0;
    SteadyClock::time_point counting_since_;
    int control_frames_ = 0;
    bool writing_ = false;
    std::optional<std::uint16_t> close_code_;
};

}  // namespace

void serve_web_socket(Port& port, Socket socket, AddressShare share, const HttpRequest& upgrade) {
    std::make_shared<WebSocket>(port, std::move(socket), std::move(share))->accept(upgrade);
}

}  // namespace match3::server
