#include "server/lobby/starts.hpp"
#include "server/messages/errors.hpp"

namespace match3::server {

void Starts::start_game(Session& session, const v1::StartGame& request) {
    if (!request.challenge().empty()) return play_challenge(session, request);
    if (!request.competition().empty()) return play_alone(session, request);
    spec_of(static_cast<Mode>(request.mode())).has_rivals() ? play_bot(session, request) : play_alone(session, request);
}

void Starts::play_alone(Session& session, const v1::StartGame& request) {
    const GameRequest::Entrant entrant{session.player, request.request_key()};
    if (auto error = check_key_and_mode(entrant.key, request.mode()))
        return sessions_.send(session, start_refused(entrant.key, *error));
    GameRequest game{.mode = static_cast<Mode>(request.mode()),
                     .level = request.level(),
                     .seats = {entrant},
                     .capabilities = session.capabilities};
    game.competition = request.competition();
    if (request.has_daily()) game.daily = request.daily();
    sessions_.ask(session, GameFactory(world_, limits_, catalog_, commits_.epoch(), std::move(game)),
                  [this, entrant](Session* asker, const Creation& made) {
                      if (made) games_.note_made(*made, true);
                      const v1::LobbyEvent answer =
                          made ? game_assigned(entrant.key, made->opening.game, made->opening.mode, 0)
                               : matchmaker_.answer_to(entrant, made.error());
                      if (asker != nullptr) sessions_.send(*asker, answer);
                  });
}

void Starts::play_bot(Session& session, const v1::StartGame& request) {
    const auto start = [this, mode = static_cast<Mode>(request.mode()), level = request.level()](
                           Session&, const Entrant& entrant) {
        if (!level.empty()) return matchmaker_.refuse(entrant.player, entrant.key, no_choice_of_level());
        if (limits_.modes.bot_wait_seconds == 0) {
            return matchmaker_.refuse(entrant.player, entrant.key,
                                      make_error(v1::ERROR_CODE_SWITCHED_OFF, "this server has no bot"));
        }
        matchmaker_.end_wait(entrant.player);
        matchmaker_.make({.mode = mode, .seats = {{entrant.player, entrant.key}, {bot_id}}, .watchable = true});
    };
    matchmaker_.admit(session, request.request_key(), request.mode(), start);
}

void Starts::rematch(Session& session, const v1::Rematch& request) {
    matchmaker_.admit(session, request.request_key(), std::nullopt, [this](Session& asker, const Entrant& entrant) {
        LiveGame* live = asker.game;
        if (live == nullptr || asker.role != Role::player || !live->multiplayer || !live->ended()) {
            return matchmaker_.forbid(asker, "a rematch needs a seat in a race or a duel that has ended");
        }
        MultiplayerState& multiplayer = *live->multiplayer;
        if (multiplayer.listing.ordered) {
            return matchmaker_.forbid(asker, "the operator's backend made this game, and makes the next");
        }
        if (auto error = matchmaker_.check_mode(asker, live->opening.mode))
            return matchmaker_.refuse(asker.player, entrant.key, *error);
        multiplayer.rematch_keys[asker.seat] = entrant.key;
        standings_.changed(*live);
        rematch_if_agreed(*live);
    });
}

void Starts::rematch_if_agreed(LiveGame& live) {
    MultiplayerState& multiplayer = *live.multiplayer;
    std::vector<GameRequest::Entrant> entrants;
    for (Seat seat = 0; seat < std::ssize(live.seats); ++seat) {
        if (!live.is_present(seat)) continue;
        if (!live.wants_rematch(seat)) return;
        entrants.push_back({live.opening.players[seat], multiplayer.rematch_keys[seat]});
    }
    if (std::ssize(entrants) < seats_in(live.opening.mode)) return;
    for (std::string& key : multiplayer.rematch_keys) key.clear();
    matchmaker_.make({.mode = live.opening.mode,
                      .seats = entrants,
                      .rated = multiplayer.listing.rated,
                      .watchable = multiplayer.listing.watchable});
}

}  // namespace match3::server
