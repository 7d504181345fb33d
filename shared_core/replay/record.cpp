#include "match3/replay/record.hpp"

#include <algorithm>

namespace match3 {
namespace {

std::optional<std::string> check_opening(const Record& record, const Level& level) {
    const Opening& opening = record.opening;
    if (opening.rules != rules_version) {
        return "the game follows rules version " + std::to_string(opening.rules) + ", which this version does not have";
    }
    const int seats = static_cast<int>(opening.players.size());
    if (auto fault = misfit(level, opening.mode, opening.terms, seats)) return fault;
    for (auto player = opening.players.begin(); player != opening.players.end(); ++player) {
        if (std::find(opening.players.begin(), player, *player) != player) return "a player has two seats";
    }
    if (opening.commitment != commitment_of(opening)) return "the secret does not match the commitment";
    std::vector<bool> given(seats);
    for (const Nonce& nonce : record.nonces) {
        if (nonce.seat >= seats || given[nonce.seat]) return "a nonce is for no seat, or is its seat's second";
        given[nonce.seat] = true;
    }
    return std::nullopt;
}

std::string describe(const Input& input, const Game& game) {
    const Swap* swap = std::get_if<Swap>(&input.what);
    const std::uint32_t moves = input.seat < game.seats() ? game.standing(input.seat).moves : 0;
    const std::string by = game.seats() > 1 ? " by seat " + std::to_string(input.seat) : "";
    const std::string time = by + " at " + std::to_string(input.time.count()) + " ms";
    const std::string after = " after move " + std::to_string(moves) + time;
    if (const auto* boost = std::get_if<Boost>(&input.what))
        return "the " + std::string(name(boost->booster())) + after;
    if (swap == nullptr) return (std::holds_alternative<Continue>(input.what) ? "the continue" : "the action") + after;
    const auto cell = [](Position at) { return std::to_string(at.x) + "," + std::to_string(at.y); };
    return "move " + std::to_string(moves + 1) + " (" + cell(swap->from) + ":" + cell(swap->to) + time + ")";
}

std::string describe(const std::optional<Ending>& ending) {
    if (!ending) return "no ending";
    std::string text(name(ending->reason));
    for (const SeatResult& seat : ending->seats) {
        text += ", " + std::string(name(seat.verdict)) + " with " + std::to_string(seat.score) + " points in " +
                std::to_string(seat.moves) + " moves";
        if (seat.place != 0) text += " for place " + std::to_string(seat.place);
        if (seat.stars != 0) text += " for " + std::to_string(seat.stars) + (seat.stars == 1 ? " star" : " stars");
        if (&seat - ending->seats.data() == 8) break;  // a forged list may be long
    }
    return text;
}

}  // namespace

Hash commitment_of(const Opening& opening) {
    Bytes<4> rules{};
    for (std::size_t i = 0; i < rules.size(); ++i) rules[i] = static_cast<std::uint8_t>(opening.rules >> 8 * i);
    return sha256(
        {"match3 commitment", view(rules), view(opening.game), view(opening.level_hash), view(opening.secret)});
}

Seed seed_of(const Secret& secret, const std::vector<Nonce>& nonces) {
    std::string in_seat_order(nonces.size() * sizeof(Nonce::bytes), '\0');
    for (const Nonce& nonce : nonces) {
        in_seat_order.replace(nonce.seat * nonce.bytes.size(), nonce.bytes.size(), view(nonce.bytes));
    }
    return sha256({"match3 seed", view(secret), in_seat_order});
}

Game start_game(const Opening& opening, const std::vector<Nonce>& nonces, std::shared_ptr<const Level> level) {
    return {std::move(level), opening.mode,   seed_of(opening.secret, nonces),
            opening.terms,    Clock::running, static_cast<int>(opening.players.size())};
}

Result<std::optional<Game>, std::string> rebuild(const Record& record, std::shared_ptr<const Level> level,
                                                 std::vector<Diff>* last_plays) {
    if (auto fault = check_opening(record, *level)) return *fault;
    std::optional<Game> game;
    if (record.nonces.size() < record.opening.players.size()) {
        if (!record.inputs.empty() || record.ending) return std::string("the game was played without every nonce");
        return game;
    }
    game = start_game(record.opening, record.nonces, std::move(level));

    // Only these are worth a diff.
    std::array<const Input*, max_seats> last{};
    for (const Input& input : record.inputs) {
        if (last_plays != nullptr && input.is_play() && input.seat < game->seats()) last[input.seat] = &input;
    }
    if (last_plays != nullptr) last_plays->resize(game->seats());
    for (const Input& input : record.inputs) {
        const bool is_last = input.seat < game->seats() && last[input.seat] == &input;
        const auto outcome = game->play(input, is_last ? &(*last_plays)[input.seat] : nullptr);
        if (!outcome) return describe(input, *game) + " is refused by the rules: " + std::string(name(outcome.error()));
    }
    if (game->ending() != record.ending) {
        return "the record claims " + describe(record.ending) + ", but its inputs give " + describe(game->ending());
    }
    return game;
}

}  // namespace match3
