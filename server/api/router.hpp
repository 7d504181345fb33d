#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "server/net/http.hpp"

namespace match3::server {

/// Finds the route for a request, and answers in JSON when there is none.
class Router final : public HttpHandler {
public:
    /// `id` is the part of the path that stood for the pattern's "*".
    using Route = std::function<void(const Request& request, std::string_view id, const Reply& reply)>;

    /// Gives the answer to a request that is to reach no route.
    using Check = std::function<std::optional<Response>(const Request& request)>;

    struct Entry {
        std::string_view method;
        std::string pattern;
        Route route;
    };

    /// A "*" in the pattern matches one segment of the path. The method must outlive the router.
    void add(std::string_view method, std::string_view pattern, Route route);
    void check_first(Check check) { checks_.push_back(std::move(check)); }
    /// For the paths that no route has.
    void otherwise(Route route) { last_route_ = std::move(route); }
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

    void handle(const Request& request, const Reply& reply) override;
    [[nodiscard]] Response reject(int status, std::string_view cause) const override;

private:
    std::vector<Check> checks_;
    Route last_route_;
    std::vector<Entry> entries_;
};

[[nodiscard]] Response no_such_route();
/// The pattern is as `Router::add` takes it.
[[nodiscard]] bool fits(std::string_view pattern, std::string_view path);

/// The token of an "Authorization: Bearer" header, or nothing.
[[nodiscard]] std::string_view bearer_token(const Request& request);

}  // namespace match3::server
