#pragma once

// Telling a player of something, live if they are connected, and otherwise on their return.

#include "match3/v1/inbox.pb.h"
#include "server/db/database.hpp"
#include "server/domain/leaderboard.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

/// Beyond this many, a player's oldest go.
inline constexpr int max_inbox_messages = 100;
inline constexpr std::int64_t inbox_life_ms = 30 * day_ms;

/// What only a message from another player has.
struct Envelope {
    std::optional<PlayerId> sender;
    /// What `withdraw_message` knows it by.
    std::string topic;
    std::int64_t life_ms = inbox_life_ms;
};

/// Of the message, set only its kind. It is part of the caller's transaction, reads no rows and locks no player.
void post_message(Database& db, const PlayerId& player, const v1::InboxMessage& message, std::int64_t utc_ms,
                  const Envelope& envelope = {});
/// Takes back what no longer needs an answer.
void withdraw_message(Database& db, const PlayerId& player, const PlayerId& sender, v1::InboxMessage::KindCase kind,
                      std::string_view topic = {});

[[nodiscard]] v1::Inbox read_inbox(Database& db, const PlayerId& player, std::int64_t utc_ms);

}  // namespace match3::server
