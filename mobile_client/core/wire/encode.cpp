#include "wire/encode.hpp"

#include <limits>

#include <protozero/pbf_writer.hpp>

namespace match3::client {
namespace {

enum class Kind : std::uint32_t {
    hello = 1,
    ping = 2,
    join = 3,
    ready = 4,
    move = 5,
    resign = 6,
    probe = 7,
    leave = 8,
    lobby = 15,
};

constexpr std::uint32_t answers_probes = 1 << 7;

/// A message of one field. protozero's own nesting would drop an empty message, where its presence is the news.
std::string wrap(std::uint32_t field_number, std::string_view body) {
    std::string message;
    protozero::pbf_writer(message).add_bytes(field_number, body.data(), body.size());
    return message;
}

std::string frame(Kind kind, std::string_view body = "") {
    return wrap(static_cast<std::uint32_t>(kind), body);
}

std::string cell_pair(Swap swap) {
    std::string body;
    protozero::pbf_writer pair(body);
    pair.add_int32(1, swap.from.x);
    pair.add_int32(2, swap.from.y);
    pair.add_int32(3, swap.to.x);
    pair.add_int32(4, swap.to.y);
    return body;
}

std::string boost(const Move& move) {
    std::string body;
    protozero::pbf_writer fields(body);
    fields.add_uint32(1, move.booster);
    if (move.cells) fields.add_message(2, cell_pair(*move.cells));
    return body;
}

}  // namespace

std::string encode_hello(std::string_view token, std::uint32_t capabilities, std::string_view version) {
    std::string body;
    protozero::pbf_writer hello(body);
    hello.add_uint32(1, protocol_version);
    hello.add_string(2, token.data(), token.size());
    for (int capability = 1; capability < std::numeric_limits<std::uint32_t>::digits; ++capability) {
        if ((capabilities | answers_probes) >> capability & 1) hello.add_enum(3, capability);
    }
    if (!version.empty()) hello.add_string(4, version.data(), version.size());
    return frame(Kind::hello, body);
}

std::string encode_ping() {
    return frame(Kind::ping);
}

std::string encode_probe(std::uint32_t id) {
    std::string body;
    protozero::pbf_writer(body).add_fixed32(1, id);
    return frame(Kind::probe, body);
}

std::string encode_join(std::string_view game_id, std::optional<std::uint32_t> watched_seat) {
    std::string body = wrap(1, game_id);
    if (watched_seat) {
        protozero::pbf_writer join(body);
        join.add_bool(2, true);
        join.add_uint32(3, *watched_seat);
    }
    return frame(Kind::join, body);
}

std::string encode_leave() {
    return frame(Kind::leave);
}

std::string encode_ready(const Nonce& nonce) {
    return frame(Kind::ready, wrap(1, {reinterpret_cast<const char*>(nonce.data()), nonce.size()}));
}

std::string encode_move(std::uint32_t on_number, const Move& move) {
    std::string body;
    protozero::pbf_writer fields(body);
    fields.add_uint32(1, on_number);
    if (move.booster == no_booster) {
        fields.add_message(2, cell_pair(move.cells.value_or(Swap{})));
    } else {
        fields.add_message(3, boost(move));
    }
    return frame(Kind::move, body);
}

std::string encode_resign(std::uint32_t continue_number) {
    std::string body;
    if (continue_number != 0) protozero::pbf_writer(body).add_uint32(1, continue_number);
    return frame(Kind::resign, body);
}

std::string encode_lobby(std::string_view request) {
    return frame(Kind::lobby, request);
}

}  // namespace match3::client
