#include "server/api/admin_access.hpp"

#include "match3/v1/staff.pb.h"
#include "server/messages/errors.hpp"
#include "server/store/staff.hpp"

namespace match3::server {
namespace {

v1::Error unknown_token() {
    return make_error(v1::ERROR_CODE_UNAUTHENTICATED,
                      "send an API key, the token of a staff session or the admin token as Authorization: Bearer");
}

Actor holder_of_admin_token() {
    return {Actor::Kind::admin_token, {}, scopes_of({StaffRole::admin})};
}

Actor::Kind kind_of(std::string_view token) {
    if (token.starts_with(api_key_prefix)) return Actor::Kind::key;
    return token.starts_with(session_prefix) ? Actor::Kind::member : Actor::Kind::admin_token;
}

std::optional<Actor> look_up(Database& db, Actor::Kind kind, const Hash& token, std::int64_t utc_ms) {
    if (kind == Actor::Kind::admin_token) {
        return admin_tokens::has(db, token) ? std::optional(holder_of_admin_token()) : std::nullopt;
    }
    if (kind == Actor::Kind::key) {
        auto key = api_keys::find_by_token(db, token);
        if (!key) return std::nullopt;
        key->scopes.add(Scope::status);
        return Actor{Actor::Kind::key, key->name, key->scopes};
    }
    const auto member = staff_accounts::find_by_session(db, token, utc_ms);
    if (!member) return std::nullopt;
    return Actor{Actor::Kind::member, member->login, scopes_of(member->roles)};
}

}  // namespace

void admit(const Services& services, std::string_view token, const AdminToken& admin_token, Scope scope,
           const ActorAnswer& answer) {
    const Hash hash = token_hash(token);
    // Comparing hashes tells a timing attack nothing about the token.
    if (hash == admin_token.hash) return answer(holder_of_admin_token());
    const Actor::Kind kind = kind_of(token);
    if (token.empty() || (kind == Actor::Kind::admin_token && !admin_token.or_another_nodes))
        return answer(unknown_token());
    const auto judge = [scope, answer](const std::optional<Actor>& actor) {
        if (!actor) return answer(unknown_token());
        if (actor->scopes.has(scope)) return answer(*actor);
        answer(make_error(v1::ERROR_CODE_NOT_ALLOWED,
                          "this needs " + name_of(scope) + ", which " + actor->label() + " does not have"));
    };
    services.query(CommitQueue::question(
        [kind, hash, utc_ms = services.world.utc_ms()](Database& db) { return look_up(db, kind, hash, utc_ms); }, judge,
        [answer] { answer(database_unavailable()); }));
}

const std::string& name_of(Scope scope) {
    static_assert(int{v1::Scope_MAX} == static_cast<int>(Scope::staff));
    return v1::Scope_Name(static_cast<v1::Scope>(scope));
}

void sign_body(google::protobuf::Message& body, const Actor& actor) {
    if (actor.name.empty()) return;
    const auto* by = body.GetDescriptor()->FindFieldByName("by");
    if (by == nullptr) return;
    const auto& fields = *body.GetReflection();
    if (actor.kind == Actor::Kind::member || fields.GetString(body, by).empty())
        fields.SetString(&body, by, actor.name);
}

}  // namespace match3::server
