#include "server/store/feed.hpp"
#include "server/api/admin/cursor_text.hpp"
#include "server/api/admin/handlers.hpp"
#include "server/api/admin/social.hpp"
#include "server/api/competition_routes.hpp"
#include "server/api/leaderboard_pages.hpp"
#include "server/api/links.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/items.hpp"
#include "server/play/views.hpp"
#include "server/store/actions.hpp"
#include "server/store/identities.hpp"
#include "server/store/leaderboards.hpp"
#include "server/store/listings.hpp"
#include "server/store/players.hpp"
#include "server/store/wallets.hpp"
#include "server/store/webhook.hpp"

namespace match3::server::admin_api {
namespace {

constexpr int default_events_per_page = 100;
constexpr int max_events_per_page = 1'000;

std::string_view explain(CursorFault fault) {
    if (fault == CursorFault::too_old) return "events after this cursor have been deleted for their age";
    if (fault == CursorFault::foreign) return "this cursor is another database's";
    return "the database has gone back to before this cursor, and cannot tell how far; start again with no cursor";
}

void write_event(Database& db, const Event& event, const LeaderboardReader& reader, v1::Event& out) {
    write_time(event.utc_ms, *out.mutable_time());
    const auto show_game = [&](v1::Game& shown) {
        const auto game = listings::find(db, event.game);
        if (!game) throw StorageError("the feed names a game that is missing");
        write_game(db, *game, shown);
    };
    switch (event.kind) {
        case EventKind::game_started: return show_game(*out.mutable_game_started());
        case EventKind::game_finished: return show_game(*out.mutable_game_finished());
        case EventKind::game_voided: return show_game(*out.mutable_game_voided());
        case EventKind::game_set_aside: return show_game(*out.mutable_game_set_aside());
        case EventKind::continue_offered:
            out.mutable_continue_offered()->set_number(static_cast<std::uint32_t>(event.value));
            return show_game(*out.mutable_continue_offered()->mutable_game());
        case EventKind::boosters_granted:
            out.mutable_boosters_granted()->set_booster(static_cast<v1::Booster>(event.value % boosters_granted_step));
            out.mutable_boosters_granted()->set_count(static_cast<std::uint32_t>(event.value / boosters_granted_step));
            return show_game(*out.mutable_boosters_granted()->mutable_game());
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
        case EventKind::links_changed: {
            const PlayerId player = event.player.value_or(PlayerId{});
            v1::LinksChanged& links = *out.mutable_links_changed();
            links.set_player_id(to_hex(player));
            links.set_studio_id(players::find(db, player).value_or(Account{}).studio_id);
            for (const PlayerIdentity& each : identities::of(db, player)) write_identity(each, *links.add_identities());
            return;
        }
        case EventKind::competition_ended:
        case EventKind::prize_changed: return write_competition_event(db, event, out);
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
        case EventKind::wallet_changed: {
            const PlayerId player = event.player.value_or(PlayerId{});
            v1::WalletChanged& change = *out.mutable_wallet_changed();
            change.set_player_id(to_hex(player));
            change.set_studio_id(players::find(db, player).value_or(Account{}).studio_id);
            for (const LedgerEntry& entry : wallets::entries_before(db, player, event.value + 1, 1)) {
                if (entry.number == event.value) write_ledger_entry(entry, Audience::staff, *change.mutable_entry());
            }
            return;
        }
        case EventKind::challenge_sent:
            return write_challenge_news(db, event, reader.catalog, reader.utc_ms, *out.mutable_challenge_sent());
        case EventKind::challenge_played:
            return write_challenge_news(db, event, reader.catalog, reader.utc_ms, *out.mutable_challenge_played());
        case EventKind::friend_news: return write_friend_news(db, event, *out.mutable_friend_news());
        case EventKind::player_flagged: {
            const PlayerId player = event.player.value_or(PlayerId{});
            v1::PlayerFlagged& flag = *out.mutable_player_flagged();
            flag.set_player_id(to_hex(player));
            flag.set_studio_id(players::find(db, player).value_or(Account{}).studio_id);
            return flag.set_signal(static_cast<v1::Signal>(event.value));
        }
        case EventKind::player_reported: {
            const PlayerId player = event.player.value_or(PlayerId{});
            v1::PlayerReported& report = *out.mutable_player_reported();
            report.set_player_id(to_hex(player));
            report.set_studio_id(players::find(db, player).value_or(Account{}).studio_id);
            if (const auto game = listings::find(db, event.game)) report.set_game_id(to_hex(game->id));
            return report.set_kind(static_cast<v1::ReportKind>(event.value));
        }
        case EventKind::restored: return write_time(event.value, *out.mutable_restored()->mutable_backup_taken());
    }
}

/// One request. Before it can be answered, the node may have to place the waiting events, or to act on a loss.
class FeedRequest : public std::enable_shared_from_this<FeedRequest> {
public:
    FeedRequest(const Services& services, Cursor after, int count, LeaderboardReader reader, Reply reply)
        : services_(services),
          after_(std::move(after)),
          count_(count),
          reader_(std::move(reader)),
          reply_(std::move(reply)) {}

