#include "tools/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <stdexcept>
#include <system_error>

#include "tools/report.hpp"

namespace match3::tools {

namespace fs = std::filesystem;

void refuse_to_overwrite(const std::string& flag, const std::string& output, const std::string& input) {
    std::error_code missing;
    if (!fs::equivalent(output, input, missing)) return;
    throw std::runtime_error(flag + " would overwrite " + printable(input) + ", which this command reads");
}

void replace_file(const fs::path& path, const std::string& bytes) {
    const auto require = [&](bool done) {
        if (!done) throw std::system_error(errno, std::generic_category(), "cannot write " + printable(path.string()));
    };
    struct stat old {};
    const bool existed = stat(path.c_str(), &old) == 0;
    // A rename would also replace a file that is read-only, as version control makes one that somebody else has locked.
    require(!existed || access(path.c_str(), W_OK) == 0);
    std::error_code error;
    if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
    errno = error.value();
    require(!error);
    const fs::path draft = path.parent_path() / (".match3-draft-" + std::to_string(getpid()));
    const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, DEFFILEMODE);
    require(file >= 0);
    errno = ENOSPC;  // a short write sets none
    const bool done = write(file, bytes.data(), bytes.size()) == std::ssize(bytes) &&
                      (!existed || fchmod(file, old.st_mode) == 0) && fsync(file) == 0 &&
                      rename(draft.c_str(), path.c_str()) == 0;
    const int cause = errno;
    close(file);
    if (!done) unlink(draft.c_str());
    errno = cause;
    require(done);
}

}  // namespace match3::tools
