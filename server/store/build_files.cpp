#include "server/store/build_files.hpp"

namespace match3::server::build_files {

std::map<std::string, std::string> etags(Database& db) {
    std::map<std::string, std::string> found;
    db.run("SELECT name, etag FROM build_files", {},
           [&](const Row& row) { found[row.text("name")] = row.text("etag"); });
    return found;
}

std::map<std::string, PackedFile> read_with_its_build(Database& db, std::string_view name) {
    std::map<std::string, PackedFile> found;
    db.run(
        "SELECT name, etag, immutable, bytes, gzip, brotli FROM build_files "
        "WHERE started_ms = (SELECT started_ms FROM build_files WHERE name = $1)",
        {name}, [&](const Row& row) {
            found[row.text("name")] = {std::make_shared<std::string>(row.bytes("bytes")), row.text("gzip"),
                                       row.text("brotli"), row.text("etag"), row.flag("immutable")};
        });
    return found;
}

void put(Database& db, std::string_view name, const PackedFile& file, std::int64_t started_ms) {
    db.run("DELETE FROM build_files WHERE name = $1", {name});
    db.run(
        "INSERT INTO build_files (name, started_ms, etag, immutable, bytes, gzip, brotli) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7)",
        {name, started_ms, file.etag, file.immutable, Blob{*file.bytes}, Blob{file.gzip}, Blob{file.brotli}});
}

void touch(Database& db, std::string_view name, std::int64_t started_ms) {
    db.run("UPDATE build_files SET started_ms = $2 WHERE name = $1", {name, started_ms});
}

void keep_latest_starts(Database& db, int count) {
    db.run(
        "DELETE FROM build_files WHERE started_ms NOT IN "
        "(SELECT DISTINCT started_ms FROM build_files ORDER BY started_ms DESC LIMIT $1)",
        {count});
}

}  // namespace match3::server::build_files
