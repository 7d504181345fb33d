#include "tools/replays/server_keys.hpp"

#include <fmt/core.h>

#include <boost/json/parse.hpp>
#include <boost/url/parse.hpp>
#include <thread>

#include "tools/report.hpp"

namespace match3::tools {
namespace {

namespace json = boost::json;

constexpr std::chrono::seconds max_wait{30};
// A large export can run into the server's limit on requests, which lifts within a second.
constexpr int max_tries = 5;
constexpr std::chrono::seconds between_tries{1};

server::FetchRequest request_to(const std::string& text) {
    using boost::urls::scheme;
    const auto url = boost::urls::parse_absolute_uri(text);
    if (!url || (url->scheme_id() != scheme::https && url->scheme_id() != scheme::http) ||
        url->encoded_host().empty() || url->has_userinfo() || url->has_query()) {
        throw std::runtime_error("--url must be a server's address, as in https://play.example.com");
    }
    // Boost 1.81 lets some numbers that are too large wrap around.
    if (url->has_port() && (url->port_number() == 0 || std::to_string(url->port_number()) != url->port())) {
        throw std::runtime_error("the port in --url must be from 1 to 65535");
    }
    return {.url = text + (text.ends_with('/') ? "api/v1/" : "/api/v1/"),
            .max_wait = max_wait,
            .may_use_proxy = false,
            .only_this_machine = url->scheme_id() == scheme::http};
}

/// Null if the text is no JSON, or lacks it.
json::value field_of(const std::string& text, std::string_view pointer) {
    json::error_code error;
    const json::value body = json::parse(text, error);
    const json::value* field = body.find_pointer(pointer, error);
    return field != nullptr ? *field : json::value();
}

std::set<PublicKey> keys_in(const json::value& list) {
    std::set<PublicKey> keys;
    if (list.is_null()) return keys;
    if (!list.is_array()) throw std::runtime_error("its answer is no list of keys");
    for (const json::value& text : list.get_array()) {
        const auto key = text.is_string() ? from_hex<PublicKey>(text.get_string()) : std::nullopt;
        if (!key) throw std::runtime_error("its answer lists something that is no key");
        keys.insert(*key);
    }
    return keys;
}

std::string body_of(const Result<server::FetchAnswer, std::string>& answer) {
    if (!answer && answer.error() == server::not_this_machine) {
        throw std::runtime_error("over plain http, anybody on the way could swap them; use https, or --key");
    }
    if (!answer) throw std::runtime_error(printable(answer.error()));
    if (const auto location = answer->headers.find("location"); location != answer->headers.end()) {
        throw std::runtime_error("it redirects to " + printable(location->second) +
                                 "; give that server's address, if you trust it");
    }
    if (answer->status == 200) return answer->body;
    throw std::runtime_error(fmt::format("it answers with status {}; {}", answer->status,
                                         answer->status == 400 ? "does it need https://?" : "is it the public port?"));
}

}  // namespace

ServerKeys::ServerKeys(const std::string& url) : request_(request_to(url)) {
    try {
        const std::string body = body_of(get("keys"));
        trusted = keys_in(field_of(body, "/publicKeys"));
        revoked = keys_in(field_of(body, "/revokedKeys"));
        if (trusted.empty()) throw std::runtime_error("its answer is no list of keys");
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error("cannot get the keys of " + url + ": " + failure.what());
    }
}

Result<bool, std::string> ServerKeys::holds(const GameId& game, std::string_view file) {
    const auto answer = get("held-replays/" + to_hex(game) + "?sha256=" + to_hex(sha256({file})));
    if (!answer) return answer.error();
    const json::value held = field_of(answer->body, "/held");
    if (answer->status == 200 && held.is_bool()) return held.get_bool();
    return fmt::format("it answers with status {}", answer->status);
}

Result<server::FetchAnswer, std::string> ServerKeys::get(const std::string& path) {
    server::FetchRequest request = request_;
    request.url += path;
    const std::lock_guard lock(mutex_);
    for (int tries = 1;; ++tries) {
        auto answer = fetcher_.fetch(request);
        if (!answer || answer->status != 429 || tries == max_tries) return answer;
        std::this_thread::sleep_for(between_tries);
    }
}

}  // namespace match3::tools
