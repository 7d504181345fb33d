#include <boost/asio/ip/tcp.hpp>
#include <stdexcept>

#include "server/net/network.hpp"

namespace match3::server {

int probe(const Address& address, const std::string& path, std::chrono::seconds patience) {
    boost::asio::ip::tcp::iostream stream;
    stream.expires_after(patience);
    stream.connect(address.host, std::to_string(address.port));
    std::string version;
    int status = 0;
    if (stream) {
        stream << "GET " + path + " HTTP/1.1\r\nHost: " + to_string(address) + "\r\nConnection: close\r\n\r\n"
               << std::flush;
        stream >> version >> status;
    }
    if (status != 0 && version.starts_with("HTTP/")) return status;
    const std::string cause = stream.error() ? stream.error().message() : "it does not speak HTTP";
    throw std::runtime_error("no answer from " + to_string(address) + ": " + cause);
}

}  // namespace match3::server
