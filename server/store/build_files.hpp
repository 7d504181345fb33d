#pragma once

// The files of the page that are named by their contents, as each node that has started had them.

#include <map>

#include "server/db/database.hpp"

namespace match3::server {

/// A file as it is served.
struct PackedFile {
    std::shared_ptr<const std::string> bytes;
    /// Each is empty if it would be no smaller.
    std::string gzip;
    std::string brotli;
    std::string etag;
    /// Browsers may keep it for ever.
    bool immutable = false;
};

namespace build_files {

/// By name.
std::map<std::string, std::string> etags(Database& db);
/// The file, and those that the same start stored.
std::map<std::string, PackedFile> read_with_its_build(Database& db, std::string_view name);

void put(Database& db, std::string_view name, const PackedFile& file, std::int64_t started_ms);
/// Says that a node has started with a file that is stored already.
void touch(Database& db, std::string_view name, std::int64_t started_ms);
/// A start with the same files as an earlier one takes that one's place, so restarts push no build out.
void keep_latest_starts(Database& db, int count);

}  // namespace build_files
}  // namespace match3::server
