#include "server/admin_web/admin_page.hpp"

#include <algorithm>
#include <span>

#include "match3/model/check.hpp"
#include "match3/model/embedded_file.hpp"

namespace match3 {
std::span<const EmbeddedFile> built_in_admin_files();
}

namespace match3::server {
namespace {

// Stricter than the game's, since this page holds the admin token. With no trusted types allowed, the browser itself
// refuses to turn a string into markup.
constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; "
    "trusted-types 'none'";

void add_file(Router& router, std::string_view path, std::string_view name, const char* content_type) {
    const auto files = built_in_admin_files();
    const auto file = std::find_if(files.begin(), files.end(), [&](const EmbeddedFile& f) { return f.path == name; });
    MATCH3_CHECK(file != files.end());
    router.add("GET", path, [bytes = file->bytes, content_type](const Request&, std::string_view, const Reply& reply) {
        reply({200,
               content_type,
               std::string(bytes),
               {{"Content-Security-Policy", content_security_policy},
                {"Cache-Control", "no-store"},
                {"Referrer-Policy", "no-referrer"}}});
    });
}

}  // namespace

void add_admin_page(Router& router) {
    add_file(router, "/", "index.html", "text/html; charset=utf-8");
    add_file(router, "/page.js", "page.js", "text/javascript; charset=utf-8");
    add_file(router, "/page.css", "page.css", "text/css; charset=utf-8");
    add_file(router, "/desk.css", "desk.css", "text/css; charset=utf-8");
    add_file(router, "/icon.svg", "icon.svg", "image/svg+xml");
}

}  // namespace match3::server
