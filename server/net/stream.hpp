#pragma once

#include <array>
#include <boost/asio/compose.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/websocket/teardown.hpp>
#include <optional>
#include <string>
#include <utility>

#include "server/net/tls.hpp"

namespace match3::server {

// A concrete executor, and no timer for each operation, which would cost a third more CPU and twice the memory.
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

/// A socket for Beast to read and write, with or without TLS. Asio's own stream for TLS would hold 68 KB of buffers
/// for as long as the connection lasts, and could not hand its session on.
class Stream {
public:
    using executor_type = Socket::executor_type;  // NOLINT(readability-identifier-naming)

    explicit Stream(Socket socket) : socket_(std::move(socket)) {}

    /// The socket must be connected. The first read or write makes the handshake. SIGPIPE must be ignored.
    void secure(TlsSession session);
    /// Null without TLS.
    [[nodiscard]] TlsSession release_session() { return std::move(session_); }
    [[nodiscard]] bool handshake_is_unfinished() const;
    /// The cause of an operation's error, in words.
    [[nodiscard]] std::string explain(boost::system::error_code error) const;
    /// Says that nothing more will be sent.
    void end_sending();

    [[nodiscard]] Socket& next_layer() { return socket_; }
    [[nodiscard]] executor_type get_executor() { return socket_.get_executor(); }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        if (!session_) return socket_.async_read_some(buffers, std::forward<Handler>(handler));
        repeat([this, room = first_room(buffers)] { return read(room); }, handler);
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        if (!session_) return socket_.async_write_some(buffers, std::forward<Handler>(handler));
        // Each header is several buffers, and each write is a record and a packet.
        const auto attempt = [this, buffers] {
            std::array<char, max_record_bytes> record;  // NOLINT(*-member-init)
            return write({record.data(), boost::asio::buffer_copy(boost::asio::buffer(record), buffers)});
        };
        repeat(attempt, handler);
    }

    /// Beast calls it when a WebSocket has been closed.
    template <class Handler>
    friend void async_teardown(boost::beast::role_type role, Stream& stream, Handler&& handler) {
        boost::beast::websocket::async_teardown(role, stream.socket_, std::forward<Handler>(handler));
    }

private:
    static constexpr std::size_t max_record_bytes = 16 * 1024;

    /// What came of one try.
    struct Step {
        boost::system::error_code error;
        std::size_t bytes = 0;
        /// With this, it is to be tried again.
        std::optional<Socket::wait_type> wait;
    };

    template <class Attempt>
    struct Operation {
        template <class Self>
        void operator()(Self& self, boost::system::error_code error = {}) {
            if (error) return self.complete(error, 0);
            if (step && !step->wait) return self.complete(step->error, step->bytes);
            const bool first = !step;
            step = attempt();
            if (step->wait) return socket.async_wait(*step->wait, std::move(self));
            // A handler is never called from within the call that was given it.
            if (first) return boost::asio::post(socket.get_executor(), std::move(self));
            self.complete(step->error, step->bytes);
        }

        Socket& socket;
        Attempt attempt;
        std::optional<Step> step;
    };

    template <class Attempt, class Handler>
    void repeat(Attempt attempt, Handler& handler) {
        boost::asio::async_compose<Handler, void(boost::system::error_code, std::size_t)>(
            Operation<Attempt>{socket_, std::move(attempt)}, handler, socket_);
    }

    template <class Buffers>
    static boost::asio::mutable_buffer first_room(const Buffers& buffers) {
        const auto end = boost::asio::buffer_sequence_end(buffers);
        for (auto each = boost::asio::buffer_sequence_begin(buffers); each != end; ++each) {
            if (const boost::asio::mutable_buffer room = *each; room.size() != 0) return room;
        }
        return {};
    }

    Step read(boost::asio::mutable_buffer room);
    Step write(boost::asio::const_buffer bytes);
    template <class Call>
    Step try_once(std::size_t size, Call call);

    Socket socket_;
    TlsSession session_;
};

}  // namespace match3::server
