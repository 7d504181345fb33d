#include "server/store/versions.hpp"

namespace match3::server::versions {
namespace {

VersionId read_id(const Row& row) {
    VersionId id{row.as<std::uint32_t>("number")};
    const std::string_view list = row.bytes("file_list");
    for (std::size_t at = 0; at < list.size(); at += sizeof(Hash)) {
        id.file_list.push_back(from_bytes<Hash>(list.substr(at, sizeof(Hash))).value_or(Hash{}));
    }
    return id;
}

}  // namespace

CurrentVersion current(Database& db) {
    const auto found = db.one(
        "SELECT c.number AS number, revision, file_list FROM current_version c LEFT JOIN versions v "
        "ON v.number = c.number",
        {}, [](const Row& row) {
            return CurrentVersion{read_id(row), row.integer("revision")};
        });
    if (!found) throw StorageError("the table current_version has lost its row");
    return *found;
}

bool set_current(Database& db, std::uint32_t number, std::int64_t revision) {
    return db.any(
        "UPDATE current_version SET number = $1, revision = revision + 1 WHERE revision = $2 RETURNING number",
        {number, revision});
}

std::vector<StoredVersion> all(Database& db) {
    return db.all("SELECT number, file_list, summary FROM versions ORDER BY number DESC", {}, [](const Row& row) {
        return StoredVersion{read_id(row), row.text("summary")};
    });
}

void add(Database& db, const StoredVersion& version) {
    std::string list;
    for (const Hash& hash : version.id.file_list) list += view(hash);
    db.run("INSERT INTO versions (number, file_list, summary) VALUES ($1, $2, $3)",
           {version.id.number, Blob{list}, Blob{version.summary}});
}

void delete_up_to(Database& db, std::uint32_t number) {
    db.run("DELETE FROM versions WHERE number <= $1", {number});
}

}  // namespace match3::server::versions
