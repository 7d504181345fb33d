#include "server/db/postgres_session.hpp"

namespace match3::server {
namespace {

constexpr const char* settings =
    // A node that is frozen between two statements loses its locks before others would take the wait for a stall.
    "SET idle_in_transaction_session_timeout = 2000;"
    // The same for one that is frozen while it is being sent a long answer.
    "SET tcp_user_timeout = 3000;"
    "SET standard_conforming_strings = on; SET bytea_output = hex;"
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';"
    // Values include keys, and the secrets of games in play. Only a superuser may change the second setting.
    "SET log_parameter_max_length_on_error = 0;"
    "SELECT set_config('log_parameter_max_length', '0', false) WHERE current_setting('is_superuser') = 'on';"
    // Every query has an index. A plan is kept for long, and must not rest on how small a table once was.
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_bitmapscan = off;"
    "SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off; SET max_parallel_workers_per_gather = 0;";

constexpr std::chrono::seconds patience_with_a_pooler{10};

/// The number of the server's process that runs these statements.
std::string process_of(PostgresPipeline& pipeline, const std::string& before = {}) {
    return PQgetvalue(pipeline.run_script(before + "SELECT pg_backend_pid()").get(), 0, 0);
}

}  // namespace

std::string set_up_session(PostgresPipeline& pipeline, std::chrono::milliseconds longest) {
    const char* encoding = PQparameterStatus(&pipeline.connection(), "server_encoding");
    if (encoding == nullptr || std::string_view(encoding) != "UTF8") throw StorageError("its encoding must be UTF8");
    const std::string timeout = "SET statement_timeout = " + std::to_string(longest.count()) + ";";
    return PQgetvalue(pipeline.run_script(settings + timeout + "SELECT pg_postmaster_start_time()").get(), 0, 0);
}

void refuse_transaction_pooling(PostgresPipeline& pipeline, PostgresServer& server) {
    const std::string first = process_of(pipeline);
    // A pooler makes up the number that it gives a new connection.
    if (first == std::to_string(PQbackendPID(&pipeline.connection()))) return;
    // Either the other connection now takes our session, or the pool goes round and gives us another.
    PostgresPipeline other(server, patience_with_a_pooler);
    const bool shared = process_of(other, "BEGIN;") == first || process_of(pipeline) != first;
    other.roll_back();
    if (!shared) return;
    throw StorageError(
        "it is behind a pooler with transaction pooling, such as PgBouncer with pool_mode = transaction; connect "
        "directly, or use session pooling");
}

}  // namespace match3::server
