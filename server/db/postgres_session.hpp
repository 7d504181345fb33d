#pragma once

// What the driver needs of each new connection.

#include "server/db/postgres_pipeline.hpp"

namespace match3::server {

/// The server cancels a statement that takes longer than `longest`. Returns what tells this run of this server from
/// any other.
std::string set_up_session(PostgresPipeline& pipeline, std::chrono::milliseconds longest);

/// Throws if a pooler gives this connection another session for each transaction. That would lose its settings and its
/// prepared statements.
void refuse_transaction_pooling(PostgresPipeline& pipeline, PostgresServer& server);

}  // namespace match3::server
