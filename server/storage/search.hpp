#pragma once

// Finding players and games by what people can read out. Each function gives at most `count`.

#include "server/storage/store.hpp"

namespace match3::server {

/// The ids that begin with some digits.
struct IdRange {
    Bytes<16> first{};
    Bytes<16> last{};
};

[[nodiscard]] std::vector<PlayerId> players_in(Store& store, const IdRange& ids, int count);
[[nodiscard]] std::vector<GameId> games_in(Store& store, const IdRange& ids, int count);
/// The case of the letters from A to Z does not matter.
[[nodiscard]] std::vector<PlayerId> players_named(Store& store, std::string name, int count);

}  // namespace match3::server
