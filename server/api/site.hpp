#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/api/router.hpp"

namespace match3::server {

inline constexpr std::string_view viewer_folder = "replay/";

/// The client's files. All are in memory, and a request only ever picks one of them, so no path can lead elsewhere.
class Site {
public:
    /// Serves the file at "/NAME", and an index.html at its folder's path too. It replaces an earlier one of that name.
    /// The site must outlive the router's use.
    void add(Router& router, std::string_view name, std::string_view bytes);
    /// Serves the replay viewer and the themes that the site has by now through a second router as well.
    void share_viewer(Router& router) const;
    /// In alphabetical order.
    [[nodiscard]] std::vector<std::string> names() const;

private:
    struct File {
        std::string_view content_type;
        std::string bytes;
        /// Empty if that would be no smaller.
        std::string gzipped;
        std::string etag;
        bool immutable = false;
    };

    static void add_routes(Router& router, std::string_view path, const File& file);
    static Response serve(const File& file, const Request& request);

    /// By path. The router's routes point into it.
    std::map<std::string, File> files_;
};

/// Serves each NAME.json in an operator's folder at "/themes/NAME.json", and lists it in "/themes.json" with those that
/// the site has already. Throws `FileProblem` for one that is not a JSON object; the page checks what is inside.
void add_themes(Site& site, Router& router, const std::string& folder);

}  // namespace match3::server
