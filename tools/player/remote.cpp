#include "tools/player/remote.hpp"

#include <sodium.h>
#include <sys/resource.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <charconv>
#include <csignal>
#include <deque>
#include <optional>

#include "server/net/stream.hpp"

namespace match3::tools {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;
using beast::error_code;
using namespace std::chrono_literals;
using server::Stream;

// Thousands of players signing up at once would overflow the server's accept queue.
constexpr int max_requests_at_once = 64;
constexpr auto max_request_time = 15s;

struct Server {
    [[nodiscard]] Stream new_stream() { return Stream(server::Socket(context.get_executor())); }

    /// For a stream that has connected.
    void prepare(Stream& stream) const {
        error_code ignored;
        stream.next_layer().set_option(tcp::no_delay(true), ignored);
        if (tls) stream.secure(tls->new_session());
    }

    std::optional<server::TlsClient> tls;
    asio::io_context context{1};
    std::string authority;
    /// Empty, or as in "/games/frog".
    std::string prefix;
    std::chrono::seconds request_time = max_request_time;
    std::vector<tcp::endpoint> endpoints;
};

/// One request on a connection of its own.
class Exchange : public std::enable_shared_from_this<Exchange> {
public:
    Exchange(Server& server, const Transport::Call& call, Transport::Answer answer)
        : stream_(server.new_stream()), timer_(server.context, server.request_time), answer_(std::move(answer)) {
        request_.method_string(call.method);
        request_.target(server.prefix + call.path);
        request_.set(http::field::host, server.authority);
        if (!call.token.empty()) request_.set(http::field::authorization, "Bearer " + call.token);
        request_.keep_alive(false);
        request_.body() = call.body;
        request_.prepare_payload();
    }

    void start(const Server& server) {
        timer_.async_wait([self = shared_from_this()](error_code error) {
            if (!error) self->stream_.next_layer().close(error);
        });
        asio::async_connect(stream_.next_layer(), server.endpoints,
                            [self = shared_from_this(), &server](error_code error, const tcp::endpoint&) {
                                if (error) return self->end(error);
                                server.prepare(self->stream_);
                                self->write();
                            });
    }

private:
    void write() {
        http::async_write(stream_, request_, [self = shared_from_this()](error_code error, std::size_t) {
            error ? self->end(error) : self->read();
        });
    }

    void read() {
        http::async_read(stream_, buffer_, response_,
                         [self = shared_from_this()](error_code error, std::size_t) { self->end(error); });
    }

    void end(error_code error) {
        timer_.cancel();
        if (error) return answer_(0, error == asio::error::operation_aborted ? "timed out" : stream_.explain(error));
        answer_(static_cast<int>(response_.result_int()), response_.body());
    }

    Stream stream_;
    asio::steady_timer timer_;
    Transport::Answer answer_;
    http::request<http::string_body> request_;
    http::response<http::string_body> response_;
    beast::flat_buffer buffer_;
};

/// The client library keeps the time-outs.
class WebSocket : public std::enable_shared_from_this<WebSocket> {
public:
    WebSocket(Server& server, Transport::Listener& listener) : stream_(server.new_stream()), listener_(&listener) {}

    void start(const Server& server) {
        asio::async_connect(stream_.next_layer().next_layer(), server.endpoints,
                            [self = shared_from_this(), &server](error_code error, const tcp::endpoint&) {
                                error ? self->end() : self->shake_hands(server);
                            });
    }

    void send(std::string_view message) {
        outgoing_.emplace_back(message);
        if (outgoing_.size() == 1) write();
    }

    void drop() {
        listener_ = nullptr;
        error_code ignored;
        stream_.next_layer().next_layer().close(ignored);
    }

private:
    void shake_hands(const Server& server) {
        server.prepare(stream_.next_layer());
        stream_.binary(true);
        stream_.async_handshake(server.authority, server.prefix + "/ws", [self = shared_from_this()](error_code error) {
            if (error || self->listener_ == nullptr) return self->end();
            self->listener_->opened();
            self->read();
        });
    }

    void read() {
        stream_.async_read(incoming_, [self = shared_from_this()](error_code error, std::size_t size) {
            if (error || self->listener_ == nullptr) return self->end();
            self->listener_->received({static_cast<const char*>(self->incoming_.data().data()), size});
            self->incoming_.clear();
            self->read();
        });
    }

    void write() {
        stream_.async_write(asio::buffer(outgoing_.front()),
                            [self = shared_from_this()](error_code error, std::size_t) {
                                if (error) return;  // the read fails too
                                self->outgoing_.pop_front();
                                if (!self->outgoing_.empty()) self->write();
                            });
    }

    void end() {
        if (auto* listener = std::exchange(listener_, nullptr)) listener->closed(stream_.reason().code);
    }

