#pragma once

// What the files of the admin API share.

#include "match3/v1/admin.pb.h"
#include "server/api/answers.hpp"

namespace match3::server {

/// Adds routes that answer only to the admin token.
class GuardedRouter {
public:
    GuardedRouter(Router& router, std::string_view token) : router_(router), expected_(token_hash(token)) {}

    void add(std::string_view method, std::string_view pattern, Router::Route route);

private:
    Router& router_;
    Hash expected_;
};

void add_node_routes(GuardedRouter& router, const Services& services);
void add_evidence_routes(GuardedRouter& router, const Services& services);
void add_player_routes(GuardedRouter& router, const Services& services);
void add_game_routes(GuardedRouter& router, const Services& services);
void add_leaderboard_routes(GuardedRouter& router, const Services& services);
void add_feed_routes(GuardedRouter& router, const Services& services);
void add_action_routes(GuardedRouter& router, const Services& services);
void add_search_routes(GuardedRouter& router, const Services& services);

void write_player(Store& store, const Account& account, std::int64_t utc_ms, v1::Player& out);
void write_game(Store& store, const GameListing& game, v1::Game& out);
void write_action(Store& store, const StaffAction& action, v1::StaffAction& out);
[[nodiscard]] Response no_such_player();
[[nodiscard]] Response show_player(Store& store, const std::optional<Account>& account, std::int64_t utc_ms);

}  // namespace match3::server
