#include "server/api/site/site.hpp"

#include <boost/url/pct_string_view.hpp>

#include "server/api/responses.hpp"
#include "server/api/site/range.hpp"
#include "server/api/site/types.hpp"

namespace match3::server {
namespace {

// Nothing inline and nothing from elsewhere. 'self' covers the WebSocket too. Safari knows 'wasm-unsafe-eval' from 16.
// A theme may carry its pictures as data: URLs.
constexpr const char* page_policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data: blob:; "
    "media-src 'self' blob:; font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

// An SVG file that is opened by itself is a document, whose script would run with the players' tokens in reach.
constexpr const char* picture_policy =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";

/// To the same path with a slash after it, since a page names its files relative to its folder. The address is
/// relative too, so it holds behind any proxy.
Response redirect_to_folder(std::string_view path, const Request& request) {
    const std::string folder = "./" + std::string(path.substr(path.rfind('/') + 1)) + "/";
    return {302, "text/plain", "", {{"Location", request.query.empty() ? folder : folder + "?" + request.query}}};
}

}  // namespace

std::string file_name_in(std::string_view path) {
    const auto encoded = boost::urls::make_pct_string_view({path.data(), path.size()});
    if (!encoded || !path.starts_with('/')) return {};
    const std::string name = encoded->decode().substr(1);
    return name.empty() || name.ends_with('/') ? name + "index.html" : name;
}

FileServer::FileServer(const AllowedOrigins& frame_ancestors) : page_policy_(page_policy) {
    for (const std::string& origin : frame_ancestors.entries()) page_policy_ += " " + origin;
}

std::optional<Response> FileServer::answer(const PackedFiles& files, const Request& request) const {
    if (request.path.empty() && !request.prefix.empty()) return redirect_to_folder(request.prefix, request);
    const std::string name = file_name_in(request.path);
    const auto found = files.find(name);
    if (found == files.end()) {
        return files.contains(name + "/index.html") ? std::optional(redirect_to_folder(request.path, request))
                                                    : std::nullopt;
    }
    if (request.method == "GET") return serve(name, found->second, request);
    Response refusal = failure(v1::ERROR_CODE_METHOD_NOT_ALLOWED, "a file takes GET");
    refusal.headers.emplace_back("Allow", "GET");
    return refusal;
}

// A first visit pays for each header of each file, so one is sent only where it has an effect.
Response FileServer::serve(std::string_view name, const std::shared_ptr<const PackedFile>& file,
                           const Request& request) const {
    const std::string_view type = content_type_of(name);
    Response response{.content_type = std::string(type), .lender = file, .lent = *file->bytes};
    auto& headers = response.headers;
    headers.emplace_back("Cache-Control", file->immutable ? "public, max-age=31536000, immutable" : "no-cache");
    // In a sandboxed frame even the page's own scripts are of another origin. No file holds anything private.
    headers.emplace_back("Access-Control-Allow-Origin", "*");
    if (!file->gzip.empty() || !file->brotli.empty()) headers.emplace_back("Vary", "Accept-Encoding");
    if (type.starts_with("audio/") || type.starts_with("video/")) headers.emplace_back("Accept-Ranges", "bytes");
    if (type.ends_with("xml")) headers.emplace_back("Content-Security-Policy", picture_policy);
    // A worker has the policy of its own file, and the build's only worker has no hash.
    if (type.starts_with("text/html") || (type.starts_with("text/javascript") && !file->immutable)) {
        headers.emplace_back("Content-Security-Policy", page_policy_);
        headers.emplace_back("Referrer-Policy", "no-referrer");
    }

    const bool ranged = !request.range.empty() && (request.if_range.empty() || request.if_range == file->etag);
    const bool brotli = !ranged && !file->brotli.empty() && accepts_encoding(request, "br");
    const bool packed = brotli || (!ranged && !file->gzip.empty() && accepts_gzip(request));
    // A strong tag stands for the file's own bytes, which a download may be resumed in.
    headers.emplace_back("ETag", (packed ? "W/" : "") + file->etag);
    if (request.if_none_match.find(file->etag) != std::string::npos) {
        response.status = 304;
        response.lent = {};
    } else if (packed) {
        response.lent = brotli ? file->brotli : file->gzip;
        headers.emplace_back("Content-Encoding", brotli ? "br" : "gzip");
    } else if (ranged) {
        put_range(response, request.range);
    }
    return response;
}

}  // namespace match3::server
