#include "server/lobby/sign_in.hpp"

#include "match3/game_folder/client_version.hpp"
#include "match3/game_folder/game_folder.hpp"
#include "server/db/together.hpp"
#include "server/log/log.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"
#include "server/services/experiments.hpp"
#include "server/services/keys.hpp"
#include "server/store/listings.hpp"
#include "server/store/players.hpp"
#include "server/store/tokens.hpp"

namespace match3::server {

void SignIn::hello(Session& session, const v1::Hello& hello) {
    if (hello.protocol_version() != protocol_version) {
        return sessions_.close(session, v1::CLOSE_CODE_UNSUPPORTED, v1::ERROR_CODE_UNSUPPORTED,
                               "this server speaks protocol_version " + std::to_string(protocol_version));
    }
    if (const std::string& oldest = catalog_.game().app.oldest_version; is_older(hello.client_version(), oldest)) {
        return sessions_.close(session, v1::CLOSE_CODE_UNSUPPORTED, v1::ERROR_CODE_CLIENT_TOO_OLD,
                               "this game needs client_version " + oldest + " or later");
    }
    for (const int capability : hello.capabilities()) {
        if (v1::Capability_IsValid(capability)) session.capabilities |= 1U << capability;
    }
    session.stage = Session::Stage::signing_in;
    session.token = token_hash(hello.token());
    sessions_.ask(
        session,
        [hash = session.token, catalog = catalog_, utc_ms = world_.utc_ms()](Database& db) {
            Found found;
            together(db, {[&] { found.account = players::find_by_token(db, hash, utc_ms); },
                          [&] { found.unfinished = listings::unfinished(db, hash); }});
            if (!found.account) return Found{.moved = tokens::has_moved(db, hash)};
            players::note_visit(db, found.account->id, utc_ms);
            tokens::note_use(db, hash, utc_ms);
            if (!found.account->banned) join_on_arrival(db, catalog, found.account->id, utc_ms);
            return found;
        },
        [this](Session* asker, const Found& found) {
            if (asker != nullptr) welcome(*asker, found);
        });
}

void SignIn::welcome(Session& session, const Found& found) {
    if (found.moved) return sessions_.close(session, v1::CLOSE_CODE_REPLACED, moved_error());
    if (!found.account) {
        return sessions_.close(session, v1::CLOSE_CODE_UNAUTHENTICATED, v1::ERROR_CODE_UNAUTHENTICATED,
                               "the token is unknown or has expired");
    }
    if (found.account->banned)
        return sessions_.close(session, v1::CLOSE_CODE_BANNED, banned_error(found.account->id, found.account->ban));
    session.since = runtime_.clock.at(session.since);
    if (!sessions_.sign_in(session, found.account->id)) return;
    on_signed_in(session);
    log::debug("player signed in", {{"player", to_hex(session.player)}});

    v1::ServerMessage message;
    v1::Welcome& welcome = *message.mutable_welcome();
    welcome.set_player_id(to_hex(session.player));
    welcome.set_messages_per_second(limits_.messages_per_second);
    welcome.set_starts_switched_off(limits_.client_modes.empty());
    for (const Mode mode : limits_.client_modes) welcome.add_startable_modes(static_cast<v1::Mode>(mode));
    for (const GameListing& game : found.unfinished) {
        v1::UnfinishedGame& listed = *welcome.add_unfinished();
        listed.set_competition(game.competition);
        listed.set_game_id(to_hex(game.id));
        if (game.challenge) listed.set_challenge(to_hex(*game.challenge));
        listed.set_mode(static_cast<v1::Mode>(game.mode));
        listed.set_level(game.level);
    }
    sessions_.send(session, message);
    send_invitations(session, found.unfinished);
}

void SignIn::invite(const PlayerId& player) {
    Session* session = sessions_.find(player);
    if (session == nullptr || session->is_remote()) return;
    sessions_.ask(
        *session, [player](Database& db) { return listings::unfinished(db, player); },
        [this](Session* same, const std::vector<GameListing>& unfinished) {
            if (same != nullptr) send_invitations(*same, unfinished);
        });
}

void SignIn::send_invitations(Session& session, const std::vector<GameListing>& unfinished) {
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
