#include "server/node/back_office.hpp"

#include "server/log/log.hpp"
#include "server/log/text.hpp"
#include "server/node/daily.hpp"
#include "server/node/messages.hpp"
#include "server/node/named_leaderboard.hpp"
#include "server/node/new_game.hpp"
#include "server/storage/guests.hpp"

namespace match3::server {
namespace {

constexpr std::size_t max_reference_bytes = 200;

v1::Error malformed(const std::string& message) {
    return make_error(v1::ERROR_CODE_MALFORMED, message);
}

v1::Error no_such(const std::string& thing) {
    return make_error(v1::ERROR_CODE_NOT_FOUND, "there is no such " + thing);
}

std::function<void()> on_failure(const BackOffice::Answer& answer) {
    return [answer] { answer(database_unavailable()); };
}

/// Gives an opening with the request's mode and players, and the terms that it asks for.
Result<Opening, v1::Error> read_order(const v1::CreateGameRequest& request) {
    if (auto error = check_key_and_mode(request.request_key(), request.mode())) return *error;
    if (request.reference().size() > max_reference_bytes || !is_plain_text(request.reference())) {
        return malformed("reference must be at most 200 bytes of UTF-8, with no control characters");
    }
    if (request.continue_seconds() > max_continue_seconds) {
        return malformed("continueSeconds must be at most " + std::to_string(max_continue_seconds));
    }
    Opening opening{.mode = static_cast<Mode>(request.mode())};
    const int fewest = seats_in(opening.mode);
    const int most = most_seats_in(opening.mode);
    if (request.seats_size() < fewest || request.seats_size() > most) {
        return malformed("seats must list as many as the mode has: " + std::to_string(fewest) +
                         (most == fewest ? "" : " to " + std::to_string(most)));
    }
    if (request.rated() && request.seats_size() != 2) return malformed("only a race or a duel of two can be rated");
    if (request.watchable() && fewest == 1) return malformed("only a race or a duel can be watchable");
    if (opening.mode == Mode::daily && !request.level().empty()) return malformed("level must be empty in MODE_DAILY");
    opening.terms.continue_seconds = request.continue_seconds();
    for (const v1::SeatOrder& seat : request.seats()) {
        const auto player = from_hex<PlayerId>(seat.player_id());
        if (!player) return malformed("playerId must be 32 hexadecimal digits, as POST /admin/v1/players gives it");
        if (std::count(opening.players.begin(), opening.players.end(), *player) != 0) {
            return malformed("a player can have only one seat");
        }
        const auto boosters = read_boosters(seat.boosters());
        if (!boosters)
            return malformed("a seat may be granted at most " + std::to_string(max_boosters) + " of a booster");
        opening.players.push_back(*player);
        opening.terms.boosters.push_back(*boosters);
    }
    auto& grants = opening.terms.boosters;
    if (std::all_of(grants.begin(), grants.end(), std::mem_fn(&Boosters::empty))) grants.clear();
    return opening;
}

/// The same for two requests that differ only in how they were written.
Hash hash_of(const v1::CreateGameRequest& request, Opening asked) {
    asked.level_id = request.level();
    asked.rules = 0;
    std::string bytes;
    append(bytes, asked);
    bytes += {static_cast<char>(request.rated()), static_cast<char>(request.watchable())};
    return sha256({bytes, view(sha256({request.leaderboard()})), request.reference()});
}

struct Creation {
    BackOffice::Outcome outcome;
    /// Only if this request made the game.
    std::optional<Opening> made;
};

Result<Catalog::Entry, v1::Error> choose_level(Store& store, const Catalog& catalog, const ModeSettings& modes,
                                               const std::string& wanted, const NewGame& game) {
    const Mode mode = game.opening.mode;
    if (mode == Mode::daily) return daily_level(store, game.opening.secret, game.utc_ms);
    if (wanted.empty() && !modes.level_of(mode).empty()) return level_for(catalog, modes, mode);
    const Catalog::Entry* level = catalog.find(wanted);
    if (level == nullptr) return no_such("level");
    if (mode == Mode::campaign && std::count(catalog.campaign().begin(), catalog.campaign().end(), level) == 0) {
        return no_such("level in the campaign");
    }
    return *level;
}

Creation create(Store& store, const Catalog& catalog, const ModeSettings& modes, const v1::CreateGameRequest& request,
                const Hash& hash, const NewGame& game) {
    // Their locks come first, in case another node is at an earlier try of this order.
    std::vector<std::optional<Account>> accounts;
    accounts.reserve(game.opening.players.size());
    for (const PlayerId& player : game.opening.players) accounts.push_back(store.find_player(player));
    if (const auto earlier = store.find_order(request.request_key())) {
        if (earlier->second == view(hash)) return {earlier->first};
        return {make_error(v1::ERROR_CODE_CONFLICT, "another request has used this requestKey")};
    }
    for (const auto& account : accounts) {
        if (!account || account->deleted || account->bot) return {no_such("player")};
    }
    const auto level = choose_level(store, catalog, modes, request.level(), game);
    if (!level) return {level.error()};
    if (!request.leaderboard().empty()) {
        if (auto error = open_leaderboard(store, request.leaderboard(), game.utc_ms)) return {*error};
    }
    for (const auto& account : accounts) {
        if (account.value().studio_id.empty()) Guests(store).vouch_for(account->id);
    }
    const Stakes stakes{request.rated(), request.watchable(), request.leaderboard(),
                        game.opening.mode != Mode::timed || level->id == modes.timed_level};
    const auto made = make_game(store, game, *level, {request.request_key(), view(hash), request.reference(), stakes});
    if (!made) return {made.error()};
    if (has_rivals(game.opening.mode)) {
        for (const PlayerId& player : game.opening.players) Roster(store).post({NoticeKind::invited, player});
    }
    return {made->opening.game, made->opening};
}

}  // namespace

void BackOffice::create_game(const v1::CreateGameRequest& request, const Answer& answer) {
    const auto asked = read_order(request);
    if (!asked) return answer(asked.error());
    NewGame game{*asked, 0, world_.utc_ms(), limits_.unfinished_games};
    game.opening.terms = limits_.modes.terms_of(asked->mode);
    game.opening.terms.boosters = asked->terms.boosters;
    game.opening.terms.continue_seconds = asked->terms.continue_seconds;
    game.opening.game = world_.random<16>();
    game.opening.secret = world_.random<32>();
    journal_.ask([catalog = catalog_, &modes = limits_.modes, request, hash = hash_of(request, *asked),
                  game](Store& store) { return create(store, catalog, modes, request, hash, game); },
                 [this, answer](const Creation& creation) {
                     if (creation.made) note_made(counters_, *creation.made);
                     // Its ready check runs whether or not anybody comes. Among other nodes, the pulse sees to both.
                     if (creation.made && has_rivals(creation.made->mode) && !peers_.possible()) {
                         games_.load(creation.made->game);
                         for (const PlayerId& player : creation.made->players) lobby_.invite(player);
                     }
                     if (!creation.outcome) note_refused(counters_, creation.outcome.error());
                     answer(creation.outcome);
                 },
                 on_failure(answer));
}

}  // namespace match3::server
