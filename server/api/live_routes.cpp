#include <algorithm>

#include "server/api/players.hpp"
#include "server/node/people.hpp"

namespace match3::server {
namespace {

constexpr std::size_t max_listed = 50;
// Making the list walks every listed game on the node's thread, so all who ask within this time share one.
constexpr Time max_list_age = std::chrono::seconds(1);

int strength_of(const LiveGame& live) {
    int sum = 0;
    for (const SeatListing& seat : live.contest->listing.seats) sum += seat.rating ? seat.rating->points : 0;
    return sum;
}

void write_game(const LiveGame& live, const Game& game, v1::WatchableGame& out) {
    out.set_game_id(to_hex(live.opening.game));
    out.set_mode(static_cast<v1::Mode>(live.opening.mode));
    out.set_watchers(live.count_watchers());
    for (Seat seat = 0; seat < game.seats(); ++seat) {
        const SeatListing& listed = live.contest->listing.seats[seat];
        v1::WatchableSeat& shown = *out.add_seats();
        write_person(listed, *shown.mutable_person());
        if (listed.rating) write_rating(*listed.rating, *shown.mutable_rating());
        shown.set_score(game.standing(seat).score);
    }
}

struct List {
    Response response;
    Time made_at{};
    /// It may tell of moves that are not durable until this commit is.
    Epoch epoch = 0;
    CommitNumber last_commit = 0;
};

List make_list(Node& node, Time now) {
    std::vector<const LiveGame*> games;
    for (const auto& [number, live] : node.watchable_games()) {
        if (live->game) games.push_back(live);
    }
    const auto end = games.begin() + static_cast<std::ptrdiff_t>(std::min(games.size(), max_listed));
    std::partial_sort(games.begin(), end, games.end(), [](const LiveGame* a, const LiveGame* b) {
        return std::pair(strength_of(*a), a->number) > std::pair(strength_of(*b), b->number);
    });
    v1::ListWatchableGamesResponse shown;
    CommitNumber last_commit = 0;
    std::for_each(games.begin(), end, [&](const LiveGame* live) {
        write_game(*live, live->game.value(), *shown.add_games());
        last_commit = std::max(last_commit, live->last_commit);
    });
    return {json(shown), now, node.journal().epoch(), last_commit};
}

void list_games(const Services& services, List& list, const Request& request, const Reply& reply) {
    if (!services.node.ready()) return reply(unavailable());
    Journal& journal = services.node.journal();
    const Time now = services.world.now();
    if (list.epoch != journal.epoch() || now - list.made_at >= max_list_age) list = make_list(services.node, now);
    const auto answer = [&services, request, reply, response = list.response] {
        answer_player(services, request, reply, [response](Store&, const Account&) { return response; });
    };
    if (journal.is_durable(list.last_commit)) return answer();
    journal.add({[](Store&) {}, answer, [reply] { reply(unavailable()); }});
}

}  // namespace

void add_live_routes(Router& router, const Services& services) {
    router.add("GET", "/api/v1/live-games",
               [&, list = std::make_shared<List>()](const Request& request, std::string_view, const Reply& reply) {
                   list_games(services, *list, request, reply);
               });
}

}  // namespace match3::server
