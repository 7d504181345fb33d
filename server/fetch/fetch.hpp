#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "match3/model/result.hpp"

namespace match3::server {

struct FetchRequest {
    /// http or https. A redirect is an answer like any other, and is not followed.
    std::string url;
    /// Each as "Name: value".
    std::vector<std::string> headers;
    /// With one, the request is a POST.
    std::optional<std::string> body;
    std::chrono::milliseconds max_wait = std::chrono::seconds(10);
    std::size_t max_answer_bytes = 256 * 1024;
    /// Whether to heed the variables https_proxy, http_proxy and no_proxy.
    bool may_use_proxy = true;
    /// Whether to connect only to loopback addresses.
    bool only_this_machine = false;
};

/// The error of a request that is only for this machine, if its host is another.
inline constexpr const char* not_this_machine = "it is not on this machine";

struct FetchAnswer {
    int status = 0;
    /// By their names in lower case.
    std::map<std::string, std::string> headers;
    std::string body;
};

/// Makes HTTP requests to other people's servers, one at a time, and keeps the connections for the next.
class Fetcher {
public:
    Fetcher();

    /// Blocks, so never call it on the node's thread. The error says why there was no answer. `stop` ends the wait
    /// within a second. The variable SSL_CERT_FILE can name the authorities to trust.
    Result<FetchAnswer, std::string> fetch(const FetchRequest& request, std::stop_token stop = {});

private:
    std::unique_ptr<void, void (*)(void*)> curl_;
};

}  // namespace match3::server
