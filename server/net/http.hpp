#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace match3::server {

struct Request {
    /// HEAD arrives as GET, and its answer loses the body on the way out.
    std::string method;
    /// Neither is percent-decoded: no route has a use for it.
    std::string path;
    std::string query;
    std::string authorization;
    std::string accept_encoding;
    std::string if_none_match;
    std::string body;
    /// The peer's.
    std::string address;
};

struct Response {
    int status = 200;
    std::string content_type;
    std::string body;
    std::vector<std::pair<std::string_view, std::string>> headers;
};

/// To be called once, on the network's thread, now or later.
using Reply = std::function<void(Response)>;

class HttpHandler {
public:
    virtual void handle(const Request& request, const Reply& reply) = 0;
    /// The answer to a request that could not be taken: status 400, 413, 431 or 503.
    [[nodiscard]] virtual Response reject(int status, std::string_view cause) const = 0;

protected:
    ~HttpHandler() = default;
};

}  // namespace match3::server
