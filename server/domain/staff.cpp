#include "server/domain/staff.hpp"

#include <utility>

namespace match3::server {
namespace {

using enum Scope;

constexpr std::pair<StaffRole, Scopes> role_table[] = {
    {StaffRole::viewer, {status, read}},
    {StaffRole::support, {status, read, names, erase, games, grants}},
    {StaffRole::moderator, {status, read, names, moderate}},
    {StaffRole::designer, {status, read, leaderboards, design}},
    {StaffRole::admin, Scopes(UINT32_MAX)},
};

}  // namespace

Scopes scopes_of(Roles roles) {
    Scopes all;
    for (const auto& [role, scopes] : role_table) {
        if (roles.has(role)) all.bits |= scopes.bits;
    }
    return all;
}

std::string Actor::label() const {
    if (kind == Kind::admin_token) return "admin-token";
    return (kind == Kind::key ? "key:" : "staff:") + name;
}

}  // namespace match3::server
