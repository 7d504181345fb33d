#include "wire/decode.hpp"

#include "wire/readers.hpp"

#ifdef __EMSCRIPTEN__
// In web/runtime.c. It calls `work`, and returns also if that throws, having freed what `work` allocated.
extern "C" void match3_try(void (*work)(void*), void* argument);
#endif

namespace match3::client {
namespace {

Offer read_offer(std::string_view bytes) {
    std::string_view game_id;
    std::string_view commitment;
    for (Fields field(bytes); field.next();) {
        if (field.key() == delimited(1)) game_id = field.bytes();
        if (field.key() == delimited(2)) commitment = field.bytes();
    }
    return {game_id, read_digest(commitment)};
}

Probe read_probe(std::string_view bytes) {
    Probe probe;
    for (Fields field(bytes); field.next();) {
        if (field.key() == fixed32(1)) probe.id = field.uint32();
    }
    return probe;
}

Error read_error(std::string_view bytes) {
    return {read_number(bytes, 1), bytes};
}

JoinRefused read_join_refused(std::string_view bytes) {
    JoinRefused refused;
    for (Fields field(bytes); field.next();) {
        if (field.key() == delimited(1)) refused.game_id = field.bytes();
        if (field.key() == delimited(2)) refused.error = read_error(field.bytes());
    }
    return refused;
}

ServerMessage read_message(std::string_view frame, int board_width) {
    ServerMessage message;
    for (Fields field(frame); field.next();) {
        const std::string_view body = field.bytes();
        switch (field.key()) {
            case delimited(1): message = Welcome{body}; break;
            case delimited(3): message = read_offer(body); break;
            case delimited(4): message = read_snapshot(body); break;
            case delimited(wire::ServerMessageField::update): message = read_update(body, board_width); break;
            case delimited(6): message = Refusal{read_number(body, 1), read_number(body, 2)}; break;
            case delimited(7): message = read_join_refused(body); break;
            case delimited(8): message = read_error(body); break;
            case delimited(9): message = read_probe(body); break;
            case delimited(15): message = LobbyEvent{body}; break;
        }
    }
    return message;
}

}  // namespace

std::optional<ServerMessage> decode(std::string_view frame, int board_width) {
    if (frame.size() > max_frame_bytes) return std::nullopt;
    std::optional<ServerMessage> message;
    auto read = [&] { message = read_message(frame, board_width); };
#ifdef __EMSCRIPTEN__
    // C++'s own catching would add several kilobytes to the first load.
    match3_try([](void* work) { (*static_cast<decltype(read)*>(work))(); }, &read);
#else
    try {
        read();
    } catch (const std::exception&) {
        return std::nullopt;
    }
#endif
    return message;
}

}  // namespace match3::client
