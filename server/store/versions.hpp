#pragma once

// Published versions of the game's folder, and which of them is current.

#include <vector>

#include "match3/replay/crypto.hpp"
#include "server/db/database.hpp"

namespace match3::server {

/// A restore can give a number out again, so the files count too. The default stands for none.
struct VersionId {
    std::uint32_t number = 0;
    /// The parts of its FileList.
    std::vector<Hash> file_list;

    friend bool operator==(const VersionId&, const VersionId&) = default;
};

struct StoredVersion {
    VersionId id;
    /// An encoded GameVersion.
    std::string summary;
};

struct CurrentVersion {
    VersionId id;
    /// While it is the same, no version has come or gone and no part has been deleted.
    std::int64_t revision = 0;
};

namespace versions {

CurrentVersion current(Database& db);
/// Raises the revision by one. Returns false, and does nothing, unless it is still this one.
bool set_current(Database& db, std::uint32_t number, std::int64_t revision);

/// Newest first.
std::vector<StoredVersion> all(Database& db);
void add(Database& db, const StoredVersion& version);
void delete_up_to(Database& db, std::uint32_t number);

}  // namespace versions
}  // namespace match3::server
