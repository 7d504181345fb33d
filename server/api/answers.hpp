#pragma once

#include <google/protobuf/timestamp.pb.h>

#include <functional>

#include "match3/v1/game.pb.h"
#include "server/api/routes.hpp"

namespace match3::server {

inline constexpr int games_per_page = 50;

[[nodiscard]] Response json(const google::protobuf::Message& message);
/// With the HTTP status that goes with the code.
[[nodiscard]] Response failure(v1::ErrorCode code, std::string_view message);
[[nodiscard]] Response failure(const v1::Error& error);
/// Success, with nothing to say.
[[nodiscard]] Response nothing();
[[nodiscard]] Response malformed(std::string_view message);
[[nodiscard]] Response unavailable();
/// For a token that belongs to no account.
[[nodiscard]] Response unauthenticated(Store& store, const Hash& token);
[[nodiscard]] Response banned(const PlayerId& player);

[[nodiscard]] Response readiness(const Node& node);
/// The file, or why the game has none.
[[nodiscard]] Response replay_of(Store& store, const GameListing& game);

/// Returns the answer to send if the body is nested too deeply to be parsed at all.
[[nodiscard]] std::optional<Response> check_body(const Services& services, const Request& request);
/// Returns the answer to send if the body is not this message. An empty body is an empty message.
[[nodiscard]] std::optional<Response> read_body(const Request& request, google::protobuf::Message& message);

/// A route whose "*" is a player's or a game's id. Anything else there names nothing, and gets `missing`.
[[nodiscard]] Router::Route by_id(const Services& services,
                                  void (*route)(const Services&, const Request&, const Bytes<16>& id, const Reply&),
                                  Response (*missing)());

void write_time(std::int64_t utc_ms, google::protobuf::Timestamp& out);

/// Answers with what `work` returns, on the query thread.
void answer_from_query(const Services& services, const Reply& reply, std::function<Response(Store&)> work);

/// Answers with what `work` returns, once its writes are durable.
void answer_from_commit(const Services& services, const Reply& reply, std::function<Response(Store&)> work);

using PlayerWork = std::function<Response(Store&, const Account&)>;

/// Does the work only for a player in good standing. `account` is the one that the token belongs to.
[[nodiscard]] Response as_player(Store& store, const Hash& token, const std::optional<Account>& account,
                                 const PlayerWork& work);

/// Answers such a player, by the request's token, from a query.
void answer_player(const Services& services, const Request& request, const Reply& reply, PlayerWork work);

}  // namespace match3::server
