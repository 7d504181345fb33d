#include "server/app/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "server/app/settings.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// A server that has just been killed keeps its lock until the kernel has finished with it.
constexpr auto max_wait_for_lock = 1s;
constexpr auto between_lock_tries = 10ms;

/// Returns 0, or the cause as in `errno`.
int take_lock(int file) {
    for (auto waited = 0ms; flock(file, LOCK_EX | LOCK_NB) != 0; waited += between_lock_tries) {
        if (errno != EWOULDBLOCK || waited >= max_wait_for_lock) return errno;
        std::this_thread::sleep_for(between_lock_tries);
    }
    return 0;
}

}  // namespace

DataFolder::DataFolder(std::filesystem::path path) : path_(std::move(path)) {
    // The database holds the signing key and the secrets of games in progress.
    umask(S_IRWXG | S_IRWXO);
    const auto fail = [&](const std::string& cause) {
        throw std::runtime_error("cannot use the data folder " + path_.string() + ": " + cause);
    };
    std::error_code error;
    std::filesystem::create_directories(path_, error);
    if (error) fail(error.message());
    if (access(path_.c_str(), W_OK) != 0) fail(std::strerror(errno));

    // The kernel lets go of the lock however the process ends.
    lock_ = open((path_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (lock_ < 0) fail(std::strerror(errno));
    if (const int cause = take_lock(lock_); cause != 0) {
        close(lock_);
        fail(cause == EWOULDBLOCK ? "another match3-server is using it" : std::strerror(cause));
    }
}

DataFolder::~DataFolder() {
    close(lock_);
}

std::string DataFolder::admin_token(const std::string& fresh) const {
    const std::string path = admin_token_path();
    std::string token;
    std::ifstream(path) >> token;
    if (token.empty()) {
        if (!(std::ofstream(path) << fresh << std::endl)) {
            throw std::runtime_error("cannot write " + path + ": " + std::strerror(errno));
        }
        return fresh;
    }
    if (token.size() < min_admin_token_length) {
        throw std::runtime_error("the token in " + path + " is too short; delete the file to get a new one");
    }
    return token;
}

}  // namespace match3::server
