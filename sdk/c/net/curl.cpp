// The ready transport everywhere but on Windows. All of it runs inside `work`, on the session's thread.
#include <array>
#include <map>
#include <vector>

#include "match3/network.h"
#include "net/curl_socket.hpp"
#include "net/transport_of.hpp"

namespace match3::sdk {
namespace {

/// A request, or a socket.
struct Transfer {
    Transfer(CURLM* all, match3_session* owner, std::string address)
        : multi(all), session(owner), url(std::move(address)) {}
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;
    ~Transfer() {
        curl_multi_remove_handle(multi, easy);
        curl_easy_cleanup(easy);
        curl_slist_free_all(headers);
    }

    CURLM* multi;
    match3_session* session;
    std::string url;
    CURL* easy = curl_easy_init();
    curl_slist* headers = nullptr;
    std::array<char, CURL_ERROR_SIZE> problem{};
    std::string body;
    bool is_socket = false;
    /// Once it has connected.
    std::optional<CurlSocket> socket;
};

std::size_t take_body(char* data, std::size_t /*one*/, std::size_t size, void* transfer) {
    std::string& body = static_cast<Transfer*>(transfer)->body;
    body.append(data, size);
    return body.size() > MATCH3_MAX_ANSWER_BYTES ? 0 : size;
}

class CurlTransport {
public:
    explicit CurlTransport(const char* ca_file) : ca_file_(ca_file ? ca_file : "") {}

    [[nodiscard]] bool started() const { return multi_ != nullptr; }

    void open_socket(match3_session* session, std::uint32_t id, std::string_view url) {
        Transfer& transfer = begin(session, id, std::string("http").append(url.substr(std::string_view("ws").size())));
        transfer.is_socket = true;
        curl_easy_setopt(transfer.easy, CURLOPT_CONNECT_ONLY, 1L);
        curl_easy_setopt(transfer.easy, CURLOPT_HTTP_VERSION, long{CURL_HTTP_VERSION_1_1});
        curl_easy_setopt(transfer.easy, CURLOPT_HTTPPROXYTUNNEL, 1L);
        curl_multi_add_handle(multi_.get(), transfer.easy);
    }

    void send_frame(std::uint32_t id, const std::uint8_t* data, std::size_t size) {
        const auto found = transfers_.find(id);
        if (found != transfers_.end() && found->second.socket) found->second.socket->send(data, size);
    }

    void send_request(match3_session* session, std::uint32_t id, const match3_http_request& request) {
        Transfer& transfer = begin(session, id, request.url);
        const auto add_header = [&](const std::string& line) {
            transfer.headers = curl_slist_append(transfer.headers, line.c_str());
        };
        if (request.authorization) add_header(std::string("Authorization: ") + request.authorization);
        add_header(request.body ? "Content-Type: application/json" : "Content-Type:");
        if (std::string_view(request.method) != "GET") {
            curl_easy_setopt(transfer.easy, CURLOPT_COPYPOSTFIELDS, request.body ? request.body : "");
            curl_easy_setopt(transfer.easy, CURLOPT_CUSTOMREQUEST, request.method);
        }
        curl_easy_setopt(transfer.easy, CURLOPT_HTTPHEADER, transfer.headers);
        curl_easy_setopt(transfer.easy, CURLOPT_ACCEPT_ENCODING, "");
        curl_easy_setopt(transfer.easy, CURLOPT_WRITEFUNCTION, take_body);
        curl_easy_setopt(transfer.easy, CURLOPT_WRITEDATA, &transfer);
        curl_multi_add_handle(multi_.get(), transfer.easy);
    }

    void cancel(std::uint32_t id) { transfers_.erase(id); }

    void work(std::uint32_t wait_ms) {
        if (advance() || wait_ms == 0) return;
        std::vector<curl_waitfd> sockets;
        for (const auto& [id, transfer] : transfers_) {
            if (transfer.socket) sockets.push_back(transfer.socket->awaited());
        }
        curl_multi_poll(multi_.get(), sockets.data(), static_cast<unsigned>(sockets.size()), static_cast<int>(wait_ms),
                        nullptr);
        advance();
    }

private:
    Transfer& begin(match3_session* session, std::uint32_t id, const std::string& url) {
        Transfer& transfer = transfers_.try_emplace(id, multi_.get(), session, url).first->second;
        curl_easy_setopt(transfer.easy, CURLOPT_URL, url.c_str());
        curl_easy_setopt(transfer.easy, CURLOPT_USERAGENT, "match3-client");
        curl_easy_setopt(transfer.easy, CURLOPT_ERRORBUFFER, transfer.problem.data());
        curl_easy_setopt(transfer.easy, CURLOPT_NOSIGNAL, 1L);
        // Cancelling would otherwise wait for a look-up of the name to end.
        curl_easy_setopt(transfer.easy, CURLOPT_QUICK_EXIT, 1L);
        if (!ca_file_.empty()) {
            curl_easy_setopt(transfer.easy, CURLOPT_CAINFO, ca_file_.c_str());
            curl_easy_setopt(transfer.easy, CURLOPT_CAPATH, nullptr);
        }
        return transfer;
    }

    /// Returns whether anything happened.
    bool advance() {
        bool busy = false;
        int count = 0;
        curl_multi_perform(multi_.get(), &count);
        while (const CURLMsg* message = curl_multi_info_read(multi_.get(), &count)) {
            busy = true;
            const CURLcode result = message->data.result;
            const CURL* easy = message->easy_handle;
            std::erase_if(transfers_, [&](const auto& entry) {
                return entry.second.easy == easy && !conclude(entry.first, transfers_.at(entry.first), result);
            });
        }
        for (auto entry = transfers_.begin(); entry != transfers_.end();) {
            std::optional<CurlSocket>& socket = entry->second.socket;
            const bool closed = socket && !socket->work();
            busy = busy || closed || (socket && socket->was_busy());
            entry = closed ? transfers_.erase(entry) : std::next(entry);
        }
        return busy;
    }

    /// curl has done its part. Returns whether the transfer goes on, as a socket.
    static bool conclude(std::uint32_t id, Transfer& transfer, CURLcode result) {
        const std::string problem = transfer.problem[0] != '\0' ? transfer.problem.data() : curl_easy_strerror(result);
        if (transfer.is_socket && result == CURLE_OK) {
            transfer.socket.emplace(transfer.easy, transfer.url, transfer.session, id);
        } else if (transfer.is_socket) {
            match3_report_closed(transfer.session, id, 0, problem.c_str());
        } else if (result == CURLE_OK || transfer.body.size() > MATCH3_MAX_ANSWER_BYTES) {
            long status = 0;
            curl_easy_getinfo(transfer.easy, CURLINFO_RESPONSE_CODE, &status);
            match3_report_answer(transfer.session, id, static_cast<std::uint32_t>(status), transfer.body.data(),
                                 transfer.body.size());
        } else {
            match3_report_answer(transfer.session, id, 0, problem.data(), problem.size());
        }
        return transfer.socket.has_value();
    }

    std::string ca_file_;
    std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi_{curl_multi_init(), curl_multi_cleanup};
    std::map<std::uint32_t, Transfer> transfers_;
};

}  // namespace
}  // namespace match3::sdk

const match3_transport* match3_network_new(const char* ca_file) {
    static const bool curl_started = curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
    return curl_started ? match3::sdk::transport_of<match3::sdk::CurlTransport>(ca_file) : nullptr;
}
