#include "server/app/process.hpp"

#include <google/protobuf/stubs/logging.h>
#include <sodium.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <ctime>
#include <fstream>

#include "match3/model/check.hpp"
#include "server/log/log.hpp"

namespace match3::server {

void prepare_process() {
    MATCH3_CHECK(sodium_init() >= 0);
    // The database and its backups hold the signing key and the secrets of games in progress.
    umask(S_IRWXG | S_IRWXO);
    // It would print a line for each malformed message, which the sender is told of already.
    google::protobuf::SetLogHandler(nullptr);
    std::signal(SIGPIPE, SIG_IGN);
    // A limit on the size of files is then a failed write, like a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    // A reload that is asked for while the server starts must not end it.
    std::signal(SIGHUP, SIG_IGN);
    // Each connection is a file descriptor, and the usual soft limit is 1,024.
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

void give_way_to_play() {
    // It gets a tenth of a core that play wants too. The lowest priority could leave it holding one of SQLite's locks.
    constexpr int niceness = 10;
    if (nice(niceness) == -1) log::debug("background work may not have a lower priority than play");
}

std::int64_t max_open_files() {
    return sysconf(_SC_OPEN_MAX);
}

std::int64_t utc_now_ms() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now().time_since_epoch()).count();
}

double cpu_seconds_used() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

std::uint64_t resident_bytes() {
    std::uint64_t all_pages = 0;
    std::uint64_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
    return resident_pages * sysconf(_SC_PAGESIZE);
}

}  // namespace match3::server
