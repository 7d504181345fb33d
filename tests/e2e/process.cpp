#include "tests/e2e/process.hpp"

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

int port_after(const std::string& text, const std::string& label) {
    const std::string prefix = label + " at http://127.0.0.1:";
    return std::stoi(text.substr(text.find(prefix) + prefix.size()));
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

Server::Server(Words flags, Words wrapper) : flags_(std::move(flags)), wrapper_(std::move(wrapper)) {
    start();
}

void Server::start() {
    Words command{std::string(MATCH3_BIN) + "/match3-server",
                  "--listen",
                  "127.0.0.1:" + std::to_string(port),
                  "--admin-listen",
                  "127.0.0.1:" + std::to_string(admin_port),
                  "--data",
                  data.path()};
    command.insert(command.end(), flags_.begin(), flags_.end());
    command.insert(command.begin(), wrapper_.begin(), wrapper_.end());
    Process& process = process_.emplace(command);
    wait_until("the server is up", [&] {
        if (process.has_ended()) throw std::runtime_error("the server did not start: " + process.wait().err);
        return process.output().find("Play at") != std::string::npos;
    });
    port = port_after(process.output(), "Play");
    admin_port = port_after(process.output(), "Admin API");
}

std::string Server::admin_token() const {
    const std::string line = contents_of(data.path("admin-token"));
    return line.substr(0, line.find('\n'));
}

HttpAnswer Server::admin(const std::string& method, const std::string& path) const {
    return http(admin_port, method, "/admin/v1/" + path, {{"Authorization", "Bearer " + admin_token()}});
}

long Server::metric(const std::string& name) const {
    const std::string text = http(admin_port, "GET", "/metrics").body;
    const std::size_t line = text.find("\n" + name + " ");
    if (line == std::string::npos) throw std::runtime_error("there is no metric " + name);
    return static_cast<long>(std::stod(text.substr(line + name.size() + 2)));
}

}  // namespace match3::e2e
