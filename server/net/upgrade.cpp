#include "server/net/upgrade.hpp"

#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/http_date.hpp"
#include "server/net/web_socket.hpp"

namespace match3::server {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

constexpr const char* json_subprotocol = "match3.json";

class Upgrade final : public PortConnection, public std::enable_shared_from_this<Upgrade> {
public:
    Upgrade(Port& port, Socket socket, AddressShare share)
        : PortConnection(port), stream_(std::move(socket)), share_(std::move(share)) {}

    void accept(const HttpRequest& request) {
        const bool json =
            beast::http::token_list(request[beast::http::field::sec_websocket_protocol]).exists(json_subprotocol);
        stream_.set_option(websocket::stream_base::decorator([json](websocket::response_type& response) {
            response.set(beast::http::field::server, "match3");
            response.set(beast::http::field::date, http_date());
            if (json) response.set(beast::http::field::sec_websocket_protocol, json_subprotocol);
        }));
        deadline = SteadyClock::now() + port_.limits.handshake;
        stream_.async_accept(request, [self = shared_from_this(), json](beast::error_code error) {
            const int descriptor = error ? -1 : self->stream_.next_layer().release(error);
            if (!error) self->port_.web_sockets.add(self->port_, descriptor, std::move(self->share_), json);
        });
    }

    void cut() override {
        beast::error_code ignored;
        stream_.next_layer().close(ignored);
    }

private:
    websocket::stream<Socket, false> stream_;
    AddressShare share_;
};

}  // namespace

void upgrade_to_web_socket(Port& port, Socket socket, AddressShare share, const HttpRequest& upgrade) {
    std::make_shared<Upgrade>(port, std::move(socket), std::move(share))->accept(upgrade);
}

}  // namespace match3::server
