#pragma once

#include <map>
#include <optional>
#include <string>

#include "match3/model/result.hpp"
#include "match3/v1/game.pb.h"
#include "server/domain/records.hpp"

namespace match3::server {

using Parameters = std::map<std::string, std::string, std::less<>>;

/// Decodes a query as forms encode it, so "+" is a space. A name that is unknown or given twice is an error.
[[nodiscard]] Result<Parameters, v1::Error> read_parameters(std::string_view query,
                                                            const std::vector<std::string>& known);

/// Empty if it is not given.
[[nodiscard]] std::string parameter(const Parameters& parameters, std::string_view name);
[[nodiscard]] std::optional<std::int64_t> natural_number(std::string_view text);
/// The parameter "limit": how long a page is to be.
[[nodiscard]] Result<int, v1::Error> read_limit(const Parameters& parameters, int usual, int most);
/// For a list that is paged by a game's id. Nothing means the first page.
[[nodiscard]] Result<std::optional<GameId>, v1::Error> read_page_start(const Parameters& parameters,
                                                                       std::string_view name);

}  // namespace match3::server
