#include "server/node/lobby.hpp"

#include "server/log/log.hpp"
#include "server/node/daily.hpp"
#include "server/node/messages.hpp"
#include "server/node/new_game.hpp"
#include "server/node/people.hpp"
#include "server/storage/guests.hpp"

namespace match3::server {
namespace {

/// A request for a game, with all that it needs from the node's thread.
struct Order {
    v1::StartGame request;
    std::uint32_t capabilities;
    const Limits& limits;
    NewGame game;

    [[nodiscard]] const PlayerId& player() const { return game.opening.players[0]; }
};

Result<Catalog::Entry, v1::Error> choose_level(Store& store, const Catalog& catalog, const Order& order) {
    const std::string& wanted = order.request.level();
    const Mode mode = order.game.opening.mode;
    if (mode == Mode::timed || mode == Mode::daily) {
        if (!wanted.empty()) return no_choice_of_level();
        if (mode == Mode::daily) return daily_level(store, order.game.opening.secret, order.game.utc_ms);
        return level_for(catalog, order.limits.modes, mode);
    }
    if (mode == Mode::solo) {
        if (const Catalog::Entry* entry = catalog.find(wanted)) return *entry;
        return make_error(v1::ERROR_CODE_NOT_FOUND, "there is no such level");
    }
    const Progress progress = store.progress(order.player());
    const auto& campaign = catalog.campaign();
    for (std::size_t place = 0; place < campaign.size(); ++place) {
        const std::string& id = campaign[place]->id;
        const bool is_next = !progress.contains(id) || place + 1 == campaign.size();
        if (wanted.empty() ? !is_next : id != wanted) continue;
        if (catalog.is_unlocked(place, progress)) return *campaign[place];
        return make_error(v1::ERROR_CODE_LEVEL_LOCKED, "win " + campaign[place - 1]->id + " first");
    }
    return make_error(v1::ERROR_CODE_NOT_FOUND, "the campaign has no such level");
}

MadeGame made_before(const GameListing& game) {
    return {0, {.game = game.id, .mode = game.mode}};
}

std::optional<v1::Error> check_daily_try(const v1::DailyTry& asked, bool ranked, std::int64_t utc_ms) {
    if (asked.day() != day_name(utc_ms)) return make_error(v1::ERROR_CODE_STALE, "the day is " + day_name(utc_ms));
    if (asked.ranked() == ranked) return std::nullopt;
    return make_error(v1::ERROR_CODE_STALE, ranked ? "this try would be the ranked one" : "this try would be unranked");
}

/// If the game was made before, its number is 0 and its opening holds only its id and mode.
Result<MadeGame, v1::Error> assign(Store& store, const Catalog& catalog, const Order& order) {
    const v1::StartGame& request = order.request;
    if (auto error = check_key_and_mode(request.request_key(), request.mode())) return *error;
    // First, for its lock: another node may be making a game for them.
    const Account account = store.find_player(order.player()).value_or(Account{});
    if (const auto earlier = store.find_request(order.player(), request.request_key())) {
        return made_before(store.find_game(*earlier).value());
    }
    if (!order.limits.client_modes.contains(order.game.opening.mode)) return starts_switched_off();
    const auto entry = choose_level(store, catalog, order);
    if (!entry) return entry.error();
    if (auto error = check_capabilities(*entry->stored->level, order.capabilities, order.game.opening)) return *error;
    if (request.mode() == v1::MODE_DAILY) {
        const auto taken = store.daily_try(order.player(), order.game.utc_ms);
        const bool resumes = taken && taken->ended_ms == 0 && !taken->damaged;
        if (request.has_daily()) {
            const bool ranked = taken ? resumes : store.ranks(account);
            if (auto error = check_daily_try(request.daily(), ranked, order.game.utc_ms)) return *error;
        }
        if (resumes) return made_before(*taken);
    }
    return make_game(store, order.game, *entry, {request.request_key()});
}

}  // namespace

void Lobby::hello(Session& session, const v1::Hello& hello) {
    if (hello.protocol_version() != protocol_version) {
        return sessions_.close(session, v1::CLOSE_CODE_UNSUPPORTED, v1::ERROR_CODE_UNSUPPORTED,
                               "this server speaks protocol_version " + std::to_string(protocol_version));
    }
    for (const int capability : hello.capabilities()) {
        if (v1::Capability_IsValid(capability)) session.capabilities |= 1U << capability;
    }
    session.stage = Session::Stage::signing_in;
    session.token = token_hash(hello.token());
    sessions_.ask(
        session,
        [hash = session.token, utc_ms = world_.utc_ms()](Store& store) {
            SignIn found{store.find_token(hash, utc_ms)};
            if (!found.account) return SignIn{.moved = store.has_moved(hash)};
            Guests(store).note_visit(found.account->id, utc_ms);
            found.unfinished = store.unfinished_games(found.account->id);
            return found;
        },
        [this](Session* asker, const SignIn& found) {
            if (asker != nullptr) welcome(*asker, found);
        },
        Journal::Urgency::can_wait);
}

void Lobby::welcome(Session& session, const SignIn& found) {
    if (found.moved) return sessions_.close(session, v1::CLOSE_CODE_REPLACED, moved_error());
    if (!found.account) {
        return sessions_.close(session, v1::CLOSE_CODE_UNAUTHENTICATED, v1::ERROR_CODE_UNAUTHENTICATED,
                               "the token is unknown or has expired");
    }
    if (found.account->banned) return sessions_.close(session, v1::CLOSE_CODE_BANNED, banned_error(found.account->id));
    session.since = peers_.clock.at(session.since);
    if (!sessions_.sign_in(session, found.account->id)) return;
    for (const ConnectionId link : peers_.links()) peers_.announce(session, link);
    log::debug("player signed in", {{"player", to_hex(session.player)}});

    v1::ServerMessage message;
    v1::Welcome& welcome = *message.mutable_welcome();
    welcome.set_player_id(to_hex(session.player));
    welcome.set_messages_per_second(limits_.messages_per_second);
    welcome.set_starts_switched_off(limits_.client_modes.empty());
    for (const Mode mode : limits_.client_modes) welcome.add_startable_modes(static_cast<v1::Mode>(mode));
    for (const GameListing& game : found.unfinished) {
        v1::UnfinishedGame& listed = *welcome.add_unfinished();
        listed.set_game_id(to_hex(game.id));
        listed.set_mode(static_cast<v1::Mode>(game.mode));
        listed.set_level(game.level);
    }
    sessions_.send(session, message);
    send_invitations(session, found.unfinished);
}

void Lobby::start_game(Session& session, const v1::StartGame& request) {
    const Opening opening{.game = world_.random<16>(),
                          .mode = static_cast<Mode>(request.mode()),
                          .players = {session.player},
                          .secret = world_.random<32>(),
                          .terms = limits_.modes.terms_of(static_cast<Mode>(request.mode()))};
    const Order order{
        request, session.capabilities, limits_, {opening, journal_.epoch(), world_.utc_ms(), limits_.unfinished_games}};
    sessions_.ask(
        session, [catalog = catalog_, order](Store& store) { return assign(store, catalog, order); },
        [this, key = request.request_key()](Session* asker, const Result<MadeGame, v1::Error>& assigned) {
            v1::ServerMessage message;
            if (assigned) {
                message.mutable_lobby()->mutable_game_assigned()->set_request_key(key);
                message.mutable_lobby()->mutable_game_assigned()->set_game_id(to_hex(assigned->opening.game));
                message.mutable_lobby()->mutable_game_assigned()->set_mode(
                    static_cast<v1::Mode>(assigned->opening.mode));
            } else {
                message.mutable_lobby()->mutable_start_refused()->set_request_key(key);
                *message.mutable_lobby()->mutable_start_refused()->mutable_error() = assigned.error();
                note_refused(counters_, assigned.error());
            }
            if (assigned && assigned->number != 0) {
                games_.adopt(*assigned);
                note_made(counters_, assigned->opening);
            }
            if (asker != nullptr) sessions_.send(*asker, message);
        });
}

void Lobby::invite(const PlayerId& player) {
    Session* session = sessions_.find(player);
    if (session == nullptr || session->is_stand_in()) return;
    sessions_.ask(
        *session, [player](Store& store) { return store.unfinished_games(player); },
        [this](Session* same, const std::vector<GameListing>& unfinished) {
            if (same != nullptr) send_invitations(*same, unfinished);
        });
}

void Lobby::send_invitations(Session& session, const std::vector<GameListing>& unfinished) {
    if (!session.has(v1::CAPABILITY_INVITATIONS)) return;
    for (const GameListing& game : unfinished) {
        if (!game.ordered || !game.awaits_seats) continue;
        v1::ServerMessage message;
        v1::Invitation& invitation = *message.mutable_lobby()->mutable_invitation();
        invitation.set_game_id(to_hex(game.id));
        invitation.set_mode(static_cast<v1::Mode>(game.mode));
        invitation.set_rated(game.rated);
        for (const SeatListing& seat : game.seats) write_person(seat, *invitation.add_people());
        invitation.set_ready_within_ms(ms_until(std::chrono::seconds(limits_.modes.backend_ready_seconds),
                                                GameTime(world_.utc_ms() - game.created_ms)));
        sessions_.send(session, message);
    }
}

}  // namespace match3::server
