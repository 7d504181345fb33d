#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/json/parse.hpp>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

namespace match3::e2e {
namespace {

using namespace std::chrono_literals;

std::vector<char*> pointers_to(const Words& words) {
    std::vector<char*> pointers;
    for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

TempFolder::TempFolder() : path_(std::filesystem::temp_directory_path() / "match3-test-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

std::string contents_of(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

void wait_until(const std::string& what, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + 180s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("gave up waiting until " + what);
        std::this_thread::sleep_for(5ms);
    }
}

boost::json::value Exit::json() const {
    return boost::json::parse(out);
}

Process::Process(const Words& command, const Words& variables) : pid_(fork()) {
    if (pid_ < 0) throw std::runtime_error("cannot fork");
    if (pid_ != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open(folder_.path("out").c_str(), O_WRONLY | O_CREAT, 0600), STDOUT_FILENO);
    dup2(open(folder_.path("err").c_str(), O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
    if (chdir(folder_.path().c_str()) == 0) {
        execve((MATCH3_BIN / std::filesystem::path(command[0])).c_str(), pointers_to(command).data(),
               pointers_to(variables).data());
    }
    _exit(127);
}

Process::~Process() {
    if (!has_ended()) {
        kill(pid_, SIGKILL);
        waitpid(pid_, nullptr, 0);
    }
    // A server that is killed has no exit status to tell of these.
    const std::string err = contents_of(folder_.path("err"));
    EXPECT_EQ(err.find("Sanitizer"), std::string::npos) << err;
}

bool Process::has_ended() {
    int status = 0;
    if (!status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return status_.has_value();
}

Exit Process::wait() {
    wait_until("a program ends", [this] { return has_ended(); });
    return {status_.value(), output(), contents_of(folder_.path("err"))};
}

Exit Process::end_with(int signal) {
    if (!has_ended()) kill(pid_, signal);
    return wait();
}

std::string search_path() {
    const char* path = std::getenv("PATH");
    return std::string("PATH=") + (path != nullptr ? path : "/usr/bin:/bin");
}

}  // namespace match3::e2e
