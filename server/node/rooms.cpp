#include "server/node/matchmaker.hpp"
#include "server/node/messages.hpp"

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
    };
    admit(session, request.request_key(), request.mode(), create);
}

void Matchmaker::join_room(Session& session, const v1::JoinRoom& request) {
    const auto join = [this, code = read_code(request.code())](Session& asker, const Entrant& entrant) {
        if (const auto wait = waits_.find(entrant.player);
            wait != waits_.end() && !code.empty() && wait->second.code == code) {
            wait->second.entrant = entrant;
            return tell_room(code);
        }
        if (const auto error = check_room(asker, code)) return refuse(entrant.player, entrant.key, *error);
        end_wait(entrant.player);
        enter_room(code, entrant);
    };
    admit(session, request.request_key(), std::nullopt, join);
}

std::optional<v1::Error> Matchmaker::check_room(const Session& session, const std::string& code) {
    // Only a wrong code is charged. Past the limit a right one is refused too, or the answer would still tell.
    RateLimiter charged = guesses_[session.player];
    if (!charged.allow(world_.now(), limits_.room_guesses_per_minute, 1min, 1)) {
        ++counters_.limits_hit.room_guesses;
        return make_error(v1::ERROR_CODE_RATE_LIMITED, "too many wrong codes; wait a minute");
    }
    const auto room = rooms_.find(code);
    if (room == rooms_.end() || room->second.expires <= world_.now()) {
        guesses_[session.player] = charged;
        return make_error(v1::ERROR_CODE_BAD_CODE, "no room has this code; it may have expired, or started its game");
    }
    if (std::ssize(room->second.members) == most_seats_in(room->second.mode)) {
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
        const Mode mode = room->second.mode;
        if (std::ssize(room->second.members) < seats_in(mode)) {
            return refuse(asker, v1::ERROR_CODE_NOT_ALLOWED, "the game needs another player");
        }
        make(close_room(room), mode, {});
    });
}

void Matchmaker::sweep() {
    const Time now = world_.now();
    std::erase_if(guesses_, [now](const auto& each) { return each.second.rested(now); });
    for (auto next = rooms_.begin(); next != rooms_.end();) {
        const auto room = next++;
        if (room->second.expires > now) continue;
        for (const Entrant& entrant : close_room(room)) {
            v1::LobbyEvent event;
            event.mutable_wait_ended()->set_request_key(entrant.key);
            event.mutable_wait_ended()->set_expired(true);
            tell(entrant.player, event);
        }
    }
}

void Matchmaker::step_down() {
    std::vector<PlayerId> waiting;
    waiting.reserve(waits_.size());
    for (const auto& [player, wait] : waits_) waiting.push_back(player);
    const ConnectionId leader = peers_.workers().empty() ? 0 : peers_.link_to(peers_.workers()[0]);
    while (!rooms_.empty()) {
        const auto& [code, room] = *rooms_.begin();
        v1::PeerMessage message;
        v1::PeerRoom& passed = *message.mutable_room();
        passed.set_code(code);
        passed.set_mode(static_cast<v1::Mode>(room.mode));
        passed.set_expires_in_ms(ms_until(room.expires, world_.now()));
        const Entrant host = close_room(rooms_.begin())[0];
        *passed.mutable_host() = host.person;
        passed.set_request_key(host.key);
        if (leader != 0) peers_.send(leader, message);
    }
    for (const PlayerId& player : waiting) {
        end_wait(player);
        if (Session* session = sessions_.find(player)) sessions_.close(*session, v1::CLOSE_CODE_TRY_AGAIN);
    }
}

void Matchmaker::take_room(const v1::PeerRoom& room) {
    const auto host = from_hex<PlayerId>(room.host().player_id());
    if (!host || waits_.contains(*host) || rooms_.contains(room.code()) || rooms_.size() >= max_rooms) return;
    rooms_[room.code()] = {static_cast<Mode>(room.mode()), {}, world_.now() + GameTime(room.expires_in_ms())};
    enter_room(room.code(), {*host, room.request_key(), room.host()});
}

void Matchmaker::enter_room(const std::string& code, const Entrant& entrant) {
    Room& room = rooms_.at(code);
    room.members.push_back(entrant.player);
    waits_[entrant.player] = {entrant, room.mode, code};
    tell_room(code);
}

void Matchmaker::leave_room(const std::string& code, const PlayerId& player) {
    std::vector<PlayerId>& members = rooms_.at(code).members;
    std::erase(members, player);
    if (!members.empty()) return tell_room(code);
    rooms_.erase(code);
}

void Matchmaker::tell_room(const std::string& code) {
    const Room& room = rooms_.at(code);
    v1::LobbyEvent event;
    v1::Room& news = *event.mutable_room();
    news.set_code(code);
    news.set_mode(static_cast<v1::Mode>(room.mode));
    news.set_most_members(most_seats_in(room.mode));
    news.set_expires_in_ms(ms_until(room.expires, world_.now()));
    for (const PlayerId& member : room.members) *news.add_members() = waits_.at(member).entrant.person;
    for (const PlayerId& member : room.members) {
        news.set_request_key(waits_.at(member).entrant.key);
        tell(member, event);
    }
}

std::vector<Matchmaker::Entrant> Matchmaker::close_room(Rooms::iterator room) {
    std::vector<Entrant> entrants;
    for (const PlayerId& member : room->second.members) entrants.push_back(waits_.extract(member).mapped().entrant);
    rooms_.erase(room);
    return entrants;
}

}  // namespace match3::server
