#include "server/app/draft_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

namespace match3::server {
namespace {

namespace fs = std::filesystem;

void sync(const fs::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int cause = file < 0 || fsync(file) != 0 ? errno : 0;
    if (file >= 0) close(file);
    if (cause != 0) throw std::system_error(cause, std::generic_category(), "cannot sync " + path.string());
}

}  // namespace

// The path is absolute so that SQLite cannot take it for a URI.
DraftFile::DraftFile(std::string destination)
    : destination_(std::move(destination)), path_(fs::absolute(destination_).string() + ".draft-XXXXXX") {
    const int file = mkstemp(path_.data());
    if (file < 0) throw std::system_error(errno, std::generic_category());
    close(file);
}

DraftFile::~DraftFile() {
    for (const char* suffix : {"", "-wal", "-shm", "-journal"}) unlink((path_ + suffix).c_str());
}

void DraftFile::publish() {
    sync(path_);
    fs::rename(path_, destination_);
    sync(fs::path(path_).parent_path());
}

}  // namespace match3::server
