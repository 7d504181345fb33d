#include "server/api/leaderboard_pages.hpp"

#include <algorithm>
#include "match3/game_folder/translations.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/services/level_leaderboards.hpp"
#include "server/store/entries.hpp"
#include "server/store/evidence.hpp"
#include "server/store/friends.hpp"
#include "server/store/ratings.hpp"

namespace match3::server {
namespace {

constexpr int default_entries_per_page = 25;
constexpr int max_entries_per_page = 100;

/// "SCORE-TIME-PLAYER". It names a place and not an entry, so it stays good when that entry moves or goes.
std::string cursor_for(const Place& place) {
    return std::to_string(place.score) + "-" + std::to_string(place.achieved_ms) + "-" + to_hex(place.player);
}

std::optional<Place> read_place(std::string_view text) {
    const std::size_t first = text.find('-');
    const std::size_t last = text.rfind('-');
    if (first == last) return std::nullopt;
    const auto score = natural_number(text.substr(0, first));
    const auto achieved_ms = natural_number(text.substr(first + 1, last - first - 1));
    const auto player = from_hex<PlayerId>(text.substr(last + 1));
    if (!score || !achieved_ms || !player) return std::nullopt;
    return Place{*score, *achieved_ms, *player};
}

std::optional<Heading> find_heading(Database& db, std::string_view id, const LeaderboardReader& reader) {
    return headings::find(db, id, reader.player ? std::optional(reader.player->id) : std::nullopt);
}

/// One that nobody has scored on yet is not stored, but exists.
std::optional<Heading> resolve(Database& db, std::string_view id, const LeaderboardReader& reader) {
    const Catalog& catalog = reader.catalog;
    auto board = parse_leaderboard(id);
    if (!board) return std::nullopt;
    board = parse_leaderboard(stored_id(db, catalog, *board));
    if (auto stored = find_heading(db, board->id, reader)) return stored;
    if (board->kind == LeaderboardKind::named) return std::nullopt;
    const auto& campaign = catalog.campaign();
    if (board->kind == LeaderboardKind::level &&
        std::find(campaign.begin(), campaign.end(), catalog.find(board->subject())) == campaign.end()) {
        return std::nullopt;
    }
    return Heading{*board};
}

/// As the reader is shown it.
std::optional<LeaderboardEntry> own_entry(const Heading& heading, const LeaderboardReader& reader) {
    auto mine = heading.mine;
    if (!mine || !reader.player) return std::nullopt;
    mine->name = reader.player->name;
    mine->studio_id = reader.player->studio_id;
    // One whom staff keep off the list has no place, where a new guest has one that others cannot see yet.
    if (reader.player->banned || reader.player->hidden) mine->rank = 0;
    return mine;
}

void write_entry(Database& db, const Leaderboard& board, const LeaderboardEntry& entry, const LeaderboardReader& reader,
                 v1::LeaderboardEntry& out) {
    out.set_rank(static_cast<std::uint32_t>(entry.rank));
    out.mutable_person()->set_player_id(to_hex(entry.place.player));
    out.mutable_person()->set_name(entry.name);
    out.set_score(static_cast<std::uint32_t>(entry.place.score));
    write_time(entry.place.achieved_ms, *out.mutable_achieved());
    for (const Mode mode : rated_modes()) {
        if (board.kind != LeaderboardKind::rating || board.id != rating_leaderboard(mode).id) continue;
        out.set_provisional(rating_of(ratings::of(db, entry.place.player, mode, reader.utc_ms).skill).provisional);
    }
    if (reader.audience != Audience::staff) return;
    out.set_game_id(to_hex(entry.game));
    out.set_studio_id(entry.studio_id);
    out.set_flagged(evidence::is_flagged(db, entry.place.player));
}

}  // namespace

Heading heading_of(Database& db, const Leaderboard& board, const LeaderboardReader& reader) {
    return find_heading(db, board.id, reader).value_or(Heading{board});
}

void write_heading(Database& db, const Heading& heading, const LeaderboardReader& reader, v1::Leaderboard& out) {
    const Leaderboard& board = heading.board;
    static_assert(int{v1::LeaderboardKind_MAX} == static_cast<int>(LeaderboardKind::named));
    static_assert(int{v1::Tally_MAX} == static_cast<int>(Tally::rating));
    out.set_id(shown_id(reader.catalog, board));
    out.set_kind(static_cast<v1::LeaderboardKind>(board.kind));
    const auto* level = board.kind == LeaderboardKind::level ? reader.catalog.find(board.subject()) : nullptr;
    out.set_title(level != nullptr ? Translator(reader.catalog.game(), reader.language).title(level->id, level->look)
                                   : board.title);
    out.set_tally(static_cast<v1::Tally>(board.tally));
    if (board.starts_ms != 0) write_time(board.starts_ms, *out.mutable_starts());
    if (board.ends_ms != 0) write_time(board.ends_ms, *out.mutable_ends());
    if (board.ends_ms != 0) write_time(board.closes_ms(), *out.mutable_closes());
    out.set_final(board.final);
    out.set_players(static_cast<std::uint32_t>(heading.players));
    const auto mine = own_entry(heading, reader);
    if (!mine) return;
    out.mutable_mine()->set_unlisted(!mine->listed && mine->rank != 0);
    write_entry(db, board, *mine, reader, *out.mutable_mine());
}

Result<PageRequest, v1::Error> read_page_request(const Parameters& given) {
    const auto count = read_limit(given, default_entries_per_page, max_entries_per_page);
    if (!count) return count.error();
    Parameters parameters = given;
    std::erase_if(parameters, [](const auto& each) {
        return each.first == "limit" || each.first == "language" || each.second.empty();
    });
    if (parameters.size() > 1) return malformed("give only one of around, after and before");
    PageRequest page{*count};
    if (parameters.empty()) return page;
    const auto& [name, value] = *parameters.begin();
    if (name == "around") {
        page.around = value;
        return page;
    }
    const auto place = read_place(value);
    if (!place) return malformed(name + " must be a cursor that a leaderboard gave");
    (name == "after" ? page.after : page.before) = place;
    return page;
}

void write_leaderboard(Database& db, const Leaderboard& board, const LeaderboardReader& reader, v1::Leaderboard& out) {
    write_heading(db, heading_of(db, board, reader), reader, out);
}

Response show_among_friends(Database& db, std::string_view id, const LeaderboardReader& reader) {
    const auto whole = resolve(db, id, reader);
    if (!whole) return failure(v1::ERROR_CODE_NOT_FOUND, "there is no such leaderboard");
    const PlayerId player = reader.player.value().id;
    std::vector<LeaderboardEntry> entries = friends::entries_on(db, whole->board, player);
    Heading heading{whole->board, std::ssize(entries)};
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const bool is_level = i > 0 && entries[i].place.score == entries[i - 1].place.score;
        entries[i].rank = is_level ? entries[i - 1].rank : static_cast<std::int64_t>(i) + 1;
        if (entries[i].place.player == player) heading.mine = entries[i];
    }
    v1::GetLeaderboardResponse shown;
    const auto write = [&](const LeaderboardEntry& entry) {
        write_entry(db, heading.board, entry, reader, *shown.add_entries());
    };
    together(db, {[&] { write_heading(db, heading, reader, *shown.mutable_leaderboard()); },
                  [&] { together_for(db, entries, write); }});
    return json(shown);
}

Response show_leaderboard(Database& db, std::string_view id, const PageRequest& asked,
                          const LeaderboardReader& reader) {
    const auto heading = resolve(db, id, reader);
    if (!heading) return failure(v1::ERROR_CODE_NOT_FOUND, "there is no such leaderboard");
    const Leaderboard& board = heading->board;
    const auto mine = own_entry(*heading, reader);
    const bool around = !asked.around.empty() && mine && mine->rank != 0;
    const LeaderboardPage page = around         ? entries::around(db, board, *mine, asked.count)
                                 : asked.before ? entries::before(db, board, *asked.before, asked.count)
                                                : entries::after(db, board, asked.after, asked.count);
    v1::GetLeaderboardResponse shown;
    const auto write = [&](const LeaderboardEntry& entry) {
        write_entry(db, board, entry, reader, *shown.add_entries());
    };
    together(db, {[&] { write_heading(db, *heading, reader, *shown.mutable_leaderboard()); },
                  [&] { together_for(db, page.entries, write); }});
    if (page.more_before) shown.set_previous(cursor_for(page.entries.front().place));
    if (page.more_after) shown.set_next(cursor_for(page.entries.back().place));
    return json(shown);
}

}  // namespace match3::server
