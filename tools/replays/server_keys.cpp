#include "tools/replays/server_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/host_name_verification.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/json/parse.hpp>
#include <boost/url/parse.hpp>

#include "tools/report.hpp"

namespace match3::tools {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace ssl = asio::ssl;
using asio::ip::tcp;
using boost::system::error_code;
using Answer = http::response<http::string_body>;

constexpr std::chrono::seconds max_wait_for_each_step{15};
// A server has at most 1,000 keys, which take 67 KB.
constexpr std::uint64_t max_answer_bytes = 256 * 1024;

struct Origin {
    bool tls;
    std::string host;
    bool host_is_name;
    std::string port;
    std::string authority;
    std::string prefix;
};

Origin read_origin(const std::string& text) {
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
    const bool tls = url->scheme_id() == scheme::https;
    const int usual_port = tls ? 443 : 80;
    std::string prefix(url->encoded_path());
    if (prefix.ends_with('/')) prefix.pop_back();
    return {tls,
            url->host_address(),
            url->host_type() == boost::urls::host_type::name,
            std::to_string(url->has_port() ? url->port_number() : usual_port),
            std::string(url->encoded_host_and_port()),
            prefix};
}

/// Runs one asynchronous step to its end, since Asio's blocking calls have no time limit.
template <class Start>
void await(asio::io_context& context, Start start) {
    std::optional<error_code> outcome;
    start([&outcome](error_code error, const auto&...) { outcome = error; });
    context.restart();
    context.run_for(max_wait_for_each_step);
    if (!outcome || *outcome) throw boost::system::system_error(outcome.value_or(asio::error::timed_out));
}

template <class Stream>
Answer ask_for_keys(asio::io_context& context, Stream& stream, const Origin& origin) {
    const std::string request = "GET " + origin.prefix + "/api/v1/keys HTTP/1.1\r\nHost: " + origin.authority +
                                "\r\nUser-Agent: match3\r\nConnection: close\r\n\r\n";
    await(context, [&](auto done) { asio::async_write(stream, asio::buffer(request), done); });
    boost::beast::flat_buffer buffer;
    http::response_parser<http::string_body> parser;
    parser.body_limit(max_answer_bytes);
    await(context, [&](auto done) { http::async_read(stream, buffer, parser, done); });
    return parser.release();
}

Answer ask_over_tls(asio::io_context& context, tcp::socket& socket, const Origin& origin) {
    ssl::context settings(ssl::context::tls_client);
    settings.set_default_verify_paths();
    settings.set_verify_mode(ssl::verify_peer);
    settings.set_verify_callback(ssl::host_name_verification(origin.host));
    ssl::stream<tcp::socket&> stream(socket, settings);
    if (origin.host_is_name) SSL_set_tlsext_host_name(stream.native_handle(), origin.host.c_str());
    try {
        await(context, [&](auto done) { stream.async_handshake(ssl::stream_base::client, done); });
    } catch (const boost::system::system_error&) {
        const long verdict = SSL_get_verify_result(stream.native_handle());
        if (verdict == X509_V_OK) throw;
        // That is all that OpenSSL knows of a refusal by the check of the name.
        if (verdict == X509_V_ERR_UNSPECIFIED) throw std::runtime_error("its certificate is for another host");
        throw std::runtime_error(fmt::format("its certificate is not trusted: {}; SSL_CERT_FILE can name an authority",
                                             X509_verify_cert_error_string(verdict)));
    }
    return ask_for_keys(context, stream, origin);
}

Answer ask(const Origin& origin) {
    asio::io_context context;
    const auto endpoints = tcp::resolver(context).resolve(origin.host, origin.port);
    const auto is_local = [](const auto& entry) { return entry.endpoint().address().is_loopback(); };
    if (!origin.tls && !std::all_of(endpoints.begin(), endpoints.end(), is_local)) {
        throw std::runtime_error("over plain http, anybody on the way could swap them; use https, or --key");
    }
    tcp::socket socket(context);
    await(context, [&](auto done) { asio::async_connect(socket, endpoints, done); });
    return origin.tls ? ask_over_tls(context, socket, origin) : ask_for_keys(context, socket, origin);
}

std::set<PublicKey> keys_in(const Answer& answer) {
    if (const std::string_view location = answer[http::field::location]; !location.empty()) {
        throw std::runtime_error("it redirects to " + printable(location) +
                                 "; give that server's address, if you trust it");
    }
    if (answer.result() != http::status::ok) {
        throw std::runtime_error(fmt::format("it answers with status {}; is it the public port?", answer.result_int()));
    }
    error_code error;
    const boost::json::value body = boost::json::parse(answer.body(), error);
    const boost::json::value* list = body.find_pointer("/publicKeys", error);
    if (list == nullptr || !list->is_array() || list->get_array().empty()) {
        throw std::runtime_error("its answer is no list of keys");
    }
    std::set<PublicKey> keys;
    for (const boost::json::value& text : list->get_array()) {
        const auto key = text.is_string() ? from_hex<PublicKey>(text.get_string()) : std::nullopt;
        if (!key) throw std::runtime_error("its answer lists something that is no key");
        keys.insert(*key);
    }
    return keys;
}

}  // namespace

std::set<PublicKey> fetch_keys(const std::string& url) {
    const Origin origin = read_origin(url);
    const std::string failed = "cannot get the keys of " + url + ": ";
    try {
        return keys_in(ask(origin));
    } catch (const boost::system::system_error& failure) {
        throw std::runtime_error(failed + failure.code().message());
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error(failed + failure.what());
    }
}

}  // namespace match3::tools
