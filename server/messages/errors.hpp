#pragma once

#include "match3/v1/game.pb.h"
#include "server/domain/records.hpp"
#include "server/domain/world.hpp"

namespace match3::server {

[[nodiscard]] v1::Error make_error(v1::ErrorCode code, std::string_view message);
[[nodiscard]] v1::Error database_unavailable();
[[nodiscard]] v1::Error banned_error(const PlayerId& player, const BanTerms& terms = {});
/// For players of whom one has blocked another. It does not say which.
[[nodiscard]] v1::Error kept_apart_error();
/// For a token that a transfer code has ended.
[[nodiscard]] v1::Error moved_error();
[[nodiscard]] v1::Error rate_limited(std::string_view message, Time wait);
[[nodiscard]] v1::Error malformed(std::string_view message);
/// "there is no such THING".
[[nodiscard]] v1::Error no_such(std::string_view thing);

}  // namespace match3::server
