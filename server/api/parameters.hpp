#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "match3/model/result.hpp"
#include "match3/replay/record.hpp"
#include "server/net/http.hpp"

namespace match3::server {

using Parameters = std::map<std::string, std::string, std::less<>>;

[[nodiscard]] std::optional<std::int64_t> natural_number(std::string_view text);

// The error of each is the answer to send.

/// Decodes a query as forms encode it, so "+" is a space. A name that is unknown or given twice is an error.
[[nodiscard]] Result<Parameters, Response> read_parameters(const Request& request,
                                                           std::initializer_list<std::string_view> known);

/// For a list that is paged by one parameter, whose value is a game's id. Nothing means the first page.
[[nodiscard]] Result<std::optional<GameId>, Response> read_page_start(const Request& request, std::string_view name);

}  // namespace match3::server
