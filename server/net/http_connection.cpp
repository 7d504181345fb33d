#include <algorithm>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <optional>

#include "server/log/log.hpp"
#include "server/net/certificate.hpp"
#include "server/net/http_date.hpp"
#include "server/net/upgrade.hpp"

namespace match3::server {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
using namespace std::chrono_literals;

// Room for the cookies of whatever else shares the site's domain.
constexpr std::uint32_t max_header_bytes = 16 * 1024;
constexpr auto max_time_to_answer = 60s;
constexpr auto max_linger = 2s;
// The first byte of a TLS handshake, with which no request begins.
constexpr char tls_handshake_mark = 0x16;
// Anybody can make one up.
constexpr std::size_t max_logged_origins = 20;
constexpr std::size_t max_logged_origin_bytes = 100;

std::string_view without_prefix(std::string_view path, std::string_view prefix) {
    if (!path.starts_with(prefix)) return path;
    const std::string_view rest = path.substr(prefix.size());
    return rest.empty() || rest.starts_with('/') ? rest : path;
}

/// A browser asks this before it lets another site's page send a token.
Response preflight() {
    return {200,
            "text/plain",
            "",
            {{"Access-Control-Allow-Methods", "GET, POST, PUT, DELETE"},
             {"Access-Control-Allow-Headers", "Authorization, Content-Type"},
             {"Access-Control-Max-Age", "7200"}}};
}

class HttpConnection final : public PortConnection, public std::enable_shared_from_this<HttpConnection> {
public:
    HttpConnection(Port& port, Socket socket) : PortConnection(port), stream_(std::move(socket)) {}
    ~HttpConnection() override {
        port_.turned_away -= turned_away_ ? 1 : 0;
        if (stream_.handshake_is_unfinished()) ++hit().tls_handshakes;
    }

    void start() {
        beast::error_code error;
        peer_ = socket().remote_endpoint(error).address().to_string();
        if (error) return;
        if (port_.open_connections - port_.turned_away > port_.limits.connections) {
            ++hit().connections;
            return turn_away(503, "the server has too many connections");
        }
        // A proxy's connection serves many clients, so only a WebSocket through it counts against one.
        from_proxy_ = port_.proxies.trusts(peer_);
        if (from_proxy_ || take_share(subscriber_of(peer_))) open(port_.limits.handshake, [this] { read(); });
    }

    void cut() override {
        beast::error_code ignored;
        socket().close(ignored);
    }

private:
    NetworkLimitsHit& hit() { return port_.registry.limits_hit; }

    Socket& socket() { return stream_.next_layer(); }

    /// Calls `then` once it is known whether the client speaks TLS. One that stays silent costs no session.
    template <class Then>
    void open(std::chrono::seconds patience, const Then& then) {
        deadline = SteadyClock::now() + patience;
        if (port_.limits.certificate == nullptr) return then();
        socket().async_receive(boost::asio::buffer(&first_byte_, 1), Socket::message_peek,
                               [self = shared_from_this(), then](beast::error_code error, std::size_t) {
                                   if (!error && self->choose_protocol()) then();
                               });
    }

    /// Rejects the request if it returns false.
    bool choose_protocol() {
        if (first_byte_ == tls_handshake_mark) {
            stream_.secure(port_.limits.certificate->new_session());
        } else if (!port_.limits.plain_on_loopback || !is_from_this_machine()) {
            reject_unread(400, "this port speaks TLS, so its address begins with https://");
            return false;
        }
        return true;
    }

    /// A program that connects to one of its own machine's addresses comes from that address.
    bool is_from_this_machine() {
        beast::error_code ignored;
        return is_loopback(peer_) || socket().local_endpoint(ignored).address().to_string() == peer_;
    }

    bool take_share(const std::string& address) {
        if (share_.take(port_, address)) return true;
        ++hit().address_connections;
        turn_away(429, "an address may have " + std::to_string(port_.limits.connections_per_address) + " connections");
        return false;
    }

    void turn_away(int status, std::string_view cause) {
        if (port_.turned_away >= max_connections_turned_away) return;
        turned_away_ = true;
        ++port_.turned_away;
        if (parser_) return reject(status, cause);
        open(max_linger, [this, status, text = std::string(cause)] { reject_unread(status, text); });
    }