    void read() {
        const auto self = shared_from_this();
        services_.query({[this](Database& db) { step_ = look(db); }, [self] { self->take_step(); },
                         [self] { self->reply_(unavailable()); }});
    }

private:
    enum class Step : std::uint8_t { answer, place_waiting, recover };

    Step look(Database& db) {
        const auto page = feed::read(db, after_, count_);
        if (!page) {
            response_ = failure(v1::ERROR_CODE_CURSOR_EXPIRED, explain(page.error()));
            return page.error() == CursorFault::proves_loss ? Step::recover : Step::answer;
        }
        // A page that is not full has all that was stored when the request came.
        if (!has_placed_ && std::ssize(page->events) < count_ && feed::has_waiting(db)) return Step::place_waiting;
        v1::ListEventsResponse list;
        together_for(db, page->events, [&](const auto& each) {
            const auto& [event, cursor] = each;
            v1::Event& shown = *list.add_events();
            shown.set_cursor(to_text(cursor, services_.keys));
            write_event(db, event, reader_, shown);
        });
        list.set_cursor(to_text(page->next, services_.keys));
        response_ = json(list);
        return Step::answer;
    }

    void take_step() {
        if (step_ == Step::answer) return reply_(std::move(response_));
        Node& node = services_.node;
        if (!node.ready() || (step_ == Step::recover && has_recovered_)) return reply_(unavailable());
        const auto self = shared_from_this();
        if (step_ == Step::place_waiting) {
            has_placed_ = true;
            node.commits().add(
                {feed::place_waiting, [self] { self->read(); }, [self] { self->reply_(unavailable()); }});
        } else {
            has_recovered_ = true;
            node.known_commits().witness(after_);
            node.recover("a backend's cursor shows events that the database has lost", [self] { self->read(); });
        }
    }

    const Services& services_;
    Cursor after_;
    int count_;
    LeaderboardReader reader_;
    Reply reply_;
    bool has_placed_ = false;
    bool has_recovered_ = false;
    Step step_ = Step::answer;
    Response response_;
};

}  // namespace

v1::Event show_event(Database& db, const Event& event, const std::string& cursor, const LeaderboardReader& reader) {
    v1::Event shown;
    shown.set_cursor(cursor);
    write_event(db, event, reader, shown);
    return shown;
}

Answer move_webhook(const Call& call, const v1::MoveWebhookRequest& asked) {
    const auto after = read_cursor(asked.after(), call.services.keys);
    if (asked.after().empty() || (!after && after.error() == BadCursor::malformed)) {
        return malformed("after must be a cursor that the feed gave");
    }
    if (!after) return failure(v1::ERROR_CODE_CURSOR_EXPIRED, explain(CursorFault::foreign));
    return Answer::commit([after = *after](Database& db, const Caller&) {
        const auto position = feed::start_of(db, after);
        if (!position) return failure(v1::ERROR_CODE_CURSOR_EXPIRED, explain(position.error()));
        webhook::move(db, *position);
        return nothing();
    });
}

Answer list_events(const Call& call) {
    const Services& services = call.services;
    const auto after = read_cursor(parameter(call.parameters, "after"), services.keys);
    if (!after && after.error() == BadCursor::malformed) return malformed("after must be a cursor that the feed gave");
    const auto count = read_limit(call.parameters, default_events_per_page, max_events_per_page);
    if (!count) return count.error();
    if (!after) return failure(v1::ERROR_CODE_CURSOR_EXPIRED, explain(CursorFault::foreign));
    return Answer::deferred([&services, after = *after, count = *count](const Caller& caller, const Reply& reply) {
        const LeaderboardReader reader{Audience::staff, {}, services.node.catalog(), caller.utc_ms};
        std::make_shared<FeedRequest>(services, after, count, reader, reply)->read();
    });
}

}  // namespace match3::server::admin_api
