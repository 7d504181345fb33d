#include "server/lobby/starts.hpp"
#include "server/messages/errors.hpp"
#include "server/services/challenges.hpp"

namespace match3::server {

void Starts::play_challenge(Session& session, const v1::StartGame& request) {
    const GameRequest::Entrant entrant{session.player, request.request_key()};
    const auto refuse = [&](const v1::Error& error) { sessions_.send(session, start_refused(entrant.key, error)); };
    if (auto error = check_key(entrant.key)) return refuse(*error);
    const ChallengeRules* rules = challenge_rules(catalog_.game());
    if (rules == nullptr) return refuse(challenges_switched_off());
    if (request.mode() != v1::MODE_TIMED || !request.level().empty() || !request.competition().empty())
        return refuse(malformed("with a challenge, mode must be MODE_TIMED, and level and competition empty"));
    const auto id = from_hex<ChallengeId>(request.challenge());
    if (!id) return refuse(no_such("challenge"));

    const GameFactory factory(world_, limits_, catalog_, commits_.epoch(),
                              {.mode = Mode::timed, .seats = {entrant}, .capabilities = session.capabilities});
    const auto make = [factory, entrant, terms = ChallengeTerms{*id, *rules, world_.utc_ms()}](Database& db) {
        return start_challenge_try(db, factory, entrant, terms);
    };
    sessions_.ask(session, make, [this, entrant](Session* asker, const Creation& made) {
        if (made) games_.note_made(*made, true);
        const v1::LobbyEvent answer = made ? game_assigned(entrant.key, made->opening.game, Mode::timed, 0)
                                           : matchmaker_.answer_to(entrant, made.error());
        if (asker != nullptr) sessions_.send(*asker, answer);
    });
}

}  // namespace match3::server
