#include "server/services/moderation.hpp"
#include "server/services/backlog.hpp"
#include "server/services/names.hpp"
#include "server/services/outcomes.hpp"
#include "server/store/actions.hpp"
#include "server/store/evidence.hpp"
#include "server/store/feed.hpp"
#include "server/store/games.hpp"
#include "server/store/listings.hpp"
#include "server/store/notices.hpp"
#include "server/store/players.hpp"
#include "server/store/reports.hpp"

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

/// A decision closes the reports that it answers.
void close_reports(Database& db, const StaffAction& action, const std::optional<GameListing>& game) {
    const ActionKind kind = action.kind;
    const PlayerId& player = action.subject;
    const ActionId& id = action.note.id;
    if (kind == ActionKind::ban || kind == ActionKind::dismiss_reports) reports::close(db, player, id);
    if (kind == ActionKind::hide) reports::close(db, player, id, ReportKind::play);
    if (kind == ActionKind::clear_name) reports::close(db, player, id, ReportKind::name);
    if (kind != ActionKind::void_game || !game) return;
    for (const SeatListing& seat : game->seats) reports::close(db, seat.player, id, ReportKind::play, game->id);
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
        case ActionKind::mark_test: players::set_test(db, action.subject, on); break;
        case ActionKind::ban:
            players::set_ban_terms(db, action.subject, action.ban);
            set_banned(db, action.subject, on, action.note.utc_ms);
            break;
        case ActionKind::clear_name:
            action.undoes ? restore_name(db, action.subject, *action.undoes)
                          : clear_name(db, action.subject, action.note.id);
            break;
        case ActionKind::dismiss_reports:
            if (action.undoes) reports::reopen(db, action.subject, *action.undoes);
            break;
        case ActionKind::void_game:
            if (!game) break;
            set_voided(db, game->number, on, action.note.utc_ms);
            work_off(db, players_of(*game));
            break;
        case ActionKind::hold:
            if (game) games::set_held(db, game->number, on);
            break;
        case ActionKind::publish:
        case ActionKind::roll_back:
        case ActionKind::unpublish: break;
    }
    if (on) close_reports(db, action, game);

    // Retention deletes a game with its last event. For one in play, that is yet to come.
    const GameNumber ended = game && game->ended_ms != 0 ? game->number : 0;
    feed::add_placed(db, {EventKind::staff_action, action.note.utc_ms, ended, action.number});
    if (action.kind == ActionKind::clear && on) evidence::extend_clear(db, action.number, action.subject);
    games::note_last_event(db, ended);
    return action;
}

}  // namespace

Result<StaffAction, ActionRefusal> take_action(Database& db, ActionKind kind, const Bytes<16>& subject,
                                               const ActionNote& note, std::string_view request_key,
                                               const BanTerms& ban) {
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
        // These two can be done again and again.
        if (kind == ActionKind::clear_name) {
            if (account->name.empty()) return ActionRefusal::no_name;
            return carry_out(db, {note, kind, subject}, request_key);
        }
        if (kind == ActionKind::dismiss_reports) {
            if (reports::open_about(db, subject, 1).empty()) return ActionRefusal::no_reports;
            return carry_out(db, {note, kind, subject}, request_key);
        }
    }
    // A player who was cleared can be flagged again, and cleared again.
    if (kind != ActionKind::clear || !evidence::is_flagged(db, subject)) {
        const auto standing = actions::standing(db, kind, subject);
        if (standing && standing->ban == ban) return *standing;
        if (kind == ActionKind::clear) return ActionRefusal::not_flagged;
        if (ban.ends_ms != 0 && ban.ends_ms <= note.utc_ms) return ActionRefusal::ended_already;
        if (standing) actions::replace(db, standing->note.id, note.id);
    }
    return carry_out(db, {.note = note, .kind = kind, .subject = subject, .ban = ban}, request_key);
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

void end_ban(Database& db, const PlayerId& player, const ActionId& id, std::int64_t utc_ms) {
    // Staff may have changed it through another node.
    const std::int64_t ends_ms = players::find(db, player).value_or(Account{}).ban.ends_ms;
    if (ends_ms == 0 || ends_ms > utc_ms) return;
    const auto ban = actions::standing(db, ActionKind::ban, player);
    if (!ban) return players::set_ban_terms(db, player, {});
    undo_action(db, *ban, {id, utc_ms, "the server", "The ban has reached its end.", "server"});
}

}  // namespace match3::server
