#pragma once

// The files that the level editor reads and writes, on a server and in `match3 level edit` alike.

#include <string_view>

#include "match3/v1/editing.pb.h"
#include "server/messages/file_list.hpp"

namespace match3::server {

/// A file is no longer as it was when the editor read it.
struct SourceChanged : std::runtime_error {
    explicit SourceChanged(const std::string& path);
};

/// Whether a path in a game's folder is that of game.toml or of a level.
[[nodiscard]] bool is_source_path(std::string_view path);

void write_source(const std::string& path, const std::string& bytes, v1::SourceFile& out);

/// Throws `SourceChanged` if saving would overwrite what the editor has not seen. `stored` is null if there is no file.
void require_unchanged(const v1::SourceFile& edit, const std::string* stored);

}  // namespace match3::server
