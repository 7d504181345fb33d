#include "server/api/admin/handlers.hpp"
#include "server/log/log.hpp"
#include "server/messages/errors.hpp"

namespace match3::server::admin_api {
namespace {

using KeyChange = ReplayKeys::Change;

Response show_details(const std::vector<ListedKey>& keys) {
    v1::ListKeysResponse list = list_of_keys(keys);
    for (const ListedKey& key : keys) {
        v1::KeyDetails& details = *list.add_details();
        details.set_public_key(to_hex(key.key));
        write_time(key.created_ms, *details.mutable_created());
        if (key.revoked_ms) write_time(*key.revoked_ms, *details.mutable_revoked());
        details.set_in_backups(key.exposed);
    }
    return json(list);
}

std::optional<Response> refusal_of(KeyChange change) {
    switch (change) {
        case KeyChange::unknown_key: return failure(v1::ERROR_CODE_NOT_FOUND, "this server has no such key");
        case KeyChange::too_many:
            return failure(v1::ERROR_CODE_CONFLICT, "a server may have " + std::to_string(ReplayKeys::most) + " keys");
        case KeyChange::cannot_wrap:
            return failure(v1::ERROR_CODE_CONFLICT,
                           "this node lacks the wrapping-secret of the others; ask one of them");
        default: return std::nullopt;
    }
}

/// `change` is `rotate` or `revoke`, and `message` is logged if it does anything.
Answer change_keys(const Services& services, decltype(&ReplayKeys::rotate) change, const PublicKey& key,
                   const char* message) {
    const auto signer = std::make_shared<std::optional<PublicKey>>();
    const auto work = [keys = services.keys.replay, change, key, secret = services.world.random<32>(), signer](
                          Database& db, const Caller& caller) {
        const KeyChange outcome = std::invoke(change, keys, db, key, secret, caller.utc_ms);
        if (const auto refusal = refusal_of(outcome)) return *refusal;
        const std::vector<ListedKey> all = keys->list(db);
        *signer = outcome == KeyChange::done ? std::optional(all.front().key) : std::nullopt;
        return show_details(all);
    };
    return Answer::commit(work).then([signer, key, message](const Caller&) {
        if (*signer) log::info(message, {{"old", to_hex(key)}, {"key", to_hex(**signer)}});
    });
}

}  // namespace

Answer list_keys(const Call& call) {
    return Answer::query(
        [keys = call.services.keys.replay](Database& db, const Caller&) { return show_details(keys->list(db)); });
}

Answer rotate_key(const Call& call, const v1::RotateKeyRequest& asked) {
    const auto old = from_hex<PublicKey>(asked.replaces());
    if (!old) return malformed("replaces must be the public key that signs now, as 64 hexadecimal digits");
    return change_keys(call.services, &ReplayKeys::rotate, *old, "signing key rotated");
}

Answer revoke_key(const Call& call, const v1::RevokeKeyRequest& asked) {
    const auto key = from_hex<PublicKey>(asked.public_key());
    if (!key) return malformed("publicKey must be one of the server's keys, as 64 hexadecimal digits");
    Answer answer = change_keys(call.services, &ReplayKeys::revoke, *key, "signing key revoked");
    answer.after = [&services = call.services, key = *key, tell = answer.after](const Caller& caller) {
        tell(caller);
        const auto& remember = services.keys.replay->settings().remember_revoked;
        if (remember) services.aside([&remember, key] { remember(key); }, [] {});
    };
    return answer;
}

}  // namespace match3::server::admin_api
