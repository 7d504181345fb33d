#include "server/messages/errors.hpp"

#include "server/log/text.hpp"
#include "server/messages/values.hpp"

namespace match3::server {

v1::Error make_error(v1::ErrorCode code, std::string_view message) {
    v1::Error error;
    error.set_code(code);
    error.set_message(valid_utf8(message));
    return error;
}

v1::Error database_unavailable() {
    return make_error(v1::ERROR_CODE_UNAVAILABLE, "the database cannot be used just now; ask again");
}

v1::Error banned_error(const PlayerId& player, const BanTerms& terms) {
    v1::Error error = make_error(v1::ERROR_CODE_BANNED, "the account is banned");
    error.set_player_id(to_hex(player));
    if (terms != BanTerms{}) write_ban(terms, *error.mutable_ban());
    return error;
}

v1::Error kept_apart_error() {
    v1::Error error = make_error(v1::ERROR_CODE_NOT_ALLOWED, "some of these players cannot play together");
    error.set_kept_apart(true);
    return error;
}

v1::Error moved_error() {
    v1::Error error = make_error(v1::ERROR_CODE_UNAUTHENTICATED,
                                 "the account has moved to another device, or that has signed this one out");
    error.set_account_moved(true);
    return error;
}

v1::Error rate_limited(std::string_view message, Time wait) {
    v1::Error error = make_error(v1::ERROR_CODE_RATE_LIMITED, message);
    error.set_retry_after_seconds(static_cast<std::uint32_t>(std::chrono::ceil<std::chrono::seconds>(wait).count()));
    return error;
}

v1::Error malformed(std::string_view message) {
    return make_error(v1::ERROR_CODE_MALFORMED, message);
}

v1::Error no_such(std::string_view thing) {
    return make_error(v1::ERROR_CODE_NOT_FOUND, "there is no such " + std::string(thing));
}

}  // namespace match3::server
