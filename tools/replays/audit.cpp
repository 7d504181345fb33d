#include "server/audit/audit.hpp"

#include <fmt/core.h>

#include "server/db/postgres.hpp"
#include "server/db/sqlite_files.hpp"
#include "tools/replays/findings.hpp"
#include "tools/replays/replay_commands.hpp"
#include "tools/surroundings.hpp"

namespace match3::tools {
namespace {

/// A file's path, or a URL.
std::string find_database(const AuditOptions& options) {
    if (!options.database.empty()) return options.database;
    const std::string url = options.data.empty() ? database_url_from_variables() : "";
    return url.empty() ? embedded_database_path(options.data) : url;
}

server::AuditTotals audit_database(const std::string& place, const std::set<PublicKey>& trusted,
                                   ProblemList& problems) {
    ProgressBar bar("Auditing");
    // Whatever looks like a URL may hold a password.
    const bool remote = place.find("://") != std::string::npos;
    try {
        if (!remote) require_file(place);
        const auto upgraded = remote ? nullptr : server::UpgradedCopy::if_needed(place);
        return server::audit(
            *(remote ? server::open_postgres(place)
                     : server::open_sqlite(upgraded ? upgraded->path() : place, server::Access::read)),
            trusted,
            {[&](const server::AuditProblem& problem) { problems.add(problem.subject, problem.id, problem.reason); },
             [&](double share) { bar.show(share, 1); }});
    } catch (const server::StorageError& failure) {
        throw std::runtime_error("cannot audit " + (remote ? "the PostgreSQL database" : place) + ": " +
                                 failure.what());
    }
}

}  // namespace

int audit(const AuditOptions& options, bool json) {
    const std::set<PublicKey> trusted = read_keys(options.keys);
    ProblemList problems(json);
    const server::AuditTotals totals = audit_database(find_database(options), trusted, problems);
    Report report;
    report.add("games", "Finished games", totals.games);
    report.add("games_under_revoked_keys", "  signed by a revoked key", totals.games_under_revoked_keys);
    report.add("ledger_entries", "Ledger entries", totals.ledger_entries);
    report.add("ledger_entries_of_deleted_games", "  of deleted games", totals.ledger_entries_of_deleted_games);
    report.add("ratings", "Ratings", totals.ratings);
    report.add("entries", "Leaderboard entries", totals.entries);
    report.add("entries_from_deleted_games", "  partly from deleted games", totals.entries_from_deleted_games);
    report.add("competition_entries", "Entries in competitions", totals.competition_entries);
    report.add("invalid", "Problems", problems.count());
    report.add_json("signer_checked", trusted.empty() ? "false" : "true");
    problems.finish(report);
    if (!json && totals.games_under_revoked_keys != 0) {
        fmt::print(
            "A revoked key's signature proves nothing. Those games count only because this database holds them.\n");
    }
    if (!json && trusted.empty()) {
        fmt::print(
            "Signers were checked only against the database's own keys. Pass --key to name those that you trust.\n");
    }
    return problems.count() == 0 ? 0 : 1;
}

}  // namespace match3::tools
