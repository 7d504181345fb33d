#include "server/api/players.hpp"
#include "server/node/daily.hpp"
#include "server/node/messages.hpp"

namespace match3::server {
namespace {

void write_mode(const ModeSettings& settings, const Catalog& catalog, Mode mode, v1::ModeSummary& out) {
    const Terms terms = settings.terms_of(mode);
    out.set_mode(static_cast<v1::Mode>(mode));
    out.set_seconds(terms.seconds);
    out.set_grace_seconds(terms.grace_seconds);
    out.set_most_seats(most_seats_in(mode));
    if (mode == Mode::daily) return out.set_moves(daily_moves);
    if (mode == Mode::duel) return write_turns(terms.turns, *out.mutable_turns());
    if (const Catalog::Entry* level = catalog.find(settings.level_of(mode)))
        out.set_moves(level->stored->level->spec().moves);
}

void write_daily(Store& store, const PlayerId& player, std::int64_t utc_ms, v1::Daily& out) {
    const Leaderboard board = daily_leaderboard(utc_ms);
    out.set_day(day_name(utc_ms));
    out.set_seconds_left(static_cast<std::uint32_t>((board.ends_ms - utc_ms + 999) / 1000));
    out.set_leaderboard(board.id);
    if (const auto game = store.daily_try(player, utc_ms)) write_summary(*game, player, *out.mutable_ranked_try());
}

}  // namespace

void add_mode_routes(Router& router, const Services& services) {
    router.add("GET", "/api/v1/modes", [&](const Request& request, std::string_view, const Reply& reply) {
        v1::GetModesResponse numbers;
        for (const Mode mode : {Mode::timed, Mode::daily, Mode::race, Mode::duel}) {
            write_mode(services.limits.modes, services.node.catalog(), mode, *numbers.add_modes());
        }
        answer_player(services, request, reply,
                      [numbers, utc_ms = services.world.utc_ms()](Store& store, const Account& me) {
                          v1::GetModesResponse modes = numbers;
                          write_daily(store, me.id, utc_ms, *modes.mutable_daily());
                          modes.set_ranked(store.ranks(me));
                          modes.set_games_until_listed(static_cast<std::uint32_t>(me.trial_games));
                          return json(modes);
                      });
    });
}

}  // namespace match3::server
