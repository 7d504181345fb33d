#include "server/api/player/pairs.hpp"

#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/store/players.hpp"

namespace match3::server::player_api {
namespace {

Response write_with_both_locked(Database& db, const Caller& caller, const Groundwork& ground) {
    const PlayerId other_id = ground.other.value_or(caller.account.id);
    players::lock(db, {caller.account.id, other_id});
    std::optional<Account> player;
    std::optional<Account> other;
    together(db, {[&] { player = players::find_by_token(db, caller.token, caller.utc_ms); },
                  [&] { other = players::find(db, other_id); }});
    if (!player) return failure(v1::ERROR_CODE_UNAUTHENTICATED, "the token has just ended");
    if (player->banned) return failure(banned_error(player->id, player->ban));
    if (!other || other->banned || other->deleted) return failure(ground.missing);
    return ground.write(db, {*player, *other, caller.utc_ms});
}

}  // namespace

Answer read_then_write(const Call& call, std::function<Groundwork(Database&, const Caller&)> read) {
    const auto ground = std::make_shared<Groundwork>();
    const auto prepare = [ground, read = std::move(read)](Database& db, const Caller& caller) {
        *ground = read(db, caller);
        return ground->refusal ? failure(*ground->refusal) : nothing();
    };
    const auto commit = [ground, &services = call.services](const Caller& caller, const Reply& reply) {
        reply_from_commit(
            services, reply, [ground, caller](Database& db) { return write_with_both_locked(db, caller, *ground); },
            "token " + to_hex(caller.token));
    };
    return Answer::query(prepare).then_defer(commit);
}

}  // namespace match3::server::player_api
