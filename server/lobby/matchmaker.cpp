#include "server/lobby/matchmaker.hpp"

#include <algorithm>
#include "server/db/together.hpp"
#include "server/messages/capabilities.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"
#include "server/store/blocks.hpp"
#include "server/store/listings.hpp"
#include "server/store/no_shows.hpp"
#include "server/store/players.hpp"
#include "server/store/ratings.hpp"
#include "server/store/seats.hpp"

namespace match3::server {

v1::LobbyEvent game_assigned(const std::string& key, const GameId& id, Mode mode, std::uint32_t ready_within_ms) {
    v1::LobbyEvent event;
    v1::GameAssigned& news = *event.mutable_game_assigned();
    news.set_request_key(key);
    news.set_game_id(to_hex(id));
    news.set_mode(static_cast<v1::Mode>(mode));
    news.set_ready_within_ms(ready_within_ms);
    return event;
}

v1::LobbyEvent start_refused(const std::string& key, const v1::Error& error) {
    v1::LobbyEvent event;
    event.mutable_start_refused()->set_request_key(key);
    *event.mutable_start_refused()->mutable_error() = error;
    return event;
}

void Matchmaker::admit(Session& session, const std::string& key, std::optional<v1::Mode> mode, Admitted then) {
    if (auto error = check_key_and_mode(key, mode.value_or(v1::Mode_MAX))) return refuse(session.player, key, *error);
    const auto look_up = [player = session.player, key, mode, utc_ms = world_.utc_ms(),
                          &limits = limits_](Database& db) -> Result<Entrant, CreateError> {
        // Its lock comes first.
        const Account account = players::find(db, player).value_or(Account{.id = player, .deleted = true});
        Entrant entrant{player, key};
        std::optional<GameId> earlier;
        std::optional<v1::Error> error;
        const auto read_rating = [&] {
            if (mode)
                entrant.rating = rating_of(ratings::of(db, player, static_cast<Mode>(*mode), utc_ms).skill).points;
        };
        const auto read_no_shows = [&] {
            const std::int64_t first_wait_ms = limits.modes.no_show_seconds * std::int64_t{1000};
            entrant.barred_from_queue =
                GameTime(no_shows::of(db, player, utc_ms).barred_until_ms(first_wait_ms) - utc_ms);
        };
        together(db, {[&] { earlier = seats::find_request(db, player, key); },
                      [&] { error = check_player(db, account, true, limits.unfinished_games); }, read_rating,
                      read_no_shows, [&] { entrant.blocked = blocks::latest(db, player, max_blocks); }});
        if (earlier) return CreateError{{}, player, listings::find(db, *earlier)};
        if (std::none_of(limits.client_modes.begin(), limits.client_modes.end(),
                         [](Mode each) { return spec_of(each).has_rivals(); })) {
            return CreateError{starts_switched_off()};
        }
        if (error) return CreateError{*error};
        write_person(account, entrant.person);
        return entrant;
    };
    sessions_.ask(
        session, look_up,
        [this, key, mode, then = std::move(then)](Session* asker, const Result<Entrant, CreateError>& entrant) {
            if (asker == nullptr) return;
            if (!entrant) return sessions_.send(*asker, answer_to({asker->player, key}, entrant.error()));
            if (auto error = mode ? check_mode(*asker, static_cast<Mode>(*mode)) : std::nullopt)
                return refuse(asker->player, key, *error);
            then(*asker, *entrant);
        });
}

std::optional<v1::Error> Matchmaker::check_mode(const Session& session, Mode mode) const {
    if (!spec_of(mode).has_rivals()) return make_error(v1::ERROR_CODE_MALFORMED, "mode must be MODE_RACE or MODE_DUEL");
    if (!limits_.client_modes.contains(mode)) return starts_switched_off();
    const auto level = configured_level(catalog_, limits_.modes, mode);
    if (!level) return level.error();
    return check_capabilities(*level->stored->level, session.capabilities,
                              {.mode = mode, .terms = spec_of(mode).terms(limits_.modes)});
}

void Matchmaker::make(const GameRequest& request, std::function<void(const CreateError&)> failed,
                      std::function<void(const GameId&)> succeeded) {
    // Among other nodes, the first player to come decides where it is played, and so needs no relay.
    const bool owned = !runtime_.has_peers();
    const auto then = [this, owned, entrants = request.seats, failed = std::move(failed),
                       succeeded = std::move(succeeded)](const Creation& made) {
        if (!made && failed) return failed(made.error());
        if (!made) {
            for (const auto& entrant : entrants) tell(entrant.player, answer_to(entrant, made.error()));
            return;
        }
        games_.note_made(*made, owned);
        if (succeeded) succeeded(made->opening.game);
        const std::uint32_t ready_within = ms_until(std::chrono::seconds(limits_.modes.ready_seconds), {});
        for (const auto& [player, key] : entrants) {
            end_wait(player);
            tell(player, game_assigned(key, made->opening.game, made->opening.mode, ready_within));
        }
    };
    commits_.ask(GameFactory(world_, limits_, catalog_, owned ? commits_.epoch() : 0, request), then);
}

void Matchmaker::stop_waiting(Session& session) {
    after_a_commit(session, [this](Session& asker) {
        v1::LobbyEvent event;
        event.mutable_wait_ended()->set_request_key(end_wait(asker.player).value_or(""));
        // A game that is being made for the player is told of first.
        after_a_commit(asker, [this, event](Session& same) { sessions_.send(same, event); });
    });
}

std::optional<std::string> Matchmaker::end_wait(const PlayerId& player) {
    for (WaitingPlace* place : places_) {
        if (auto key = place->remove(player)) return key;
    }
    return std::nullopt;
}

void Matchmaker::after_a_commit(Session& session, std::function<void(Session&)> then) {
    sessions_.ask(
        session, [](Database&) { return true; },
        [then = std::move(then)](Session* asker, bool) {
            if (asker != nullptr) then(*asker);
        });
}

void Matchmaker::tell(const PlayerId& player, const v1::LobbyEvent& event) {
    if (Session* session = sessions_.find(player)) sessions_.send(*session, event);
}

void Matchmaker::refuse(const PlayerId& player, const std::string& key, const v1::Error& error) {
    tell(player, start_refused(key, error));
}

void Matchmaker::forbid(const Session& session, std::string_view message) {
    v1::LobbyEvent event;
    *event.mutable_refused() = make_error(v1::ERROR_CODE_NOT_ALLOWED, message);
    tell(session.player, event);
}

v1::LobbyEvent Matchmaker::answer_to(const GameRequest::Entrant& entrant, const CreateError& failure) {
    if (failure.player && failure.player != entrant.player && !failure.error.kept_apart()) {
        // Why is that player's own business.
        return start_refused(entrant.key,
                             make_error(v1::ERROR_CODE_NOT_ALLOWED, "another of the players cannot have this game"));
    }
    if (!failure.earlier) {
        if (failure.error.code() == v1::ERROR_CODE_TOO_MANY_GAMES) ++counters_.limits_hit.unfinished_games;
        return start_refused(entrant.key, failure.error);
    }
    const LiveGame* live = games_.find(failure.earlier->id);
    const Time ready_by = live != nullptr && live->multiplayer ? live->multiplayer->ready_by : never;
    return game_assigned(entrant.key, failure.earlier->id, failure.earlier->mode,
                         ready_by == never ? 0 : ms_until(ready_by, world_.now()));
}

}  // namespace match3::server
