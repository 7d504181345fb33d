#include "server/lobby/rooms.hpp"

#include <algorithm>
#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"
#include "server/store/listings.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// Without 0, 1, I, L and O, which people mistake for each other. There are 887 million codes.
constexpr std::string_view code_letters = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
constexpr int code_length = 6;
// A room outlives its host's connection, so nothing else bounds them. It also keeps a guess's odds below 1 in 17,000.
constexpr std::size_t max_rooms = 50'000;

std::string new_code(World& world) {
    std::string code;
    for (auto number = world.random_number<std::uint64_t>(); code.size() < code_length; number /= code_letters.size()) {
        code += code_letters[number % code_letters.size()];
    }
    return code;
}

std::string read_code(std::string_view typed) {
    std::string code;
    for (const char c : typed) {
        if (c != ' ' && c != '-') code += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    }
    return code;
}

}  // namespace

void Rooms::create(Session& session, const v1::CreateRoom& request) {
    const auto create = [this, mode = static_cast<Mode>(request.mode())](Session&, const Entrant& entrant) {
        const auto earlier = waits_.find(entrant.player);
        if (earlier != waits_.end() && earlier->second.entrant.key == entrant.key) {
            earlier->second.away_since = never;
            return tell_room(earlier->second.code);
        }
        matchmaker_.end_wait(entrant.player);
        if (rooms_.size() >= max_rooms) {
            ++counters_.limits_hit.rooms;
            return matchmaker_.refuse(
                entrant.player, entrant.key,
                make_error(v1::ERROR_CODE_FULL, "the server has as many rooms as it can; ask again later"));
        }
        std::string code = new_code(world_);
        while (rooms_.contains(code)) code = new_code(world_);
        rooms_[code] = {mode, {}, world_.now() + std::chrono::seconds(limits_.modes.room_seconds)};
        enter_room(code, entrant);
        tell_room(code);
    };
    matchmaker_.admit(session, request.request_key(), request.mode(), create);
}

void Rooms::join(Session& session, const v1::JoinRoom& request) {
    const auto join = [this, code = read_code(request.code())](Session& asker, const Entrant& entrant) {
        const auto room = rooms_.find(code);
        if (room == rooms_.end() || !room->second.game) return join_open_room(asker, code, entrant);
        // Another node may have had the game, so only the database knows what became of it.
        sessions_.ask(
            asker, [id = *room->second.game](Database& db) { return listings::find(db, id); },
            [this, code, entrant](Session* same, const std::optional<GameListing>& game) {
                if (game && game->void_reason && game->awaits_seats) reopen_room(code, *game);
                if (same != nullptr) join_open_room(*same, code, entrant);
            });
    };
    matchmaker_.admit(session, request.request_key(), std::nullopt, join);
}

void Rooms::join_open_room(Session& session, const std::string& code, const Entrant& entrant) {
    if (const auto wait = waits_.find(entrant.player); wait != waits_.end() && wait->second.code == code) {
        wait->second.entrant = entrant;
        wait->second.away_since = never;
        return tell_room(code);
    }
    if (const auto error = check_room(session, code, entrant))
        return matchmaker_.refuse(entrant.player, entrant.key, *error);
    matchmaker_.end_wait(entrant.player);
    const Room& room = rooms_.at(code);
    if (std::ssize(room.members) == spec_of(room.mode).most_seats) matchmaker_.end_wait(long_gone(room).value());
    enter_room(code, entrant);
    tell_room(code);
}

void Rooms::reopen_room(const std::string& code, const GameListing& called_off) {
    const auto room = rooms_.find(code);
    if (room == rooms_.end() || room->second.game != called_off.id) return;
    room->second.game.reset();
    for (const SeatListing& seat : called_off.seats) {
        if (seat.deleted || waits_.contains(seat.player)) continue;
        Entrant entrant{seat.player};
        write_person(seat, entrant.person);
        enter_room(code, entrant, world_.now());
    }
    tell_room(code);
}

