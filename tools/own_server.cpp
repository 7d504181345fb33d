#include "tools/own_server.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>

namespace match3::tools {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto max_time_to_start = 60s;
constexpr auto between_start_checks = 20ms;

/// These are blocked and waited for, so that the folder is always removed.
sigset_t stop_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
    return signals;
}

/// In a child: becomes the command, with its output in the file.
[[noreturn]] void become(std::vector<std::string> command, const char* output, char** variables) {
    const sigset_t signals = stop_signals();
    sigprocmask(SIG_UNBLOCK, &signals, nullptr);
    const int file = open(output, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    dup2(file, STDOUT_FILENO);
    dup2(file, STDERR_FILENO);
    std::vector<char*> words(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
    execvpe(words[0], words.data(), variables);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", words[0], std::strerror(errno));
    _exit(127);
}

/// The one beside this program, or else the one on the PATH.
std::string server_program() {
    std::error_code ignored;
    const fs::path beside = fs::read_symlink("/proc/self/exe", ignored).parent_path() / "match3-server";
    return beside.is_absolute() && fs::exists(beside, ignored) ? beside : beside.filename();
}

/// The rest of the last whole line of the file that starts so.
std::string last_line(const fs::path& path, std::string_view start) {
    std::ifstream file(path);
    std::string found;
    for (std::string line; std::getline(file, line) && !file.eof();) {
        if (line.starts_with(start)) found = line.substr(start.size());
    }
    return found;
}

}  // namespace

OwnServer::OwnServer(const fs::path& level_file, const fs::path& place, const std::vector<std::string>& flags) {
    const sigset_t signals = stop_signals();
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    std::string folder = fs::absolute(fs::temp_directory_path()) / "match3-play-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr)
        throw std::system_error(errno, std::generic_category(), "cannot make " + folder);
    folder_ = folder;
    try {
        fs::create_directories((folder_ / place).parent_path());
        fs::create_symlink(fs::absolute(level_file), folder_ / place);
        start(flags);
    } catch (...) {
        clean_up();
        throw;
    }
}

OwnServer::~OwnServer() {
    clean_up();
}

void OwnServer::clean_up() {
    if (pid_ > 0 && kill(pid_, SIGKILL) == 0) waitpid(pid_, nullptr, 0);
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

void OwnServer::start(const std::vector<std::string>& flags) {
    std::vector<std::string> command{server_program(),   "--admin-listen=127.0.0.1:0", "--data=data",
                                     "--levels=.",       "--show-level-problems=on",   "--max-unfinished-games=1000",
                                     "--log-level=error"};
    command.insert(command.end(), flags.begin(), flags.end());
    pid_ = fork();
    if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start match3-server");
    if (pid_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (chdir(folder_.c_str()) != 0) _exit(127);
        char* no_variables = nullptr;  // any MATCH3_ ones are meant for another server
        become(command, "output", &no_variables);
    }
    for (auto waited = 0ms; url_.empty(); waited += between_start_checks) {
        if (waited > max_time_to_start || !keeps_running_for(between_start_checks)) {
            throw std::runtime_error("match3-server did not start");
        }
        url_ = last_line(folder_ / "output", "Play at ");
    }
}

void OwnServer::reload() const {
    if (pid_ > 0) kill(pid_, SIGHUP);
}

bool OwnServer::keeps_running_for(std::chrono::milliseconds time) {
    const sigset_t signals = stop_signals();
    const timespec patience{time / 1s, std::chrono::nanoseconds(time % 1s).count()};
    if (sigtimedwait(&signals, nullptr, &patience) > 0) return false;
    if (waitpid(pid_, nullptr, WNOHANG) == 0) return true;
    pid_ = 0;
    const std::string cause = last_line(folder_ / "output", "");
    throw std::runtime_error(cause.starts_with("Play at") ? "match3-server has stopped" : cause);
}

void open_in_browser(const std::string& url) {
    const char* chosen = std::getenv("BROWSER");
    if (fork() != 0) return;
    setsid();  // so that Ctrl-C leaves the browser open
    // It would otherwise hold on to the editor's port.
    closefrom(STDERR_FILENO + 1);
    become({chosen != nullptr && *chosen != '\0' ? chosen : "xdg-open", url}, "/dev/null", environ);
}

}  // namespace match3::tools
