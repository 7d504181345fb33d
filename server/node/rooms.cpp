#include "server/node/matchmaker.hpp"
#include "server/node/messages.hpp"
#include "server/node/people.hpp"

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

void Matchmaker::create_room(Session& session, const v1::CreateRoom& request) {
    const auto create = [this, mode = static_cast<Mode>(request.mode())](Session&, const Entrant& entrant) {
        const auto earlier = waits_.find(entrant.player);
        if (earlier != waits_.end() && !earlier->second.code.empty() && earlier->second.entrant.key == entrant.key) {
            earlier->second.away_since = never;
            return tell_room(earlier->second.code);
        }
        end_wait(entrant.player);
        if (rooms_.size() >= max_rooms) {
            ++counters_.limits_hit.rooms;
            return refuse(entrant.player, entrant.key,
                          make_error(v1::ERROR_CODE_FULL, "the server has as many rooms as it can; ask again later"));
        }
        std::string code = new_code(world_);
        while (rooms_.contains(code)) code = new_code(world_);
        rooms_[code] = {mode, {}, world_.now() + std::chrono::seconds(limits_.modes.room_seconds)};
        enter_room(code, entrant);
        tell_room(code);
    };
    admit(session, request.request_key(), request.mode(), create);
}

void Matchmaker::join_room(Session& session, const v1::JoinRoom& request) {
    const auto join = [this, code = read_code(request.code())](Session& asker, const Entrant& entrant) {
        const auto room = rooms_.find(code);
        if (room == rooms_.end() || !room->second.game) return join_open_room(asker, code, entrant);
        // Another node may have had the game, so only the database knows what became of it.
        sessions_.ask(
            asker, [id = *room->second.game](Store& store) { return store.find_game(id); },
            [this, code, entrant](Session* same, const std::optional<GameListing>& game) {
                if (game && game->void_reason && game->awaits_seats) reopen_room(code, *game);
                if (same != nullptr) join_open_room(*same, code, entrant);
            });
    };
    admit(session, request.request_key(), std::nullopt, join);
}

void Matchmaker::join_open_room(Session& session, const std::string& code, const Entrant& entrant) {
    if (const auto wait = waits_.find(entrant.player);
        wait != waits_.end() && !code.empty() && wait->second.code == code) {
        wait->second.entrant = entrant;
        wait->second.away_since = never;
        return tell_room(code);
    }
    if (const auto error = check_room(session, code)) return refuse(entrant.player, entrant.key, *error);
    end_wait(entrant.player);
    const Room& room = rooms_.at(code);
    if (std::ssize(room.members) == most_seats_in(room.mode)) end_wait(long_gone(room).value());
    enter_room(code, entrant);
    tell_room(code);
}

void Matchmaker::reopen_room(const std::string& code, const GameListing& called_off) {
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

std::optional<v1::Error> Matchmaker::check_room(const Session& session, const std::string& code) {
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
    if (std::ssize(room->second.members) == most_seats_in(room->second.mode) && !long_gone(room->second)) {
        return make_error(v1::ERROR_CODE_FULL, "the room is full");
    }
    return check_mode(session, room->second.mode);
}

void Matchmaker::start_room(Session& session) {
    after_a_commit(session, [this](Session& asker) {
        const auto wait = waits_.find(asker.player);
        const auto room = wait != waits_.end() ? rooms_.find(wait->second.code) : rooms_.end();
        if (room == rooms_.end() || room->second.members[0] != asker.player) {
            return refuse(asker, v1::ERROR_CODE_NOT_ALLOWED, "only the host of a room can start its game");
        }
        wait->second.away_since = never;
        const Mode mode = room->second.mode;
        std::vector<Entrant> entrants;
        for (const PlayerId& member : room->second.members) {
            if (waits_.at(member).away_since == never) entrants.push_back(waits_.at(member).entrant);
        }
        if (std::ssize(entrants) < seats_in(mode)) {
            return refuse(asker, v1::ERROR_CODE_NOT_ALLOWED, "the game needs another player");
        }
        empty_room(room->second);
        const std::string& code = room->first;
        make(
            entrants, mode, {},
            [this, code, entrants](const Hindrance& hindrance) { return_to_room(code, entrants, hindrance); },
            [this, code](const GameId& game) {
                if (const auto same = rooms_.find(code); same != rooms_.end()) same->second.game = game;
            });
    });
}

void Matchmaker::return_to_room(const std::string& code, const std::vector<Entrant>& entrants,
                                const Hindrance& hindrance) {
    const bool reopens = hindrance.player && rooms_.contains(code);
    for (const Entrant& entrant : entrants) {
        if (!reopens || hindrance.player == entrant.player) {
            turn_away(entrant, hindrance);
        } else if (!waits_.contains(entrant.player)) {
            enter_room(code, entrant, sessions_.find(entrant.player) != nullptr ? never : world_.now());
        }
    }
    if (reopens) tell_room(code);
}

void Matchmaker::rename(const PlayerId& player, const std::string& name) {
    const auto wait = waits_.find(player);
    if (wait == waits_.end() || wait->second.entrant.person.name() == name) return;
    wait->second.entrant.person.set_name(name);
    if (!wait->second.code.empty()) tell_room(wait->second.code);
}

void Matchmaker::sweep() {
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
            if (wait.away_since == never) tell(wait.entrant.player, event);
        }
        rooms_.erase(room);
    }
}

