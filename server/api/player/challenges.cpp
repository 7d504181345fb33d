// A player's challenges. They are played through the lobby, like any game.

#include "server/services/challenges.hpp"
#include "server/api/player/pairs.hpp"
#include "server/api/player/social.hpp"
#include "server/messages/errors.hpp"
#include "server/services/challenge_views.hpp"

namespace match3::server::player_api {
namespace {

constexpr int challenges_listed = 50;

const ChallengeRules* challenge_rules_for(const Call& call) {
    return challenge_rules(call.services.node.catalog().game());
}

ChallengeTerms new_challenge_terms(const Call& call, const ChallengeRules& rules) {
    return {call.services.world.random<16>(), rules, call.services.world.utc_ms()};
}

Response show_challenge(Database& db, const std::optional<StoredChallenge>& stored, const ChallengeReader& reader) {
    const auto seen = stored ? see_challenge(db, *stored, reader.player) : std::nullopt;
    v1::Challenge shown;
    if (!seen || !shown.ParseFromString(stored->climb)) return failure(no_such("challenge"));
    write_challenge(*seen, reader, shown);
    return json(shown);
}

}  // namespace

Answer create_challenge(const Call& call, const v1::CreateChallengeRequest& asked) {
    const ChallengeRules* rules = challenge_rules_for(call);
    if (rules == nullptr) return challenges_switched_off();
    const auto game = from_hex<GameId>(asked.game_id());
    if (!game) return malformed("gameId must be 32 hexadecimal digits");
    const auto other = from_hex<PlayerId>(asked.friend_id());
    if (!asked.friend_id().empty() && !other) return malformed("friendId must be 32 hexadecimal digits");
    const auto read = [game = *game, other, terms = new_challenge_terms(call, *rules)](Database& reader,
                                                                                       const Caller& caller) {
        const auto draft = draft_challenge(reader, caller.account.id, game);
        if (!draft) return Groundwork{draft.error()};
        const auto write = [draft = *draft, other, terms](Database& db, const PlayerPair& pair) {
            const auto sent = send_challenge(db, pair.player, other ? &pair : nullptr, draft, terms);
            if (!sent) return failure(sent.error());
            return show_challenge(db, *sent, {pair.player.id, Audience::player, terms.rules.players, terms.utc_ms});
        };
        return Groundwork{.other = other, .missing = no_such("friend"), .write = write};
    };
    return read_then_write(call, read);
}

Answer find_recording(const Call& call, const v1::FindRecordingRequest& asked) {
    const Services& services = call.services;
    const ChallengeRules* rules = challenge_rules_for(call);
    if (rules == nullptr || !rules->recorded)
        return make_error(v1::ERROR_CODE_SWITCHED_OFF, "this game has no recorded players");
    if (!services.limits.client_modes.contains(Mode::timed)) return starts_switched_off();
    const auto mode = static_cast<Mode>(asked.mode());
    if (!spec_of(mode).rated || !v1::Mode_IsValid(asked.mode()))
        return malformed("mode must be MODE_RACE or MODE_DUEL");
    const auto level = configured_level(services.node.catalog(), services.limits.modes, Mode::timed);
    if (!level) return level.error();
    const auto read = [mode, hash = level->stored->hash, chance = services.world.random_number<std::uint64_t>(),
                       terms = new_challenge_terms(call, *rules)](Database& reader, const Caller& caller) {
        const auto draft = draft_recording(reader, caller.account.id, mode, hash, chance, caller.utc_ms);
        if (!draft) return Groundwork{draft.error()};
        return Groundwork{.write = [draft = *draft, terms](Database& db, const PlayerPair& pair) {
            return show_challenge(db, offer_recording(db, pair.player, draft, terms),
                                  {pair.player.id, Audience::player, terms.rules.players, terms.utc_ms});
        }};
    };
    return read_then_write(call, read);
}

Answer list_challenges(const Call& call) {
    const ChallengeRules* rules = challenge_rules_for(call);
    if (rules == nullptr) return challenges_switched_off();
    const auto show = [most = rules->players](Database& db, const Caller& caller) {
        v1::ListChallengesResponse list;
        write_challenges(db, {caller.account.id, Audience::player, most, caller.utc_ms}, challenges_listed,
                         *list.mutable_challenges());
        return json(list);
    };
    return Answer::query(show).gzipped();
}

Answer get_challenge(const Call& call) {
    const ChallengeRules* rules = challenge_rules_for(call);
    if (rules == nullptr) return challenges_switched_off();
    return Answer::query([id = call.id, most = rules->players](Database& db, const Caller& caller) {
        return show_challenge(db, challenges::find(db, id), {caller.account.id, Audience::player, most, caller.utc_ms});
    });
}

}  // namespace match3::server::player_api
