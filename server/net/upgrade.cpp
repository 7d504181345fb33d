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
    Upgrade(Port& port, Stream stream, AddressShare share)
        : PortConnection(port), stream_(std::move(stream)), share_(std::move(share)) {}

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
            Stream& stream = self->stream_.next_layer();
            const int descriptor = error ? -1 : stream.next_layer().release(error);
            if (error) return;
            self->port_.web_sockets.add(self->port_, descriptor, stream.release_session(), std::move(self->share_),
                                        json);
        });
    }

    void cut() override {
        beast::error_code ignored;
        stream_.next_layer().next_layer().close(ignored);
    }

private:
    websocket::stream<Stream, false> stream_;
    AddressShare share_;
};

}  // namespace

void upgrade_to_web_socket(Port& port, Stream stream, AddressShare share, const HttpRequest& upgrade) {
    std::make_shared<Upgrade>(port, std::move(stream), std::move(share))->accept(upgrade);
}

}  // namespace match3::server
