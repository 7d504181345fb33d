#pragma once

// What can be done to a SQLite database as a file. Each throws `StorageError`.

#include <memory>
#include <string>

namespace match3::server {

/// Copies the database as it was at one instant into a new or empty file. Its writer is not held up.
void copy_sqlite(const std::string& from, const std::string& to);

/// Reads every page and index, and throws the first fault that it finds.
void check_sqlite(const std::string& path);

/// A temporary copy with today's schema, for reading a database of an earlier release without changing it.
class UpgradedCopy {
public:
    /// Null unless the file is such a database.
    static std::unique_ptr<UpgradedCopy> if_needed(const std::string& path);

    UpgradedCopy();
    UpgradedCopy(const UpgradedCopy&) = delete;
    UpgradedCopy& operator=(const UpgradedCopy&) = delete;
    ~UpgradedCopy();

    [[nodiscard]] std::string path() const { return folder_ + "/match3.db"; }

private:
    /// Only this user can read it, since a database holds the server's keys.
    std::string folder_;
};

}  // namespace match3::server