    beast::websocket::stream<Stream, false> stream_;
    Transport::Listener* listener_;
    beast::flat_buffer incoming_;
    std::deque<std::string> outgoing_;
};

class SocketHandle final : public Transport::Socket {
public:
    explicit SocketHandle(std::shared_ptr<WebSocket> socket) : socket_(std::move(socket)) {}
    ~SocketHandle() override { socket_->drop(); }
    void send(std::string_view message) override { socket_->send(message); }

private:
    std::shared_ptr<WebSocket> socket_;
};

void resolve(std::string_view url, Server& server) {
    if (url.ends_with('/')) url.remove_suffix(1);
    const bool secure = url.starts_with("https://");
    const std::string_view scheme = secure ? "https://" : "http://";
    if (!url.starts_with(scheme) || url.find_first_of("?# ") != std::string_view::npos || url == scheme) {
        throw std::runtime_error("--url must be http://HOST:PORT or https://HOST:PORT, as in http://127.0.0.1:8080");
    }
    const std::size_t path = std::min(url.find('/', scheme.size()), url.size());
    server.prefix = url.substr(path);
    server.authority = url.substr(scheme.size(), path - scheme.size());
    const std::size_t colon = server.authority.ends_with(']') ? std::string::npos : server.authority.rfind(':');
    std::string host = server.authority.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    error_code error;
    const char* usual_port = secure ? "443" : "80";
    const std::string port = colon == std::string::npos ? usual_port : server.authority.substr(colon + 1);
    std::uint16_t number = 0;
    if (const auto [end, fault] = std::from_chars(port.data(), port.data() + port.size(), number);
        fault != std::errc() || *end != '\0' || number == 0) {
        throw std::runtime_error("the port in --url must be from 1 to 65535");
    }
    for (const auto& entry : tcp::resolver(server.context).resolve(host, port, error))
        server.endpoints.push_back(entry);
    if (error) throw std::runtime_error("cannot find " + server.authority + ": " + error.message());
    if (!secure) return;
    server.tls.emplace(host);
    std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace

class Remote::Loop {
public:
    void start_requests() {
        for (; running < max_requests_at_once && !waiting.empty(); waiting.pop_front()) {
            ++running;
            auto& [call, answer] = waiting.front();
            std::make_shared<Exchange>(server, call,
                                       [this, then = std::move(answer)](int status, const std::string& body) {
                                           --running;
                                           then(status, body);
                                           start_requests();
                                       })
                ->start(server);
        }
    }

    Server server;
    asio::executor_work_guard<asio::io_context::executor_type> keep_running{server.context.get_executor()};
    std::deque<std::pair<Call, Answer>> waiting;
    int running = 0;
};

Remote::Remote(const std::string& url, Port port) : loop_(std::make_unique<Loop>()) {
    if (sodium_init() < 0) throw std::runtime_error("cannot start libsodium");
    // Each player is a file descriptor, and the usual soft limit is 1,024.
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);

    resolve(url, loop_->server);
    if (port == Port::admin) return;
    std::optional<std::pair<int, std::string>> health;
    request({"GET", "/healthz"}, [&](int status, const std::string& body) { health = {status, body}; });
    while (!health) poll(max_request_time);
    if (health->first == 0) throw std::runtime_error("cannot reach " + url + ": " + health->second);
    if (health->first != 200) {
        throw std::runtime_error(url + " answers /healthz with " + std::to_string(health->first) +
                                 (health->first == 400 ? "; does it need https://?" : "; is it the public port?"));
    }
}

Remote::~Remote() = default;

void Remote::set_request_time(std::chrono::seconds most) {
    loop_->server.request_time = most;
}

void Remote::poll(std::chrono::milliseconds patience) {
    // In bounded rounds: flat out, something has always arrived, and the caller needs its turn too.
    constexpr int max_handlers_per_poll = 256;
    if (patience > 0ms) loop_->server.context.run_one_for(patience);
    for (int i = 0; i < max_handlers_per_poll && loop_->server.context.poll_one() != 0;) ++i;
}

std::unique_ptr<Transport::Socket> Remote::open(Listener& listener) {
    auto socket = std::make_shared<WebSocket>(loop_->server, listener);
    socket->start(loop_->server);
    return std::make_unique<SocketHandle>(std::move(socket));
}

void Remote::request(Call call, Answer answer) {
    loop_->waiting.emplace_back(std::move(call), std::move(answer));
    loop_->start_requests();
}

std::int64_t Remote::now_ms() const {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void Remote::fill_random(std::span<std::uint8_t> bytes) {
    randombytes_buf(bytes.data(), bytes.size());
}

}  // namespace match3::tools
