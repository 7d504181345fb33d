#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/api/router.hpp"

namespace match3::server {

inline constexpr std::string_view viewer_folder = "replay/";

/// The client's files. All are in memory, and a request only ever picks one of them, so no path can lead elsewhere.
class Site {
public:
    /// The file is served at "/NAME", and an index.html at its folder's path too. It replaces an earlier one of that
    /// name. Browsers ask each time whether it has changed: no name proves that an operator will never edit it.
    void add(std::string_view name, std::string_view bytes);
    /// The same for a file of the client's build, which browsers may keep for ever if it is named by its hash.
    void add_built_in(std::string_view name, std::string_view bytes);
    /// In alphabetical order.
    [[nodiscard]] std::vector<std::string> names() const;

    /// Answers for the paths that the router has no route for. The site must outlive the router's use.
    void serve_all(Router& router) const;
    /// The same with only the replay viewer and the themes.
    void serve_viewer(Router& router) const;

private:
    struct File {
        std::string_view content_type;
        std::string bytes;
        /// Empty if that would be no smaller.
        std::string gzipped;
        std::string etag;
        bool immutable = false;
    };

    [[nodiscard]] std::optional<Response> answer(const std::string& name, const Request& request) const;
    static Response serve(const File& file, const Request& request);

    /// By name.
    std::map<std::string, File> files_;
};

}  // namespace match3::server
