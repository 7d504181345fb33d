#include <google/protobuf/stubs/logging.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <csignal>
#include <iostream>

#include "match3/model/embedded_file.hpp"
#include "server/api/site.hpp"
#include "server/app/data_folder.hpp"
#include "server/app/host.hpp"

namespace match3 {
std::span<const EmbeddedFile> built_in_web_files();
}

namespace match3::server {
namespace {

constexpr std::size_t max_web_file_bytes = 16 * 1024 * 1024;

void prepare_process(const Settings& settings) {
    spdlog::set_default_logger(spdlog::stderr_color_mt("match3"));
    spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v", spdlog::pattern_time_type::utc);
    spdlog::set_level(spdlog::level::from_str(settings.log_level));
    // It would print a line for each malformed message, which the sender is told of already.
    google::protobuf::SetLogHandler(nullptr);
    std::signal(SIGPIPE, SIG_IGN);
    // Each connection is a file descriptor, and the usual soft limit is 1,024.
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

void add_client(Site& site, Router& router, const std::string& folder) {
    if (folder.empty()) {
        for (const EmbeddedFile& file : built_in_web_files()) site.add(router, file.path, file.bytes);
        return;
    }
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, error)) {
        if (!entry.is_regular_file()) continue;
        site.add(router, entry.path().lexically_relative(folder).string(), read_file(entry.path(), max_web_file_bytes));
    }
    if (error) throw UnreadableFile(folder, error.message());
}

/// An address that a browser on this machine can open.
std::string url_of(Address address, std::uint16_t port) {
    if (address.host == "0.0.0.0" || address.host == "::") address.host = "localhost";
    address.port = port;
    return "http://" + to_string(address) + "/";
}

void serve(const Settings& settings) {
    prepare_process(settings);
    const Catalog catalog(load_levels(settings.levels));
    Site site;
    Router players;
    Router admins;
    add_client(site, players, settings.web);
    if (!settings.themes.empty()) add_themes(site, players, settings.themes);

    const DataFolder data(settings.data);
    std::optional<Host> host;
    try {
        host.emplace(data.database_path(), settings.limits, catalog);
    } catch (const StorageError& failure) {
        throw std::runtime_error("cannot use the database " + data.database_path() + ": " + failure.what());
    }
    const bool own_token = settings.admin_token.empty();
    add_public_routes(players, host->services());
    add_admin_routes(admins, host->services(),
                     own_token ? data.admin_token(to_hex(host->random<32>())) : settings.admin_token, MATCH3_VERSION);

    const std::uint16_t port = host->listen_for_players(settings.listen, settings.max_connections, players);
    const std::uint16_t admin_port = host->listen_for_admins(settings.admin_listen, admins);
    std::cout << "Admin API at " << url_of(settings.admin_listen, admin_port)
              << (own_token ? " with the token in " + data.admin_token_path() : "") << "\n"
              << "Play at " << url_of(settings.listen, port) << std::endl;
    host->run();
}

}  // namespace
}  // namespace match3::server

int main(int argc, char** argv) {
    try {
        if (const auto settings = match3::server::read_settings(argc, argv)) match3::server::serve(*settings);
        return 0;
    } catch (const std::exception& failure) {
        std::cerr << "match3-server: " << failure.what() << "\n";
        return 2;
    }
}
