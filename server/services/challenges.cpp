#include "server/services/challenges.hpp"

#include <cmath>

#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/services/challenge_views.hpp"
#include "server/services/climb.hpp"
#include "server/services/inbox.hpp"
#include "server/store/feed.hpp"
#include "server/store/friends.hpp"
#include "server/store/games.hpp"
#include "server/store/listings.hpp"
#include "server/store/players.hpp"
#include "server/store/ratings.hpp"
#include "server/store/seats.hpp"

namespace match3::server {
namespace {

// In rating points: about what the queue accepts after ten seconds.
constexpr double recording_window = 350;
// A stranger's exact rating could be looked up on its leaderboard.
constexpr int recording_rating_step = 50;
// A few milliseconds of reading, and enough to choose from that a player seldom meets one twice.
constexpr int games_searched_for_recording = 1'000;
constexpr int recordings_to_choose_from = 20;
// With fewer, its player has walked away.
constexpr std::uint32_t min_moves_of_recording = 5;

std::optional<v1::Error> check_game_for_challenge(const std::optional<GameListing>& game, const PlayerId& sender) {
    if (!game || game->seat_of(sender) == nullptr) return no_such("game");
    if (game->void_reason || game->voided) return make_error(v1::ERROR_CODE_GAME_VOID, "the game is void");
    // The others may have had help that a challenge does not give.
    if (game->mode != Mode::timed || game->ordered || !game->competition.empty()) {
        return make_error(v1::ERROR_CODE_NOT_ALLOWED,
                          "a challenge is made from a timed game that the player started, outside any competition");
    }
    if (!game->end_reason) return make_error(v1::ERROR_CODE_GAME_UNFINISHED, "the game has not ended");
    if (game->seats[0].result.score == 0)
        return make_error(v1::ERROR_CODE_NOT_ALLOWED, "the game has no score to beat");
    return std::nullopt;
}

Result<StoredChallenge, v1::Error> draft_from_replay(Database& db, GameNumber game) {
    auto draft = challenge_from(games::replay(db, game));
    if (!draft) return make_error(v1::ERROR_CODE_GAME_DAMAGED, "the game's replay cannot be played");
    return std::move(*draft);
}

StoredChallenge store_challenge(Database& db, const Account& owner, StoredChallenge draft,
                                const ChallengeTerms& terms) {
    draft.id = terms.id;
    draft.owner = owner.id;
    draft.owner_name = owner.name;
    draft.created_ms = terms.utc_ms;
    draft.expires_ms = terms.utc_ms + terms.rules.days * day_ms;
    draft.number = challenges::add(db, draft);
    return draft;
}

/// Returns whether the friend has yet to be told. The challenge's number is 0 if it is new.
Result<bool, v1::Error> check_challenged_friend(Database& db, const PlayerPair& pair, const StoredChallenge& challenge,
                                                std::int64_t most_players) {
    bool is_friend = false;
    bool was_told = false;
    std::vector<ChallengeTry> tries;
    std::int64_t waiting = 0;
    together(db, {[&] { is_friend = find_friend(db, pair).has_value(); },
                  [&] { was_told = challenges::was_sent_to(db, challenge.number, pair.other.id); },
                  [&] { tries = challenges::tries(db, challenge); },
                  [&] { waiting = challenges::count_waiting(db, pair.player.id, pair.other.id, pair.utc_ms); }});
    if (!is_friend) return no_such("friend");
    if (was_told || std::ranges::count(tries, pair.other.id, &ChallengeTry::player) != 0) return false;
    if (challenge.number != 0 && challenge.expires_ms <= pair.utc_ms)
        return make_error(v1::ERROR_CODE_STALE, "the challenge has expired");
    if (std::ssize(tries) >= most_players)
        return make_error(v1::ERROR_CODE_STALE, "as many have played the challenge as may");
    if (waiting < max_waiting_challenges) return true;
    return make_error(v1::ERROR_CODE_FULL, "the friend has " + std::to_string(max_waiting_challenges) +
                                               " of the player's challenges still to play");
}

void tell_challenged_friend(Database& db, const PlayerPair& pair, const StoredChallenge& challenge) {
    challenges::note_sent(db, challenge.number, pair.other.id);
    v1::InboxMessage message;
    message.mutable_challenge_received()->set_challenge_id(to_hex(challenge.id));
    message.mutable_challenge_received()->set_score(challenge.score);
    post_message(db, pair.other.id, message, pair.utc_ms,
                 {pair.player.id, to_hex(challenge.id), challenge.expires_ms - pair.utc_ms});
}

std::optional<v1::Error> check_open_for_try(const SeenChallenge& seen, const PlayerId& player,
                                            const ChallengeTerms& terms) {
    const auto stale = [](std::string_view cause) { return make_error(v1::ERROR_CODE_STALE, cause); };
    if (seen.is_senders(player)) return make_error(v1::ERROR_CODE_NOT_ALLOWED, "the challenge is the player's own");
    if (seen.try_of(player) != nullptr) return stale("the player has had their try at the challenge");
    switch (seen.state(terms.rules.players, terms.utc_ms)) {
        case v1::CHALLENGE_STATE_OPEN: return std::nullopt;
        case v1::CHALLENGE_STATE_EXPIRED: return stale("the challenge has expired");
        case v1::CHALLENGE_STATE_FULL: return stale("as many have played the challenge as may");
        default: return stale("the challenge has been withdrawn");
    }
}

}  // namespace

Result<StoredChallenge, v1::Error> draft_challenge(Database& db, const PlayerId& sender, const GameId& game) {
    std::optional<GameListing> listing;
    std::optional<StoredChallenge> earlier;
    together(db, {[&] { listing = listings::find(db, game); }, [&] { earlier = challenges::made_from(db, game); }});
    // Retention may have taken the game since.
    if (earlier && earlier->owner == sender && !earlier->voided) return *earlier;
    if (auto error = check_game_for_challenge(listing, sender)) return *error;
    return draft_from_replay(db, listing->number);
}

Result<StoredChallenge, v1::Error> draft_recording(Database& db, const PlayerId& player, Mode mode,
                                                   const Hash& level_hash, std::uint64_t chance, std::int64_t utc_ms) {
    const std::vector<Recording> found =
        challenges::recordings(db, {.asker = player,
                                    .mode = mode,
                                    .rating = ratings::of(db, player, mode, utc_ms).skill.rating,
                                    .window = recording_window,
                                    .level_hash = level_hash,
                                    .min_moves = min_moves_of_recording,
                                    .latest = games_searched_for_recording,
                                    .count = recordings_to_choose_from});
    if (found.empty()) return no_such("recorded player of a like rating");
    const Recording& chosen = found[chance % found.size()];
    const auto draft = draft_from_replay(db, chosen.game);
    if (!draft) return draft.error();
    StoredChallenge recorded = *draft;
    recorded.game.reset();
    recorded.rating = std::lround(chosen.rating / recording_rating_step) * recording_rating_step;
    return recorded;
}

Result<StoredChallenge, v1::Error> send_challenge(Database& db, const Account& sender, const PlayerPair* pair,
                                                  StoredChallenge draft, const ChallengeTerms& terms) {
    // A repeat or a void may have come since the draft was read.
    std::optional<GameListing> game;
    std::optional<StoredChallenge> earlier;
    together(db, {[&] { game = listings::find(db, draft.game.value()); },
                  [&] { earlier = challenges::made_from(db, draft.game.value()); }});
    if (earlier ? earlier->voided : !game || game->voided)
        return make_error(v1::ERROR_CODE_GAME_VOID, "the game is void");
    bool tells = false;
    if (pair != nullptr) {
        const auto untold =
            check_challenged_friend(db, *pair, earlier.value_or(StoredChallenge{}), terms.rules.players);
        if (!untold) return untold.error();
        tells = *untold;
    }
    const StoredChallenge challenge = earlier ? *earlier : store_challenge(db, sender, std::move(draft), terms);
    if (tells) tell_challenged_friend(db, *pair, challenge);
    if (tells || !earlier) {
        feed::add(db, {.kind = EventKind::challenge_sent,
                       .utc_ms = terms.utc_ms,
                       .value = challenge.number,
                       .player = tells ? std::optional(pair->other.id) : std::nullopt});
    }
    return challenge;
}

StoredChallenge offer_recording(Database& db, const Account& player, StoredChallenge draft,
                                const ChallengeTerms& terms) {
    challenges::delete_untried_recordings(db, player.id);
    return store_challenge(db, player, std::move(draft), terms);
}

Creation start_challenge_try(Database& db, const GameFactory& factory, const GameRequest::Entrant& entrant,
                             const ChallengeTerms& terms) {
    const PlayerId& player = entrant.player;
    players::lock(db, {player});
    challenges::lock(db, terms.id);
    bool is_repeat = false;
    std::optional<StoredChallenge> stored;
    together(db, {[&] { is_repeat = seats::find_request(db, player, entrant.key).has_value(); },
                  [&] { stored = challenges::find(db, terms.id); }});
    if (is_repeat) return factory(db);
    if (!stored) return CreateError{no_such("challenge")};
    std::optional<SeenChallenge> seen;
    std::string bytes;
    together(db, {[&] { seen = see_challenge(db, *stored, player); },
                  [&] { bytes = challenges::level_bytes(db, *stored); }});
    if (!seen) return CreateError{no_such("challenge")};
    if (const ChallengeTry* own = seen->try_of(player); own != nullptr && own->ended_ms == 0) {
        return CreateError{make_error(v1::ERROR_CODE_BUSY, "the try is unfinished"), player,
                           listings::find(db, own->game)};
    }
    if (auto error = check_open_for_try(*seen, player, terms)) return CreateError{*error};
    const auto level = decode_level(bytes);
    if (!level) return CreateError{make_error(v1::ERROR_CODE_BAD_LEVEL, "this node cannot play the challenge's level")};

    const Catalog::Entry same{
        .id = stored->level,
        .stored = std::make_shared<StoredLevel>(StoredLevel{*level, std::move(bytes), stored->level_hash})};
    Creation made = factory.like(same, stored->seconds)(db);
    if (!made) return made;
    challenges::add_try(db, *stored, player, made->opening.game);
    if (!stored->is_recorded() && stored->owner)
        withdraw_message(db, player, *stored->owner, v1::InboxMessage::kChallengeReceived, to_hex(stored->id));
    return made;
}

void end_challenge_try(Database& db, const GameListing& game, std::int64_t utc_ms) {
    const auto challenge = game.challenge ? challenges::find(db, *game.challenge) : std::nullopt;
    if (!challenge) return;
    const SeatListing& seat = game.seats[0];
    if (!challenges::end_try(db, challenge->number, seat.player, game.id, seat.result.score, utc_ms)) return;
    if (challenge->is_recorded()) return;
    // A studio would send the owner a push notification.
    if (const auto& owner = challenge->owner;
        owner && (friends::has_blocked(db, *owner, seat.player) || friends::has_blocked(db, seat.player, *owner)))
        return;
    feed::add(
        db, {.kind = EventKind::challenge_played, .utc_ms = utc_ms, .value = challenge->number, .player = seat.player});
    if (!challenge->owner || challenge->voided) return;
    v1::InboxMessage message;
    v1::ChallengeResult& result = *message.mutable_challenge_result();
    result.set_challenge_id(to_hex(challenge->id));
    result.set_own_score(challenge->score);
    result.set_their_score(seat.result.score);
    post_message(db, *challenge->owner, message, utc_ms, {seat.player, result.challenge_id()});
}

void void_in_challenges(Database& db, const GameListing& game, bool voided) {
    if (game.mode != Mode::timed) return;
    const PlayerId& player = game.seats[0].player;
    challenges::set_voided(db, player, game.id, voided);
    const auto tried = voided && game.challenge ? challenges::find(db, *game.challenge) : std::nullopt;
    if (tried && tried->owner)
        withdraw_message(db, *tried->owner, player, v1::InboxMessage::kChallengeResult, to_hex(tried->id));
}

v1::Error challenges_switched_off() {
    return make_error(v1::ERROR_CODE_SWITCHED_OFF, "this game has no challenges");
}

}  // namespace match3::server
