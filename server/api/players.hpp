#pragma once

// What the files of the players' API share, some of it with the admin API.

#include "match3/v1/api.pb.h"
#include "server/api/answers.hpp"

namespace match3::server {

// A request key that gives a token must be as hard to guess as the token.
inline constexpr std::size_t min_secret_key_length = 32;
inline constexpr std::array rated_modes{Mode::race, Mode::duel};

void add_account_routes(Router& router, const Services& services);
void add_cookie_routes(Router& router, const Services& services);
void add_game_command_routes(Router& router, const Services& services);
void add_history_routes(Router& router, const Services& services);
void add_leaderboard_routes(Router& router, const Services& services);
void add_live_routes(Router& router, const Services& services);
void add_mode_routes(Router& router, const Services& services);
void add_share_routes(Router& router, const Services& services);

/// Has a successful answer set the guest's cookie to the token, if the request is from the server's own page.
[[nodiscard]] Reply setting_cookie(const Request& request, const std::string& token, const Reply& reply);
/// Has a successful answer clear the guest's cookie, if that holds the request's token.
[[nodiscard]] Reply clearing_cookie(const Request& request, const Reply& reply);

/// Has the node show the player's new name to others, once the answer is a success.
[[nodiscard]] Reply announcing_name(const Services& services, std::shared_ptr<PlayerId> player, const Reply& reply);

[[nodiscard]] Response not_your_game();
/// A game that the player had a seat in, or could have watched and that has ended.
[[nodiscard]] std::optional<GameListing> find_for(Store& store, const PlayerId& player, const GameId& id);

void write_me(Store& store, const Account& account, std::int64_t utc_ms, v1::Me& out);
void write_mode_rating(Mode mode, const PlayerSkill& skill, v1::ModeRating& out);
/// As `player` sees it, who need not have a seat.
void write_summary(const GameListing& game, const PlayerId& player, v1::GameSummary& out);

/// The name in a `SetNameRequest`, or the answer to send.
[[nodiscard]] Result<std::string, Response> read_name(const Request& request);

/// Who reads a leaderboard, and when.
struct LeaderboardReader {
    Audience audience = Audience::player;
    /// Whose entry is `mine`.
    std::optional<PlayerId> player;
    Catalog catalog;
    std::int64_t utc_ms = 0;
};

/// Which entries are asked for.
struct PageRequest {
    int count = 0;
    /// As it was given, or empty.
    std::string around;
    std::optional<Place> after;
    std::optional<Place> before;
};

[[nodiscard]] Result<PageRequest, Response> read_page_request(const Request& request);
void write_leaderboard(Store& store, const Leaderboard& board, const LeaderboardReader& reader, v1::Leaderboard& out);
[[nodiscard]] Response show_leaderboard(Store& store, std::string_view id, const PageRequest& asked,
                                        const LeaderboardReader& reader);

}  // namespace match3::server
