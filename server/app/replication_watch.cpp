#include "server/app/replication_watch.hpp"

#include "server/log/log.hpp"

namespace match3::server {
namespace {

constexpr const char* headline = "commits are not replicated synchronously, so a failover can lose them";
constexpr const char* no_standby = "PostgreSQL's synchronous_standby_names is empty";
constexpr const char* only_local = "PostgreSQL's synchronous_commit is local";

}  // namespace

void ReplicationWatch::look(Database& postgres) {
    const char* cause = nullptr;
    postgres.run(
        "SELECT current_setting('synchronous_standby_names') AS standbys, "
        "current_setting('synchronous_commit') AS level",
        {}, [&](const Row& row) {
            if (row.bytes("level") == "local") cause = only_local;
            if (row.bytes("standbys").empty()) cause = no_standby;
        });
    if (cause_.exchange(cause) == cause) return;
    cause != nullptr ? log::warn(headline, {{"cause", cause}}) : log::info("commits are replicated synchronously");
}

std::string ReplicationWatch::problem() const {
    const char* cause = cause_;
    return cause != nullptr ? std::string(headline) + ": " + cause : "";
}

}  // namespace match3::server
