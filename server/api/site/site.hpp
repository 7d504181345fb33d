#pragma once

#include <optional>

#include "server/api/site/packing.hpp"
#include "server/net/origins.hpp"

namespace match3::server {

/// The files of the page and of one game. All are in memory, and a request only ever picks one of them, so no path can
/// lead elsewhere. An index.html is served at its folder's path too.
struct Site {
    PackedFiles for_players;
    /// The replay viewer, with what it needs of the game.
    PackedFiles for_staff;
};

/// The name of the file that a path asks for. It is empty, which no file's is, if the path is malformed.
[[nodiscard]] std::string file_name_in(std::string_view path);

/// Answers requests for files, with the headers that each kind needs.
class FileServer {
public:
    /// Pages of these origins may frame ours, beside the server's own.
    explicit FileServer(const AllowedOrigins& frame_ancestors);

    /// Nothing if it is neither for one of the files nor for a folder of them.
    [[nodiscard]] std::optional<Response> answer(const PackedFiles& files, const Request& request) const;

private:
    [[nodiscard]] Response serve(std::string_view name, const std::shared_ptr<const PackedFile>& file,
                                 const Request& request) const;

    std::string page_policy_;
};

}  // namespace match3::server
