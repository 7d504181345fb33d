#pragma once

#include "tests/support/process.hpp"
#include "tests/support/sockets.hpp"

namespace match3::e2e {

/// A server with a data folder of its own, on loopback ports that it keeps across restarts.
class Server {
public:
    /// A `wrapper` is given the server's command, and must become it.
    explicit Server(Words flags = {"--limits", "off"}, Words wrapper = {});

    void start();
    Exit stop(int signal) { return process_->end_with(signal); }

    [[nodiscard]] int pid() const { return process_->pid(); }
    [[nodiscard]] std::string url() const { return "http://127.0.0.1:" + std::to_string(port); }
    [[nodiscard]] std::string admin_url() const { return "http://127.0.0.1:" + std::to_string(admin_port); }
    [[nodiscard]] std::string admin_token() const;
    /// `path` follows /admin/v1/.
    HttpAnswer admin(const std::string& method, const std::string& path) const;
    /// From /metrics.
    [[nodiscard]] long metric(const std::string& name) const;

    TempFolder data;
    int port = 0;
    int admin_port = 0;

private:
    Words flags_;
    Words wrapper_;
    std::optional<Process> process_;
};

}  // namespace match3::e2e
