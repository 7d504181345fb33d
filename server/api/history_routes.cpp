#include "server/api/parameters.hpp"
#include "server/api/players.hpp"
#include "server/api/site_gzip.hpp"
#include "server/node/messages.hpp"
#include "server/node/people.hpp"
#include "server/storage/no_shows.hpp"

namespace match3::server {
namespace {

// All of most players' games, and few enough not to hold up the queries behind it.
constexpr int games_per_export = 1'000;

void list_games(const Services& services, const Request& request, const Reply& reply) {
    const auto before = read_page_start(request, "before");
    if (!before) return reply(before.error());
    answer_player(services, request, reply,
                  [before = *before, packed = accepts_gzip(request)](Store& store, const Account& me) {
                      v1::ListGamesResponse list;
                      for (const auto& game : store.games_before(me.id, before, games_per_page, Audience::player)) {
                          write_summary(game, me.id, *list.add_games());
                      }
                      return compressed(json(list), packed);
                  });
}

void get_game(const Services& services, const Request& request, const GameId& id, const Reply& reply) {
    answer_player(services, request, reply, [id](Store& store, const Account& me) {
        const auto game = find_for(store, me.id, id);
        if (!game) return not_your_game();
        if (game->void_reason) return failure(v1::ERROR_CODE_GAME_VOID, "the game has no result, and will have none");
        v1::GameSummary summary;
        write_summary(*game, me.id, summary);
        return json(summary);
    });
}

void get_replay(const Services& services, const Request& request, const GameId& id, const Reply& reply) {
    answer_player(services, request, reply, [id](Store& store, const Account& me) {
        const auto game = find_for(store, me.id, id);
        return game ? replay_of(store, *game) : not_your_game();
    });
}

void export_account(Store& store, const Account& me, const LeaderboardReader& reader, v1::ExportResponse& out) {
    write_me(store, me, reader.utc_ms, *out.mutable_me());
    out.set_studio_id(me.studio_id);
    out.set_banned(me.banned);
    out.set_no_shows(static_cast<std::uint32_t>(find_no_shows(store, me.id, reader.utc_ms).count));
    for (const auto& [level, best] : store.progress(me.id)) {
        v1::LevelWon& won = *out.add_progress();
        won.set_level(level);
        won.set_best_score(best.score);
        won.set_stars(best.stars);
    }
    for (const Leaderboard& board : store.leaderboards_of(me.id)) {
        write_leaderboard(store, board, reader, *out.add_leaderboards());
    }
}

/// A ban does not take this right away.
void export_data(const Services& services, const Request& request, const Reply& reply) {
    const auto before = read_page_start(request, "before");
    if (!before) return reply(before.error());
    answer_from_query(services, reply,
                      [hash = token_hash(bearer_token(request)), before = *before, packed = accepts_gzip(request),
                       catalog = services.node.catalog(), utc_ms = services.world.utc_ms()](Store& store) {
                          const auto me = store.find_token(hash, utc_ms);
                          if (!me) return unauthenticated(store, hash);
                          v1::ExportResponse data;
                          if (!before) export_account(store, *me, {Audience::player, me->id, catalog, utc_ms}, data);
                          auto games = store.games_before(me->id, before, games_per_export + 1, Audience::staff);
                          if (games.size() > games_per_export) {
                              games.pop_back();
                              data.set_next(to_hex(games.back().id));
                          }
                          for (const GameListing& game : games) write_summary(game, me->id, *data.add_games());
                          Response file = json(data);
                          file.headers.emplace_back("Content-Disposition", "attachment; filename=\"match3-data.json\"");
                          return compressed(std::move(file), packed);
                      });
}

}  // namespace

Response not_your_game() {
    return failure(v1::ERROR_CODE_NOT_FOUND, "you have no such game");
}

std::optional<GameListing> find_for(Store& store, const PlayerId& player, const GameId& id) {
    auto game = store.find_game(id);
    const bool allowed = game && (game->seat_of(player) != nullptr || (game->watchable && game->end_reason));
    return allowed ? game : std::nullopt;
}

void write_summary(const GameListing& game, const PlayerId& player, v1::GameSummary& out) {
    out.set_game_id(to_hex(game.id));
    out.set_mode(static_cast<v1::Mode>(game.mode));
    out.set_level(game.level);
    write_time(game.created_ms, *out.mutable_created());
    out.set_rated(game.rated);
    out.set_voided(game.voided);
    out.set_by_backend(game.ordered);
    out.set_ranked_try(game.mode == Mode::daily && game.seats[0].ranked);
    // Or players could pick their opponents by them.
    const bool shows_ratings = game.ordered || !game.awaits_seats;
    if (game.end_reason) out.set_reason(static_cast<v1::EndReason>(*game.end_reason));
    for (const SeatListing& seat : game.seats) {
        if (seat.player == player && game.end_reason) {
            write_result(seat.result, *out.mutable_result());
            out.mutable_leaderboards()->Add(seat.leaderboards.begin(), seat.leaderboards.end());
        }
        if (game.seats.size() == 1) break;
        v1::SeatSummary& shown = *out.add_seats();
        write_person(seat, *shown.mutable_person());
        if (game.end_reason) write_result(seat.result, *shown.mutable_result());
        if (seat.rating && shows_ratings) write_rating(*seat.rating, *shown.mutable_rating());
        shown.set_rating_change(seat.rating_change);
    }
}

void add_history_routes(Router& router, const Services& services) {
    using Id = std::string_view;
    router.add("GET", "/api/v1/games",
               [&](const Request& request, Id, const Reply& reply) { list_games(services, request, reply); });
    router.add("GET", "/api/v1/games/*", by_id(services, get_game, not_your_game));
    router.add("GET", "/api/v1/games/*/replay", by_id(services, get_replay, not_your_game));
    router.add("GET", "/api/v1/me/export",
               [&](const Request& request, Id, const Reply& reply) { export_data(services, request, reply); });
}

}  // namespace match3::server
