#pragma once

// Each player's messages.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

struct InboxRow {
    std::int64_t number = 0;
    std::optional<PlayerId> sender;
    std::string sender_name;
    std::int64_t utc_ms = 0;
    std::int64_t expires_ms = 0;
    int kind = 0;
    std::string topic;
    std::string content;
    bool read = false;
};

namespace inbox {

/// Leaves the player their latest `most`. Does nothing for a deleted account.
void add(Database& db, const PlayerId& player, const InboxRow& row, int most);
/// Newest first. Those that have expired are left out, as are those from anybody who is banned, or is kept apart
/// by a block.
std::vector<InboxRow> of(Database& db, const PlayerId& player, std::int64_t utc_ms, int count);
/// Of one kind, even if it has expired. It has only its time and its content.
std::optional<InboxRow> latest_from(Database& db, const PlayerId& player, const PlayerId& sender, int kind);
void mark_read(Database& db, const PlayerId& player, std::int64_t number);
void remove(Database& db, const PlayerId& player, std::int64_t number);
/// Hides those of one kind from one sender, and keeps them for `latest_from`.
void expire(Database& db, const PlayerId& player, const PlayerId& sender, int kind);
/// Those of one kind and topic from one sender.
void withdraw(Database& db, const PlayerId& player, const PlayerId& sender, int kind, std::string_view topic);

/// Both the player's own and those that they sent. Returns true if there may be more.
bool erase_some(Database& db, const PlayerId& player, int count);
/// Looks at the oldest `count`, and returns how many of them it deleted.
int delete_old(Database& db, std::int64_t before_ms, int count);

}  // namespace inbox
}  // namespace match3::server
