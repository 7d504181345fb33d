// The C interface to the link and the game.
#include "play/client.hpp"

#include <algorithm>

#include "wire/decode.hpp"
#include "wire/encode.hpp"

using namespace match3::client;

namespace {

std::string_view as_text(const void* data, size_t size) {
    return {static_cast<const char*>(data), size};
}

std::optional<match3::Swap> as_cells(const match3_swap* swap) {
    if (swap == nullptr) return std::nullopt;
    return match3::Swap{{swap->from_x, swap->from_y}, {swap->to_x, swap->to_y}};
}

/// Hands each kind of message to the part that deals with it.
struct Dispatch {
    match3_client& client;
    match3_time now;

    void operator()(Unknown&) const {}

    void operator()(Probe& probe) const { client.link.send(now, encode_probe(probe.id)); }

    void operator()(Welcome& welcome) const {
        if (client.link.welcomed(now, welcome.body)) client.seat.connected(now);
    }

    void operator()(Error& error) const {
        client.events.push({.kind = MATCH3_EVENT_ERROR, .code = error.code, .data = std::string(error.body)});
    }

    void operator()(LobbyEvent& event) const {
        if (client.link.online()) client.events.push({.kind = MATCH3_EVENT_LOBBY, .data = std::string(event.body)});
    }

    template <class GameMessage>
    void operator()(GameMessage& message) const {
        if (client.link.online()) client.seat.receive(now, message);
    }
};

}  // namespace

match3_client* match3_client_new(const char* token, uint32_t capabilities, uint32_t jitter_seed) {
    auto* client = new match3_client(encode_hello(token, capabilities), jitter_seed);
    client->token = token;
    client->capabilities = capabilities;
    if ((capabilities & MATCH3_CAN_SHOW_WALLET) != 0) client->seat.allow_stock();
    return client;
}

void match3_client_set_version(match3_client* client, const char* version) {
    client->link.set_hello(encode_hello(client->token, client->capabilities, version));
}

void match3_client_free(match3_client* client) {
    delete client;
}

void match3_client_connect(match3_client* client, match3_time now) {
    client->link.connect(now);
}

void match3_client_check(match3_client* client, match3_time now) {
    client->link.check(now);
    client->seat.refresh(now);
}

void match3_client_socket_opened(match3_client* client, match3_time now) {
    client->link.opened(now);
}

void match3_client_socket_received(match3_client* client, match3_time now, const void* frame, size_t size) {
    if (!client->link.listening()) return;
    const Mirror* mirror = client->seat.mirror();
    auto message = decode(as_text(frame, size), mirror ? mirror->grid().width() : match3::max_board_side);
    if (!message) return client->link.drop(now, close_code::protocol_error);
    client->link.heard(now);
    std::visit(Dispatch{*client, now}, *message);
}

void match3_client_socket_closed(match3_client* client, match3_time now, uint32_t code) {
    client->link.closed(now, code);
}

match3_time match3_client_deadline(const match3_client* client) {
    return client->link.deadline();
}

void match3_client_tick(match3_client* client, match3_time now) {
    client->link.tick(now);
}

bool match3_client_send_lobby(match3_client* client, match3_time now, const void* request, size_t size) {
    return client->link.send(now, encode_lobby(as_text(request, size)));
}

const match3_event* match3_client_poll(match3_client* client) {
    return client->events.poll();
}

void match3_client_join(match3_client* client, match3_time now, const char* game_id, const uint8_t* nonce) {
    Nonce copy;
    std::copy_n(nonce, copy.size(), copy.begin());
    client->seat.join(now, game_id, copy);
}

void match3_client_watch(match3_client* client, match3_time now, const char* game_id, uint32_t seat) {
    client->seat.look_on(now, game_id, seat);
}

void match3_client_leave(match3_client* client) {
    client->seat.leave();
}

const match3_game* match3_client_game(const match3_client* client) {
    const Mirror* mirror = client->seat.mirror();
    return mirror ? &mirror->game() : nullptr;
}

const match3_profile* match3_client_profile(const match3_client* client, uint32_t block) {
    const Mirror* mirror = client->seat.mirror();
    return mirror ? mirror->profile(block) : nullptr;
}

const match3_target* match3_client_target(const match3_client* client, uint32_t index) {
    const Mirror* mirror = client->seat.mirror();
    return mirror && index < mirror->targets().size() ? &mirror->targets()[index] : nullptr;
}

uint32_t match3_client_boosters(const match3_client* client, uint32_t booster) {
    const Mirror* mirror = client->seat.mirror();
    return mirror ? mirror->boosters(booster) : 0;
}

uint32_t match3_client_continue_time_left(const match3_client* client, match3_time now) {
    const Mirror* mirror = client->seat.mirror();
    return mirror ? mirror->continue_time_left(now) : 0;
}

uint32_t match3_client_time_left(const match3_client* client, match3_time now) {
    const Mirror* mirror = client->seat.mirror();
    return mirror ? mirror->time_left(now) : 0;
}

bool match3_client_can_swap(const match3_client* client) {
    return client->seat.can_move();
}

bool match3_client_swap(match3_client* client, match3_time now, const match3_swap* swap) {
    return client->seat.play(now, {no_booster, as_cells(swap)});
}

bool match3_client_boost(match3_client* client, match3_time now, uint32_t booster, const match3_swap* cells) {
    return booster != no_booster && client->seat.play(now, {booster, as_cells(cells)});
}

bool match3_client_resign(match3_client* client, match3_time now) {
    return client->seat.resign(now);
}