std::optional<v1::Error> Rooms::check_room(const Session& session, const std::string& code, const Entrant& entrant) {
    // Only a wrong code is charged. Past the limit a right one is refused too, or the answer would still tell.
    RateLimiter charged = guesses_[session.player];
    if (!charged.allow(world_.now(), limits_.room_guesses_per_minute, 1min, 1)) {
        ++counters_.limits_hit.room_guesses;
        return make_error(v1::ERROR_CODE_RATE_LIMITED, "too many wrong codes; wait a minute");
    }
    const auto room = rooms_.find(code);
    if (room == rooms_.end() || room->second.expires <= world_.now() || room->second.members.empty()) {
        guesses_[session.player] = charged;
        return make_error(v1::ERROR_CODE_BAD_CODE, "no room has this code; it may have expired, or started its game");
    }
    if (std::ssize(room->second.members) == spec_of(room->second.mode).most_seats && !long_gone(room->second)) {
        return make_error(v1::ERROR_CODE_FULL, "the room is full");
    }
    for (const PlayerId& member : room->second.members) {
        if (std::ranges::count(entrant.blocked, member) +
                std::ranges::count(waits_.at(member).entrant.blocked, entrant.player) !=
            0)
            return kept_apart_error();
    }
    return matchmaker_.check_mode(session, room->second.mode);
}

void Rooms::start(Session& session) {
    matchmaker_.after_a_commit(session, [this](Session& asker) {
        const auto wait = waits_.find(asker.player);
        const auto room = wait != waits_.end() ? rooms_.find(wait->second.code) : rooms_.end();
        if (room == rooms_.end() || room->second.members[0] != asker.player) {
            return matchmaker_.forbid(asker, "only the host of a room can start its game");
        }
        wait->second.away_since = never;
        const Mode mode = room->second.mode;
        std::vector<Entrant> entrants;
        for (const PlayerId& member : room->second.members) {
            if (waits_.at(member).away_since == never) entrants.push_back(waits_.at(member).entrant);
        }
        if (std::ssize(entrants) < seats_in(mode)) {
            return matchmaker_.forbid(asker, "the game needs another player");
        }
        empty_room(room->second);
        GameRequest request{.mode = mode};
        for (const Entrant& entrant : entrants) request.seats.push_back({entrant.player, entrant.key});
        const std::string& code = room->first;
        matchmaker_.make(
            request, [this, code, entrants](const CreateError& error) { return_to_room(code, entrants, error); },
            [this, code](const GameId& game) {
                if (const auto same = rooms_.find(code); same != rooms_.end()) same->second.game = game;
            });
    });
}

void Rooms::return_to_room(const std::string& code, const std::vector<Entrant>& entrants, const CreateError& error) {
    const bool reopens = error.player && rooms_.contains(code);
    for (const Entrant& entrant : entrants) {
        if (!reopens || error.player == entrant.player) {
            matchmaker_.tell(entrant.player, matchmaker_.answer_to({entrant.player, entrant.key}, error));
        } else if (!waits_.contains(entrant.player)) {
            enter_room(code, entrant, sessions_.find(entrant.player) != nullptr ? never : world_.now());
        }
    }
    if (reopens) tell_room(code);
}

void Rooms::rename(const PlayerId& player, const std::string& name) {
    const auto wait = waits_.find(player);
    if (wait == waits_.end() || wait->second.entrant.person.name() == name) return;
    wait->second.entrant.person.set_name(name);
    tell_room(wait->second.code);
}

void Rooms::sweep() {
    const Time now = world_.now();
    std::erase_if(guesses_, [now](const auto& each) { return each.second.rested(now); });
    for (auto next = rooms_.begin(); next != rooms_.end();) {
        const auto room = next++;
        if (room->second.host_passes <= now) {
            pass_host_on(room->second);
            tell_room(room->first);
        }
        if (room->second.expires > now) continue;
        for (const Wait& wait : empty_room(room->second)) {
            v1::LobbyEvent event;
            event.mutable_wait_ended()->set_request_key(wait.entrant.key);
            event.mutable_wait_ended()->set_expired(true);
            if (wait.away_since == never) matchmaker_.tell(wait.entrant.player, event);
        }
        rooms_.erase(room);
    }
}

void Rooms::hand_over(const std::function<void(const v1::PeerRoom&)>& send) {
    for (auto& [code, room] : std::exchange(rooms_, {})) {
        v1::PeerRoom passed;
        passed.set_code(code);
        passed.set_mode(static_cast<v1::Mode>(room.mode));
        passed.set_expires_in_ms(ms_until(room.expires, world_.now()));
        if (room.game) passed.set_game(room.game->data(), room.game->size());
        const std::vector<Wait> members = empty_room(room);
        if (!members.empty()) {
            *passed.mutable_host() = members[0].entrant.person;
            passed.set_request_key(members[0].entrant.key);
        }
        send(passed);
        for (const Wait& member : members) {
            Session* session = member.away_since == never ? sessions_.find(member.entrant.player) : nullptr;
            if (session != nullptr) sessions_.close(*session, v1::CLOSE_CODE_TRY_AGAIN);
        }
    }
}

