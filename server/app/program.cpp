#include "server/app/program.hpp"

#include <filesystem>
#include <future>
#include <iostream>

#include "match3/toml_file/secrets.hpp"
#include "server/admin_web/admin_page.hpp"
#include "server/api/routes.hpp"
#include "server/api/site/other_builds.hpp"
#include "server/api/site/site_routes.hpp"
#include "server/app/admin_token.hpp"
#include "server/app/backup.hpp"
#include "server/app/database_wait.hpp"
#include "server/app/game_sources.hpp"
#include "server/app/host.hpp"
#include "server/app/level_loader.hpp"
#include "server/app/process.hpp"
#include "server/log/log.hpp"
#include "server/services/experiments.hpp"

namespace match3::server {
namespace {

constexpr std::chrono::seconds max_wait_for_health{3};

void start_log(const Settings& settings) {
    const std::map<std::string, log::Level> levels{{"debug", log::Level::debug},
                                                   {"info", log::Level::info},
                                                   {"warn", log::Level::warn},
                                                   {"error", log::Level::error}};
    log::start(levels.at(settings.log_level), settings.log_format == "json" ? log::Format::json : log::Format::text);
    for (const std::string& warning : settings.warnings) log::warn("a setting may be misspelled", {{"cause", warning}});
}

/// Also throws for a version that cannot be served, since the node's own game would be the wrong one.
std::optional<LoadedGame> published_game(GameLoader& loader) {
    try {
        return loader.load_published();
    } catch (const StorageError&) {
        throw;
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error(std::string("the published version cannot be served: ") + failure.what() +
                                 "; start with --published off, and publish again or roll back");
    }
}

std::string tell_of_version(const LoadedGame& game, const Settings& settings) {
    return "published version " + std::to_string(game.version.number) + " of " +
           in_quotes(game.catalog.game().app.name) + " in place of " +
           (settings.game.empty() ? "the built-in game" : "--game") +
           R"(; "match3 admin unpublish" goes back)"
           "\n";
}

/// An address that a browser on this machine can open.
std::string url_of(bool tls, Address address, std::uint16_t port, const std::string& prefix = {}) {
    if (address.host == "0.0.0.0" || address.host == "::") address.host = "localhost";
    address.port = port;
    return (tls ? "https://" : "http://") + to_string(address) + prefix + "/";
}

void serve(const Settings& settings) {
    start_log(settings);
    const GameSources sources(settings);
    std::optional<LoadedGame> game = sources.make(nullptr);
    Router players;
    Router admins;
    add_admin_page(admins);

    const Storage storage(settings);
    const DataFolder& data = storage.data;
    const DataFolder::Lock lock(data, storage.is_shared() ? DataFolder::Lock::shared : DataFolder::Lock::exclusive);
    // The host checks this too, but only once it has opened SQLite's file for writing.
    if (!storage.is_shared()) storage.check_release();
    GameLoader loader(sources.for_loader(storage));
    std::optional<Host> host;
    std::string admin_token;
    storage.explain_failure([&] {
        wait_for_database([&] {
            host.reset();
            const LoadedGame first = published_game(loader).value_or(*game);
            if (first.version.number == 0) require_same_splits(first.catalog, sources.for_loader(storage).connect);
            // Players wait for a restart, and connecting to a distant database takes several round trips.
            auto connecting = std::async(std::launch::async,
                                         [&] { return storage.is_shared() ? storage.open(Access::write) : nullptr; });
            host.emplace(settings, storage, first, loader);
            const std::unique_ptr<Database> shared = connecting.get();
            admin_token = establish_admin_token(settings, data, shared.get(), host->services());
            if (shared) share_build(*shared, sources.page(), utc_now_ms());
        });
    });
    game.reset();
    const LoadedGame& served = host->services().levels.served();
    add_site(players, host->services(), settings.frame_ancestors);
    add_viewer(admins, host->services());
    const bool own_token = settings.admin_token.empty();
    add_public_routes(players, host->services());
    add_admin_routes(admins, host->services(), admin_token, own_token && storage.is_shared());

    const std::uint16_t port = host->listen_for_players(players);
    const std::uint16_t admin_port = host->listen_for_admins(admins);
    if (served.version.number != 0) std::cout << "Serving " << tell_of_version(served, settings);
    std::cout << "Admin API at " << url_of(settings.tls.admin, settings.admin_listen, admin_port)
              << (own_token ? " with the token in " + data.admin_token_path() : "") << "\n"
              << "Play at " << url_of(!settings.tls.cert.empty(), settings.listen, port, settings.port.path_prefix)
              << '\n'
              << std::flush;
    log::info("started", {{"version", MATCH3_VERSION},
                          {"port", port},
                          {"admin_port", admin_port},
                          {"levels", std::ssize(served.catalog.all())},
                          {"published_version", served.version.number}});
    host->run();
}

void check_signing_key(const Settings& settings, const Storage& storage) {
    if (!storage.is_shared() && !std::filesystem::exists(storage.data.database_path())) return;
    storage.explain_failure([&] {
        const auto database = storage.open(Access::read);
        database->transaction(Access::read, [&] {
            // The schema that has this table is the first that can wrap a key.
            if (database->has_table("webhook")) ReplayKeys(settings.keys).check(*database);
        });
    });
}

/// Does all that a start does, short of taking the data folder and the ports.
void check_config(const Settings& settings) {
    const CheckedGame checked = LevelLoader(settings).check();
    const Certificates certificates(settings.tls);
    const GameSources sources(settings);
    const Storage storage(settings);
    if (!storage.is_shared()) storage.data.require_local_disk();
    storage.check_release();
    check_signing_key(settings, storage);
    GameLoader loader(sources.for_loader(storage));
    std::optional<LoadedGame> published;
    storage.explain_failure([&] { published = published_game(loader); });
    if (!published && checked.game.experiments) storage.explain_failure([&] { (void)loader.load(); });
    storage.explain_failure([&] { check_admin_token(settings, storage); });
    for (const std::string& warning : settings.warnings) std::cerr << "match3-server: " << warning << "\n";
    for (const Finding& finding : checked.findings) std::cerr << "match3-server: " << finding.problem.what() << "\n";
    std::cout << settings.summary << "The settings and " << checked.game.levels.size() << " levels "
              << (checked.findings.empty() ? "are sound" : "can be used, but see the warnings") << ".\n";
    if (published) std::cout << "It would serve " << tell_of_version(*published, settings);
}

/// It asks on the admin port, since a server whose public port is full is not ill. There, this machine needs no TLS.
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