void Matchmaker::step_down() {
    std::vector<PlayerId> waiting;
    waiting.reserve(waits_.size());
    for (const auto& [player, wait] : waits_) {
        if (wait.away_since == never) waiting.push_back(player);
    }
    const ConnectionId leader = peers_.workers().empty() ? 0 : peers_.link_to(peers_.workers()[0]);
    for (auto& [code, room] : std::exchange(rooms_, {})) {
        v1::PeerMessage message;
        v1::PeerRoom& passed = *message.mutable_room();
        passed.set_code(code);
        passed.set_mode(static_cast<v1::Mode>(room.mode));
        passed.set_expires_in_ms(ms_until(room.expires, world_.now()));
        if (room.game) passed.set_game(room.game->data(), room.game->size());
        if (const auto members = empty_room(room); !members.empty()) {
            *passed.mutable_host() = members[0].entrant.person;
            passed.set_request_key(members[0].entrant.key);
        }
        if (leader != 0) peers_.send(leader, message);
    }
    for (const PlayerId& player : waiting) {
        end_wait(player);
        if (Session* session = sessions_.find(player)) sessions_.close(*session, v1::CLOSE_CODE_TRY_AGAIN);
    }
}

void Matchmaker::take_room(const v1::PeerRoom& room) {
    const auto host = from_hex<PlayerId>(room.host().player_id());
    const auto game = from_bytes<GameId>(room.game());
    if ((host ? waits_.contains(*host) : !game) || rooms_.contains(room.code()) || rooms_.size() >= max_rooms) return;
    rooms_[room.code()] = {
        static_cast<Mode>(room.mode()), {}, world_.now() + GameTime(room.expires_in_ms()), never, game};
    if (host) enter_room(room.code(), {*host, room.request_key(), room.host()}, world_.now());
}

void Matchmaker::enter_room(const std::string& code, const Entrant& entrant, Time away_since) {
    Room& room = rooms_.at(code);
    room.members.push_back(entrant.player);
    waits_[entrant.player] = {.entrant = entrant, .mode = room.mode, .code = code, .away_since = away_since};
}

Time Matchmaker::room_grace() const {
    // A server on which nobody forfeits for being away still must not keep a room waiting for ever.
    const int seconds = limits_.modes.grace_seconds;
    return std::chrono::seconds(seconds != 0 ? seconds : ModeSettings().grace_seconds);
}

std::optional<PlayerId> Matchmaker::long_gone(const Room& room) const {
    const auto found = std::find_if(room.members.rbegin(), room.members.rend(), [this](const PlayerId& member) {
        return waits_.at(member).away_since <= world_.now() - room_grace();
    });
    return found != room.members.rend() ? std::optional(*found) : std::nullopt;
}

void Matchmaker::leave_room(const std::string& code, const PlayerId& player) {
    Room& room = rooms_.at(code);
    const bool was_host = room.members[0] == player;
    std::erase(room.members, player);
    if (room.members.empty()) return void(rooms_.erase(code));
    if (was_host) pass_host_on(room);
    tell_room(code);
}

void Matchmaker::pass_host_on(Room& room) {
    const auto heir = std::find_if(room.members.begin(), room.members.end(),
                                   [this](const PlayerId& member) { return waits_.at(member).away_since == never; });
    if (heir != room.members.end()) std::rotate(room.members.begin(), heir, heir + 1);
}

void Matchmaker::tell_room(const std::string& code) {
    Room& room = rooms_.at(code);
    v1::LobbyEvent event;
    v1::Room& news = *event.mutable_room();
    news.set_code(code);
    news.set_mode(static_cast<v1::Mode>(room.mode));
    news.set_most_members(most_seats_in(room.mode));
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
        tell(entrant->player, event);
    }
}

std::vector<Matchmaker::Wait> Matchmaker::empty_room(Room& room) {
    std::vector<Wait> waits;
    for (const PlayerId& member : std::exchange(room.members, {})) waits.push_back(waits_.extract(member).mapped());
    room.host_passes = never;
    return waits;
}

}  // namespace match3::server
