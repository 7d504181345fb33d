#include "server/services/restores.hpp"

#include "server/services/stakes.hpp"
#include "server/store/feed.hpp"
#include "server/store/games.hpp"
#include "server/store/participants.hpp"
#include "server/store/staff.hpp"
#include "server/store/timelines.hpp"

namespace match3::server {

std::int64_t carry_out_restore(Database& db, const Loss& loss, const TimelineId& fresh, std::int64_t utc_ms) {
    timelines::begin(db, fresh, loss.noticed);
    timelines::begin_span(db, span_id(utc_ms, fresh));
    // Any of them may have been ended in the history that is lost.
    staff_accounts::end_all_sessions(db);
    // The lost history may have told of the events that still wait, so this one goes first.
    feed::add_ahead_of_waiting(db, {.kind = EventKind::restored, .utc_ms = loss.until_ms, .value = loss.from_ms});
    const std::vector<GameNumber> unfinished = games::unfinished(db, loss.last_game);
    for (const GameNumber game : unfinished) {
        games::make_void(db, game, VoidReason::restored, utc_ms);
        feed::add(db, {EventKind::game_voided, utc_ms, game});
    }
    return_stakes(db, unfinished, utc_ms);
    for (const GameNumber game : unfinished) participants::forget_first_try(db, game);
    feed::place_waiting(db);
    return std::ssize(unfinished);
}

}  // namespace match3::server
