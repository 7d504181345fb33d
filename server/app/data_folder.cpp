#include "server/app/data_folder.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <thread>

#include "server/app/network_file_system.hpp"
#include "server/app/settings.hpp"
#include "server/log/log.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// A server that has just been killed keeps its lock until the kernel has finished with it.
constexpr auto max_wait_for_lock = 1s;
constexpr auto between_lock_tries = 10ms;

/// Returns 0, or the cause as in `errno`.
int take_lock(int file, int kind) {
    for (auto waited = 0ms; flock(file, kind | LOCK_NB) != 0; waited += between_lock_tries) {
        if (errno != EWOULDBLOCK || waited >= max_wait_for_lock) return errno;
        std::this_thread::sleep_for(between_lock_tries);
    }
    return 0;
}

/// All 0 if there is no such file.
struct stat status_of(const std::string& path) {
    struct stat status {};
    stat(path.c_str(), &status);
    return status;
}

}  // namespace

DataFolder::Lock::Lock(const DataFolder& folder, Kind kind) {
    const std::filesystem::path& path = folder.path_;
    const auto fail = [&](const std::string& cause) {
        throw std::runtime_error("cannot use the data folder " + path.string() + ": " + cause);
    };
    if (kind == exclusive) folder.require_local_disk();
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) fail(error.message());
    if (access(path.c_str(), W_OK) != 0) fail(std::strerror(errno));

    // The kernel lets go of the lock however the process ends.
    file_ = open((path / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file_ < 0) fail(std::strerror(errno));
    folder.give_to_owner(path / "lock");
    if (const int cause = take_lock(file_, kind == shared ? LOCK_SH : LOCK_EX); cause != 0) {
        close(file_);
        fail(cause == EWOULDBLOCK ? "another match3-server is using it" : std::strerror(cause));
    }
}

DataFolder::Lock::~Lock() {
    close(file_);
}

// SQLite's write-ahead log needs locks and shared memory that work only within one machine.
void DataFolder::require_local_disk() const {
    if (const auto type = network_file_system_of(database_path())) {
        throw std::runtime_error("cannot use the data folder " + path_.string() + ": it is on a network file system (" +
                                 *type + "), where SQLite can lose data; use a local disk, or PostgreSQL");
    }
}

std::string DataFolder::admin_token(const std::string& fresh, const std::string& exposed) const {
    // Nodes that share the folder may start together, and must all keep the token that the file ends up with.
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path_.c_str()), closedir);
    if (folder) flock(dirfd(folder.get()), LOCK_EX);
    const std::string path = admin_token_path();
    std::string token;
    std::ifstream(path) >> token;
    if (token == exposed)
        log::warn("the admin token has been replaced, since backups give the old one away", {{"file", path}});
    if (token.empty() || token == exposed) {
        if (!(std::ofstream(path) << fresh << '\n' << std::flush)) {
            throw std::runtime_error("cannot write " + path + ": " + std::strerror(errno));
        }
        return fresh;
    }
    if (token.size() < min_admin_token_length) {
        throw std::runtime_error("the token in " + path + " is too short; delete the file to get a new one");
    }
    return token;
}

void DataFolder::give_to_owner(const std::string& file) const {
    const struct stat folder = status_of(path_);
    // Where that is not allowed, the file stays with whoever made it.
    if (geteuid() == 0) std::ignore = lchown(file.c_str(), folder.st_uid, folder.st_gid);
}

void DataFolder::note_revoked(const PublicKey& key) const {
    const std::string note = revoked_keys_path() / to_hex(key);
    std::error_code ignored;
    std::filesystem::create_directory(revoked_keys_path(), ignored);
    if (!std::ofstream(note))
        log::error("cannot note a revoked key, so a restore would trust it again", {{"file", note}});
}

std::set<PublicKey> DataFolder::revoked_keys() const {
    std::set<PublicKey> keys;
    if (!std::filesystem::exists(revoked_keys_path())) return keys;
    for (const auto& note : std::filesystem::directory_iterator(revoked_keys_path())) {
        if (const auto key = from_hex<PublicKey>(note.path().filename().string())) keys.insert(*key);
    }
    return keys;
}

void DataFolder::note_backup() const {
    // Another user may have made the last one. A backup is good even where no note can be left.
    unlink(backup_note_path().c_str());
    std::ofstream(backup_note_path()).flush();
}

std::int64_t DataFolder::last_backup_ms() const {
    return std::int64_t{status_of(backup_note_path()).st_mtime} * 1000;
}

std::uint64_t DataFolder::database_bytes() const {
    return status_of(database_path()).st_size + status_of(database_path() + "-wal").st_size;
}

std::uint64_t DataFolder::free_bytes() const {
    std::error_code error;
    const auto space = std::filesystem::space(path_, error);
    return error ? 0 : space.available;
}

}  // namespace match3::server
