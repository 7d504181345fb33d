#pragma once

// Changing which version of the game is current. A change is worked out from what was read, away from any commit, and
// is then made only if the revision is still the same.

#include "server/domain/actions.hpp"
#include "server/messages/file_list.hpp"
#include "server/store/versions.hpp"

namespace match3::server {

inline constexpr std::uint32_t max_kept_versions = 50;

/// The first so many of the parts: those that fit in `max_bytes` and come before any that is missing.
[[nodiscard]] std::vector<std::string> read_first_parts(Database& db, std::span<const Hash> hashes,
                                                        std::size_t max_bytes);
/// Each call is a transaction of its own.
[[nodiscard]] FetchParts parts_in(Database& db);

/// Throws `MissingPart` unless the list and all of its files are stored. It makes transactions of its own.
void require_all_parts(Database& db, std::span<const Hash> file_list);

struct VersionChange {
    ActionKind kind{};
    ActionNote note;
    CurrentVersion from;
    /// Its summary is stored only by `ActionKind::publish`.
    StoredVersion to;
};

/// Makes it and logs it. Returns false, and does nothing, if another change came first.
[[nodiscard]] bool change_version(Database& db, const VersionChange& change);

/// Parts that no version uses, and that are too old to be those of an upload under way.
struct UnusedParts {
    CurrentVersion seen;
    /// Each is small enough for one commit.
    std::vector<std::vector<Hash>> slices;
};

/// It makes transactions of its own.
[[nodiscard]] UnusedParts find_unused_parts(Database& db, std::int64_t utc_ms);
/// The slices must come in order. Returns false, and does nothing, if a version may have come to use them.
[[nodiscard]] bool delete_unused_parts(Database& db, const UnusedParts& unused, std::size_t slice);

}  // namespace match3::server
