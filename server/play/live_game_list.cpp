#include "server/play/live_game_list.hpp"

#include <algorithm>
#include <set>
#include "server/messages/values.hpp"

namespace match3::server {
namespace {

constexpr int max_listed = 50;

int strength_of(const LiveGame& live) {
    int sum = 0;
    for (const SeatListing& seat : live.multiplayer->listing.seats) sum += seat.rating ? seat.rating->points : 0;
    return sum;
}

int strength_of(const v1::WatchableGame& game) {
    int sum = 0;
    for (const v1::WatchableSeat& seat : game.seats()) sum += seat.rating().rating();
    return sum;
}

void write_game(const LiveGame& live, const Game& game, v1::WatchableGame& out) {
    out.set_game_id(to_hex(live.opening.game));
    out.set_mode(static_cast<v1::Mode>(live.opening.mode));
    out.set_watchers(live.count_watchers());
    for (Seat seat = 0; seat < game.seats(); ++seat) {
        const SeatListing& listed = live.multiplayer->listing.seats[seat];
        v1::WatchableSeat& shown = *out.add_seats();
        write_person(listed, *shown.mutable_person());
        if (listed.rating) write_rating(*listed.rating, *shown.mutable_rating());
        shown.set_score(game.standing(seat).score);
    }
}

}  // namespace

LiveGameList list_watchable(const std::map<GameId, LiveGame>& all) {
    std::vector<const LiveGame*> games;
    for (const auto& [id, live] : all) {
        if (live.multiplayer && live.multiplayer->listing.watchable && live.game && !live.ended())
            games.push_back(&live);
    }
    const auto end = games.begin() + std::min<std::ptrdiff_t>(std::ssize(games), max_listed);
    std::partial_sort(games.begin(), end, games.end(), [](const LiveGame* a, const LiveGame* b) {
        return std::pair(strength_of(*a), a->number) > std::pair(strength_of(*b), b->number);
    });
    LiveGameList shown;
    std::for_each(games.begin(), end, [&](const LiveGame* live) {
        write_game(*live, live->game.value(), *shown.list.add_games());
        shown.written = {std::max(shown.written.log, live->written.log),
                         std::max(shown.written.job, live->written.job)};
    });
    return shown;
}

void keep_strongest(v1::ListWatchableGamesResponse& list) {
    auto& games = *list.mutable_games();
    std::stable_sort(games.pointer_begin(), games.pointer_end(),
                     [](const auto* a, const auto* b) { return strength_of(*a) > strength_of(*b); });
    // One that has just changed nodes may be in two lists.
    std::set<std::string> seen;
    const auto unwanted = [&](const auto& game) {
        return seen.size() == max_listed || !seen.insert(game.game_id()).second;
    };
    games.erase(std::remove_if(games.begin(), games.end(), unwanted), games.end());
}

}  // namespace match3::server
