#include "server/app/program.hpp"

#include <iostream>

#include "match3/model/embedded_file.hpp"
#include "match3/toml_file/secrets.hpp"
#include "server/admin_web/admin_page.hpp"
#include "server/api/routes.hpp"
#include "server/api/site/site.hpp"
#include "server/app/backup.hpp"
#include "server/app/database_wait.hpp"
#include "server/app/host.hpp"
#include "server/app/level_loader.hpp"
#include "server/app/process.hpp"
#include "server/log/log.hpp"

namespace match3 {
std::span<const EmbeddedFile> built_in_web_files();
}

namespace match3::server {
namespace {

constexpr std::size_t max_web_file_bytes = 16 * 1024 * 1024;
constexpr std::chrono::seconds max_wait_for_health{3};

void start_log(const Settings& settings) {
    const std::map<std::string, log::Level> levels{{"debug", log::Level::debug},
                                                   {"info", log::Level::info},
                                                   {"warn", log::Level::warn},
                                                   {"error", log::Level::error}};
    log::start(levels.at(settings.log_level), settings.log_format == "json" ? log::Format::json : log::Format::text);
    for (const std::string& warning : settings.warnings) log::warn("a setting may be misspelled", {{"cause", warning}});
}

void add_files(Site& site, const std::string& folder) {
    // Share links and the review desk need the viewer, whatever the client is.
    for (const EmbeddedFile& file : built_in_web_files()) {
        if (folder.empty() || file.path.starts_with(viewer_folder)) site.add_built_in(file.path, file.bytes);
    }
    if (folder.empty()) return;
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, error)) {
        if (!entry.is_regular_file()) continue;
        site.add(entry.path().lexically_relative(folder).string(), read_file(entry.path(), max_web_file_bytes));
    }
    if (error) throw UnreadableFile(folder, error.message());
}

void add_client(Site& site, const Settings& settings, const GameFolder& game) {
    add_files(site, settings.web);
    for (const auto& [path, bytes] : game.public_files) site.add(path, bytes);
    std::string themes;
    for (const std::string& name : game.app.themes) themes += (themes.empty() ? "\"" : ",\"") + name + '"';
    site.add("themes.json", "[" + themes + "]");
}

/// An address that a browser on this machine can open.
std::string url_of(Address address, std::uint16_t port) {
    if (address.host == "0.0.0.0" || address.host == "::") address.host = "localhost";
    address.port = port;
    return "http://" + to_string(address) + "/";
}

void serve(const Settings& settings) {
    start_log(settings);
    const Catalog catalog(LevelLoader(settings).load());
    Site site;
    Router players;
    Router admins;
    add_admin_page(admins);
    add_client(site, settings, catalog.game());
    site.serve_all(players);
    site.serve_viewer(admins);

    const Storage storage(settings);
    const DataFolder& data = storage.data;
    const DataFolder::Lock lock(data, storage.is_shared() ? DataFolder::Lock::shared : DataFolder::Lock::exclusive);
    // The host checks this too, but only once it has opened SQLite's file for writing.
    if (!storage.is_shared()) storage.check_release();
    std::optional<Host> host;
    storage.explain_failure([&] { wait_for_database([&] { host.emplace(settings, storage, catalog); }); });
    const bool own_token = settings.admin_token.empty();
    // Nodes that share a database make the same one.
    const std::string fresh_token =
        storage.is_shared() ? host->services().keys.token_for("admin token") : to_hex(host->random<32>());
    add_public_routes(players, host->services());
    add_admin_routes(admins, host->services(), own_token ? data.admin_token(fresh_token) : settings.admin_token);

    const std::uint16_t port = host->listen_for_players(players);
    const std::uint16_t admin_port = host->listen_for_admins(admins);
    std::cout << "Admin API at " << url_of(settings.admin_listen, admin_port)
              << (own_token ? " with the token in " + data.admin_token_path() : "") << "\n"
              << "Play at " << url_of(settings.listen, port) << '\n'
              << std::flush;
    log::info("started", {{"version", MATCH3_VERSION},
                          {"port", port},
                          {"admin_port", admin_port},
                          {"levels", std::ssize(catalog.all())}});
    host->run();
}

/// Does all that a start does, short of taking the data folder and the ports.
void check_config(const Settings& settings) {
    const CheckedGame checked = LevelLoader(settings).check();
    Site site;
    add_client(site, settings, checked.game);
    const Storage storage(settings);
    if (!storage.is_shared()) storage.data.require_local_disk();
    storage.check_release();
    for (const std::string& warning : settings.warnings) std::cerr << "match3-server: " << warning << "\n";
    for (const Finding& finding : checked.findings) std::cerr << "match3-server: " << finding.problem.what() << "\n";
    std::cout << settings.summary << "The settings and " << checked.game.levels.size() << " levels "
              << (checked.findings.empty() ? "are sound" : "can be used, but see the warnings") << ".\n";
}

/// It asks on the admin port, since a server whose public port is full is not ill.
int check_health(Address address) {
    if (address.host == "0.0.0.0") address.host = "127.0.0.1";
    if (address.host == "::") address.host = "::1";
    try {
        const bool ready = probe(address, "/readyz", max_wait_for_health) == 200;
        std::cout << (ready ? "ready\n" : "not ready\n");
        return ready ? 0 : 1;
    } catch (const std::runtime_error& failure) {
        std::cout << failure.what() << "\n";
        return 1;
    }
}

int run(const Settings& settings) {
    prepare_process();
    if (!settings.database.empty() && (settings.task == Task::backup || settings.task == Task::restore)) {
        throw std::runtime_error(
            "--backup and --restore are for the embedded database; use PostgreSQL's own tools, and --after-restore");
    }
    switch (settings.task) {
        case Task::serve: serve(settings); break;
        case Task::check_config: check_config(settings); break;
        case Task::health_check: return check_health(settings.admin_listen);
        case Task::backup: back_up(Storage(settings), settings.backup_file); break;
        case Task::restore: restore(DataFolder(settings.data), settings.backup_file); break;
        case Task::after_restore: finish_restore(Storage(settings)); break;
    }
    return 0;
}

}  // namespace

int run_program(int argc, const char* const* argv) {
    int status = 0;
    std::string cause;
    try {
        if (const auto settings = read_settings(argc, argv)) status = run(*settings);
    } catch (const std::exception& failure) {
        status = 2;
        cause = failure.what();
    }
    if (!log::finish()) std::_Exit(status);
    if (!cause.empty()) std::cerr << "match3-server: " << without_passwords(cause) << "\n";
    return status;
}

}  // namespace match3::server
