#include "tests/sim/feed_reader.hpp"

#include <gtest/gtest.h>

#include "match3/v1/admin.pb.h"
#include "server/node/messages.hpp"
#include "tests/sim/machine.hpp"

namespace match3::server {

void FeedReader::poll() {
    if (std::exchange(waiting_, true)) return;
    transport_.request({"GET", "/admin/v1/events?limit=3&after=" + cursor_, Machine::admin_token},
                       [this](int status, const std::string& body) {
                           waiting_ = false;
                           if (status == 0) return;
                           v1::ListEventsResponse page;
                           ASSERT_EQ(from_json(body, page), std::nullopt) << body;
                           for (const v1::Event& event : page.events()) {
                               if (event.has_continue_offered()) {
                                   Told& game = games[event.continue_offered().game().game_id()];
                                   EXPECT_EQ(event.continue_offered().number(), ++game.offers);
                                   EXPECT_EQ(game.endings, 0);
                               } else {
                                   ASSERT_TRUE(event.has_game_finished()) << body;
                                   Told& game = games[event.game_finished().game_id()];
                                   ++game.endings;
                                   game.score = event.game_finished().seats(0).result().score();
                               }
                           }
                           cursor_ = page.cursor();
                       });
}

}  // namespace match3::server
