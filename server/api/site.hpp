#pragma once

#include <list>
#include <string>
#include <string_view>

#include "server/api/router.hpp"

namespace match3::server {

/// The client's files. All are in memory, and a request only ever picks one of them, so no path can lead elsewhere.
class Site {
public:
    /// Serves the file at "/NAME", and index.html at "/" too. The site must outlive the router's use.
    void add(Router& router, std::string_view name, std::string_view bytes);

private:
    struct File {
        std::string path;
        std::string_view content_type;
        std::string bytes;
        /// Empty if that would be no smaller.
        std::string gzipped;
        std::string etag;
        bool immutable = false;
    };

    static Response serve(const File& file, const Request& request);

    std::list<File> files_;
};

}  // namespace match3::server
