#include <deque>

#include "server/storage/store.hpp"

namespace match3::server {
namespace {

// PostgreSQL ends a write that leaves it waiting for 2 s, which decoding a busy node's whole log at once could.
constexpr int log_rows_at_a_time = 256;

std::int64_t log_position(Epoch epoch, CommitNumber commit) {
    return epoch << 40 | commit;
}

/// What an epoch's log holds for one of its games.
struct Logged {
    std::vector<Addition> additions;
    bool damaged = false;
    /// The last row with an entry for it.
    std::int64_t position = 0;
};

/// Returns false on a gap, or if bytes that the record already holds come again differently.
bool extend(std::string& record, const Addition& addition) {
    const auto offset = static_cast<std::size_t>(addition.offset);
    if (offset > record.size()) return false;
    const std::string_view held = std::string_view(record).substr(offset, addition.bytes.size());
    if (!addition.bytes.starts_with(held)) return false;
    record += addition.bytes.substr(held.size());
    return true;
}

}  // namespace

Epoch Store::open_epoch() {
    Epoch epoch = 0;
    database_.run("INSERT INTO epochs DEFAULT VALUES RETURNING number", {},
                  [&](const Row& row) { epoch = row.integer(0); });
    return epoch;
}

void Store::require_open(Epoch epoch) {
    database_.require("SELECT 1 FROM epochs WHERE number = $1 /*lock FOR KEY SHARE*/", {epoch},
                      "epoch " + std::to_string(epoch) + " has been closed");
}

void Store::heartbeat(Epoch epoch, std::int64_t steady_ms) {
    database_.run("UPDATE epochs SET heartbeat = $2 WHERE number = $1", {epoch, steady_ms});
}

void Store::write_log(Epoch epoch, CommitNumber commit, std::string_view entries) {
    database_.run("INSERT INTO log (position, entries, games_crc) VALUES ($1, $2, $3)",
                  {log_position(epoch, commit), Blob{entries}, crc_of_games(entries)});
}

void Store::trim_log(Epoch epoch, CommitNumber first_kept) {
    database_.run("DELETE FROM log WHERE position >= $1 AND position < $2",
                  {log_position(epoch, 0), log_position(epoch, first_kept)});
}

std::optional<std::string> Store::extended_record(GameNumber game, const std::vector<Addition>& additions,
                                                  std::int64_t utc_ms) {
    std::optional<std::string> record;
    database_.run("SELECT record, epoch FROM games WHERE number = $1", {game}, [&](const Row& row) {
        if (!row.is_null(1)) record = row.bytes(0);
    });
    for (const Addition& addition : additions) {
        if (record && extend(*record, addition)) continue;
        set_aside(game, "its log does not continue its record at byte " + std::to_string(addition.offset), utc_ms);
        return std::nullopt;
    }
    return record;
}

bool Store::fold_all(GameNumber game, const std::vector<Addition>& additions, std::int64_t utc_ms) {
    const auto record = extended_record(game, additions, utc_ms);
    if (!record) return false;
    database_.run("UPDATE games SET record = $2, touched_ms = $3 WHERE number = $1", {game, Blob{*record}, utc_ms});
    return true;
}

bool Store::fold(const Addition& addition, std::int64_t utc_ms) {
    return fold_all(addition.game, {addition}, utc_ms);
}

std::vector<Epoch> Store::open_epochs() {
    std::vector<Epoch> epochs;
    database_.run("SELECT number FROM epochs ORDER BY number", {},
                  [&](const Row& row) { epochs.push_back(row.integer(0)); });
    return epochs;
}

bool Store::fold_log(Epoch epoch, std::int64_t utc_ms) {
    // Entries of games that have ended or changed owner were folded then, and are skipped.
    std::map<GameNumber, Logged> owned;
    database_.run("SELECT number FROM games WHERE epoch = $1", {epoch}, [&](const Row& row) { owned[row.integer(0)]; });

    std::deque<std::string> kept;
    std::int64_t last_unreadable = 0;
    std::int64_t position = log_position(epoch, 0);
    const auto take_row = [&](const Row& row) {
        position = row.integer(0);
        const LogRow read = read_log_row(kept.emplace_back(row.bytes(1)), static_cast<std::uint32_t>(row.integer(2)));
        if (read.unreadable) last_unreadable = position;
        for (const GameNumber number : read.damaged) {
            if (const auto game = owned.find(number); game != owned.end()) game->second.damaged = true;
        }
        for (const Addition& addition : read.intact) {
            const auto game = owned.find(addition.game);
            if (game == owned.end()) continue;
            game->second.additions.push_back(addition);
            game->second.position = position;
        }
    };
    for (std::size_t asked = 0; kept.size() == asked; asked += log_rows_at_a_time, ++position) {
        database_.run(
            "SELECT position, entries, games_crc FROM log WHERE position >= $1 AND position < $2 "
            "ORDER BY position LIMIT $3",
            {position, log_position(epoch + 1, 0), log_rows_at_a_time}, take_row);
    }

    bool whole = true;
    for (const auto& [game, logged] : owned) {
        // A later entry would show whether an unreadable row held any of this game. Without one, going on might take
        // back a move that the player has seen.
        if (logged.damaged || (last_unreadable != 0 && logged.position <= last_unreadable)) {
            set_aside(game,
                      logged.damaged ? "an entry of its log is damaged"
                                     : "an unreadable row of the log may hold its last move",
                      utc_ms);
            whole = false;
        } else if (!logged.additions.empty() && !fold_all(game, logged.additions, utc_ms)) {
            whole = false;
        }
    }
    return whole;
}

void Store::close_epoch(Epoch epoch, std::int64_t utc_ms) {
    std::optional<std::int64_t> heartbeat;
    database_.run("DELETE FROM epochs WHERE number = $1 RETURNING heartbeat", {epoch},
                  [&](const Row& row) { heartbeat = row.integer(0); });
    if (!heartbeat) return;
    const bool whole = fold_log(epoch, utc_ms);
    database_.run(
        "UPDATE games SET epoch = NULL, clock_origin = NULL, clock_stopped = "
        "CASE WHEN $2 - clock_origin > clock_stopped THEN $2 - clock_origin ELSE clock_stopped END WHERE epoch = $1",
        {epoch, *heartbeat});
    // A damaged log is kept for whoever repairs it. Nothing reads it again.
    if (whole) {
        database_.run("DELETE FROM log WHERE position >= $1 AND position < $2",
                      {log_position(epoch, 0), log_position(epoch + 1, 0)});
    }
}

}  // namespace match3::server
