#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace match3::server {

struct Request {
    /// HEAD arrives as GET, and its answer loses the body on the way out.
    std::string method;
    /// Neither is percent-decoded. The path is without the prefix, and so is empty for the prefix itself.
    std::string path;
    std::string query;
    std::string authorization;
    std::string accept_encoding;
    std::string if_none_match;
    std::string body;
    /// The client's, as `subscriber_of` gives it: the peer's, unless that is a trusted proxy.
    std::string address;
    std::string range;
    std::string if_range;
    /// Its Origin, if a page of this very server sent it. Otherwise these two are empty.
    std::string own_origin;
    std::string cookie;
    /// Where clients see the server: empty, or as in "/games/frog". The request may have come without it.
    std::string_view prefix;
    std::string user_agent;
};

struct Response {
    int status = 200;
    std::string content_type;
    std::string body;
    std::vector<std::pair<std::string_view, std::string>> headers;
    /// If `lender` is set, the body is these bytes of its, so that a large file is not copied for each request.
    std::shared_ptr<const void> lender;
    std::string_view lent;
};

/// How often each of the network's limits has been hit.
struct NetworkLimitsHit {
    std::uint64_t connections = 0;
    std::uint64_t address_connections = 0;
    std::uint64_t open_files = 0;
    std::uint64_t origin = 0;
    std::uint64_t control_frames = 0;
    std::uint64_t request_size = 0;
    std::uint64_t message_size = 0;
    std::uint64_t send_queue = 0;
    /// Links from something that did not prove to be a node.
    std::uint64_t link_proof = 0;
    /// TLS handshakes that failed, or ran out of time.
    std::uint64_t tls_handshakes = 0;
};

struct CertificateFacts {
    /// "public" or "admin".
    std::string port;
    std::int64_t expires_ms = 0;
    /// Why the last reload failed, or empty.
    std::string problem;
};

/// To be called once, on the network's thread, now or later.
using Reply = std::function<void(Response)>;

class HttpHandler {
public:
    virtual void handle(const Request& request, const Reply& reply) = 0;
    /// The answer to a request that could not be taken: status 400, 403, 413, 429, 431 or 503.
    [[nodiscard]] virtual Response reject(int status, std::string_view cause) const = 0;

protected:
    ~HttpHandler() = default;
};

}  // namespace match3::server
