#include "server/api/admin/social.hpp"

#include "server/messages/errors.hpp"
#include "server/services/challenge_views.hpp"
#include "server/store/players.hpp"

namespace match3::server::admin_api {
namespace {

ChallengeReader staff_reading_for(const PlayerId& player, const Catalog& catalog, std::int64_t utc_ms) {
    ChallengeReader reader{.player = player, .audience = Audience::staff, .utc_ms = utc_ms};
    if (const ChallengeRules* rules = challenge_rules(catalog.game())) reader.most_players = rules->players;
    return reader;
}

std::string studio_id_or_none(Database& db, const std::optional<PlayerId>& player) {
    return player ? players::find(db, *player).value_or(Account{}).studio_id : "";
}

}  // namespace

Answer get_social(const Call& call) {
    return Answer::query([id = call.id, catalog = call.services.node.catalog()](Database& db, const Caller& caller) {
        if (!players::find(db, id)) return failure(no_such("player"));
        return json(social_data(db, staff_reading_for(id, catalog, caller.utc_ms)));
    });
}

void write_challenge_news(Database& db, const Event& event, const Catalog& catalog, std::int64_t utc_ms,
                          v1::ChallengeNews& out) {
    if (event.player) out.set_player_id(to_hex(*event.player));
    out.set_studio_id(studio_id_or_none(db, event.player));
    const auto stored = challenges::find(db, event.value);
    const ChallengeReader reader = staff_reading_for(event.player.value_or(PlayerId{}), catalog, utc_ms);
    const auto seen = stored ? see_challenge(db, *stored, reader.player, reader.audience) : std::nullopt;
    if (!seen) return;
    write_challenge(*seen, reader, *out.mutable_challenge());
    out.set_sender_studio_id(studio_id_or_none(db, stored->owner));
}

void write_friend_news(Database& db, const Event& event, v1::FriendNews& out) {
    out.set_player_id(to_hex(event.player.value_or(PlayerId{})));
    out.set_studio_id(studio_id_or_none(db, event.player));
    out.set_kind(static_cast<v1::FriendNewsKind>(event.value));
}

}  // namespace match3::server::admin_api
