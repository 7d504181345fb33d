#include "server/net/network.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <charconv>
#include <list>
#include <stdexcept>

#include "server/net/link.hpp"
#include "server/net/web_socket.hpp"

namespace match3::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using namespace std::chrono_literals;

constexpr auto between_sweeps = 1s;
// Out of file descriptors, accept fails at once and for as long as it is retried.
constexpr auto pause_after_failed_accept = 100ms;
constexpr auto max_wait_for_closes = 1s;
constexpr auto between_close_checks = 10ms;

struct Listener {
    Listener(asio::io_context& context, Registry& all, std::function<void(Socket)> taker)
        : acceptor(context.get_executor()), pause(context), registry(all), serve(std::move(taker)) {}

    void accept() {
        acceptor.async_accept([this](error_code error, Socket socket) {
            if (!acceptor.is_open()) return;
            if (error) {
                if (error == asio::error::no_descriptors) ++registry.limits_hit.open_files;
                pause.expires_after(pause_after_failed_accept);
                return pause.async_wait([this](error_code) { accept(); });
            }
            socket.set_option(tcp::no_delay(true), error);
            serve(std::move(socket));
            accept();
        });
    }

    asio::basic_socket_acceptor<tcp, asio::io_context::executor_type> acceptor;
    asio::steady_timer pause;
    Registry& registry;
    std::function<void(Socket)> serve;
};

}  // namespace

class Network::Loop {
public:
    Connection* find(std::uint64_t id) {
        const auto found = registry.connections.find(id);
        return found != registry.connections.end() ? found->second : nullptr;
    }

    std::uint16_t listen(const Address& address, std::function<void(Socket)> serve) {
        Listener& listener = listeners.emplace_back(context, registry, std::move(serve));
        try {
            const tcp::endpoint endpoint =
                *tcp::resolver(context)
                     .resolve(address.host, std::to_string(address.port), tcp::resolver::passive)
                     .begin();
            listener.acceptor.open(endpoint.protocol());
            listener.acceptor.set_option(tcp::acceptor::reuse_address(true));
            listener.acceptor.bind(endpoint);
            listener.acceptor.listen();
        } catch (const boost::system::system_error& failure) {
            throw std::runtime_error("cannot listen on " + to_string(address) + ": " + failure.code().message());
        }
        listener.accept();
        return listener.acceptor.local_endpoint().port();
    }

    void sweep() {
        const auto now = SteadyClock::now();
        for (const auto& [id, connection] : registry.connections) {
            if (connection->deadline <= now) connection->cut();
        }
        sweeper.expires_after(between_sweeps);
        sweeper.async_wait([this](error_code error) {
            if (!error) sweep();
        });
    }

    void stop_when_closed(SteadyClock::time_point latest) {
        if (web_sockets.empty() || SteadyClock::now() >= latest) return context.stop();
        sweeper.expires_after(between_close_checks);
        sweeper.async_wait([this, latest](error_code) { stop_when_closed(latest); });
    }

    void await_hangup() {
        hangups.async_wait([this](error_code error, int) {
            if (error) return;
            on_hangup();
            await_hangup();
        });
    }

    // Destroying the context destroys the connections, which still need these five.
    TrustedProxies proxies;
    AllowedOrigins origins;
    Registry registry;
    std::list<Port> ports;
    std::unique_ptr<LinkPort> links;
    asio::io_context context{1};
    WebSockets web_sockets{context};
    std::list<Listener> listeners;
    asio::steady_timer alarm{context};
    asio::steady_timer sweeper{context};
    asio::signal_set signals{context};
    asio::signal_set hangups{context};
    std::function<void()> on_hangup;
};

std::string to_string(const Address& address) {
    const bool ipv6 = address.host.find(':') != std::string::npos;
    return (ipv6 ? "[" + address.host + "]" : address.host) + ":" + std::to_string(address.port);
}

std::optional<Address> parse_address(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos || colon == 0) return std::nullopt;
    std::uint16_t port = 0;
    const auto [end, error] = std::from_chars(text.data() + colon + 1, text.data() + text.size(), port);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    const bool bracketed = text.front() == '[' && text[colon - 1] == ']';
    return Address{std::string(bracketed ? text.substr(1, colon - 2) : text.substr(0, colon)), port};
}

Network::Network(TrustedProxies proxies, AllowedOrigins origins) : loop_(std::make_unique<Loop>()) {
    loop_->proxies = std::move(proxies);
    loop_->origins = std::move(origins);
}

Network::~Network() = default;

std::uint16_t Network::listen(const Address& address, const PortLimits& limits, HttpHandler& http,
                              SocketHandler* sockets) {
    Port& port = loop_->ports.emplace_back(
        Port{loop_->registry, loop_->proxies, loop_->origins, loop_->web_sockets, http, sockets, limits});
    return loop_->listen(address, [&port](Socket socket) { serve_http(port, std::move(socket)); });
}

std::uint16_t Network::listen_for_links(const Address& address, const LinkKey& key, LinkHandler& handler) {
    loop_->links = std::make_unique<LinkPort>(LinkPort{loop_->registry, key, handler});
    return loop_->listen(address, [this](Socket socket) { serve_link(*loop_->links, std::move(socket)); });
}

std::uint64_t Network::dial(const Address& address) {
    return dial_link(*loop_->links, Socket(loop_->context.get_executor()), address);
}

void Network::send(std::uint64_t connection, std::string_view message) {
    if (Connection* found = loop_->find(connection)) found->send(message);
}

void Network::close(std::uint64_t connection, std::uint16_t code) {
    if (Connection* found = loop_->find(connection)) found->close(code);
}

void Network::on_input(std::function<void()> handler) {
    loop_->web_sockets.on_input = std::move(handler);
}

void Network::watch_input(bool wanted) {
    loop_->web_sockets.watch(wanted);
}

bool Network::read_input() {
    return loop_->web_sockets.read();
}

void Network::post(std::function<void()> work) {
    asio::post(loop_->context, std::move(work));
}

void Network::set_alarm(std::chrono::steady_clock::time_point when, std::function<void()> ring) {
    loop_->alarm.expires_at(when);
    loop_->alarm.async_wait([ring = std::move(ring)](error_code error) {
        if (!error) ring();
    });
}

void Network::on_stop_signal(std::function<void()> handler) {
    loop_->signals.add(SIGINT);
    loop_->signals.add(SIGTERM);
    loop_->signals.async_wait([this, handler = std::move(handler)](error_code error, int) {
        if (error) return;
        loop_->signals.clear();
        handler();
    });
}

void Network::on_hangup(std::function<void()> handler) {
    loop_->on_hangup = std::move(handler);
    loop_->hangups.add(SIGHUP);
    loop_->await_hangup();
}

const NetworkLimitsHit& Network::limits_hit() const {
    return loop_->registry.limits_hit;
}

void Network::run() {
    loop_->sweep();
    loop_->context.run();
}

void Network::finish() {
    for (Listener& listener : loop_->listeners) listener.acceptor.close();
    loop_->stop_when_closed(SteadyClock::now() + max_wait_for_closes);
}

}  // namespace match3::server
