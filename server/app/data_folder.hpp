#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>

#include "match3/replay/crypto.hpp"

namespace match3::server {

/// The folder that holds a server's own files. Failures throw `std::runtime_error` with one line for the operator.
class DataFolder {
public:
    /// Makes the folder if it is missing, and keeps every other server and restore out of it. Nodes whose database is
    /// elsewhere may share one, and only theirs may be on a network file system.
    class Lock {
    public:
        enum Kind : std::uint8_t { exclusive, shared };

        explicit Lock(const DataFolder& folder, Kind kind = exclusive);
        ~Lock();
        Lock(const Lock&) = delete;
        Lock& operator=(const Lock&) = delete;

    private:
        int file_ = -1;
    };

    explicit DataFolder(std::filesystem::path path) : path_(std::move(path)) {}

    [[nodiscard]] std::string database_path() const { return path_ / "match3.db"; }
    [[nodiscard]] std::string admin_token_path() const { return path_ / "admin-token"; }
    /// Throws if the embedded database would be on a network file system.
    void require_local_disk() const;
    [[nodiscard]] std::filesystem::path receipts_path() const { return path_ / "receipts"; }
    /// The one in its file, which is made with `fresh` the first time, and again if it holds `exposed`.
    [[nodiscard]] std::string admin_token(const std::string& fresh, const std::string& exposed) const;

    /// What root makes here must be the folder's owner's, or a server that runs as that user could not open it.
    void give_to_owner(const std::string& file) const;

    // A restore leaves these notes, so it cannot bring a stolen key back. One that cannot be written is only logged.
    void note_revoked(const PublicKey& key) const;
    [[nodiscard]] std::set<PublicKey> revoked_keys() const;

    void note_backup() const;
    // These give 0 for what is not there.
    [[nodiscard]] std::int64_t last_backup_ms() const;
    [[nodiscard]] std::uint64_t database_bytes() const;
    [[nodiscard]] std::uint64_t free_bytes() const;

private:
    /// It has an empty file for each, named by the key.
    [[nodiscard]] std::filesystem::path revoked_keys_path() const { return path_ / "revoked-keys"; }
    /// Its time is that of the last backup.
    [[nodiscard]] std::string backup_note_path() const { return path_ / "last-backup"; }

    std::filesystem::path path_;
};

}  // namespace match3::server
