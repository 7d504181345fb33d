#pragma once

// How far the webhook has come in the feed, and which node sends.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

struct WebhookState {
    /// Of the last event that the receiver took.
    std::int64_t position = 0;
    /// The open epoch whose node sends, or 0.
    Epoch sender = 0;
    /// Why the last try failed, or empty.
    std::string problem;
    /// Retention may have left gaps among them while webhooks were off, and those count too.
    std::int64_t waiting = 0;
};

namespace webhook {

WebhookState read(Database& db);
/// Does nothing while another open epoch sends.
void claim(Database& db, Epoch epoch);
/// Does nothing unless the epoch still sends, and the position is still `from`.
void advance(Database& db, Epoch epoch, std::int64_t from, std::int64_t to, std::string_view problem);
/// For staff, who skip events or have them sent again.
void move(Database& db, std::int64_t position);

}  // namespace webhook
}  // namespace match3::server
