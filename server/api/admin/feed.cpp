#include "server/store/feed.hpp"
#include "server/api/admin/handlers.hpp"
#include "server/api/leaderboard_pages.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/play/views.hpp"
#include "server/store/actions.hpp"
#include "server/store/leaderboards.hpp"
#include "server/store/listings.hpp"
#include "server/store/players.hpp"

namespace match3::server::admin_api {
namespace {

constexpr int default_events_per_page = 100;
constexpr int max_events_per_page = 1'000;

/// "TIMELINE-POSITION" for each place, joined by ".".
std::string to_text(const Cursor& cursor) {
    std::string text;
    for (const auto& [timeline, position] : cursor) {
        text += (text.empty() ? "" : ".") + to_hex(timeline) + "-" + std::to_string(position);
    }
    return text;
}

std::optional<Cursor> read_cursor(std::string_view text) {
    Cursor cursor;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view place = rest.substr(0, rest.find('.'));
        rest.remove_prefix(std::min(place.size() + 1, rest.size()));
        const std::size_t dash = place.find('-');
        const auto timeline = from_hex<TimelineId>(place.substr(0, dash));
        const auto position = natural_number(place.substr(dash + 1));
        if (!timeline || !position || cursor.size() == max_timelines_in_cursor) return std::nullopt;
        cursor.push_back({*timeline, *position});
    }
    return to_text(cursor) == text ? std::optional(cursor) : std::nullopt;
}

std::string_view explain(CursorFault fault) {
    switch (fault) {
        case CursorFault::too_old: return "events after this cursor have been deleted for their age";
        case CursorFault::foreign: return "this cursor is another database's";
        case CursorFault::ahead: break;
    }
    return "this cursor is ahead of the feed: the database was replaced by an older copy, and not from a backup";
}

void write_event(Database& db, const Event& event, const LeaderboardReader& reader, v1::Event& out) {
    write_time(event.utc_ms, *out.mutable_time());
    const auto show_game = [&](v1::Game& shown) {
        const auto game = listings::find(db, event.game);
        if (!game) throw StorageError("the feed names a game that is missing");
        write_game(db, *game, shown);
    };
    switch (event.kind) {
        case EventKind::game_finished: return show_game(*out.mutable_game_finished());
        case EventKind::game_voided: return show_game(*out.mutable_game_voided());
        case EventKind::game_set_aside: return show_game(*out.mutable_game_set_aside());
        case EventKind::continue_offered:
            out.mutable_continue_offered()->set_number(static_cast<std::uint32_t>(event.value));
            return show_game(*out.mutable_continue_offered()->mutable_game());
        case EventKind::continue_requested:
            out.mutable_continue_requested()->set_number(static_cast<std::uint32_t>(event.value));
            return show_game(*out.mutable_continue_requested()->mutable_game());
        case EventKind::leaderboard_final: {
            const auto board = leaderboards::find(db, event.value);
            if (board) write_leaderboard(db, *board, reader, *out.mutable_leaderboard_final());
            return;
        }
        case EventKind::ban_changed: {
            const PlayerId player = event.player.value_or(PlayerId{});
            v1::BanChanged& ban = *out.mutable_ban_changed();
            ban.set_player_id(to_hex(player));
            ban.set_studio_id(players::find(db, player).value_or(Account{}).studio_id);
            return ban.set_banned(event.value != 0);
        }
        case EventKind::player_deleted:
            out.mutable_player_deleted()->set_player_id(to_hex(event.player.value_or(PlayerId{})));
            return out.mutable_player_deleted()->set_studio_id(event.studio_id);
        case EventKind::staff_action: {
            const auto action = actions::find(db, event.value);
            if (!action) throw StorageError("the feed names an action that is missing");
            write_action(db, *action, *out.mutable_action_logged()->mutable_action());
            const auto game = is_about_game(action->kind) ? listings::find(db, action->subject) : std::nullopt;
            if (game) write_game(db, *game, *out.mutable_action_logged()->mutable_game());
            return;
        }
        case EventKind::player_flagged: {
            const PlayerId player = event.player.value_or(PlayerId{});
            v1::PlayerFlagged& flag = *out.mutable_player_flagged();
            flag.set_player_id(to_hex(player));
            flag.set_studio_id(players::find(db, player).value_or(Account{}).studio_id);
            return flag.set_signal(static_cast<v1::Signal>(event.value));
        }
        case EventKind::restored: return write_time(event.value, *out.mutable_restored()->mutable_backup_taken());
    }
}

Response show_events(Database& db, const Cursor& after, int count, const LeaderboardReader& reader) {
    const auto page = feed::read(db, after, count);
    if (!page) return failure(v1::ERROR_CODE_CURSOR_EXPIRED, explain(page.error()));
    v1::ListEventsResponse list;
    together_for(db, page->events, [&](const auto& each) {
        const auto& [event, cursor] = each;
        v1::Event& shown = *list.add_events();
        shown.set_cursor(to_text(cursor));
        write_event(db, event, reader, shown);
    });
    list.set_cursor(to_text(page->next));
    return json(list);
}

}  // namespace

Answer list_events(const Call& call) {
    const auto after = read_cursor(parameter(call.parameters, "after"));
    if (!after) return malformed("after must be a cursor that the feed gave");
    const auto count = read_limit(call.parameters, default_events_per_page, max_events_per_page);
    if (!count) return count.error();
    return Answer::query(
        [after = *after, count = *count, catalog = call.services.node.catalog()](Database& db, const Caller& caller) {
            return show_events(db, after, count, {Audience::staff, {}, catalog, caller.utc_ms});
        });
}

}  // namespace match3::server::admin_api
