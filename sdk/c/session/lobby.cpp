#include "session/lobby.hpp"

#include <protozero/pbf_writer.hpp>

#include "codec/codec.hpp"
#include "generated/tables.hpp"
#include "session/secrets.hpp"

namespace match3::sdk {
namespace {

std::string lobby_request(std::uint32_t kind, const Source& request) {
    std::string bytes;
    protozero::pbf_writer(bytes).add_message(kind, to_binary(request));
    return bytes;
}

std::uint32_t mode_in(const Source& request) {
    const Field* field = request.type.field("mode");
    const std::vector<Value> values = field ? request.values(*field) : std::vector<Value>();
    return values.empty() ? 0 : values.front().as<std::uint32_t>();
}

}  // namespace

bool Lobby::ask(match3_time now, const Field& kind, Source request) {
    // With the queue's key, the bot's game is not made if an opponent has just been found.
    const bool takes_bot = kind.number == MATCH3_V1_LOBBY_REQUEST_IS_START_GAME &&
                           wishes(MATCH3_V1_LOBBY_REQUEST_IS_ENTER_QUEUE) && wish_->mode == mode_in(request);
    const std::string spare_key = takes_bot ? wish_->key : new_request_key();
    request.request_key = spare_key.c_str();
    const std::string bytes = lobby_request(kind.number, request);

    if (std::string key = request.key(); !key.empty()) {
        wish_ = {kind.number, std::move(key), bytes, mode_in(request)};
    } else if (kind.number == MATCH3_V1_LOBBY_REQUEST_IS_STOP_WAITING) {
        wish_ = {kind.number, "", bytes};
    } else if (kind.number == MATCH3_V1_LOBBY_REQUEST_IS_FOLLOW) {
        following_ = bytes;
    } else {
        return send(now, bytes);
    }
    send(now, bytes);
    return true;
}

void Lobby::connected(match3_time now) {
    if (wish_ && !wishes(MATCH3_V1_LOBBY_REQUEST_IS_REMATCH)) send(now, wish_->request);
    if (following_) send(now, *following_);
}

void Lobby::seated(match3_time now) {
    if (wishes(MATCH3_V1_LOBBY_REQUEST_IS_REMATCH)) send(now, wish_->request);
}

bool Lobby::receive(const match3_v1_lobby_event& news) {
    bool answered = false;
    switch (news.kind) {
        case MATCH3_V1_LOBBY_EVENT_IS_GAME_ASSIGNED: answered = has_key(news.game_assigned->request_key); break;
        case MATCH3_V1_LOBBY_EVENT_IS_START_REFUSED: answered = has_key(news.start_refused->request_key); break;
        case MATCH3_V1_LOBBY_EVENT_IS_UNSUPPORTED: answered = true; break;
        case MATCH3_V1_LOBBY_EVENT_IS_REFUSED: answered = wishes(MATCH3_V1_LOBBY_REQUEST_IS_REMATCH); break;
        case MATCH3_V1_LOBBY_EVENT_IS_WAIT_ENDED:
            answered = wishes(MATCH3_V1_LOBBY_REQUEST_IS_STOP_WAITING) ||
                       (has_key(news.wait_ended->request_key) && !wishes(MATCH3_V1_LOBBY_REQUEST_IS_START_GAME));
            break;
        case MATCH3_V1_LOBBY_EVENT_IS_ROOM:
            // Every member returns by the room's code, the host too.
            if (has_key(news.room->request_key)) {
                const match3_v1_join_room again{.request_key = news.room->request_key, .code = news.room->code};
                wish_->request = lobby_request(MATCH3_V1_LOBBY_REQUEST_IS_JOIN_ROOM, {types::join_room, &again});
            }
            break;
    }
    if (answered) wish_.reset();
    return answered && news.kind == MATCH3_V1_LOBBY_EVENT_IS_GAME_ASSIGNED;
}

void Lobby::left_game() {
    following_.reset();
    if (wishes(MATCH3_V1_LOBBY_REQUEST_IS_START_GAME) || wishes(MATCH3_V1_LOBBY_REQUEST_IS_REMATCH)) wish_.reset();
}

void Lobby::forget() {
    wish_.reset();
    following_.reset();
}

bool Lobby::send(match3_time now, const std::string& request) {
    return match3_client_send_lobby(&client_, now, request.data(), request.size());
}

const match3_v1_error* error_in(const match3_v1_lobby_event& news) {
    if (news.start_refused != nullptr) return news.start_refused->error;
    return news.refused != nullptr ? news.refused : news.unsupported;
}

}  // namespace match3::sdk
