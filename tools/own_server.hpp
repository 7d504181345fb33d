#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace match3::tools {

/// A match3-server with one level added, in a folder that goes when it does. Failures throw `std::runtime_error`.
class OwnServer {
public:
    /// Returns once it serves. It reads `level_file` itself, through a link at `place` in its folder of levels.
    OwnServer(const std::filesystem::path& level_file, const std::filesystem::path& place,
              const std::vector<std::string>& flags);
    ~OwnServer();
    OwnServer(const OwnServer&) = delete;
    OwnServer& operator=(const OwnServer&) = delete;

    /// Ends with "/".
    [[nodiscard]] const std::string& url() const { return url_; }
    void reload() const;
    /// Returns false as soon as this process is asked to stop.
    bool keeps_running_for(std::chrono::milliseconds time);

private:
    void start(const std::vector<std::string>& flags);
    void clean_up();

    std::filesystem::path folder_;
    std::string url_;
    int pid_ = 0;
};

/// With the program that BROWSER names, or else xdg-open. Where there is none, nothing happens.
void open_in_browser(const std::string& url);

}  // namespace match3::tools
