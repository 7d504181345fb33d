#include "server/services/challenge_views.hpp"

#include <google/protobuf/util/time_util.h>

#include "server/db/together.hpp"
#include "server/services/friends.hpp"
#include "server/services/inbox.hpp"

namespace match3::server {
namespace {

// Many more than a player has in the weeks for which they are kept.
constexpr int challenges_per_export = 2'000;

void write_challenge_try(const ChallengeTry& played, bool with_game, v1::ChallengeTry& out) {
    out.mutable_person()->set_player_id(to_hex(played.player));
    out.mutable_person()->set_name(played.name);
    if (with_game) out.set_game_id(to_hex(played.game));
    if (played.ended_ms != 0)
        *out.mutable_ended() = google::protobuf::util::TimeUtil::MillisecondsToTimestamp(played.ended_ms);
    out.set_score(played.score);
    out.set_voided(played.voided);
}

}  // namespace

const ChallengeTry* SeenChallenge::try_of(const PlayerId& player) const {
    const auto found = std::ranges::find(tries, player, &ChallengeTry::player);
    return found != tries.end() ? &*found : nullptr;
}

v1::ChallengeState SeenChallenge::state(int most_players, std::int64_t utc_ms) const {
    if (!stored.owner || stored.owner_banned || stored.voided) return v1::CHALLENGE_STATE_WITHDRAWN;
    if (utc_ms >= stored.expires_ms) return v1::CHALLENGE_STATE_EXPIRED;
    return std::ssize(tries) >= most_players ? v1::CHALLENGE_STATE_FULL : v1::CHALLENGE_STATE_OPEN;
}

std::optional<SeenChallenge> see_challenge(Database& db, const StoredChallenge& stored, const PlayerId& player,
                                           Audience audience) {
    if (stored.is_recorded() && stored.owner != player) return std::nullopt;
    SeenChallenge seen{stored};
    const PlayerId sender = stored.owner.value_or(player);
    const auto note_block = [&](const PlayerId& one, const PlayerId& other) {
        if (audience == Audience::player && one != other && friends::has_blocked(db, one, other))
            seen.kept_apart = true;
    };
    together(db, {[&] { seen.tries = challenges::tries(db, stored); }, [&] { note_block(player, sender); },
                  [&] { note_block(sender, player); }});
    if (seen.kept_apart && seen.try_of(player) == nullptr) return std::nullopt;
    return seen;
}

void write_challenge(const SeenChallenge& seen, const ChallengeReader& reader, v1::Challenge& out) {
    using google::protobuf::util::TimeUtil;
    const StoredChallenge& stored = seen.stored;
    const bool for_staff = reader.audience == Audience::staff;
    const bool is_sender = seen.is_senders(reader.player);
    out.set_challenge_id(to_hex(stored.id));
    out.set_state(seen.state(reader.most_players, reader.utc_ms));
    if (!stored.is_recorded() && stored.owner &&
        (for_staff || is_sender || !(stored.owner_banned || seen.kept_apart))) {
        out.mutable_sender()->set_player_id(to_hex(*stored.owner));
        out.mutable_sender()->set_name(stored.owner_name);
    }
    out.set_recorded(stored.is_recorded());
    out.set_rating(static_cast<std::int32_t>(stored.rating));
    out.set_level(stored.level);
    out.set_seconds(stored.seconds);
    out.set_score(stored.score);
    *out.mutable_created() = TimeUtil::MillisecondsToTimestamp(stored.created_ms);
    *out.mutable_expires() = TimeUtil::MillisecondsToTimestamp(stored.expires_ms);
    out.set_voided(stored.voided);
    for (const ChallengeTry& played : seen.tries) {
        const bool is_own = played.player == reader.player;
        if (is_own || (is_sender && (for_staff || !played.kept_from_sender)))
            write_challenge_try(played, is_own || for_staff, *out.add_tries());
    }
}

void write_challenges(Database& db, const ChallengeReader& reader, int count,
                      google::protobuf::RepeatedPtrField<v1::Challenge>& out) {
    const auto see = [&](const StoredChallenge& each) {
        return see_challenge(db, each, reader.player, reader.audience);
    };
    for (const auto& seen : together_for(db, challenges::of(db, reader.player, count), see)) {
        if (seen) write_challenge(*seen, reader, *out.Add());
    }
}

v1::SocialData social_data(Database& db, const ChallengeReader& reader) {
    v1::SocialData data;
    std::vector<Friendship> friendships;
    v1::Inbox messages;
    together(db, {[&] { friendships = friends_of(db, reader.player, reader.utc_ms); },
                  [&] { write_challenges(db, reader, challenges_per_export, *data.mutable_challenges()); },
                  [&] { messages = read_inbox(db, reader.player, reader.utc_ms); }});
    for (const Friendship& each : friendships) write_friend(each, *data.add_friends());
    data.mutable_inbox()->Swap(messages.mutable_messages());
    return data;
}

}  // namespace match3::server
