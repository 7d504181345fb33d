#include "server/api/parameters.hpp"
#include "server/api/players.hpp"
#include "server/api/site_gzip.hpp"

namespace match3::server {
namespace {

constexpr int default_entries_per_page = 25;
constexpr int max_entries_per_page = 100;
constexpr int max_named_listed = 20;

/// "SCORE-TIME-PLAYER". It names a place and not an entry, so it stays good when that entry moves or goes.
std::string cursor_for(const Place& place) {
    return std::to_string(place.score) + "-" + std::to_string(place.achieved_ms) + "-" + to_hex(place.player);
}

std::optional<Place> read_cursor(std::string_view text) {
    const std::size_t first = text.find('-');
    const std::size_t last = text.rfind('-');
    if (first == last) return std::nullopt;
    const auto score = natural_number(text.substr(0, first));
    const auto achieved_ms = natural_number(text.substr(first + 1, last - first - 1));
    const auto player = from_hex<PlayerId>(text.substr(last + 1));
    if (!score || !achieved_ms || !player) return std::nullopt;
    return Place{*score, *achieved_ms, *player};
}

/// One that nobody has scored on yet is not stored, but exists.
std::optional<Leaderboard> resolve(Store& store, const Catalog& catalog, std::string_view id) {
    auto board = parse_leaderboard(id);
    if (!board) return std::nullopt;
    if (auto stored = store.find_leaderboard(id)) return stored;
    if (board->kind == LeaderboardKind::named) return std::nullopt;
    const auto& campaign = catalog.campaign();
    if (board->kind == LeaderboardKind::level &&
        std::find(campaign.begin(), campaign.end(), catalog.find(board->subject())) == campaign.end()) {
        return std::nullopt;
    }
    return board;
}

void write_entry(Store& store, const Leaderboard& board, const LeaderboardEntry& entry, const LeaderboardReader& reader,
                 v1::LeaderboardEntry& out) {
    out.set_rank(static_cast<std::uint32_t>(entry.rank));
    out.mutable_person()->set_player_id(to_hex(entry.place.player));
    out.mutable_person()->set_name(entry.name);
    out.set_score(static_cast<std::uint32_t>(entry.place.score));
    write_time(entry.place.achieved_ms, *out.mutable_achieved());
    for (const Mode mode : rated_modes) {
        if (board.id != rating_leaderboard(mode).id) continue;
        out.set_provisional(store.rating(entry.place.player, mode, reader.utc_ms).provisional);
    }
    if (reader.audience != Audience::staff) return;
    out.set_game_id(to_hex(entry.game));
    out.set_studio_id(entry.studio_id);
    out.set_flagged(store.is_flagged(entry.place.player));
}

/// Returns the reader's own entry.
std::optional<LeaderboardEntry> write_heading(Store& store, const Leaderboard& board, const LeaderboardReader& reader,
                                              v1::Leaderboard& out) {
    static_assert(int{v1::LeaderboardKind_MAX} == static_cast<int>(LeaderboardKind::named));
    static_assert(int{v1::Tally_MAX} == static_cast<int>(Tally::rating));
    out.set_id(board.id);
    out.set_kind(static_cast<v1::LeaderboardKind>(board.kind));
    const auto* level = board.kind == LeaderboardKind::level ? reader.catalog.find(board.subject()) : nullptr;
    out.set_title(level != nullptr ? level->look.title : board.title);
    out.set_tally(static_cast<v1::Tally>(board.tally));
    if (board.starts_ms != 0) write_time(board.starts_ms, *out.mutable_starts());
    if (board.ends_ms != 0) write_time(board.ends_ms, *out.mutable_ends());
    if (board.ends_ms != 0) write_time(board.closes_ms(), *out.mutable_closes());
    out.set_final(board.final);
    out.set_players(static_cast<std::uint32_t>(store.count_entries(board)));
    auto mine = reader.player ? store.find_entry(board, *reader.player) : std::nullopt;
    if (!mine) return mine;
    if (!mine->listed) {
        // One whom staff keep off the list has no place, where a new guest has one that others cannot see yet.
        const Account account = store.find_player(mine->place.player).value_or(Account{});
        account.banned || account.hidden ? void(mine->rank = 0) : out.mutable_mine()->set_unlisted(true);
    }
    write_entry(store, board, *mine, reader, *out.mutable_mine());
    return mine;
}

Response list_leaderboards(Store& store, const PlayerId& player, const Catalog& catalog, std::int64_t utc_ms) {
    v1::ListLeaderboardsResponse list;
    const auto add = [&](const Leaderboard& board) {
        write_leaderboard(store, store.find_leaderboard(board.id).value_or(board),
                          {Audience::player, player, catalog, utc_ms}, *list.add_leaderboards());
    };
    add(daily_leaderboard(utc_ms));
    add(weekly_leaderboard(utc_ms));
    add(all_time_leaderboard());
    for (const Mode mode : rated_modes) add(rating_leaderboard(mode));
    int named = 0;
    for (const Leaderboard& board : store.leaderboards_of(player)) {
        if (board.kind == LeaderboardKind::named && ++named <= max_named_listed) add(board);
    }
    for (const Catalog::Entry* level : catalog.campaign()) add(level_leaderboard(level->id));
    return json(list);
}

void get_leaderboard(const Services& services, const Request& request, std::string_view id, const Reply& reply) {
    const auto page = read_page_request(request);
    if (!page) return reply(page.error());
    if (!page->around.empty() && page->around != "me") return reply(malformed("around must be \"me\""));
    answer_player(
        services, request, reply,
        [id = std::string(id), page = *page, catalog = services.node.catalog(), utc_ms = services.world.utc_ms(),
         packed = accepts_gzip(request)](Store& store, const Account& me) {
            return compressed(show_leaderboard(store, id, page, {Audience::player, me.id, catalog, utc_ms}), packed);
        });
}

}  // namespace

Result<PageRequest, Response> read_page_request(const Request& request) {
    auto parameters = read_parameters(request, {"limit", "around", "after", "before"});
    if (!parameters) return parameters.error();
    const std::int64_t count =
        parameters->contains("limit") ? natural_number(parameters->at("limit")).value_or(0) : default_entries_per_page;
    if (count < 1 || count > max_entries_per_page) {
        return malformed("limit must be from 1 to " + std::to_string(max_entries_per_page));
    }
    std::erase_if(*parameters, [](const auto& given) { return given.first == "limit" || given.second.empty(); });
    if (parameters->size() > 1) return malformed("give only one of around, after and before");
    PageRequest page{static_cast<int>(count)};
    if (parameters->empty()) return page;
    const auto& [name, value] = *parameters->begin();
    if (name == "around") {
        page.around = value;
        return page;
    }
    const auto place = read_cursor(value);
    if (!place) return malformed(name + " must be a cursor that a leaderboard gave");
    (name == "after" ? page.after : page.before) = place;
    return page;
}

void write_leaderboard(Store& store, const Leaderboard& board, const LeaderboardReader& reader, v1::Leaderboard& out) {
    write_heading(store, board, reader, out);
}

Response show_leaderboard(Store& store, std::string_view id, const PageRequest& asked,
                          const LeaderboardReader& reader) {
    const auto board = resolve(store, reader.catalog, id);
    if (!board) return failure(v1::ERROR_CODE_NOT_FOUND, "there is no such leaderboard");
    v1::GetLeaderboardResponse shown;
    const auto mine = write_heading(store, *board, reader, *shown.mutable_leaderboard());
    const bool around = !asked.around.empty() && mine && mine->rank != 0;
    const LeaderboardPage page = around         ? store.entries_around(*board, *mine, asked.count)
                                 : asked.before ? store.entries_before(*board, *asked.before, asked.count)
                                                : store.entries_after(*board, asked.after, asked.count);
    for (const LeaderboardEntry& entry : page.entries) write_entry(store, *board, entry, reader, *shown.add_entries());
    if (page.more_before) shown.set_previous(cursor_for(page.entries.front().place));
    if (page.more_after) shown.set_next(cursor_for(page.entries.back().place));
    return json(shown);
}

void add_leaderboard_routes(Router& router, const Services& services) {
    using Id = std::string_view;
    router.add("GET", "/api/v1/leaderboards", [&](const Request& request, Id, const Reply& reply) {
        answer_player(services, request, reply,
                      [catalog = services.node.catalog(), utc_ms = services.world.utc_ms(),
                       packed = accepts_gzip(request)](Store& store, const Account& me) {
                          return compressed(list_leaderboards(store, me.id, catalog, utc_ms), packed);
                      });
    });
    router.add("GET", "/api/v1/leaderboards/*", [&](const Request& request, Id id, const Reply& reply) {
        get_leaderboard(services, request, id, reply);
    });
}

}  // namespace match3::server
