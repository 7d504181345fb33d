#include "tests/sim/witness.hpp"

#include <sodium.h>

#include "match3/replay/replay.hpp"
#include "match3/v1/play.pb.h"
#include "server/store/epochs.hpp"

namespace match3::server {
namespace {

void add_spellings(const Bytes<32>& secret, std::vector<std::string>& spellings) {
    std::array<char, 64> base64{};
    sodium_bin2base64(base64.data(), base64.size(), secret.data(), secret.size(), sodium_base64_VARIANT_ORIGINAL);
    spellings.insert(spellings.end(), {std::string(view(secret)), to_hex(secret), base64.data()});
}

}  // namespace

void Witness::commit_taken(const Node& node, const Commit& commit) {
    if (commit.writer != 0) return;
    auto& taken = taken_[&node] = {};
    for (const Addition& addition : read_log_row(commit.log, crc_of_games(commit.log)).intact) {
        for (const auto& [id, live] : node.games()) {
            const bool is_last = live.number == addition.game && addition.offset + std::ssize(addition.bytes) ==
                                                                     live.checkpoint_size + std::ssize(live.tail);
            if (!is_last || !live.game) continue;
            for (Seat seat = 0; seat < live.game->seats(); ++seat) taken[id].numbers.push_back(live.game->number(seat));
        }
    }
}

void Witness::commit_stored(const Node& node, const Commit& commit) {
    if (commit.writer != 0) return;
    for (const auto& [id, progress] : taken_[&node]) stored_[id].numbers = progress.numbers;
}

const Witness::Progress& Witness::look_in_database(const GameId& id) {
    Progress& progress = stored_[id];
    const auto read = [&](const Row& row) {
        progress.ended = !row.is_null("replay");
        std::string bytes(progress.ended ? open_replay(row.bytes("replay"))->record : row.bytes("record"));
        epochs::read_log(database_, row.integer("epoch"), [&](auto, std::string_view entries, std::uint32_t crc) {
            for (const Addition& addition : read_log_row(entries, crc).intact) {
                if (addition.game == row.integer("number") && addition.offset == std::ssize(bytes))
                    bytes += addition.bytes;
            }
        });
        const auto game = rebuild(*decode_record(bytes), *decode_level(row.bytes("level")));
        progress.numbers.clear();
        for (Seat seat = 0; *game && seat < (*game)->seats(); ++seat) progress.numbers.push_back((*game)->number(seat));
    };
    database_.run(
        "SELECT g.number, g.epoch, g.record, r.bytes AS replay, l.bytes AS level FROM games g "
        "JOIN levels l ON l.hash = g.level_hash LEFT JOIN replays r ON r.game = g.number WHERE g.id = $1",
        {id}, read);
    return progress;
}

void Witness::look_for_secrets(const Node& node, std::string_view bytes) {
    if (bytes.size() < sizeof(Secret)) return;
    for (const auto& [id, live] : node.games()) {
        if (stored_[id].ended) continue;
        Hidden& hidden = hidden_[id];
        if (hidden.spellings.empty()) add_spellings(live.opening.secret, hidden.spellings);
        if (live.game && !std::exchange(hidden.has_seed, true)) {
            add_spellings(seed_of(live.opening.secret, live.nonces), hidden.spellings);
        }
    }
    std::erase_if(hidden_, [this](const auto& game) { return stored_[game.first].ended; });
    for (const auto& [id, hidden] : hidden_) {
        for (const std::string& spelling : hidden.spellings) {
            findings_.expect(bytes.find(spelling) == std::string_view::npos || look_in_database(id).ended,
                             "a secret or a seed was sent before the game's end was stored");
        }
    }
}

void Witness::sent(ConnectionId connection, std::string_view message) {
    v1::ServerMessage parsed;
    MATCH3_CHECK(parsed.ParseFromArray(message.data(), static_cast<int>(message.size())));
    findings_.expect(parsed.SerializeAsString() == message, "a message was not encoded as the schema's classes do it");
    if (parsed.has_snapshot()) {
        shown_[connection] = {from_hex<GameId>(parsed.snapshot().game_id()).value(), parsed.snapshot().seat()};
    } else if (!parsed.has_update()) {
        return;
    }
    const auto [game, seat] = shown_.at(connection);
    const std::uint32_t number = (parsed.has_update() ? parsed.update().state() : parsed.snapshot().state()).number();
    const auto holds = [number, seat = seat](const Progress& stored) {
        return !stored.numbers.empty() && number <= stored.numbers[seat];
    };
    findings_.expect(holds(stored_[game]) || holds(look_in_database(game)), "a board was sent before it was stored");
}

}  // namespace match3::server
