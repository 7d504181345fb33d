#pragma once

// The real programs, as child processes.

#include <gmock/gmock.h>

#include <boost/json/value.hpp>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace match3::e2e {

using Words = std::vector<std::string>;

/// Removed with all that it holds.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();

    [[nodiscard]] std::string path(const std::string& name = "") const { return path_ + "/" + name; }
    /// Returns the file's path.
    std::string write(const std::string& name, const std::string& bytes) const;

private:
    std::string path_;
};

[[nodiscard]] std::string contents_of(const std::string& path);

/// Throws if the condition does not come true within three minutes.
void wait_until(const std::string& what, const std::function<bool()>& condition);

struct Exit {
    /// 128 and up: ended by that signal.
    int status = 0;
    std::string out;
    std::string err;

    [[nodiscard]] boost::json::value json() const;
};

/// Killed if it still runs at the end, or if the test itself dies.
class Process {
public:
    /// `command` starts with the name of one of our programs, or with a full path; `variables` are NAME=VALUE.
    explicit Process(const Words& command, const Words& variables = {});
    ~Process();

    [[nodiscard]] int pid() const { return pid_; }
    [[nodiscard]] std::string output() const { return contents_of(folder_.path("out")); }
    bool has_ended();
    Exit wait();
    Exit end_with(int signal);

private:
    TempFolder folder_;
    int pid_;
    std::optional<int> status_;
};

inline Exit run(const Words& command, const Words& variables = {}) {
    return Process(command, variables).wait();
}

/// The variable PATH, for a program that is not ours.
[[nodiscard]] std::string search_path();

}  // namespace match3::e2e
