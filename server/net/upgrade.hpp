#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "server/net/connection.hpp"

namespace match3::server {

using HttpRequest = boost::beast::http::request<boost::beast::http::string_body>;

/// Answers an upgrade request, and passes the socket on to the port's WebSockets.
void upgrade_to_web_socket(Port& port, Stream stream, AddressShare share, const HttpRequest& upgrade);

}  // namespace match3::server
