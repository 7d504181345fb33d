#include "server/node/matchmaker.hpp"

#include "server/node/messages.hpp"
#include "server/node/new_game.hpp"
#include "server/node/people.hpp"
#include "server/storage/no_shows.hpp"

namespace match3::server {
namespace {

struct Background {
    /// The game that the request's key has made.
    std::optional<GameListing> earlier;
    std::optional<v1::Error> obstacle;
    v1::Person person;
    int rating = 0;
    NoShows no_shows;
};

v1::LobbyEvent assigned(const std::string& key, const GameId& id, Mode mode, std::uint32_t ready_within_ms) {
    v1::LobbyEvent event;
    v1::GameAssigned& news = *event.mutable_game_assigned();
    news.set_request_key(key);
    news.set_game_id(to_hex(id));
    news.set_mode(static_cast<v1::Mode>(mode));
    news.set_ready_within_ms(ready_within_ms);
    return event;
}

}  // namespace

Matchmaker::Matchmaker(World& world, const Limits& limits, const Catalog& catalog, Journal& journal, Sessions& sessions,
                       Games& games, Announcer& announcer, Peers& peers, Counters& counters)
    : world_(world),
      limits_(limits),
      catalog_(catalog),
      journal_(journal),
      sessions_(sessions),
      games_(games),
      announcer_(announcer),
      peers_(peers),
      counters_(counters) {}

void Matchmaker::admit(Session& session, const std::string& key, std::optional<v1::Mode> mode, Admitted then) {
    if (auto error = check_key_and_mode(key, mode.value_or(v1::MODE_RACE))) return refuse(session.player, key, *error);
    const auto look_up = [player = session.player, key, mode, utc_ms = world_.utc_ms(),
                          most = limits_.unfinished_games](Store& store) {
        Background found;
        if (const auto earlier = store.find_request(player, key)) found.earlier = store.find_game(*earlier);
        found.obstacle = check_player(store, player, Mode::race, most);
        if (found.obstacle) return found;
        write_person(store.find_player(player).value(), found.person);
        if (mode && has_rivals(static_cast<Mode>(*mode))) {
            found.rating = store.rating(player, static_cast<Mode>(*mode), utc_ms).points;
            found.no_shows = find_no_shows(store, player, utc_ms);
        }
        return found;
    };
    sessions_.ask(session, look_up, [this, key, mode, then = std::move(then)](Session* asker, const Background& found) {
        if (asker == nullptr) return;
        if (found.earlier) return tell_again(asker->player, key, *found.earlier);
        const bool offered = std::any_of(limits_.client_modes.begin(), limits_.client_modes.end(), has_rivals);
        auto error = offered ? found.obstacle : starts_switched_off();
        if (!error && mode) error = check_mode(*asker, static_cast<Mode>(*mode));
        if (error) return refuse(asker->player, key, *error);
        const GameTime barred(found.no_shows.barred_until_ms(limits_.modes.no_show_seconds * std::int64_t{1000}) -
                              world_.utc_ms());
        then(*asker, {asker->player, key, found.person, found.rating, barred});
    });
}

std::optional<v1::Error> Matchmaker::check_mode(const Session& session, Mode mode) const {
    if (!has_rivals(mode)) return make_error(v1::ERROR_CODE_MALFORMED, "mode must be MODE_RACE or MODE_DUEL");
    if (!limits_.client_modes.contains(mode)) return starts_switched_off();
    const auto level = level_for(catalog_, limits_.modes, mode);
    if (!level) return level.error();
    return check_capabilities(*level->stored->level, session.capabilities,
                              {.mode = mode, .terms = limits_.modes.terms_of(mode)});
}

void Matchmaker::make(const std::vector<Entrant>& entrants, Mode mode, const Stakes& stakes,
                      std::function<void(const Hindrance&)> hindered, std::function<void(const GameId&)> made_it) {
    // Among other nodes, the first player to come decides where it is played, and so needs no relay.
    const Epoch owner = peers_.possible() ? 0 : journal_.epoch();
    NewGame game{{.game = world_.random<16>(), .mode = mode, .secret = world_.random<32>()},
                 owner,
                 world_.utc_ms(),
                 limits_.unfinished_games};
    game.opening.terms = limits_.modes.terms_of(mode);
    GameRequest request;
    request.stakes = stakes;
    for (const Entrant& entrant : entrants) {
        game.opening.players.push_back(entrant.player);
        request.seat_keys.push_back(entrant.key);
    }
    const auto store_it = [game, request, catalog = catalog_,
                           &modes = limits_.modes](Store& store) -> Result<MadeGame, Hindrance> {
        for (std::size_t seat = 0; seat < game.opening.players.size(); ++seat) {
            const PlayerId& player = game.opening.players[seat];
            const auto locked = store.find_player(player);
            if (player == bot_id) {
                if (!locked) store.add_player({.id = bot_id, .created_ms = game.utc_ms, .bot = true});
            } else if (const auto earlier = store.find_request(player, request.seat_keys[seat])) {
                return Hindrance{make_error(v1::ERROR_CODE_CONFLICT, "a player's requestKey has made another game"),
                                 player, store.find_game(*earlier)};
            }
        }
        const auto level = level_for(catalog, modes, game.opening.mode);
        if (!level) return Hindrance{level.error()};
        auto made = make_game(store, game, *level, request);
        if (!made) return Hindrance{made.error(), from_hex<PlayerId>(made.error().player_id())};
        return std::move(*made);
    };
    journal_.ask(store_it, [this, entrants, hindered = std::move(hindered),
                            made_it = std::move(made_it)](const Result<MadeGame, Hindrance>& made) {
        if (!made && hindered) return hindered(made.error());
        if (!made) {
            for (const Entrant& entrant : entrants) turn_away(entrant, made.error());
            return;
        }
        if (!peers_.possible()) games_.adopt(*made);
        note_made(counters_, made->opening);
        if (made_it) made_it(made->opening.game);
        const std::uint32_t ready_within = ms_until(std::chrono::seconds(limits_.modes.ready_seconds), {});
        for (const Entrant& entrant : entrants) {
            end_wait(entrant.player);
            tell(entrant.player, assigned(entrant.key, made->opening.game, made->opening.mode, ready_within));
        }
    });
}

void Matchmaker::play_bot(Session& session, const v1::StartGame& request) {
    const auto start = [this, mode = static_cast<Mode>(request.mode()), level = request.level()](
                           Session&, const Entrant& entrant) {
        if (!level.empty()) return refuse(entrant.player, entrant.key, no_choice_of_level());
        if (limits_.modes.bot_wait_seconds == 0) {
            return refuse(entrant.player, entrant.key,
                          make_error(v1::ERROR_CODE_SWITCHED_OFF, "this server has no bot"));
        }
        end_wait(entrant.player);
        make({entrant, {bot_id}}, mode, {.watchable = true});
    };
    admit(session, request.request_key(), request.mode(), start);
}

void Matchmaker::rematch(Session& session, const v1::Rematch& request) {
    admit(session, request.request_key(), std::nullopt, [this](Session& asker, const Entrant& entrant) {
        LiveGame* live = asker.game;
        if (live == nullptr || asker.role != Role::player || !live->contest || !live->ended()) {
            return refuse(asker, v1::ERROR_CODE_NOT_ALLOWED,
                          "a rematch needs a seat in a race or a duel that has ended");
        }
        Contest& contest = *live->contest;
        if (contest.listing.ordered) {
            return refuse(asker, v1::ERROR_CODE_NOT_ALLOWED,
                          "the operator's backend made this game, and makes the next");
        }
        if (auto error = check_mode(asker, live->opening.mode)) return refuse(asker.player, entrant.key, *error);
        contest.rematch_keys[asker.seat] = entrant.key;
        announcer_.changed(*live);
        rematch_if_agreed(*live);
    });
}

void Matchmaker::rematch_if_agreed(LiveGame& live) {
    Contest& contest = *live.contest;
    std::vector<Entrant> entrants;
    for (Seat seat = 0; seat < std::ssize(live.seats); ++seat) {
        if (!live.is_present(seat)) continue;
        if (!live.wants_rematch(seat)) return;
        entrants.push_back({live.opening.players[seat], contest.rematch_keys[seat]});
    }
    if (std::ssize(entrants) < seats_in(live.opening.mode)) return;
    for (std::string& key : contest.rematch_keys) key.clear();
    make(entrants, live.opening.mode, {.rated = contest.listing.rated, .watchable = contest.listing.watchable});
}

void Matchmaker::after_a_commit(Session& session, std::function<void(Session&)> then) {
    sessions_.ask(
        session, [](Store&) { return true; },
        [then = std::move(then)](Session* asker, bool) {
            if (asker != nullptr) then(*asker);
        });
}

void Matchmaker::stop_waiting(Session& session) {
    after_a_commit(session, [this](Session& asker) {
        v1::LobbyEvent event;
        v1::WaitEnded& ended = *event.mutable_wait_ended();
        if (const auto wait = waits_.find(asker.player); wait != waits_.end()) {
            ended.set_request_key(wait->second.entrant.key);
        }
        end_wait(asker.player);
        // A game that is being made for the player is told of first.
        after_a_commit(asker, [this, event](Session& same) { tell(same.player, event); });
    });
}

void Matchmaker::leave(const Session& session) {
    const auto wait = waits_.find(session.player);
    if (session.stage != Session::Stage::signed_in || wait == waits_.end()) return;
    if (wait->second.code.empty()) return end_wait(session.player);
    // A phone drops its socket while its owner is in another app, sending the code to a friend.
    wait->second.away_since = std::min(wait->second.away_since, world_.now());
    tell_room(wait->second.code);
}

void Matchmaker::end_wait(const PlayerId& player) {
    const auto ended = waits_.extract(player);
    if (ended.empty()) return;
    const Wait& wait = ended.mapped();
    if (!wait.code.empty()) return leave_room(wait.code, player);
    queues_.at(wait.mode).remove(wait.ticket);
    tickets_.erase(wait.ticket);
}

void Matchmaker::tell(const PlayerId& player, const v1::LobbyEvent& event) {
    Session* session = sessions_.find(player);
    if (session == nullptr) return;
    v1::ServerMessage message;
    *message.mutable_lobby() = event;
    sessions_.send(*session, message);
}

void Matchmaker::tell_again(const PlayerId& player, const std::string& key, const GameListing& game) {
    const LiveGame* live = games_.find(game.id);
    const Time ready_by = live != nullptr && live->contest ? live->contest->ready_by : never;
    tell(player, assigned(key, game.id, game.mode, ready_by == never ? 0 : ms_until(ready_by, world_.now())));
}

void Matchmaker::turn_away(const Entrant& entrant, const Hindrance& hindrance) {
    if (hindrance.player && hindrance.player != entrant.player) {
        // Why is that player's own business.
        return refuse(entrant.player, entrant.key,
                      make_error(v1::ERROR_CODE_NOT_ALLOWED, "another of the players cannot have this game"));
    }
    if (hindrance.earlier) return tell_again(entrant.player, entrant.key, *hindrance.earlier);
    refuse(entrant.player, entrant.key, hindrance.error);
}

void Matchmaker::refuse(const PlayerId& player, const std::string& key, const v1::Error& error) {
    note_refused(counters_, error);
    v1::LobbyEvent event;
    event.mutable_start_refused()->set_request_key(key);
    *event.mutable_start_refused()->mutable_error() = error;
    tell(player, event);
}

void Matchmaker::refuse(const Session& session, v1::ErrorCode code, std::string_view message) {
    v1::LobbyEvent event;
    *event.mutable_refused() = make_error(code, message);
    tell(session.player, event);
}

}  // namespace match3::server