    void read() {
        other_site_.clear();
        parser_.emplace();
        parser_->header_limit(max_header_bytes);
        parser_->body_limit(std::max(port_.limits.body_bytes, port_.limits.upload_bytes));
        http::async_read(stream_, buffer_, *parser_,
                         [self = shared_from_this()](beast::error_code error, std::size_t) { self->on_read(error); });
    }

    [[nodiscard]] std::string_view path_of(const HttpRequest& message) const {
        const std::string_view target(message.target().data(), message.target().size());
        return without_prefix(target.substr(0, target.find('?')), port_.limits.path_prefix);
    }

    [[nodiscard]] std::size_t max_body_bytes(const HttpRequest& message) const {
        const PortLimits& limits = port_.limits;
        const auto leads_there = [&](std::string_view path) { return path_of(message).starts_with(path); };
        const bool is_upload = std::any_of(limits.upload_paths.begin(), limits.upload_paths.end(), leads_there);
        return std::max(limits.body_bytes, is_upload ? limits.upload_bytes : 0);
    }

    void on_read(beast::error_code error) {
        if (error == http::error::header_limit) return reject_unread(431, "the headers are over 16 KB");
        if (const std::size_t most = max_body_bytes(parser_->get());
            error == http::error::body_limit || (!error && parser_->get().body().size() > most)) {
            return reject_unread(413, "the body is over " + std::to_string(most) + " bytes");
        }
        if (error == http::error::end_of_stream || error == http::error::partial_message) return;
        if (error) {
            const bool from_parser = error.category() == make_error_code(http::error::bad_method).category();
            return from_parser ? reject_unread(400, "the request is not valid HTTP: " + error.message()) : void();
        }

        HttpRequest message = parser_->release();
        const std::string_view target(message.target().data(), message.target().size());
        const std::string_view path = path_of(message);
        const bool is_socket = port_.sockets != nullptr && path == "/ws";
        const bool is_api = port_.sockets != nullptr && path.starts_with("/api/");
        if ((is_socket || is_api) && !admit_origin(message)) return;
        if (is_socket) {
            if (!beast::websocket::is_upgrade(message)) return reject(400, "/ws takes only WebSockets");
            if (from_proxy_ && !take_share(client_of(message))) return;
            return upgrade_to_web_socket(port_, std::move(stream_), std::move(share_), message);
        }
        deadline = SteadyClock::now() + max_time_to_answer;
        if (!other_site_.empty() && message.method() == http::verb::options) {
            return write(preflight(), false, message.keep_alive());
        }

        const bool head = message.method() == http::verb::head;
        const bool own_page = is_api && is_from_own_page(message);
        const std::size_t query_start = target.find('?');
        const Request request{head ? "GET" : std::string(message.method_string()),
                              std::string(path),
                              std::string(query_start != std::string_view::npos ? target.substr(query_start + 1) : ""),
                              std::string(message[http::field::authorization]),
                              std::string(message[http::field::accept_encoding]),
                              std::string(message[http::field::if_none_match]),
                              std::move(message.body()),
                              client_of(message),
                              std::string(message[http::field::range]),
                              std::string(message[http::field::if_range]),
                              own_page ? std::string(message[http::field::origin]) : "",
                              own_page ? std::string(message[http::field::cookie]) : "",
                              port_.limits.path_prefix,
                              std::string(message[http::field::user_agent])};
        port_.http.handle(request, [self = shared_from_this(), head, keep_alive = message.keep_alive()](
                                       Response response) { self->write(std::move(response), head, keep_alive); });
    }

    /// Native clients send no origin. Rejects the request if it returns false.
    bool admit_origin(const HttpRequest& message) {
        const std::string_view origin = message[http::field::origin];
        if (origin.empty() || is_same_site(origin, message[http::field::host])) return true;
        if (from_proxy_ && is_same_site(origin, message["X-Forwarded-Host"])) return true;
        if (port_.origins.contains(origin)) {
            other_site_ = origin;
            return true;
        }
        ++hit().origin;
        note_refused(origin.substr(0, max_logged_origin_bytes));
        reject(403, "the page's origin is neither the Host of this request nor among the server's allowed-origins");
        return false;
    }

