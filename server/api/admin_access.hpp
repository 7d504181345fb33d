#pragma once

// Whose token an admin request has, and whether that is enough.

#include "server/api/call.hpp"

namespace match3::server {

struct AdminToken {
    Hash hash{};
    /// Whether those that other nodes have made for themselves are as good.
    bool or_another_nodes = false;
};

using ActorAnswer = std::function<void(const Result<Actor, v1::Error>&)>;

/// Sessions and keys are looked up for each request, so an end or a revocation holds on all nodes from its commit on.
/// Only the node's own admin token is known without the database.
void admit(const Services& services, std::string_view token, const AdminToken& admin_token, Scope scope,
           const ActorAnswer& answer);

/// As in the schema, such as "SCOPE_READ".
[[nodiscard]] const std::string& name_of(Scope scope);

/// Has a body's `by`, if it has that field, name the member of staff who sent it, whatever it claims. A key's name
/// stands in only for an empty one, since a backend may speak for a user of its own.
void sign_body(google::protobuf::Message& body, const Actor& actor);

}  // namespace match3::server
