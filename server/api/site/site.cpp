#include "server/api/site/site.hpp"

#include <algorithm>
#include <boost/url/pct_string_view.hpp>

#include "match3/replay/crypto.hpp"
#include "server/api/gzip.hpp"
#include "server/api/responses.hpp"
#include "server/api/site/range.hpp"
#include "server/api/site/types.hpp"

namespace match3::server {
namespace {

// Nothing inline and nothing from elsewhere. 'self' covers the WebSocket too. Safari knows 'wasm-unsafe-eval' from 16.
// A theme carries its pictures as data: URLs.
constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; "
    "media-src 'self'; font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'self'";

/// The client's build names a file NAME-HASH.ext after its contents, with eight capitals or digits.
bool is_named_by_hash(std::string_view name) {
    if (name.starts_with(viewer_folder)) name.remove_prefix(viewer_folder.size());
    if (name.find('/') != std::string_view::npos) return false;
    constexpr std::size_t hash_length = 8;
    const std::string_view stem = name.substr(0, name.rfind('.'));
    if (stem.size() <= hash_length || stem[stem.size() - hash_length - 1] != '-') return false;
    return std::all_of(stem.end() - hash_length, stem.end(),
                       [](char c) { return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z'); });
}

/// The name of the file that a path asks for. It is empty, which no file's is, if the path is malformed.
std::string name_in(std::string_view path) {
    const auto encoded = boost::urls::make_pct_string_view({path.data(), path.size()});
    if (!encoded || !path.starts_with('/')) return {};
    std::string name = encoded->decode().substr(1);
    return name.empty() || name.ends_with('/') ? name + "index.html" : name;
}

}  // namespace

void Site::add(std::string_view name, std::string_view bytes) {
    files_[std::string(name)] = {content_type_of(name), std::string(bytes), gzip(bytes, Effort::most),
                                 '"' + to_hex(sha256({bytes})).substr(0, 16) + '"'};
}

void Site::add_built_in(std::string_view name, std::string_view bytes) {
    add(name, bytes);
    files_[std::string(name)].immutable = is_named_by_hash(name);
}

std::vector<std::string> Site::names() const {
    std::vector<std::string> names;
    names.reserve(files_.size());
    for (const auto& [name, file] : files_) names.push_back(name);
    return names;
}

void Site::serve_all(Router& router) const {
    router.check_last([this](const Request& request) { return answer(name_in(request.path), request); });
}

void Site::serve_viewer(Router& router) const {
    router.check_last([this](const Request& request) {
        const std::string name = name_in(request.path);
        const bool shared = name.starts_with("replay") || name.starts_with("themes/") ||
                            name.starts_with("pictures/") || name == "themes.json";
        return shared ? answer(name, request) : std::nullopt;
    });
}

std::optional<Response> Site::answer(const std::string& name, const Request& request) const {
    // The viewer names its files relative to its folder.
    if (name + '/' == viewer_folder) return Response{308, "text/plain", {}, {{"Location", name + '/'}}};
    const auto found = files_.find(name);
    if (found == files_.end()) return std::nullopt;
    if (request.method == "GET") return serve(found->second, request);
    Response refusal = failure(v1::ERROR_CODE_METHOD_NOT_ALLOWED, "a file takes GET");
    refusal.headers.emplace_back("Allow", "GET");
    return refusal;
}

Response Site::serve(const File& file, const Request& request) {
    const bool ranged = !request.range.empty() && (request.if_range.empty() || request.if_range == file.etag);
    const bool packed = !ranged && !file.gzipped.empty() && accepts_gzip(request);
    // A strong tag stands for the file's own bytes, which a download may be resumed in.
    Response response{200,
                      std::string(file.content_type),
                      {},
                      {{"ETag", (packed ? "W/" : "") + file.etag},
                       {"Cache-Control", file.immutable ? "public, max-age=31536000, immutable" : "no-cache"},
                       {"Vary", "Accept-Encoding"},
                       {"Accept-Ranges", "bytes"},
                       {"Referrer-Policy", "no-referrer"},
                       {"Content-Security-Policy", content_security_policy}}};
    if (request.if_none_match.find(file.etag) != std::string::npos) {
        response.status = 304;
    } else if (packed) {
        response.body = file.gzipped;
        response.headers.emplace_back("Content-Encoding", "gzip");
    } else {
        put_range(response, file.bytes, ranged ? request.range : "");
    }
    return response;
}

}  // namespace match3::server
