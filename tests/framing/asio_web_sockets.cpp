// Takes the place of server/net/upgrade.cpp and web_socket.cpp in match3-server-asio, for "./dev bench framing". Here
// each Beast stream sits on an Asio socket in the usual way, which shows what the server gains by polling for itself.

#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/upgrade.hpp"
#include "server/net/web_socket.hpp"

namespace match3::server {
namespace {

namespace beast = boost::beast;

class AsioWebSocket;

/// Asio reads as input comes, so what it has read waits here until the server asks for it. It is apart from
/// `WebSockets`, whose members are the real server's.
struct Inbox {
    std::vector<std::shared_ptr<AsioWebSocket>> sockets;
    std::vector<std::shared_ptr<AsioWebSocket>> being_read;
    /// Called when the first of them comes in.
    std::function<void()> announce;
} inbox;

/// Does what simulated players need: binary messages, no TLS, and no limits but that on a message's size.
class AsioWebSocket final : public PortConnection, public std::enable_shared_from_this<AsioWebSocket> {
public:
    AsioWebSocket(Port& port, Socket socket, AddressShare share)
        : PortConnection(port), stream_(std::move(socket)), share_(std::move(share)) {}

    void accept(const HttpRequest& upgrade) {
        stream_.read_message_max(port_.limits.message_bytes);
        stream_.auto_fragment(false);
        stream_.binary(true);
        stream_.async_accept(upgrade, [self = shared_from_this()](beast::error_code error) {
            if (error) return;
            self->port_.sockets->opened(self->id_, false, self->share_.address());
            self->read(self);
        });
    }

    void send(std::string_view message) override {
        if (writing_) {
            queue_.emplace_back(message);
        } else {
            write(message);
        }
    }

    void close(std::uint16_t /*code*/) override { cut(); }

    void cut() override {
        beast::error_code ignored;
        stream_.next_layer().close(ignored);
    }

    void hand_over(std::shared_ptr<AsioWebSocket> self) {
        if (ended_) return handler().closed(id_);
        handler().received(id_, {static_cast<const char*>(incoming_.data().data()), incoming_.size()}, false);
        incoming_.clear();
        read(std::move(self));
    }

    [[nodiscard]] std::uint64_t id() const { return id_; }
    [[nodiscard]] SocketHandler& handler() const { return *port_.sockets; }

private:
    void read(std::shared_ptr<AsioWebSocket> self) {
        stream_.async_read(incoming_, [owner = std::move(self)](beast::error_code error, std::size_t) mutable {
            owner->ended_ = error.failed();
            inbox.sockets.push_back(std::move(owner));
            if (inbox.sockets.size() == 1) inbox.announce();
        });
    }

    void write(std::string_view message) {
        writing_ = true;
        outgoing_.assign(message);
        stream_.async_write(boost::asio::buffer(outgoing_),
                            [self = shared_from_this()](beast::error_code error, std::size_t) {
                                self->writing_ = false;
                                if (error || self->queue_.empty()) return;
                                self->write(self->queue_.front());
                                self->queue_.erase(self->queue_.begin());
                            });
    }

    beast::websocket::stream<Socket, false> stream_;
    AddressShare share_;
    beast::flat_buffer incoming_;
    std::string outgoing_;
    /// Nearly always empty, and then, unlike a deque, it takes no memory.
    std::vector<std::string> queue_;
    bool writing_ = false;
    bool ended_ = false;
};

}  // namespace

void upgrade_to_web_socket(Port& port, Stream stream, AddressShare share, const HttpRequest& upgrade) {
    std::make_shared<AsioWebSocket>(port, std::move(stream.next_layer()), std::move(share))->accept(upgrade);
}

class WebSockets::WebSocket {};

WebSockets::WebSockets(boost::asio::io_context& context) : poller_(-1), gate_(context) {
    inbox.announce = [this] {
        if (watched_) await_input();
    };
}

WebSockets::~WebSockets() {
    inbox = {};
}

bool WebSockets::read() {
    inbox.being_read.swap(inbox.sockets);
    ids_.clear();
    for (const auto& socket : inbox.being_read) ids_.push_back(socket->id());
    if (ids_.size() > 1) inbox.being_read[0]->handler().expect(ids_);
    for (auto& socket : inbox.being_read) socket->hand_over(socket);
    inbox.being_read.clear();
    return false;
}

void WebSockets::watch(bool wanted) {
    if (!std::exchange(watched_, wanted) && wanted && !inbox.sockets.empty()) await_input();
}

// Behind the other sockets that are ready, so that all of them are handed over together.
void WebSockets::await_input() {
    boost::asio::post(gate_.get_executor(), [this] {
        if (watched_ && !inbox.sockets.empty()) on_input();
    });
}

}  // namespace match3::server
