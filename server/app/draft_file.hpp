#pragma once

#include <string>
#include <thread>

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
    void stop_trickle();

    std::string destination_;
    std::string path_;
    int file_;
    /// The system reports a failed write to one sync only.
    int write_error_ = 0;
    /// Sends what is written to the disk bit by bit. All at once at the end, it would hold up the server's commits.
    std::jthread trickle_;
};

}  // namespace match3::server
