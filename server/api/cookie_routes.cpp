// A browser may delete a page's storage, and a guest's token with it, where it keeps a cookie that the server set. The
// cookie holds the token itself, so that it is still good after the database has been away. No route takes it in place
// of a token.

#include "server/api/parameters.hpp"
#include "server/api/players.hpp"
#include "server/log/text.hpp"

namespace match3::server {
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

Reply with_cookie(const Request& request, const std::string& value, std::chrono::seconds lifetime, const Reply& reply) {
    if (request.own_origin.empty()) return reply;
    const std::string header =
        cookie_name(request.own_origin) + "=" + value + "; Max-Age=" + std::to_string(lifetime.count()) +
        "; Path=/api/v1/; HttpOnly; SameSite=Strict" + (request.own_origin.starts_with("https:") ? "; Secure" : "");
    return [header, reply](Response response) {
        if (response.status == 200) response.headers.emplace_back("Set-Cookie", header);
        reply(std::move(response));
    };
}

Response foreign_page() {
    return failure(v1::ERROR_CODE_NOT_ALLOWED, "only a page of the server's own origin can use the guest's cookie");
}

Response recall(const Request& request) {
    if (request.own_origin.empty()) return foreign_page();
    v1::RecallGuestResponse guest;
    guest.set_token(token_in_cookie(request));
    if (is_request_key(guest.token(), min_secret_key_length)) return json(guest);
    return failure(v1::ERROR_CODE_NOT_FOUND, "this browser has no guest's cookie");
}

/// Also for a guest who is banned, since a ban can be lifted.
void renew(const Services& services, const Request& request, const Reply& reply) {
    const std::string token(bearer_token(request));
    answer_from_query(services, setting_cookie(request, token, reply),
                      [hash = token_hash(token), foreign = request.own_origin.empty(),
                       utc_ms = services.world.utc_ms()](Store& store) {
                          const auto account = store.find_token(hash, utc_ms);
                          if (!account) return unauthenticated(store, hash);
                          if (foreign) return foreign_page();
                          if (account->studio_id.empty()) return nothing();
                          return failure(v1::ERROR_CODE_NOT_ALLOWED, "the operator's backend signs this account in");
                      });
}

}  // namespace

Reply setting_cookie(const Request& request, const std::string& token, const Reply& reply) {
    return with_cookie(request, token, cookie_lifetime, reply);
}

Reply clearing_cookie(const Request& request, const Reply& reply) {
    return token_in_cookie(request) == bearer_token(request) ? with_cookie(request, "", {}, reply) : reply;
}

void add_cookie_routes(Router& router, const Services& services) {
    using Id = std::string_view;
    router.add("PUT", "/api/v1/guest-cookie",
               [&](const Request& request, Id, const Reply& reply) { renew(services, request, reply); });
    router.add("POST", "/api/v1/guest-cookie/token",
               [](const Request& request, Id, const Reply& reply) { reply(recall(request)); });
}

}  // namespace match3::server
