#include "tests/unit/replay/draft.hpp"

#include <algorithm>
#include <utility>

namespace match3 {

Draft::Draft(const LevelFile& file) : Draft(file, {}, first_legal_swap) {
    record.inputs.insert(record.inputs.begin(), {.what = Action::left});
}

Draft::Draft(const LevelFile& file, const Terms& terms, const Player& player) {
    record.opening = {.game = {1}, .level_id = file.id, .players = {{2}}, .secret = {3}, .terms = terms};
    replace_level(encode_level(file.level->spec()));
    record.nonces = {{0, {4}, 1'800'000'000'000}};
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
    for (const Input& input : record.inputs) append(bytes, input);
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
