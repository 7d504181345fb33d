#include "server/node/named_leaderboard.hpp"

#include "server/node/messages.hpp"

namespace match3::server {

std::optional<v1::Error> check_named_id(std::string_view id) {
    if (id.starts_with("named.") && parse_leaderboard(id)) return std::nullopt;
    return make_error(v1::ERROR_CODE_MALFORMED,
                      "a leaderboard of your own has the id named.NAME, with 1 to 64 letters, digits, - or _");
}

std::optional<v1::Error> open_leaderboard(Store& store, std::string_view id, std::int64_t utc_ms) {
    if (auto error = check_named_id(id)) return error;
    auto board = store.find_leaderboard(id);
    if (!board) {
        // Another node may be making it, with settings.
        store.add_leaderboard(id);
        board = store.find_leaderboard(id);
    }
    if (!board || (board->spans(utc_ms) && !board->final)) return std::nullopt;
    return make_error(v1::ERROR_CODE_NOT_ALLOWED,
                      utc_ms < board->starts_ms ? "the leaderboard has not started" : "the leaderboard has ended");
}

}  // namespace match3::server
