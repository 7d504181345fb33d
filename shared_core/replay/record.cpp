#include "match3/replay/record.hpp"

#include <algorithm>

namespace match3 {
namespace {

std::optional<std::string> check_opening(const Record& record) {
    const Opening& opening = record.opening;
    if (opening.rules != rules_version) {
        return "the game follows rules version " + std::to_string(opening.rules) + ", which this version does not have";
    }
    const int seats = seats_in(opening.mode);
    if (seats == 0 || static_cast<int>(opening.players.size()) != seats) return "the players do not fit the mode";
    if (!opening.terms.fit(seats)) return "the boosters or the wait for a continue are out of range";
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
    const std::string time = " at " + std::to_string(input.time.count()) + " ms";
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
        text += std::string(seat.verdict == Verdict::won ? ", won" : ", lost") + " with " + std::to_string(seat.score) +
                " points in " + std::to_string(seat.moves) + " moves";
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

Result<std::optional<Game>, std::string> rebuild(const Record& record, std::shared_ptr<const Level> level,
                                                 Diff* last_play) {
    if (auto fault = check_opening(record)) return *fault;
    std::optional<Game> game;
    if (record.nonces.size() < record.opening.players.size()) {
        if (!record.inputs.empty() || record.ending) return std::string("the game was played without every nonce");
        return game;
    }
    game.emplace(std::move(level), record.opening.mode, seed_of(record.opening.secret, record.nonces),
                 record.opening.terms);

    const auto last =
        std::find_if(record.inputs.rbegin(), record.inputs.rend(), [](const Input& input) { return input.is_play(); });
    for (const Input& input : record.inputs) {
        const auto outcome = game->play(input, last != record.inputs.rend() && &input == &*last ? last_play : nullptr);
        if (!outcome) return describe(input, *game) + " is refused by the rules: " + std::string(name(outcome.error()));
    }
    if (game->ending() != record.ending) {
        return "the record claims " + describe(record.ending) + ", but its inputs give " + describe(game->ending());
    }
    return game;
}

}  // namespace match3
