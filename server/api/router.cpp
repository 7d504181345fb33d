#include "server/api/router.hpp"

#include <strings.h>

#include <optional>

#include "server/api/responses.hpp"

namespace match3::server {
namespace {

/// The text that stands for the pattern's "*", if the path fits.
std::optional<std::string_view> match(std::string_view pattern, std::string_view path) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == path ? std::optional(std::string_view()) : std::nullopt;
    if (!path.starts_with(pattern.substr(0, star))) return std::nullopt;
    const std::string_view id = path.substr(star, path.find('/', star) - star);
    if (id.empty() || path.substr(star + id.size()) != pattern.substr(star + 1)) return std::nullopt;
    return id;
}

}  // namespace

void Router::add(std::string_view method, std::string_view pattern, Route route) {
    entries_.push_back({method, std::string(pattern), std::move(route)});
}

void Router::handle(const Request& request, const Reply& reply) {
    for (const Check& check : checks_) {
        if (auto refusal = check(request)) return reply(std::move(*refusal));
    }
    std::string allowed;
    for (const Entry& entry : entries_) {
        const auto id = match(entry.pattern, request.path);
        if (!id) continue;
        if (entry.method == request.method) return entry.route(request, *id, reply);
        allowed.append(allowed.empty() ? "" : ", ").append(entry.method);
    }
    if (allowed.empty()) return last_route_ ? last_route_(request, {}, reply) : reply(no_such_route());
    Response response = failure(v1::ERROR_CODE_METHOD_NOT_ALLOWED, "this route takes " + allowed);
    response.headers.emplace_back("Allow", allowed);
    reply(std::move(response));
}

Response Router::reject(int status, std::string_view cause) const {
    const v1::ErrorCode code = status == 400   ? v1::ERROR_CODE_MALFORMED
                               : status == 403 ? v1::ERROR_CODE_NOT_ALLOWED
                               : status == 429 ? v1::ERROR_CODE_RATE_LIMITED
                               : status == 503 ? v1::ERROR_CODE_UNAVAILABLE
                                               : v1::ERROR_CODE_TOO_LARGE;
    Response response = failure(code, cause);
    response.status = status;
    return response;
}

bool fits(std::string_view pattern, std::string_view path) {
    return match(pattern, path).has_value();
}

Response no_such_route() {
    return failure(v1::ERROR_CODE_NOT_FOUND, "there is no such route");
}

std::string_view bearer_token(const Request& request) {
    constexpr std::string_view scheme = "Bearer ";
    if (strncasecmp(request.authorization.c_str(), scheme.data(), scheme.size()) != 0) return {};
    return std::string_view(request.authorization).substr(scheme.size());
}

}  // namespace match3::server
