#include "server/api/admin.hpp"
#include "server/api/parameters.hpp"
#include "server/api/players.hpp"

namespace match3::server {
namespace {

constexpr int default_events_per_page = 100;
constexpr int max_events_per_page = 1'000;

/// "ERA-POSITION" for each place, joined by ".".
std::string to_text(const Cursor& cursor) {
    std::string text;
    for (const auto& [era, position] : cursor) {
        text += (text.empty() ? "" : ".") + to_hex(era) + "-" + std::to_string(position);
    }
    return text;
}

std::optional<Cursor> read_cursor(std::string_view text) {
    Cursor cursor;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view place = rest.substr(0, rest.find('.'));
        rest.remove_prefix(std::min(place.size() + 1, rest.size()));
        const std::size_t dash = place.find('-');
        const auto era = from_hex<EraId>(place.substr(0, dash));
        const auto position = natural_number(place.substr(dash + 1));
        if (!era || !position || cursor.size() == max_eras_in_cursor) return std::nullopt;
        cursor.push_back({*era, *position});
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

void write_event(Store& store, const Event& event, const LeaderboardReader& reader, v1::Event& out) {
    write_time(event.utc_ms, *out.mutable_time());
    const auto show_game = [&](v1::Game& shown) {
        const auto game = store.find_game(event.game);
        if (!game) throw StorageError("the feed names a game that is missing");
        write_game(store, *game, shown);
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
            const auto board = store.find_leaderboard(event.value);
            if (board) write_leaderboard(store, *board, reader, *out.mutable_leaderboard_final());
            return;
        }
        case EventKind::ban_changed: {
            const PlayerId player = event.player.value_or(PlayerId{});
            v1::BanChanged& ban = *out.mutable_ban_changed();
            ban.set_player_id(to_hex(player));
            ban.set_studio_id(store.find_player(player).value_or(Account{}).studio_id);
            return ban.set_banned(event.value != 0);
        }
        case EventKind::player_deleted:
            out.mutable_player_deleted()->set_player_id(to_hex(event.player.value_or(PlayerId{})));
            return out.mutable_player_deleted()->set_studio_id(event.studio_id);
        case EventKind::staff_action: {
            const auto action = store.find_action(event.value);
            if (!action) throw StorageError("the feed names an action that is missing");
            write_action(store, *action, *out.mutable_action_logged()->mutable_action());
            const auto game = is_about_game(action->kind) ? store.find_game(action->subject) : std::nullopt;
            if (game) write_game(store, *game, *out.mutable_action_logged()->mutable_game());
            return;
        }
        case EventKind::player_flagged: {
            const PlayerId player = event.player.value_or(PlayerId{});
            v1::PlayerFlagged& flag = *out.mutable_player_flagged();
            flag.set_player_id(to_hex(player));
            flag.set_studio_id(store.find_player(player).value_or(Account{}).studio_id);
            return flag.set_signal(static_cast<v1::Signal>(event.value));
        }
        case EventKind::restored: return write_time(event.value, *out.mutable_restored()->mutable_backup_taken());
    }
}

Response show_events(Store& store, const Cursor& after, int count, const LeaderboardReader& reader) {
    const auto page = store.read_feed(after, count);
    if (!page) return failure(v1::ERROR_CODE_CURSOR_EXPIRED, explain(page.error()));
    v1::ListEventsResponse list;
    for (const auto& [event, cursor] : page->events) {
        v1::Event& shown = *list.add_events();
        shown.set_cursor(to_text(cursor));
        write_event(store, event, reader, shown);
    }
    list.set_cursor(to_text(page->next));
    return json(list);
}

void list_events(const Services& services, const Request& request, const Reply& reply) {
    auto parameters = read_parameters(request, {"after", "limit"});
    if (!parameters) return reply(parameters.error());
    const auto after = read_cursor((*parameters)["after"]);
    if (!after) return reply(malformed("after must be a cursor that the feed gave"));
    const std::int64_t count =
        parameters->contains("limit") ? natural_number(parameters->at("limit")).value_or(0) : default_events_per_page;
    if (count < 1 || count > max_events_per_page) {
        return reply(malformed("limit must be from 1 to " + std::to_string(max_events_per_page)));
    }
    const LeaderboardReader staff{Audience::staff, {}, services.node.catalog(), services.world.utc_ms()};
    answer_from_query(services, reply, [after = *after, count, staff](Store& store) {
        return show_events(store, after, static_cast<int>(count), staff);
    });
}

}  // namespace

void add_feed_routes(GuardedRouter& router, const Services& services) {
    router.add("GET", "/admin/v1/events", [&](const Request& request, std::string_view, const Reply& reply) {
        list_events(services, request, reply);
    });
}

}  // namespace match3::server
