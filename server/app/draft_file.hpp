#pragma once

#include <string>

namespace match3::server {

/// An empty file beside its destination, which it replaces in one step once it is complete. Otherwise it is removed.
/// Failures throw `std::system_error`.
class DraftFile {
public:
    explicit DraftFile(std::string destination);
    ~DraftFile();
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;

    [[nodiscard]] const std::string& path() const { return path_; }
    /// Returns once the new file would survive a power cut.
    void publish();

private:
    std::string destination_;
    std::string path_;
};

}  // namespace match3::server
