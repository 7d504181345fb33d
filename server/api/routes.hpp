#pragma once

#include <google/protobuf/descriptor.h>
#include <span>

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

struct Route {
    std::string_view method;
    /// It may have one part in braces, which stands for any.
    std::string_view path;
    Permission permission;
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

void add_public_routes(Router& router, const Services& services);
void add_admin_routes(Router& router, const Services& services, const std::string& admin_token);

}  // namespace match3::server
