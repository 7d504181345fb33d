#include "server/fetch/fetch.hpp"

#include <curl/curl.h>
#include <netinet/in.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace match3::server {
namespace {

struct Download {
    std::string body;
    std::size_t max_bytes;
};

std::size_t keep(const char* bytes, std::size_t /*one*/, std::size_t count, void* target) {
    auto& download = *static_cast<Download*>(target);
    if (download.body.size() + count > download.max_bytes) return 0;
    download.body.append(bytes, count);
    return count;
}

int is_stopped(void* stop, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    return static_cast<std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

curl_socket_t open_if_loopback(void* refused, curlsocktype /*purpose*/, curl_sockaddr* to) {
    const bool loopback =
        to->family == AF_INET6
            ? IN6_IS_ADDR_LOOPBACK(&reinterpret_cast<const sockaddr_in6*>(&to->addr)->sin6_addr)
            : ntohl(reinterpret_cast<const sockaddr_in*>(&to->addr)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    if (loopback) return socket(to->family, to->socktype, to->protocol);
    *static_cast<bool*>(refused) = true;
    return CURL_SOCKET_BAD;
}

std::map<std::string, std::string> headers_of(CURL* curl) {
    std::map<std::string, std::string> headers;
    for (curl_header* header = nullptr; (header = curl_easy_nextheader(curl, CURLH_HEADER, -1, header)) != nullptr;) {
        std::string name = header->name;
        std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
        headers[name] = header->value;
    }
    return headers;
}

}  // namespace

Fetcher::Fetcher() : curl_(curl_easy_init(), curl_easy_cleanup) {
    MATCH3_CHECK(curl_ != nullptr);
}

Result<FetchAnswer, std::string> Fetcher::fetch(const FetchRequest& request, std::stop_token stop) {
    CURL* curl = curl_.get();
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(curl_slist_append(nullptr, "Expect:"),
                                                               curl_slist_free_all);
    for (const std::string& header : request.headers) curl_slist_append(headers.get(), header.c_str());
    Download download{.max_bytes = request.max_answer_bytes};
    char cause[CURL_ERROR_SIZE] = "";

    curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "match3");
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(request.max_wait.count()));
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, cause);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &download);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_stopped);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &stop);
    if (const char* authorities = std::getenv("SSL_CERT_FILE")) curl_easy_setopt(curl, CURLOPT_CAINFO, authorities);
    if (!request.may_use_proxy) curl_easy_setopt(curl, CURLOPT_PROXY, "");
    bool refused = false;
    if (request.only_this_machine) {
        curl_easy_setopt(curl, CURLOPT_OPENSOCKETFUNCTION, open_if_loopback);
        curl_easy_setopt(curl, CURLOPT_OPENSOCKETDATA, &refused);
    }
    if (request.body) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body->size()));
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body->data());
    }

    const CURLcode outcome = curl_easy_perform(curl);
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    FetchAnswer answer{static_cast<int>(status), headers_of(curl), std::move(download.body)};
    // The options point into this frame.
    curl_easy_reset(curl);

    if (outcome == CURLE_OK) return answer;
    if (outcome == CURLE_WRITE_ERROR) return "its answer is over " + std::to_string(download.max_bytes) + " bytes";
    if (refused) return std::string(not_this_machine);
    if (outcome == CURLE_PEER_FAILED_VERIFICATION) {
        return "its certificate is not trusted: " + std::string(cause) + "; SSL_CERT_FILE can name an authority";
    }
    return std::string(cause[0] != '\0' ? cause : curl_easy_strerror(outcome));
}

}  // namespace match3::server
