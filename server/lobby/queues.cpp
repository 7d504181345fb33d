#include "server/lobby/queues.hpp"
#include "server/messages/errors.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// Those who come within one round can choose among each other.
constexpr Time between_pairings = 200ms;
// Pairing and asking for games take time from moves, so a crowd is seated in slices.
constexpr std::size_t pairs_per_slice = 16;
constexpr Time between_slices = 20ms;
constexpr Time between_news = 1s;

}  // namespace

void Queues::enter(Session& session, const v1::EnterQueue& request) {
    const auto enter = [this, mode = static_cast<Mode>(request.mode())](Session&, const Entrant& entrant) {
        if (entrant.barred_from_queue > 0s) {
            return matchmaker_.refuse(
                entrant.player, entrant.key,
                rate_limited("you did not get ready for your last game", entrant.barred_from_queue));
        }
        const auto earlier = waits_.find(entrant.player);
        if (earlier != waits_.end() && earlier->second.mode == mode && earlier->second.entrant.key == entrant.key) {
            return tell_queued(earlier->second);
        }
        matchmaker_.end_wait(entrant.player);
        Wait& wait = waits_[entrant.player] = {entrant, mode, ++last_ticket_, world_.now()};
        tickets_[wait.ticket] = &wait;
        queue_up(wait);
        tell_queued(wait);
    };
    matchmaker_.admit(session, request.request_key(), request.mode(), enter);
}

std::optional<std::string> Queues::remove(const PlayerId& player) {
    const auto ended = waits_.extract(player);
    if (ended.empty()) return std::nullopt;
    const Wait& wait = ended.mapped();
    queues_.at(wait.mode).remove(wait.ticket);
    tickets_.erase(wait.ticket);
    return wait.entrant.key;
}

void Queues::send_everyone_away() {
    while (!waits_.empty()) {
        const PlayerId player = waits_.begin()->first;
        remove(player);
        if (Session* session = sessions_.find(player)) sessions_.close(*session, v1::CLOSE_CODE_TRY_AGAIN);
    }
}

void Queues::queue_up(const Wait& wait) {
    queues_.try_emplace(wait.mode, limits_.modes.queue_window, limits_.modes.queue_widening)
        .first->second.add(wait.ticket, wait.entrant.rating, wait.since);
    next_pairing_ = std::min(next_pairing_, world_.now() + between_pairings);
}

void Queues::tick() {
    const Time now = world_.now();
    next_pairing_ = tickets_.empty() ? never : now + between_pairings;
    for (auto& [mode, queue] : queues_) {
        const auto pairs = queue.take_pairs(now, pairs_per_slice);
        for (const auto& [first, second] : pairs) pair(mode, first, second);
        if (pairs.size() == pairs_per_slice) next_pairing_ = now + between_slices;
    }
    if (now < next_news_) return;
    next_news_ = now + between_news;
    for (const auto& [ticket, wait] : tickets_) {
        if (news_for(*wait) != wait->told) tell_queued(*wait);
    }
}

void Queues::pair(Mode mode, Pairing::Ticket first, Pairing::Ticket second) {
    // Whoever is not to blame keeps their place.
    const auto failed = [this, mode, first, second](const CreateError& error) {
        const bool kept_apart = error.error.kept_apart();
        if (kept_apart && tickets_.contains(first) && tickets_.contains(second))
            queues_.at(mode).keep_apart(first, second);
        for (const Pairing::Ticket ticket : {first, second}) {
            const auto found = tickets_.find(ticket);
            if (found == tickets_.end()) continue;
            const Entrant entrant = found->second->entrant;
            if (kept_apart || (error.player && error.player != entrant.player)) {
                queue_up(*found->second);
            } else {
                matchmaker_.end_wait(entrant.player);
                matchmaker_.tell(entrant.player, matchmaker_.answer_to({entrant.player, entrant.key}, error));
            }
        }
    };
    GameRequest request{.mode = mode, .rated = true, .watchable = true, .queued = true};
    for (const Pairing::Ticket ticket : {first, second}) {
        const Entrant& entrant = tickets_.at(ticket)->entrant;
        request.seats.push_back({entrant.player, entrant.key});
    }
    matchmaker_.make(request, failed);
}

Queues::QueueNews Queues::news_for(const Wait& wait) const {
    const Time waited = world_.now() - wait.since;
    const std::chrono::seconds bot_wait(limits_.modes.bot_wait_seconds);
    return {queues_.at(wait.mode).window_after(waited), bot_wait != 0s && waited >= bot_wait};
}

void Queues::tell_queued(Wait& wait) {
    wait.told = news_for(wait);
    v1::LobbyEvent event;
    v1::Queued& queued = *event.mutable_queued();
    queued.set_request_key(wait.entrant.key);
    queued.set_mode(static_cast<v1::Mode>(wait.mode));
    queued.set_window(wait.told.window);
    queued.set_bot_offered(wait.told.bot_offered);
    matchmaker_.tell(wait.entrant.player, event);
}

}  // namespace match3::server
