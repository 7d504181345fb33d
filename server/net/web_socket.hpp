#pragma once

#include <boost/asio/posix/stream_descriptor.hpp>
#include <list>
#include <optional>
#include <span>

#include "server/net/connection.hpp"

namespace match3::server {

/// The open WebSockets. They have an epoll set of their own, so that a move costs one receive and one send, and so
/// that they can be left unread for a moment without waking the thread.
class WebSockets {
public:
    explicit WebSockets(boost::asio::io_context& context);
    ~WebSockets();

    /// Takes over a socket whose handshake is done, with its TLS session if it has one.
    void add(Port& port, int descriptor, TlsSession session, AddressShare share, bool json);
    [[nodiscard]] bool empty() const { return all_.empty(); }

    // As in `Network`.
    bool read();
    void watch(bool wanted);
    std::function<void()> on_input;

private:
    class WebSocket;

    void await_input();

    int poller_;
    /// An epoll set that holds only the poller. Asio wakes for whatever it has been given, so this is the switch.
    boost::asio::posix::stream_descriptor gate_;
    bool watched_ = true;
    /// By their descriptors, and apart from the sockets, so that a plain one is no larger. Empty without TLS.
    std::vector<TlsSession> sessions_;
    std::optional<TlsCodec> tls_;
    std::list<WebSocket> all_;
    std::vector<char> incoming_;
    std::vector<std::pair<WebSocket*, std::span<char>>> received_;
    std::vector<std::uint64_t> ids_;
    std::string outgoing_;
    std::string decrypted_;
    std::string encrypted_;
};

}  // namespace match3::server
