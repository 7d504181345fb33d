#include "server/audit/audit.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "tools/replays/findings.hpp"
#include "tools/replays/replay_commands.hpp"

namespace match3::tools {
namespace {

constexpr const char* packaged_data_folder = "/var/lib/match3";

std::string find_database(const AuditOptions& options) {
    if (!options.database.empty()) return options.database;
    std::string folder = options.data;
    if (const char* variable = std::getenv("MATCH3_DATA"); folder.empty() && variable != nullptr) folder = variable;
    std::error_code unknown;
    if (folder.empty()) {
        const bool packaged =
            !std::filesystem::exists("data", unknown) && std::filesystem::exists(packaged_data_folder, unknown);
        folder = packaged ? packaged_data_folder : "data";
    }
    return std::filesystem::path(folder) / "match3.db";
}

server::AuditTotals audit_file(const std::string& path, const std::set<PublicKey>& trusted, ProblemList& problems) {
    ProgressBar bar("Auditing");
    try {
        std::error_code error;
        if (!std::filesystem::is_regular_file(path, error)) {
            throw server::StorageError(error ? error.message() : "it is not a regular file");
        }
        return server::audit(
            *server::open_sqlite(path, server::Access::read), trusted,
            {[&](const server::AuditProblem& problem) { problems.add(problem.subject, problem.id, problem.reason); },
             [&](double share) { bar.show(share, 1); }});
    } catch (const server::StorageError& failure) {
        throw std::runtime_error("cannot audit " + path + ": " + failure.what());
    }
}

}  // namespace

int audit(const AuditOptions& options, bool json) {
    const std::set<PublicKey> trusted = read_keys(options.keys);
    ProblemList problems(json);
    const server::AuditTotals totals = audit_file(find_database(options), trusted, problems);
    Report report;
    report.add("games", "Finished games", totals.games);
    report.add("ratings", "Ratings", totals.ratings);
    report.add("entries", "Leaderboard entries", totals.entries);
    report.add("entries_from_deleted_games", "  partly from deleted games", totals.entries_from_deleted_games);
    report.add("invalid", "Problems", problems.count());
    report.add_json("signer_checked", trusted.empty() ? "false" : "true");
    problems.finish(report);
    if (!json && trusted.empty()) {
        fmt::print(
            "Signers were checked only against the database's own keys. Pass --key to name those that you trust.\n");
    }
    return problems.count() == 0 ? 0 : 1;
}

}  // namespace match3::tools
