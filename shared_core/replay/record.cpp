#include "match3/replay/record.hpp"

#include <algorithm>

#include "known_rules.hpp"

namespace match3 {
namespace {

std::optional<std::string> check_opening(const Record& record, const Level& level) {
    const Opening& opening = record.opening;
    if (auto fault = unknown_rules(opening)) return fault;
    if (const std::uint32_t due = rules_of(level, opening.terms); opening.rules != due) {
        return "the game follows rules version " + std::to_string(opening.rules) +
               (due == level.spec().rules ? ", and its level version " : ", and its terms need version ") +
               std::to_string(due);
    }
    const int seats = static_cast<int>(opening.players.size());
    if (auto fault = misfit(level, opening.mode, opening.terms, seats)) return fault;
    for (auto player = opening.players.begin(); player != opening.players.end(); ++player) {
        if (std::find(opening.players.begin(), player, *player) != player) return "a player has two seats";
    }
    if (const Hash commitment = commitment_of(opening); commitment != opening.commitment) {
        return "the secret does not match the commitment: the record has " + to_hex(opening.commitment) +
               ", and the secret gives " + to_hex(commitment);
    }
    std::vector<bool> given(seats);
    for (const Nonce& nonce : record.nonces) {
        if (nonce.seat >= seats || given[nonce.seat]) return "a nonce is for no seat, or is its seat's second";
        given[nonce.seat] = true;
    }
    return std::nullopt;
}

std::string ms(GameTime time) {
    return std::to_string(time.count()) + " ms";
}

std::string describe(const Input& input, const Game& game) {
    const Swap* swap = std::get_if<Swap>(&input.what);
    const std::uint32_t moves = input.seat < game.seats() ? game.standing(input.seat).moves : 0;
    const std::string by = game.seats() > 1 || input.seat != 0 ? " by seat " + std::to_string(input.seat) : "";
    const std::string time = by + " at " + ms(input.time);
    const std::string after = " after move " + std::to_string(moves) + time;
    if (const auto* boost = std::get_if<Boost>(&input.what))
        return "the " + std::string(name(boost->booster())) + after;
    if (const auto* action = std::get_if<Action>(&input.what))
        return "the action " + std::string(name_of_action(*action)) + after;
    if (std::holds_alternative<Grant>(input.what)) return "the grant" + after;
    if (swap == nullptr) return "the continue" + after;
    const auto cell = [](Position at) { return std::to_string(at.x) + "," + std::to_string(at.y); };
    return "move " + std::to_string(moves + 1) + " (" + cell(swap->from) + ":" + cell(swap->to) + time + ")";
}

/// What the game had that the refused input ran into, or nothing if the refusal's name says it all.
std::string obstacle(Refusal refusal, const Input& input, const Game& game, const Terms& terms) {
    if (const auto& ending = game.ending()) {
        return "the game ended as " + std::string(name(ending->reason)) + " at " + ms(game.time());
    }
    if (refusal == Refusal::no_such_seat) return "the last seat is " + std::to_string(game.seats() - 1);
    const Seat seat = input.seat;
    const bool outage = input.what == Input::What(Action::outage);
    const auto deadline = outage ? game.deadline() : game.deadline(seat);
    const std::string due = deadline ? "the deadline is at " + ms(*deadline) : "there is no deadline";
    switch (refusal) {
        case Refusal::too_much_lag:
            return "its lag credit is " + ms(input.lag) + ", and the terms allow " + ms(terms.lag_credit);
        case Refusal::game_over:
            return !outage && game.finished(seat) ? "play on its board ended at " + ms(game.time(seat)) : due;
        case Refusal::too_early:
            if (outage || input.time < game.time(seat)) {
                return "the input before it is at " + ms(outage ? game.time() : game.time(seat));
            }
            return input.is_play() ? "the board settles at " + ms(game.standing(seat).settled) : due;
        case Refusal::not_your_turn: return "it is the turn of seat " + std::to_string(game.turn().value().seat);
        default: return {};
    }
}

/// The first thing in which two endings differ.
std::string difference(const std::optional<Ending>& claimed, const Game& game) {
    const std::optional<Ending>& real = game.ending();
    const auto claim = [&](std::optional<Seat> seat, const std::string& what, const std::string& instead) {
        std::uint32_t moves = 0;
        for (Seat each = 0; each < game.seats(); ++each)
            moves += seat.value_or(each) == each ? game.standing(each).moves : 0;
        const std::string whose = game.seats() == 1 ? "" : seat ? " by seat " + std::to_string(*seat) : " of all seats";
        return "after move " + std::to_string(moves) + whose + " the record claims " + what + ", but its inputs give " +
               instead;
    };
    const auto reason = [](const std::optional<Ending>& ending) {
        return std::string(ending ? name(ending->reason) : "no ending");
    };
    if (!claimed || !real || claimed->reason != real->reason) return claim({}, reason(claimed), reason(real));
    if (claimed->seats.size() != real->seats.size()) {
        return claim({}, std::to_string(claimed->seats.size()) + " results", std::to_string(real->seats.size()));
    }
    const auto [said, found] = std::mismatch(claimed->seats.begin(), claimed->seats.end(), real->seats.begin());
    const auto seat = static_cast<Seat>(found - real->seats.begin());
    const std::pair<const char*, std::uint32_t SeatResult::*> numbers[] = {{"a score of ", &SeatResult::score},
                                                                           {"a move count of ", &SeatResult::moves},
                                                                           {"a star count of ", &SeatResult::stars},
                                                                           {"place ", &SeatResult::place}};
    for (const auto& [label, field] : numbers) {
        if ((*said).*field == (*found).*field) continue;
        return claim(seat, label + std::to_string((*said).*field), std::to_string((*found).*field));
    }
    return claim(seat, "the verdict " + std::string(name(said->verdict)), std::string(name(found->verdict)));
}

}  // namespace

std::optional<std::string> unknown_rules(const Opening& opening) {
    if (opening.rules >= first_rules_version && opening.rules <= rules_version) return std::nullopt;
    return "the game follows rules version " + std::to_string(opening.rules) + ", which this version does not have";
}

std::string_view name_of_mode(Mode mode) {
    constexpr std::string_view names[] = {"campaign", "solo", "timed", "daily", "race", "duel"};
    return seats_in(mode) != 0 ? names[static_cast<int>(mode) - 1] : "unknown";
}

std::string_view name_of_action(Action action) {
    constexpr std::string_view names[] = {"resign",   "abandon", "time_passed", "left",
                                          "returned", "outage",  "offer_draw",  "decline_draw"};
    return action >= Action::resign && action <= Action::decline_draw ? names[static_cast<int>(action) - 1] : "unknown";
}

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
        if (outcome) continue;
        const std::string cause = obstacle(outcome.error(), input, *game, record.opening.terms);
        return describe(input, *game) + " is refused by the rules: " + std::string(name(outcome.error())) +
               (cause.empty() ? "" : ", since " + cause);
    }
    if (game->ending() != record.ending) return difference(record.ending, *game);
    return game;
}

}  // namespace match3
