#include "server/net/link.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>

#include "server/net/link_cipher.hpp"

namespace match3::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using namespace std::chrono_literals;

// Several seconds of a busy link. A node that is so far behind has stopped.
constexpr std::size_t max_queued_bytes = 16 * 1024 * 1024;
constexpr std::size_t bytes_per_read = 64 * 1024;
constexpr int max_unproven_links = 64;
constexpr auto max_time_to_prove_or_close = 5s;

class Link final : public Connection, public std::enable_shared_from_this<Link> {
public:
    Link(LinkPort& port, Socket socket, bool dials)
        : Connection(port.registry),
          port_(port),
          socket_(std::move(socket)),
          resolver_(socket_.get_executor()),
          dials_(dials) {
        deadline = SteadyClock::now() + max_time_to_prove_or_close;
        port_.unproven += dials_ ? 0 : 1;
    }
    ~Link() override { port_.unproven -= dials_ || stage_ == Stage::proven ? 0 : 1; }

    std::uint64_t dial(const Address& address) {
        resolver_.async_resolve(address.host, std::to_string(address.port),
                                [self = shared_from_this()](error_code error, const auto& endpoints) {
                                    error || self->closing_ ? self->end() : self->connect(endpoints);
                                });
        return id_;
    }

    void start() {
        outgoing_ = cipher_.greeting();
        write();
        read();
    }

    // All that one turn of the event loop sends shares a frame and a system call.
    void send(std::string_view message) override {
        if (closing_) return;
        if (queued_.size() + LinkCipher::length_size + message.size() > max_queued_bytes) {
            ++registry_.limits_hit.send_queue;
            return cut();
        }
        if (queued_.empty()) asio::post(socket_.get_executor(), [self = shared_from_this()] { self->flush(); });
        LinkCipher::append_length(queued_, message.size());
        queued_ += message;
    }

    void close(std::uint16_t /*code*/) override {
        if (std::exchange(closing_, true)) return;
        deadline = SteadyClock::now() + max_time_to_prove_or_close;
        stage_ == Stage::proven ? flush() : cut();
    }

    void cut() override {
        closing_ = true;
        resolver_.cancel();
        error_code ignored;
        socket_.close(ignored);
    }

private:
    /// What has come from the other end.
    enum class Stage : std::uint8_t { nothing, greeting, proven };

    void connect(const tcp::resolver::results_type& endpoints) {
        asio::async_connect(socket_, endpoints, [self = shared_from_this()](error_code error, const tcp::endpoint&) {
            if (!error) self->socket_.set_option(tcp::no_delay(true), error);
            error ? self->end() : self->start();
        });
    }

    void end() {
        if (!dials_ && stage_ != Stage::proven) ++registry_.limits_hit.link_proof;
        cut();
        port_.handler.unlinked(id_);
    }

    void read() {
        socket_.async_read_some(incoming_.prepare(bytes_per_read),
                                [self = shared_from_this()](error_code error, std::size_t size) {
                                    self->incoming_.commit(size);
                                    !error && self->take_all() ? self->read() : self->end();
                                });
    }

    // These three return false if the other end is not to be trusted.

    bool take_all() {
        if (stage_ == Stage::nothing) {
            if (incoming_.size() < LinkCipher::greeting_size) return true;
            if (!cipher_.meet({received(), LinkCipher::greeting_size}, port_.key, dials_)) return false;
            incoming_.consume(LinkCipher::greeting_size);
            stage_ = Stage::greeting;
            flush();
        }
        while (incoming_.size() >= LinkCipher::length_size) {
            const std::size_t size = LinkCipher::length_at(received());
            if (size > LinkCipher::tag_size + (stage_ == Stage::proven ? max_queued_bytes : 0)) return false;
            if (incoming_.size() < LinkCipher::length_size + size) break;
            if (!take_frame(received() + LinkCipher::length_size, size)) return false;
            incoming_.consume(LinkCipher::length_size + size);
        }
        return true;
    }

    bool take_frame(char* sealed, std::size_t size) {
        const auto messages = cipher_.open(sealed, size);
        if (!messages) return false;
        if (std::exchange(stage_, Stage::proven) == Stage::proven) return take_messages(*messages);
        port_.unproven -= dials_ ? 0 : 1;
        deadline = SteadyClock::time_point::max();
        return true;
    }

    bool take_messages(std::string_view rest) {
        while (rest.size() >= LinkCipher::length_size && !closing_) {
            const std::size_t size = LinkCipher::length_at(&rest.front());
            rest.remove_prefix(LinkCipher::length_size);
            if (size > rest.size()) return false;
            port_.handler.heard(id_, rest.substr(0, size));
            rest.remove_prefix(size);
        }
        return true;
    }

    char* received() { return static_cast<char*>(incoming_.data().data()); }

    void flush() {
        if (stage_ == Stage::nothing || !outgoing_.empty()) return;
        if (!std::exchange(has_sent_proof_, true)) cipher_.append_frame(outgoing_, {});
        if (!queued_.empty()) cipher_.append_frame(outgoing_, queued_);
        queued_.clear();
        if (!outgoing_.empty()) return write();
        // Closing with input unread could cost the other end our last messages.
        error_code ignored;
        if (closing_) socket_.shutdown(Socket::shutdown_send, ignored);
    }

    void write() {
        asio::async_write(socket_, asio::buffer(outgoing_), [self = shared_from_this()](error_code error, std::size_t) {
            self->outgoing_.clear();
            error ? self->cut() : self->flush();
        });
    }

    LinkPort& port_;
    Socket socket_;
    asio::ip::basic_resolver<tcp, Socket::executor_type> resolver_;
    const bool dials_;
    LinkCipher cipher_;
    Stage stage_ = Stage::nothing;
    bool has_sent_proof_ = false;
    bool closing_ = false;
    boost::beast::flat_buffer incoming_;
    std::string queued_;
    /// Empty unless it is being written.
    std::string outgoing_;
};

}  // namespace

void serve_link(LinkPort& port, Socket socket) {
    if (port.unproven >= max_unproven_links) {
        ++port.registry.limits_hit.link_proof;
        return;
    }
    std::make_shared<Link>(port, std::move(socket), false)->start();
}

std::uint64_t dial_link(LinkPort& port, Socket socket, const Address& address) {
    return std::make_shared<Link>(port, std::move(socket), true)->dial(address);
}

}  // namespace match3::server
