#include "server/services/publishing.hpp"

#include <chrono>

#include "server/services/moderation.hpp"
#include "server/store/parts.hpp"

namespace match3::server {
namespace {

constexpr std::size_t max_fetched_bytes = 4 * 1024 * 1024;
constexpr std::chrono::milliseconds max_time_to_publish = std::chrono::days(1);

std::vector<Hash> parts_of(const v1::FileList& list) {
    std::vector<Hash> all;
    for (const v1::StoredFile& file : list.files()) {
        for (const Hash& hash : read_hashes(file.parts())) all.push_back(hash);
    }
    return all;
}

}  // namespace

std::vector<std::string> read_first_parts(Database& db, std::span<const Hash> hashes, std::size_t max_bytes) {
    const auto sizes = parts::sizes(db, hashes);
    std::size_t count = 0;
    for (std::size_t bytes = 0; count < hashes.size() && sizes.contains(hashes[count]); ++count) {
        bytes += sizes.at(hashes[count]);
        if (bytes > max_bytes) break;
    }
    auto found = parts::read(db, hashes.first(count));
    std::vector<std::string> first;
    for (const Hash& hash : hashes.first(count)) first.push_back(found[hash]);
    return first;
}

FetchParts parts_in(Database& db) {
    return [&db](std::span<const Hash> hashes) {
        std::vector<std::string> first;
        db.transaction(Access::read, [&] { first = read_first_parts(db, hashes, max_fetched_bytes); });
        return first;
    };
}

void require_all_parts(Database& db, std::span<const Hash> file_list) {
    const std::vector<Hash> hashes = parts_of(fetch_list(file_list, parts_in(db)));
    for (std::size_t start = 0; start < hashes.size(); start += max_hashes_per_request) {
        const auto some = std::span(hashes).subspan(start, std::min(hashes.size() - start, max_hashes_per_request));
        std::map<Hash, std::size_t> stored;
        db.transaction(Access::read, [&] { stored = parts::sizes(db, some); });
        for (const Hash& hash : some) {
            if (!stored.contains(hash)) throw MissingPart(hash);
        }
    }
}

bool change_version(Database& db, const VersionChange& change) {
    const std::uint32_t number = change.to.id.number;
    if (!versions::set_current(db, number, change.from.revision)) return false;
    if (change.kind == ActionKind::publish) {
        versions::add(db, change.to);
        if (number > max_kept_versions) versions::delete_up_to(db, number - max_kept_versions);
    }
    log_version_action(db, change.kind, number != 0 ? number : change.from.id.number, change.note);
    return true;
}

UnusedParts find_unused_parts(Database& db, std::int64_t utc_ms) {
    UnusedParts unused;
    std::map<Hash, std::size_t> old;
    std::vector<StoredVersion> kept;
    db.transaction(Access::read, [&] {
        unused.seen = versions::current(db);
        old = parts::stored_before(db, utc_ms - max_time_to_publish.count());
        kept = versions::all(db);
    });
    for (const StoredVersion& version : kept) {
        for (const Hash& hash : version.id.file_list) old.erase(hash);
        if (old.empty()) break;
        for (const Hash& hash : parts_of(fetch_list(version.id.file_list, parts_in(db)))) old.erase(hash);
    }
    std::size_t bytes = 0;
    for (const auto& [hash, size] : old) {
        bytes += size;
        if (unused.slices.empty() || unused.slices.back().size() == max_parts_per_upload || bytes > max_part_bytes) {
            unused.slices.emplace_back();
            bytes = size;
        }
        unused.slices.back().push_back(hash);
    }
    return unused;
}

bool delete_unused_parts(Database& db, const UnusedParts& unused, std::size_t slice) {
    const std::int64_t revision = unused.seen.revision + static_cast<std::int64_t>(slice);
    if (!versions::set_current(db, unused.seen.id.number, revision)) return false;
    for (const Hash& hash : unused.slices[slice]) parts::erase(db, hash);
    return true;
}

}  // namespace match3::server
