#include "server/api/site/editor_site.hpp"

#include <algorithm>
#include <span>

#include "match3/model/embedded_file.hpp"
#include "server/api/site/page_head.hpp"
#include "server/api/site/types.hpp"

namespace match3 {
std::span<const EmbeddedFile> built_in_editor_files();
}

namespace match3::server {
namespace {

constexpr const char* editor_policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

}  // namespace

std::optional<Response> editor_file(std::string_view name, const GameFolder& game) {
    constexpr std::string_view page = "index.html";
    if (name.empty()) name = page;
    const auto files = built_in_editor_files();
    const auto file = std::ranges::find(files, name, &EmbeddedFile::path);
    if (file == files.end()) return std::nullopt;
    Response response{.content_type = std::string(content_type_of(name)),
                      .headers = {{"Content-Security-Policy", editor_policy}, {"Referrer-Policy", "no-referrer"}}};
    // All but the page are named by their hashes.
    response.headers.emplace_back("Cache-Control", name == page ? "no-store" : "private, max-age=31536000, immutable");
    if (name == page) {
        response.body = fill_page(file->bytes, PageKind::viewer, game, {});
    } else {
        response.lender = std::make_shared<EmbeddedFile>(*file);
        response.lent = file->bytes;
    }
    return response;
}

}  // namespace match3::server
