#pragma once

// The parts of a game as `match3 replay show` tells them. Each is made as JSON, and printed for a person from that.

#include <boost/json/object.hpp>

#include "match3/replay/record.hpp"

namespace match3::tools {

/// `game` is as dealt.
[[nodiscard]] boost::json::object opening_json(const Record& record, const Game& game);
/// Plays the input at this place. Nothing if the rules refuse it.
[[nodiscard]] std::optional<boost::json::object> input_json(const Record& record, std::size_t place, Game& game);
/// `game` has ended.
[[nodiscard]] boost::json::object ending_json(const Game& game);

void print_opening(const boost::json::object& opening);
void print_input(const boost::json::object& input, Mode mode);
void print_ending(const boost::json::object& ending);

}  // namespace match3::tools