void Rooms::take_over(const v1::PeerRoom& room) {
    const auto host = from_hex<PlayerId>(room.host().player_id());
    const auto game = from_bytes<GameId>(room.game());
    if ((host ? waits_.contains(*host) : !game) || rooms_.contains(room.code()) || rooms_.size() >= max_rooms) return;
    rooms_[room.code()] = {
        static_cast<Mode>(room.mode()), {}, world_.now() + GameTime(room.expires_in_ms()), never, game};
    if (host) enter_room(room.code(), {*host, room.request_key(), room.host()}, world_.now());
}

void Rooms::enter_room(const std::string& code, const Entrant& entrant, Time away_since) {
    Room& room = rooms_.at(code);
    room.members.push_back(entrant.player);
    waits_[entrant.player] = {entrant, code, away_since};
}

Time Rooms::room_grace() const {
    // A server on which nobody forfeits for being away still must not keep a room waiting for ever.
    const int seconds = limits_.modes.grace_seconds;
    return std::chrono::seconds(seconds != 0 ? seconds : ModeSettings().grace_seconds);
}

std::optional<PlayerId> Rooms::long_gone(const Room& room) const {
    const auto found = std::find_if(room.members.rbegin(), room.members.rend(), [this](const PlayerId& member) {
        return waits_.at(member).away_since <= world_.now() - room_grace();
    });
    return found != room.members.rend() ? std::optional(*found) : std::nullopt;
}

std::optional<std::string> Rooms::remove(const PlayerId& player) {
    const auto ended = waits_.extract(player);
    if (ended.empty()) return std::nullopt;
    const auto& [entrant, code, away_since] = ended.mapped();
    Room& room = rooms_.at(code);
    const bool was_host = room.members[0] == player;
    std::erase(room.members, player);
    if (was_host) pass_host_on(room);
    room.members.empty() ? void(rooms_.erase(code)) : tell_room(code);
    return entrant.key;
}

// A phone drops its socket while its owner is in another app, sending the code to a friend.
void Rooms::note_away(const PlayerId& player) {
    const auto wait = waits_.find(player);
    if (wait == waits_.end()) return;
    wait->second.away_since = std::min(wait->second.away_since, world_.now());
    tell_room(wait->second.code);
}

void Rooms::pass_host_on(Room& room) {
    const auto heir = std::find_if(room.members.begin(), room.members.end(),
                                   [this](const PlayerId& member) { return waits_.at(member).away_since == never; });
    if (heir != room.members.end()) std::rotate(room.members.begin(), heir, heir + 1);
}

void Rooms::tell_room(const std::string& code) {
    Room& room = rooms_.at(code);
    v1::LobbyEvent event;
    v1::Room& news = *event.mutable_room();
    news.set_code(code);
    news.set_mode(static_cast<v1::Mode>(room.mode));
    news.set_most_members(spec_of(room.mode).most_seats);
    news.set_expires_in_ms(ms_until(room.expires, world_.now()));
    std::vector<const Entrant*> present;
    for (const PlayerId& member : room.members) {
        const Wait& wait = waits_.at(member);
        *news.add_members() = wait.entrant.person;
        wait.away_since == never ? present.push_back(&wait.entrant) : news.add_away(to_hex(member));
    }
    const Time host_left = present.empty() ? never : waits_.at(room.members[0]).away_since;
    room.host_passes = host_left == never ? never : host_left + room_grace();
    if (room.host_passes != never) news.set_host_passes_in_ms(ms_until(room.host_passes, world_.now()));
    for (const Entrant* entrant : present) {
        news.set_request_key(entrant->key);
        matchmaker_.tell(entrant->player, event);
    }
}

std::vector<Rooms::Wait> Rooms::empty_room(Room& room) {
    std::vector<Wait> waits;
    for (const PlayerId& member : std::exchange(room.members, {})) waits.push_back(waits_.extract(member).mapped());
    room.host_passes = never;
    return waits;
}

}  // namespace match3::server
