#pragma once

#include <google/protobuf/descriptor.h>
#include <span>

#include "server/api/admin_access.hpp"
#include "server/api/call.hpp"
#include "server/api/router.hpp"

namespace match3::server {

/// A function that answers a call. One that takes a message is given the body, once that has been read.
struct RouteHandler {
    /// `body` is for one that reads its body itself.
    RouteHandler(Answer (*handle)(const Call&), const google::protobuf::Descriptor* body = nullptr)
        : run(handle), takes(body) {}

    template <class Body>
    RouteHandler(Answer (*handle)(const Call&, const Body&))
        : run([handle](const Call& call) -> Answer {
              Body body;
              if (auto error = read_body(call.request, body)) return *error;
              sign_body(body, call.actor);
              return handle(call, body);
          }),
          takes(Body::descriptor()) {}

    std::function<Answer(const Call&)> run;
    const google::protobuf::Descriptor* takes;
};

/// A rate for each address. Routes with the same setting share it.
struct RouteLimit {
    int Limits::*per_minute = nullptr;
    std::uint64_t LimitsHit::*hits = nullptr;
};

/// Who may call a route: a kind of caller, or whoever has a scope.
struct Requirement {
    Requirement(Permission kind) : who(kind) {}
    Requirement(Scope needed) : who(Permission::staff), scope(needed) {}

    Permission who;
    /// With `Permission::staff`. Only admins have this one.
    Scope scope = Scope::staff;
};

struct Route {
    std::string_view method;
    /// It may have one part in braces, which stands for any.
    std::string_view path;
    Requirement permission;
    RouteHandler handler;
    /// The name of the message that a success gives, or else its media type.
    std::string_view gives;
    std::string_view summary;
    /// The names that the query may have, with spaces between.
    std::string_view parameters = {};
    RouteLimit limit = {};
};

// The tables are in route_table.cpp.
[[nodiscard]] std::span<const Route> public_routes();
[[nodiscard]] std::span<const Route> admin_routes();

/// The name between the braces of the path, or nothing.
[[nodiscard]] std::string_view path_variable(const Route& route);
/// The path with a "*" for that part.
[[nodiscard]] std::string pattern_of(const Route& route);

void add_public_routes(Router& router, const Services& services);
/// `or_another_nodes` is as in `AdminToken`.
void add_admin_routes(Router& router, const Services& services, const std::string& admin_token,
                      bool or_another_nodes = false);

}  // namespace match3::server
