#include "server/services/moderation.hpp"
#include "server/services/backlog.hpp"
#include "server/services/outcomes.hpp"
#include "server/store/actions.hpp"
#include "server/store/evidence.hpp"
#include "server/store/feed.hpp"
#include "server/store/games.hpp"
#include "server/store/listings.hpp"
#include "server/store/notices.hpp"
#include "server/store/players.hpp"

namespace match3::server {
namespace {

std::vector<PlayerId> players_of(const GameListing& game) {
    std::vector<PlayerId> ids(game.seats.size());
    std::transform(game.seats.begin(), game.seats.end(), ids.begin(), std::mem_fn(&SeatListing::player));
    return ids;
}

void update_listing(Database& db, const PlayerId& player) {
    if (const auto account = players::find(db, player)) relist(db, *account);
}

void set_banned(Database& db, const PlayerId& player, bool banned, std::int64_t utc_ms) {
    if (!players::set_banned(db, player, banned)) return;
    update_listing(db, player);
    if (banned) notices::post(db, {NoticeKind::banned, player});
    feed::add(db, {.kind = EventKind::ban_changed, .utc_ms = utc_ms, .value = banned ? 1 : 0, .player = player});
}

StaffAction carry_out(Database& db, StaffAction action, std::string_view request_key) {
    action.number = actions::add(db, action, request_key);
    const bool on = !action.undoes;
    const auto game = is_about_game(action.kind) ? listings::find(db, action.subject) : std::nullopt;
    if (game) players::lock(db, players_of(*game));
    switch (action.kind) {
        case ActionKind::clear: evidence::apply_clears(db, action.subject); break;
        case ActionKind::hide:
            players::set_hidden(db, action.subject, on);
            update_listing(db, action.subject);
            break;
        case ActionKind::ban: set_banned(db, action.subject, on, action.note.utc_ms); break;
        case ActionKind::void_game:
            if (!game) break;
            set_voided(db, game->number, on);
            work_off(db, players_of(*game));
            break;
        case ActionKind::hold:
            if (game) games::set_held(db, game->number, on);
            break;
        case ActionKind::publish:
        case ActionKind::roll_back:
        case ActionKind::unpublish: break;
    }

    // Retention deletes a game with its last event. For one in play, that is yet to come.
    const GameNumber ended = game && game->ended_ms != 0 ? game->number : 0;
    feed::add_placed(db, {EventKind::staff_action, action.note.utc_ms, ended, action.number});
    if (action.kind == ActionKind::clear && on) evidence::extend_clear(db, action.number, action.subject);
    games::note_last_event(db, ended);
    return action;
}

}  // namespace

Result<StaffAction, ActionRefusal> take_action(Database& db, ActionKind kind, const Bytes<16>& subject,
                                               const ActionNote& note, std::string_view request_key) {
    if (is_about_game(kind)) games::lock(db, subject);
    if (const auto earlier = actions::find_by_key(db, request_key)) {
        if (earlier->kind != kind || earlier->subject != subject) return ActionRefusal::key_reused;
        return *earlier;
    }
    if (is_about_game(kind)) {
        const auto game = listings::find(db, subject);
        if (!game) return ActionRefusal::no_subject;
        if (kind == ActionKind::void_game && game->void_reason && !game->voided) return ActionRefusal::void_already;
    } else {
        const auto account = players::find(db, subject);
        if (!account) return ActionRefusal::no_subject;
        if (account->bot) return ActionRefusal::is_bot;
    }
    // A player who was cleared can be flagged again, and cleared again.
    if (kind != ActionKind::clear || !evidence::is_flagged(db, subject)) {
        if (const auto standing = actions::standing(db, kind, subject)) return *standing;
        if (kind == ActionKind::clear) return ActionRefusal::not_flagged;
    }
    return carry_out(db, {note, kind, subject}, request_key);
}

void log_version_action(Database& db, ActionKind kind, std::uint32_t version, const ActionNote& note) {
    carry_out(db, {note, kind, subject_for(version)}, {});
}

StaffAction undo_action(Database& db, const StaffAction& decision, const ActionNote& note) {
    if (is_about_game(decision.kind)) {
        games::lock(db, decision.subject);
    } else {
        players::lock(db, {decision.subject});
    }
    const auto undone_by = actions::find(db, decision.number).value_or(decision).undone_by;
    if (const auto earlier = undone_by ? actions::find(db, *undone_by) : std::nullopt) return *earlier;
    return carry_out(db, {note, decision.kind, decision.subject, decision.note.id}, {});
}

}  // namespace match3::server
