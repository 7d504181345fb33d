#include "tests/support/server.hpp"

namespace match3::e2e {
namespace {

int port_after(const std::string& text, const std::string& label) {
    const std::string prefix = label + " at http://127.0.0.1:";
    return std::stoi(text.substr(text.find(prefix) + prefix.size()));
}

}  // namespace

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
