#include <spdlog/spdlog.h>

#include <deque>
#include <protozero/buffer_string.hpp>
#include <protozero/varint.hpp>

#include "server/storage/store.hpp"

namespace match3::server {
namespace {

std::int64_t log_position(Epoch epoch, CommitNumber commit) {
    return epoch << 40 | commit;
}

/// Returns false if the row ends inside an entry; those before it have been visited.
template <class Visit>
bool read_log_row(std::string_view entries, Visit visit) {
    const char* at = entries.data();
    const char* const end = at + entries.size();
    try {
        while (at != end) {
            const auto game = static_cast<GameNumber>(protozero::decode_varint(&at, end));
            const auto offset = static_cast<std::int64_t>(protozero::decode_varint(&at, end));
            const std::uint64_t size = protozero::decode_varint(&at, end);
            if (size > static_cast<std::uint64_t>(end - at)) return false;
            visit(Addition{game, offset, {at, size}});
            at += size;
        }
    } catch (const protozero::exception&) {
        return false;
    }
    return true;
}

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

// An entry is three varints (the game, the offset and the size) and then the bytes.
void append_to_log(std::string& entries, const Addition& addition) {
    protozero::add_varint_to_buffer(&entries, addition.game);
    protozero::add_varint_to_buffer(&entries, addition.offset);
    protozero::add_varint_to_buffer(&entries, addition.bytes.size());
    entries += addition.bytes;
}

Epoch Store::open_epoch() {
    Epoch epoch = 0;
    database_.run("INSERT INTO epochs DEFAULT VALUES RETURNING number", {},
                  [&](const Row& row) { epoch = row.integer(0); });
    return epoch;
}

void Store::require_open(Epoch epoch) {
    bool open = false;
    database_.run("SELECT 1 FROM epochs WHERE number = $1", {epoch}, [&](const Row&) { open = true; });
    if (!open) throw StorageError("epoch " + std::to_string(epoch) + " has been closed");
}

void Store::heartbeat(Epoch epoch, std::int64_t steady_ms) {
    database_.run("UPDATE epochs SET heartbeat = $2 WHERE number = $1", {epoch, steady_ms});
}

void Store::write_log(Epoch epoch, CommitNumber commit, std::string_view entries) {
    database_.run("INSERT INTO log (position, entries) VALUES ($1, $2)", {log_position(epoch, commit), Blob{entries}});
}

void Store::trim_log(Epoch epoch, CommitNumber first_kept) {
    database_.run("DELETE FROM log WHERE position >= $1 AND position < $2",
                  {log_position(epoch, 0), log_position(epoch, first_kept)});
}

std::optional<std::string> Store::extended_record(GameNumber game, const std::vector<Addition>& additions) {
    std::optional<std::string> record;
    database_.run("SELECT record FROM games WHERE number = $1 AND epoch IS NOT NULL", {game},
                  [&](const Row& row) { record = row.bytes(0); });
    for (const Addition& addition : additions) {
        if (record && extend(*record, addition)) continue;
        set_aside(game, "its log does not continue its record at byte " + std::to_string(addition.offset));
        return std::nullopt;
    }
    return record;
}

bool Store::fold_all(GameNumber game, const std::vector<Addition>& additions, std::int64_t utc_ms) {
    const auto record = extended_record(game, additions);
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

void Store::close_epoch(Epoch epoch, std::int64_t utc_ms) {
    // Entries of games that have ended or changed owner were folded then, and are skipped.
    std::map<GameNumber, std::vector<Addition>> owned;
    database_.run("SELECT number FROM games WHERE epoch = $1", {epoch}, [&](const Row& row) { owned[row.integer(0)]; });

    std::deque<std::string> rows;
    bool damaged = false;
    const auto keep = [&](const Addition& addition) {
        if (const auto game = owned.find(addition.game); game != owned.end()) game->second.push_back(addition);
    };
    database_.run("SELECT position, entries FROM log WHERE position >= $1 AND position < $2 ORDER BY position",
                  {log_position(epoch, 0), log_position(epoch + 1, 0)}, [&](const Row& row) {
                      if (read_log_row(rows.emplace_back(row.bytes(1)), keep)) return;
                      spdlog::error("row {} of the log is damaged; moves in it may be lost", row.integer(0));
                      damaged = true;
                  });
    for (const auto& [game, additions] : owned) {
        if (!additions.empty() && !fold_all(game, additions, utc_ms)) damaged = true;
    }

    std::int64_t heartbeat = 0;
    database_.run("DELETE FROM epochs WHERE number = $1 RETURNING heartbeat", {epoch},
                  [&](const Row& row) { heartbeat = row.integer(0); });
    database_.run(
        "UPDATE games SET epoch = NULL, clock_origin = NULL, clock_stopped = "
        "CASE WHEN $2 - clock_origin > clock_stopped THEN $2 - clock_origin ELSE clock_stopped END WHERE epoch = $1",
        {epoch, heartbeat});
    // A damaged log is kept for whoever repairs it. Nothing reads it again.
    if (!damaged) {
        database_.run("DELETE FROM log WHERE position >= $1 AND position < $2",
                      {log_position(epoch, 0), log_position(epoch + 1, 0)});
    }
}

}  // namespace match3::server
