#include "server/api/admin.hpp"
#include "server/api/parameters.hpp"
#include "server/api/players.hpp"
#include "server/log/text.hpp"
#include "server/node/named_leaderboard.hpp"

namespace match3::server {
namespace {

constexpr std::size_t max_title_bytes = 200;
constexpr int leaderboards_per_page = 100;
constexpr std::uint32_t max_closing_grace_seconds = 30 * 24 * 3600;

LeaderboardReader staff(const Services& services, const std::optional<PlayerId>& player = {}) {
    return {Audience::staff, player, services.node.catalog(), services.world.utc_ms()};
}

std::int64_t to_ms(const google::protobuf::Timestamp& time) {
    return time.seconds() * 1000 + time.nanos() / 1'000'000;
}

Result<Leaderboard, Response> read_leaderboard(const Request& request, std::string_view id) {
    if (const auto error = check_named_id(id)) return malformed(error->message());
    v1::PutLeaderboardRequest asked;
    if (auto refusal = read_body(request, asked)) return *refusal;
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

void put_leaderboard(const Services& services, const Request& request, std::string_view id, const Reply& reply) {
    const auto asked = read_leaderboard(request, id);
    if (!asked) return reply(asked.error());
    answer_from_commit(services, reply, [wanted = *asked, reader = staff(services)](Store& store) {
        const auto old = store.find_leaderboard(wanted.id);
        if (old && old->tally != wanted.tally && store.has_games(*old)) {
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
            board.final = old->final;
        }
        board.number = store.put_leaderboard(board);
        v1::Leaderboard shown;
        write_leaderboard(store, board, reader, shown);
        return json(shown);
    });
}

void get_leaderboard(const Services& services, const Request& request, std::string_view id, const Reply& reply) {
    const auto page = read_page_request(request);
    if (!page) return reply(page.error());
    const auto player = from_hex<PlayerId>(page->around);
    if (!player && !page->around.empty()) return reply(malformed("around must be a player's id"));
    answer_from_query(services, reply,
                      [id = std::string(id), page = *page, reader = staff(services, player)](Store& store) {
                          return show_leaderboard(store, id, page, reader);
                      });
}

void list_leaderboards(const Services& services, const Request& request, const Reply& reply) {
    auto parameters = read_parameters(request, {"kind", "before"});
    if (!parameters) return reply(parameters.error());
    const std::string kind = (*parameters)["kind"];
    const std::array kinds{"", "level", "daily", "timed", "rating", "named"};
    if (std::count(kinds.begin(), kinds.end(), kind) == 0) {
        return reply(malformed("kind must be level, daily, timed, rating or named"));
    }
    answer_from_query(
        services, reply, [kind, before = (*parameters)["before"], reader = staff(services)](Store& store) {
            const auto start = store.find_leaderboard(before);
            if (!start && !before.empty()) return malformed("before must be the id of a leaderboard in the list");
            auto boards = store.stored_leaderboards(kind, start ? start->number : INT64_MAX, leaderboards_per_page + 1);
            v1::ListStoredLeaderboardsResponse list;
            if (boards.size() > leaderboards_per_page) {
                boards.pop_back();
                list.set_next(boards.back().id);
            }
            for (const Leaderboard& board : boards) write_leaderboard(store, board, reader, *list.add_leaderboards());
            return json(list);
        });
}

}  // namespace

void add_leaderboard_routes(GuardedRouter& router, const Services& services) {
    using Id = std::string_view;
    router.add("GET", "/admin/v1/leaderboards",
               [&](const Request& request, Id, const Reply& reply) { list_leaderboards(services, request, reply); });
    router.add("GET", "/admin/v1/leaderboards/*", [&](const Request& request, Id id, const Reply& reply) {
        get_leaderboard(services, request, id, reply);
    });
    router.add("PUT", "/admin/v1/leaderboards/*", [&](const Request& request, Id id, const Reply& reply) {
        put_leaderboard(services, request, id, reply);
    });
}

}  // namespace match3::server
