// A browser may delete a page's storage, and a guest's token with it, where it keeps a cookie that the server set. The
// cookie holds the token itself, so that it is still good after the database has been away. No route takes it in place
// of a token.

#include "server/api/links.hpp"
#include "server/api/player/handlers.hpp"
#include "server/api/router.hpp"
#include "server/log/text.hpp"

namespace match3::server::player_api {
namespace {

// The longest that browsers keep one. The page renews it at each visit.
constexpr std::chrono::seconds cookie_lifetime = std::chrono::days(400);

/// Browsers share cookies among the ports of a host, and each port may be another server.
std::string cookie_name(std::string_view origin) {
    const std::string_view port = origin.substr(origin.rfind(':') + 1);
    return "match3-guest" + (natural_number(port) ? "-" + std::string(port) : "");
}

std::string token_in_cookie(const Request& request) {
    const std::string start = cookie_name(request.own_origin) + "=";
    for (std::string pair : split_list(request.cookie)) {
        if (pair.ends_with(';')) pair.pop_back();
        if (pair.starts_with(start)) return pair.substr(start.size());
    }
    return "";
}

Answer with_cookie(const Request& request, const std::string& value, std::chrono::seconds lifetime, Answer answer) {
    if (request.own_origin.empty()) return answer;
    const std::string header = cookie_name(request.own_origin) + "=" + value +
                               "; Max-Age=" + std::to_string(lifetime.count()) +
                               "; Path=" + std::string(request.prefix) + "/api/v1/; HttpOnly; SameSite=Strict" +
                               (request.own_origin.starts_with("https:") ? "; Secure" : "");
    return std::move(answer).with_header("Set-Cookie", header);
}

Response foreign_page() {
    return failure(v1::ERROR_CODE_NOT_ALLOWED, "only a page of the server's own origin can use the guest's cookie");
}

}  // namespace

Answer setting_cookie(const Request& request, const std::string& token, Answer answer) {
    return with_cookie(request, token, cookie_lifetime, std::move(answer));
}

Answer clearing_cookie(const Request& request, Answer answer) {
    if (token_in_cookie(request) != bearer_token(request)) return answer;
    return with_cookie(request, "", {}, std::move(answer));
}

Answer renew_cookie(const Call& call) {
    if (call.request.own_origin.empty()) return foreign_page();
    const auto check = [](Database& db, const Caller& caller) {
        return may_add_ways_in(db, caller.account, caller.token) ? nothing() : failure(backend_only_error());
    };
    return setting_cookie(call.request, std::string(bearer_token(call.request)), Answer::query(check));
}

Answer recall_guest(const Call& call) {
    if (call.request.own_origin.empty()) return foreign_page();
    v1::RecallGuestResponse guest;
    guest.set_token(token_in_cookie(call.request));
    if (is_request_key(guest.token(), min_secret_key_length)) return json(guest);
    return failure(v1::ERROR_CODE_NOT_FOUND, "this browser has no guest's cookie");
}

}  // namespace match3::server::player_api
