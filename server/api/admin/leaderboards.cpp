#include <algorithm>

#include "server/api/admin/handlers.hpp"
#include "server/api/leaderboard_pages.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/services/game_factory.hpp"
#include "server/store/leaderboards.hpp"
#include "server/store/players.hpp"

namespace match3::server::admin_api {
namespace {

constexpr std::size_t max_title_bytes = 200;
constexpr int leaderboards_per_page = 100;
constexpr std::uint32_t max_closing_grace_seconds = 30 * 24 * 3600;

LeaderboardReader staff(const Services& services) {
    return {Audience::staff, {}, services.node.catalog(), services.world.utc_ms()};
}

std::int64_t to_ms(const google::protobuf::Timestamp& time) {
    return time.seconds() * 1000 + time.nanos() / 1'000'000;
}

Result<Leaderboard, v1::Error> read_leaderboard(const v1::PutLeaderboardRequest& asked, std::string_view id) {
    if (const auto error = check_named_id(id)) return *error;
    if (asked.title().size() > max_title_bytes || !is_plain_text(asked.title())) {
        return malformed("title must be at most 200 bytes of UTF-8, with no control characters");
    }
    if (asked.tally() == v1::TALLY_RATING || !v1::Tally_IsValid(asked.tally())) {
        return malformed("tally must be TALLY_BEST_SCORE, TALLY_TOTAL_SCORE or TALLY_WINS");
    }
    const Tally tally = asked.tally() == v1::TALLY_UNSPECIFIED ? Tally::best_score : static_cast<Tally>(asked.tally());
    Leaderboard board{std::string(id),       LeaderboardKind::named, tally,
                      to_ms(asked.starts()), to_ms(asked.ends()),    asked.title()};
    if (asked.grace_seconds() > max_closing_grace_seconds) {
        return malformed("graceSeconds must be at most " + std::to_string(max_closing_grace_seconds));
    }
    board.grace_ms = std::int64_t{asked.grace_seconds()} * 1000;
    if (board.starts_ms < 0) return malformed("starts must be in 1970 or later");
    if (asked.has_ends() && board.ends_ms <= board.starts_ms) return malformed("ends must be later than starts");
    return board;
}

}  // namespace

Answer put_leaderboard(const Call& call, const v1::PutLeaderboardRequest& asked) {
    const auto read = read_leaderboard(asked, call.name);
    if (!read) return read.error();
    return Answer::commit([wanted = *read, reader = staff(call.services)](Database& db, const Caller&) {
        db.hold(wanted.id);
        const auto old = leaderboards::find(db, wanted.id);
        if (old && old->tally != wanted.tally && leaderboards::has_games(db, *old)) {
            return failure(v1::ERROR_CODE_CONFLICT, "the tally cannot change once a game has been made for it");
        }
        Leaderboard board = wanted;
        if (old && (old->final || old->closed_at(reader.utc_ms))) {
            if (std::tie(old->tally, old->starts_ms, old->ends_ms) !=
                    std::tie(board.tally, board.starts_ms, board.ends_ms) ||
                board.grace_ms > old->grace_ms) {
                return failure(v1::ERROR_CODE_CONFLICT, "the leaderboard has closed, so only its title can change");
            }
            board.grace_ms = old->grace_ms;
        }
        leaderboards::put(db, board);
        v1::Leaderboard shown;
        write_leaderboard(db, board, reader, shown);
        return json(shown);
    });
}

Answer get_leaderboard(const Call& call) {
    const auto page = read_page_request(call.parameters);
    if (!page) return page.error();
    const auto player = from_hex<PlayerId>(page->around);
    if (!player && !page->around.empty()) return malformed("around must be a player's id");
    return Answer::query([id = std::string(call.name), page = *page, player, anybody = staff(call.services)](
                             Database& db, const Caller&) {
        LeaderboardReader reader = anybody;
        if (player) reader.player = players::find(db, *player);
        return show_leaderboard(db, id, page, reader);
    });
}

Answer list_leaderboards(const Call& call) {
    const std::string kind = parameter(call.parameters, "kind");
    const std::array kinds{"", "level", "daily", "timed", "rating", "named"};
    if (std::count(kinds.begin(), kinds.end(), kind) == 0) {
        return malformed("kind must be level, daily, timed, rating or named");
    }
    return Answer::query([kind, before = parameter(call.parameters, "before"), reader = staff(call.services)](
                             Database& db, const Caller&) {
        const auto start = leaderboards::find(db, before);
        if (!start && !before.empty()) return failure(malformed("before must be the id of a leaderboard in the list"));
        auto boards = headings::list(db, kind, start ? start->number : INT64_MAX, leaderboards_per_page + 1);
        v1::ListStoredLeaderboardsResponse list;
        if (boards.size() > leaderboards_per_page) {
            boards.pop_back();
            list.set_next(boards.back().board.id);
        }
        for (const Heading& heading : boards) write_heading(db, heading, reader, *list.add_leaderboards());
        return json(list);
    });
}

}  // namespace match3::server::admin_api
