#include "server/api/site.hpp"

#include <algorithm>

#include "match3/replay/crypto.hpp"
#include "server/api/site_gzip.hpp"

namespace match3::server {
namespace {

// Nothing inline and nothing from elsewhere. 'self' covers the WebSocket too, in Safari from 15.4.
// A theme carries its pictures as data: URLs.
constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors "
    "'self'";

std::string_view content_type_of(std::string_view name) {
    constexpr std::pair<std::string_view, std::string_view> types[] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".json", "application/json"},
        {".webmanifest", "application/manifest+json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
    };
    for (const auto& [ending, type] : types) {
        if (name.ends_with(ending)) return type;
    }
    return "application/octet-stream";
}

/// The client's build names a file NAME-HASH.ext after its contents, with eight capitals or digits.
/// People name the files in other folders, as in themes/sale-20270101.json.
bool is_named_by_hash(std::string_view name) {
    if (name.starts_with(viewer_folder)) name.remove_prefix(viewer_folder.size());
    if (name.find('/') != std::string_view::npos) return false;
    constexpr std::size_t hash_length = 8;
    const std::string_view stem = name.substr(0, name.rfind('.'));
    if (stem.size() <= hash_length || stem[stem.size() - hash_length - 1] != '-') return false;
    return std::all_of(stem.end() - hash_length, stem.end(),
                       [](char c) { return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z'); });
}

}  // namespace

void Site::add(Router& router, std::string_view name, std::string_view bytes) {
    const std::string path = "/" + std::string(name);
    const auto [entry, is_new] =
        files_.insert_or_assign(path, File{content_type_of(name), std::string(bytes), gzip(bytes, Effort::most),
                                           '"' + to_hex(sha256({bytes})).substr(0, 16) + '"', is_named_by_hash(name)});
    if (is_new) add_routes(router, entry->first, entry->second);
}

void Site::share_viewer(Router& router) const {
    for (const auto& [path, file] : files_) {
        const std::string_view name = std::string_view(path).substr(1);
        if (name.starts_with(viewer_folder) || name.starts_with("themes/") || name == "themes.json") {
            add_routes(router, path, file);
        }
    }
}

void Site::add_routes(Router& router, std::string_view path, const File& file) {
    const auto route = [&file](const Request& request, std::string_view, const Reply& reply) {
        reply(serve(file, request));
    };
    router.add("GET", path, route);
    if (!path.ends_with("/index.html")) return;
    const std::size_t slash = path.rfind('/');
    router.add("GET", path.substr(0, slash + 1), route);
    // The viewer names its files by whole paths, so it works without the slash too.
    if (path.substr(1, slash) == viewer_folder) router.add("GET", path.substr(0, slash), route);
}

std::vector<std::string> Site::names() const {
    std::vector<std::string> names;
    names.reserve(files_.size());
    for (const auto& [path, file] : files_) names.push_back(path.substr(1));
    return names;
}

Response Site::serve(const File& file, const Request& request) {
    // The tag is weak because it stands for both encodings.
    Response response{200,
                      std::string(file.content_type),
                      {},
                      {{"ETag", "W/" + file.etag},
                       {"Cache-Control", file.immutable ? "public, max-age=31536000, immutable" : "no-cache"},
                       {"Vary", "Accept-Encoding"},
                       {"Referrer-Policy", "no-referrer"},
                       {"Content-Security-Policy", content_security_policy}}};
    if (request.if_none_match.find(file.etag) != std::string::npos) {
        response.status = 304;
    } else if (!file.gzipped.empty() && accepts_gzip(request)) {
        response.body = file.gzipped;
        response.headers.emplace_back("Content-Encoding", "gzip");
    } else {
        response.body = file.bytes;
    }
    return response;
}

}  // namespace match3::server
