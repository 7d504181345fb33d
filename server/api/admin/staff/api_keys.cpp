#include <algorithm>

#include "server/api/admin/staff/handlers.hpp"
#include "server/messages/errors.hpp"
#include "server/store/staff.hpp"

namespace match3::server::staff_api {
namespace {

// They are listed in one answer.
constexpr std::size_t max_keys = 1'000;

Result<Scopes, v1::Error> read_scopes(const v1::CreateApiKeyRequest& asked) {
    if (asked.scopes().empty()) return malformed("a key needs at least one scope");
    Scopes scopes;
    for (const int scope : asked.scopes()) {
        if (scope == v1::SCOPE_UNSPECIFIED || !v1::Scope_IsValid(scope)) {
            return malformed("each of scopes must be one of the schema's, such as SCOPE_GAMES");
        }
        scopes.add(static_cast<Scope>(scope));
    }
    // With that one, a key that had leaked could make others, and outlive its revocation.
    if (scopes.has(Scope::staff)) return malformed("no key can have SCOPE_STAFF");
    return scopes;
}

v1::ApiKey shown(const ApiKey& key) {
    v1::ApiKey out;
    out.set_name(key.name);
    write_scopes(key.scopes, *out.mutable_scopes());
    write_time(key.created_ms, *out.mutable_created());
    out.set_created_by(key.created_by);
    if (key.last_change_ms != 0) write_time(key.last_change_ms, *out.mutable_last_change());
    return out;
}

}  // namespace

void write_scopes(Scopes scopes, google::protobuf::RepeatedField<int>& out) {
    for (int scope = v1::SCOPE_STATUS; scope <= v1::Scope_MAX; ++scope) {
        if (scopes.has(static_cast<Scope>(scope))) out.Add(scope);
    }
}

Answer list_api_keys(const Call& /*call*/) {
    return Answer::query([](Database& db, const Caller&) {
        v1::ListApiKeysResponse list;
        for (const ApiKey& key : api_keys::all(db)) *list.add_keys() = shown(key);
        return json(list);
    });
}

Answer create_api_key(const Call& call, const v1::CreateApiKeyRequest& asked) {
    const auto name = read_new_name(asked.key_name(), "a key's name");
    if (!name) return name.error();
    const auto scopes = read_scopes(asked);
    if (!scopes) return scopes.error();
    const ApiKey key{*name, *scopes, call.services.world.utc_ms(), call.actor.label()};
    const std::string token = std::string(api_key_prefix) + to_hex(call.services.world.random<32>());
    return Answer::commit([key, token](Database& db, const Caller&) {
        staff_accounts::lock_all(db);
        const std::vector<ApiKey> keys = api_keys::all(db);
        if (std::any_of(keys.begin(), keys.end(), [&](const ApiKey& other) { return other.name == key.name; })) {
            return failure(v1::ERROR_CODE_CONFLICT, "a key has this name already; revoke it, or choose another name");
        }
        if (keys.size() >= max_keys) {
            return failure(v1::ERROR_CODE_CONFLICT, "there may be " + std::to_string(max_keys) + " keys");
        }
        api_keys::add(db, key, token_hash(token));
        v1::ApiKey made = shown(key);
        made.set_token(token);
        return json(made);
    });
}

Answer revoke_api_key(const Call& call) {
    const auto name = read_new_name(call.name, "a key's name");
    if (!name) return no_such("API key");
    return Answer::commit([name = *name](Database& db, const Caller&) {
        return api_keys::remove(db, name) ? nothing() : failure(no_such("API key"));
    });
}

}  // namespace match3::server::staff_api
