#include <cmath>

#include "match3/client.h"
#include "tests/fuzz/stage.hpp"
#include "tests/fuzz/targets.hpp"

namespace match3::fuzz {
namespace {

/// A step's kind is one of these. What is left of the byte is how long the next frame waits.
enum ClientAct : unsigned { hears, joins, swaps, reconnects, client_acts };

/// The client library, from a server's bytes to the sprites of a frame.
void listen(std::string_view input) {
    const std::unique_ptr<match3_client, void (*)(match3_client*)> library(match3_client_new("token", ~0U, 1),
                                                                           match3_client_free);
    match3_time now = 0;
    const std::unique_ptr<match3_view, void (*)(match3_view*)> view(match3_view_new(library.get(), now),
                                                                    match3_view_free);
    match3_view_place(view.get(), 0, 0, 40, 40);
    match3_client_connect(library.get(), now);
    for (const Step& each : steps_of(input)) {
        while (const match3_event* event = match3_client_poll(library.get())) {
            if (event->kind == MATCH3_EVENT_OPEN_SOCKET) match3_client_socket_opened(library.get(), now);
        }
        const match3_game* game = match3_client_game(library.get());
        switch (each.kind % client_acts) {
            case hears: match3_client_socket_received(library.get(), now, each.bytes.data(), each.bytes.size()); break;
            case joins:
                match3_client_join(library.get(), now, std::string(each.bytes).c_str(),
                                   Bytes<MATCH3_NONCE_SIZE>{}.data());
                break;
            case swaps:
                if (game != nullptr && game->hint != nullptr) match3_client_swap(library.get(), now, game->hint);
                break;
            default: match3_client_socket_closed(library.get(), now, 0);
        }
        for (int frames = 0; frames < 3; ++frames) {
            now += 10 * (each.kind / client_acts);
            match3_client_tick(library.get(), now);
            const match3_frame& frame = *match3_view_frame(view.get(), now);
            for (const match3_sprite& sprite : std::span(frame.sprites, frame.sprite_count)) {
                MATCH3_CHECK(std::isfinite(sprite.x + sprite.y + sprite.width + sprite.height + sprite.opacity));
            }
        }
    }
}

/// What the real server sends in each of several games.
std::vector<std::string> heard_conversations() {
    std::vector<std::string> all;
    for (const std::string id : {"modern", "level-01", "level-20", "level-33", "level-40", ""}) {
        Stage& stage = Stage::fresh();
        stage.connect(0);
        stage.connect(1);
        const std::string game = id.empty() ? stage.duel : stage.order("MODE_SOLO", id, {0});
        stage.play(id.empty() ? std::vector{0, 1} : std::vector{0}, game, 12);
        stage.send(0, Stage::encoded(0, R"({"resign": {}})"));
        std::string& input = all.emplace_back(step(joins, game));
        for (const std::string& message : stage.heard[0]) input += step(hears + 20 * client_acts, message);
    }
    return all;
}

}  // namespace

const Target client{"client", listen, heard_conversations};

}  // namespace match3::fuzz
