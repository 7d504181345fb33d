#include "server/db/together.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/store/counted.hpp"
#include "server/store/counting.hpp"

namespace match3::server {
namespace {

void export_counts(Database& db, PlayerData& data) {
    const auto list_days = [&] {
        for (const auto& [day, games] : counted::days(db, data.account.id)) {
            data.games_by_day.emplace_back(day_name(day * day_ms), games);
        }
    };
    together(db, {[&] { data.games_by_level = counted::games_by_level(db, data.account.id); }, list_days});
}

}  // namespace

// Counting alone changes these tables, so it does the erasing too. It learns of results and voids from the feed.
constexpr Handler statistics_handler{
    .tables = "counted_games counted_tries counted_players counted_days counted_items recounts",
    .erase_player = [](Database& db, const Account& account) { counting::add_recount(db, account.id); },
    .export_player = export_counts,
};

}  // namespace match3::server
