#include "server/app/draft_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

namespace match3::server {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds between_syncs{2};

void require_synced(int error, const std::string& path) {
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot sync " + path);
}

void sync_folder(const fs::path& path) {
    const int folder = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int error = folder < 0 || fsync(folder) != 0 ? errno : 0;
    if (folder >= 0) close(folder);
    require_synced(error, path);
}

}  // namespace

// The path is absolute so that SQLite cannot take it for a URI.
DraftFile::DraftFile(std::string destination)
    : destination_(std::move(destination)),
      path_(fs::absolute(destination_).string() + ".draft-XXXXXX"),
      file_(mkstemp(path_.data())) {
    if (file_ < 0) throw std::system_error(errno, std::generic_category());
    trickle_ = std::jthread([this](const std::stop_token& stop) {
        while (!stop.stop_requested() && write_error_ == 0) {
            if (fdatasync(file_) != 0) write_error_ = errno;
            std::this_thread::sleep_for(between_syncs);
        }
    });
}

DraftFile::~DraftFile() {
    stop_trickle();
    close(file_);
    for (const char* suffix : {"", "-wal", "-shm", "-journal"}) unlink((path_ + suffix).c_str());
}

void DraftFile::stop_trickle() {
    trickle_ = {};
}

void DraftFile::publish() {
    stop_trickle();
    require_synced(fsync(file_) != 0 ? errno : write_error_, path_);
    fs::rename(path_, destination_);
    sync_folder(fs::path(path_).parent_path());
}

}  // namespace match3::server
