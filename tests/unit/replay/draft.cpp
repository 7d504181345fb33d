#include "tests/unit/replay/draft.hpp"

#include <algorithm>
#include <utility>

namespace match3 {

Draft::Draft(const LevelFile& file) : Draft(file, {}, first_legal_swap) {
    record.inputs.insert(record.inputs.begin(), {.what = Action::left});
}

Draft::Draft(const LevelFile& file, const Terms& terms, const Player& player, Mode mode) {
    record.opening = {.game = {1},
                      .rules = rules_of(*file.level, terms),
                      .mode = mode,
                      .level_id = file.id,
                      .secret = {3},
                      .terms = terms};
    for (Seat seat = 0; seat < seats_in(mode); ++seat) {
        record.opening.players.push_back({2, static_cast<std::uint8_t>(seat)});
        record.nonces.push_back({seat, {4}, 1'800'000'000'000});
    }
    replace_level(encode_level(file.level->spec()));
    Game game(file.level, record.opening.mode, seed_of(record.opening.secret, record.nonces), terms);
    for (int tries = 0; !game.ending(); ++tries) {
        MATCH3_CHECK(tries < 100'000);
        if (const Input input = player(game); game.play(input)) record.inputs.push_back(input);
    }
    record.ending = game.ending();
}

std::string Draft::record_bytes() const {
    std::string bytes;
    append(bytes, record.opening);
    for (const Nonce& nonce : record.nonces) append(bytes, nonce);
    for (std::size_t place = 0; place < record.inputs.size(); ++place) {
        const auto noted = record.circumstances.find(place);
        append(bytes, record.inputs[place], noted != record.circumstances.end() ? noted->second : Circumstances{});
    }
    if (record.ending) append(bytes, *record.ending);
    return bytes;
}

void Draft::replace_level(std::string bytes) {
    level = std::move(bytes);
    record.opening.level_hash = sha256({level});
    record.opening.commitment = commitment_of(record.opening);
}

Input first_legal_swap(const Game& game) {
    return {0, std::max(game.time() + GameTime(2'345), game.standing(0).settled), game.legal(0).nth(0)};
}

std::string fault_in(const std::string& file) {
    const auto verdict = verify_replay(file);
    return verdict ? "none" : verdict.error();
}

}  // namespace match3