    /// A browser hides the refusal from the page, so the log is where the operator finds what to allow.
    void note_refused(std::string_view origin) {
        if (port_.refused_origins.size() >= max_logged_origins || !port_.refused_origins.emplace(origin).second) return;
        log::warn("a page was refused; if it is yours, add its origin to allowed-origins", {{"origin", origin}});
    }

    /// Of a request whose origin has been admitted. That check overlooks a port that a proxy drops; the browser's does
    /// not.
    [[nodiscard]] bool is_from_own_page(const HttpRequest& message) const {
        const std::string_view site = message["Sec-Fetch-Site"];
        return other_site_.empty() && !message[http::field::origin].empty() && (site.empty() || site == "same-origin");
    }

    std::string client_of(const HttpRequest& message) {
        std::string forwarded_for;
        for (auto [line, end] = message.equal_range("X-Forwarded-For"); line != end; ++line) {
            forwarded_for += std::string(line->value()) + ",";
        }
        return subscriber_of(port_.proxies.client_of(peer_, forwarded_for));
    }

    void reject(int status, std::string_view cause) {
        if (status == 413 || status == 431) ++hit().request_size;
        deadline = SteadyClock::now() + max_linger;
        write(port_.http.reject(status, cause), false, false);
    }

    /// For a request that has not been read to its end. An allowed page must still be able to read why, and if its
    /// origin has not come yet, any page may: the answer holds nothing of anybody's.
    void reject_unread(int status, std::string_view cause) {
        if (port_.sockets != nullptr && !port_.origins.empty()) {
            const std::string origin = parser_ ? std::string(parser_->get()[http::field::origin]) : "";
            other_site_ = origin.empty() ? "*" : port_.origins.contains(origin) ? origin : "";
        }
        reject(status, cause);
    }

    void write(Response response, bool head, bool keep_alive) {
        response_ = {static_cast<http::status>(response.status), 11};
        response_.set(http::field::date, http_date());
        response_.set(http::field::content_type, response.content_type);
        response_.set("X-Content-Type-Options", "nosniff");
        for (const auto& [name, value] : response.headers) response_.set({name.data(), name.size()}, value);
        if (!other_site_.empty()) {
            response_.set(http::field::access_control_allow_origin, other_site_);
            response_.set(http::field::access_control_expose_headers, "Content-Disposition, Retry-After");
            response_.insert(http::field::vary, "Origin");
        }
        response_.keep_alive(keep_alive);
        sending_ = std::move(response);
        const std::string_view body = sending_.lender ? sending_.lent : sending_.body;
        if (response_.result() != http::status::not_modified) response_.content_length(body.size());
        if (!head) response_.body() = {body.data(), body.size()};
        http::async_write(stream_, response_,
                          [self = shared_from_this(), keep_alive](beast::error_code error, std::size_t) {
                              self->response_ = {};
                              (void)std::exchange(self->sending_, {});
                              if (error) return;
                              self->deadline = SteadyClock::now() + (keep_alive ? self->port_.limits.idle : max_linger);
                              if (keep_alive) return self->read();
                              self->stream_.end_sending();
                              self->linger();
                          });
    }

    /// Closing with input unread would reset the connection, and the client might never see the answer.
    void linger() {
        buffer_.clear();
        socket().async_read_some(buffer_.prepare(4096),
                                 [self = shared_from_this()](beast::error_code error, std::size_t) {
                                     if (!error) self->linger();
                                 });
    }

    Stream stream_;
    std::string peer_;
    bool from_proxy_ = false;
    bool turned_away_ = false;
    char first_byte_ = 0;
    AddressShare share_;
    /// The origin of the request under way, if it is an allowed one and not the server's own.
    std::string other_site_;
    beast::flat_buffer buffer_;
    std::optional<http::request_parser<http::string_body>> parser_;
    /// It holds the body of `response_`.
    Response sending_;
    http::response<http::span_body<const char>> response_;
};

}  // namespace

void serve_http(Port& port, Socket socket) {
    std::make_shared<HttpConnection>(port, std::move(socket))->start();
}

}  // namespace match3::server
