#include "tests/sim/feed_reader.hpp"

#include "match3/v1/admin.pb.h"
#include "server/messages/json.hpp"
#include "tests/sim/machine.hpp"

namespace match3::server {

void FeedReader::poll() {
    if (std::exchange(waiting_, true)) return;
    transport_.request({"GET", "/admin/v1/events?limit=3&after=" + cursor_, Machine::admin_token},
                       [this](int status, const std::string& body) {
                           waiting_ = false;
                           if (status != 0 && status != 503) read(body);
                       });
}

void FeedReader::read(const std::string& body) {
    v1::ListEventsResponse page;
    if (!findings_.expect(!from_json(body, page), "the feed could not be read")) return;
    for (const v1::Event& event : page.events()) {
        if (event.has_continue_offered()) {
            Told& game = games[event.continue_offered().game().game_id()];
            findings_.expect(event.continue_offered().number() == ++game.offers && game.endings == 0,
                             "the feed told of an offer out of order");
        } else if (event.has_game_finished()) {
            Told& game = games[event.game_finished().game_id()];
            ++game.endings;
            for (const v1::GameSeat& seat : event.game_finished().seats()) game.scores.push_back(seat.result().score());
        } else {
            findings_.expect(event.game_voided().void_reason() == v1::VOID_REASON_NEVER_STARTED,
                             "the feed told of a game that was set aside, or of something that nobody did");
        }
    }
    cursor_ = page.cursor();
    at_end = page.events().empty();
}

}  // namespace match3::server
