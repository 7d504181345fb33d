#include "tests/sim/witness.hpp"

#include <sodium.h>

#include "match3/v1/play.pb.h"

namespace match3::server {
namespace {

void add_spellings(const Bytes<32>& secret, std::vector<std::string>& spellings) {
    std::array<char, 64> base64{};
    sodium_bin2base64(base64.data(), base64.size(), secret.data(), secret.size(), sodium_base64_VARIANT_ORIGINAL);
    spellings.insert(spellings.end(), {std::string(view(secret)), to_hex(secret), base64.data()});
}

}  // namespace

void Witness::commit_taken(const Node& node) {
    taken_.clear();
    for (const auto& [id, live] : node.games()) {
        if (!live.game) continue;
        Progress& progress = taken_[id];
        for (Seat seat = 0; seat < live.game->seats(); ++seat) progress.numbers.push_back(live.game->number(seat));
        progress.ended = live.ended();
    }
}

void Witness::commit_stored() {
    for (const auto& [id, progress] : taken_) {
        stored_[id] = progress;
        if (progress.ended) hidden_.erase(id);
    }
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
    for (const auto& [id, hidden] : hidden_) {
        for (const std::string& spelling : hidden.spellings) {
            findings_.expect(bytes.find(spelling) == std::string_view::npos,
                             "a secret or a seed was sent before the game's end was stored");
        }
    }
}

void Witness::sent(const Node& node, ConnectionId connection, std::string_view message) {
    look_for_secrets(node, message);
    v1::ServerMessage parsed;
    MATCH3_CHECK(parsed.ParseFromArray(message.data(), static_cast<int>(message.size())));
    if (parsed.has_snapshot()) {
        shown_[connection] = {from_hex<GameId>(parsed.snapshot().game_id()).value(), parsed.snapshot().seat()};
    } else if (!parsed.has_update()) {
        return;
    }
    const auto [game, seat] = shown_.at(connection);
    const std::vector<std::uint32_t>& stored = stored_[game].numbers;
    const std::uint32_t number = (parsed.has_update() ? parsed.update().state() : parsed.snapshot().state()).number();
    findings_.expect(!stored.empty() && number <= stored[seat], "a board was sent before it was stored");
}

void Witness::answered(const Node& node, std::string_view body) {
    look_for_secrets(node, body);
}

}  // namespace match3::server
