#pragma once

// A blocking client for servers on loopback, which can also say what no real client would.

#include <boost/json/value.hpp>
#include <map>
#include <memory>
#include <string>

namespace match3::e2e {

using Headers = std::map<std::string, std::string>;

struct HttpAnswer {
    int status = 0;
    Headers headers;
    std::string body;

    [[nodiscard]] boost::json::value json() const;
};

HttpAnswer http(int port, const std::string& method, const std::string& target, const Headers& headers = {},
                const std::string& body = "");

/// Sends the bytes as they are, and reads one answer.
HttpAnswer raw_http(int port, const std::string& bytes);

/// A connection that says only what it is given to.
class RawSocket {
public:
    explicit RawSocket(int port);
    ~RawSocket();

    void send(const std::string& bytes);
    /// Waits until the server closes it.
    std::string read_to_end();

private:
    struct Stream;
    std::unique_ptr<Stream> stream_;
};

/// A WebSocket under the match3.json subprotocol.
class JsonSocket {
public:
    explicit JsonSocket(int port, const Headers& headers = {});
    ~JsonSocket();

    /// Returns false if the server has gone.
    bool send(const std::string& text, bool as_binary = false);
    /// WebSocket's own, not the protocol's.
    void ping();
    /// Null once the socket has closed.
    boost::json::value receive();
    boost::json::value ask(const std::string& text);
    /// Reads to the end.
    int close_code();

private:
    struct Stream;
    std::unique_ptr<Stream> stream_;
};

}  // namespace match3::e2e
