#pragma once

#include <filesystem>
#include <string>

namespace match3::server {

/// The folder that holds all of a server's state, locked for as long as this lives. Failures throw
/// `std::runtime_error` with one line for the operator.
class DataFolder {
public:
    explicit DataFolder(std::filesystem::path path);
    ~DataFolder();
    DataFolder(const DataFolder&) = delete;
    DataFolder& operator=(const DataFolder&) = delete;

    [[nodiscard]] std::string database_path() const { return path_ / "match3.db"; }
    [[nodiscard]] std::string admin_token_path() const { return path_ / "admin-token"; }
    /// The one in its file, which is made with `fresh` the first time.
    [[nodiscard]] std::string admin_token(const std::string& fresh) const;

private:
    std::filesystem::path path_;
    int lock_ = -1;
};

}  // namespace match3::server
