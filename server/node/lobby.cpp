#include "server/node/lobby.hpp"

#include "server/log/log.hpp"
#include "server/node/messages.hpp"
#include "server/node/names.hpp"

namespace match3::server {
namespace {

constexpr std::size_t min_game_key_length = 16;

/// A request for a game, with all that it needs from the node's thread.
struct Order {
    v1::StartGame request;
    PlayerId player;
    std::uint32_t capabilities;
    GameId id;
    Secret secret;
    Epoch epoch;
    std::int64_t utc_ms;
    Limits limits;
};

struct Assignment {
    Opening opening;
    /// 0 if the request was a repeat. The opening then holds only the game's id.
    GameNumber number = 0;
    std::shared_ptr<const StoredLevel> level;
};

Result<const Catalog::Entry*, v1::Error> choose_level(Store& store, const Catalog& catalog, const Order& order) {
    const std::string& wanted = order.request.level();
    if (order.request.mode() == v1::MODE_SOLO) {
        if (const Catalog::Entry* entry = catalog.find(wanted)) return entry;
        return make_error(v1::ERROR_CODE_NOT_FOUND, "there is no such level");
    }
    const Progress progress = store.progress(order.player);
    const auto& campaign = catalog.campaign();
    for (std::size_t place = 0; place < campaign.size(); ++place) {
        const std::string& id = campaign[place]->id;
        const bool is_next = !progress.contains(id) || place + 1 == campaign.size();
        if (wanted.empty() ? !is_next : id != wanted) continue;
        if (catalog.is_unlocked(place, progress)) return campaign[place];
        return make_error(v1::ERROR_CODE_LEVEL_LOCKED, "win " + campaign[place - 1]->id + " first");
    }
    return make_error(v1::ERROR_CODE_NOT_FOUND, "the campaign has no such level");
}

Result<Assignment, v1::Error> assign(Store& store, const Catalog& catalog, const Order& order) {
    const v1::StartGame& request = order.request;
    if (!is_request_key(request.request_key(), min_game_key_length)) {
        return make_error(v1::ERROR_CODE_MALFORMED, "request_key must be 16 to 64 letters, digits, - or _");
    }
    if (request.mode() != v1::MODE_CAMPAIGN && request.mode() != v1::MODE_SOLO) {
        return make_error(v1::ERROR_CODE_MALFORMED, "mode must be MODE_CAMPAIGN or MODE_SOLO");
    }
    if (const auto earlier = store.find_request(order.player, request.request_key())) return Assignment{{*earlier}};

    if (!order.limits.client_games) {
        return make_error(v1::ERROR_CODE_SWITCHED_OFF, "on this server, only the operator's backend starts games");
    }
    const auto entry = choose_level(store, catalog, order);
    if (!entry) return entry.error();
    const auto& level = (*entry)->stored;
    if (auto error = check_capabilities(*level->level, order.capabilities)) return *error;
    if (std::ssize(store.unfinished_games(order.player)) >= order.limits.unfinished_games) {
        return make_error(
            v1::ERROR_CODE_TOO_MANY_GAMES,
            "finish or resign one of your " + std::to_string(order.limits.unfinished_games) + " games first");
    }
    Opening opening{.game = order.id,
                    .mode = static_cast<Mode>(request.mode()),
                    .level_id = (*entry)->id,
                    .level_hash = level->hash,
                    .players = {order.player},
                    .secret = order.secret};
    opening.commitment = commitment_of(opening);
    const GameNumber number = store.add_game(order.epoch, opening, level->bytes, {request.request_key()}, order.utc_ms);
    return Assignment{std::move(opening), number, level};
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
    sessions_.ask(
        session,
        [hash = token_hash(hello.token()), utc_ms = world_.utc_ms()](Store& store) {
            SignIn found{store.find_token(hash, utc_ms)};
            if (found.account) found.unfinished = store.unfinished_games(found.account->id);
            return found;
        },
        [this](Session* asker, const SignIn& found) {
            if (asker != nullptr) welcome(*asker, found);
        });
}

void Lobby::welcome(Session& session, const SignIn& found) {
    if (!found.account) {
        return sessions_.close(session, v1::CLOSE_CODE_UNAUTHENTICATED, v1::ERROR_CODE_UNAUTHENTICATED,
                               "the token is unknown or has expired");
    }
    if (found.account->banned) return close_as_banned(session);
    if (Session* other = sessions_.find(found.account->id)) {
        // A hello that was slow on an old link must not unseat the link that replaced it.
        if (other->connection > session.connection) return sessions_.close(session, v1::CLOSE_CODE_REPLACED);
        sessions_.close(*other, v1::CLOSE_CODE_REPLACED);
    }
    sessions_.sign_in(session, found.account->id);
    log::debug("player signed in", {{"player", to_hex(session.player)}});

    v1::ServerMessage message;
    v1::Welcome& welcome = *message.mutable_welcome();
    welcome.set_player_id(to_hex(session.player));
    welcome.set_messages_per_second(limits_.messages_per_second);
    welcome.set_starts_switched_off(!limits_.client_games);
    for (const GameListing& game : found.unfinished) {
        v1::UnfinishedGame& listed = *welcome.add_unfinished();
        listed.set_game_id(to_hex(game.id));
        listed.set_mode(static_cast<v1::Mode>(game.mode));
        listed.set_level(game.level);
    }
    sessions_.send(session, message);
}

void Lobby::request(Session& session, const v1::LobbyRequest& request) {
    if (request.has_start_game()) return start_game(session, request.start_game());
    v1::ServerMessage message;
    *message.mutable_lobby()->mutable_unsupported() =
        make_error(v1::ERROR_CODE_UNSUPPORTED, "the request is of no known kind");
    sessions_.send(session, message);
}

void Lobby::start_game(Session& session, const v1::StartGame& request) {
    const Order order{request,
                      session.player,
                      session.capabilities,
                      world_.random<16>(),
                      world_.random<32>(),
                      journal_.epoch(),
                      world_.utc_ms(),
                      limits_};
    sessions_.ask(
        session, [catalog = catalog_, order](Store& store) { return assign(store, catalog, order); },
        [this, key = request.request_key()](Session* asker, const Result<Assignment, v1::Error>& assigned) {
            v1::ServerMessage message;
            if (assigned) {
                message.mutable_lobby()->mutable_game_assigned()->set_request_key(key);
                message.mutable_lobby()->mutable_game_assigned()->set_game_id(to_hex(assigned->opening.game));
            } else {
                message.mutable_lobby()->mutable_start_refused()->set_request_key(key);
                *message.mutable_lobby()->mutable_start_refused()->mutable_error() = assigned.error();
                count_refusal(assigned.error());
            }
            if (assigned && assigned->number != 0) {
                games_.adopt(assigned->number, assigned->opening, assigned->level);
                count_creation(assigned->opening);
            }
            if (asker != nullptr) sessions_.send(*asker, message);
        });
}

void Lobby::count_creation(const Opening& opening) {
    ++counters_.games_created[opening.mode];
    for (const PlayerId& player : opening.players) {
        log::info("game created", {{"game", to_hex(opening.game)},
                                   {"player", to_hex(player)},
                                   {"mode", name_of(static_cast<v1::Mode>(opening.mode))},
                                   {"level_id", opening.level_id}});
    }
}

void Lobby::count_refusal(const v1::Error& error) {
    if (error.code() == v1::ERROR_CODE_TOO_MANY_GAMES) ++counters_.limits_hit.unfinished_games;
}

void Lobby::expel_banned(const PlayerId& player) {
    if (Session* session = sessions_.find(player)) close_as_banned(*session);
}

void Lobby::close_as_banned(Session& session) {
    sessions_.close(session, v1::CLOSE_CODE_BANNED, v1::ERROR_CODE_BANNED, "this account is banned");
}

}  // namespace match3::server
