/* A native host of the match3 client library. Its screen is the terminal, and its player is simulated: a finger that
 * swipes wherever the server hints. A studio's backend gives it the token and the game.
 *
 * usage: MATCH3_TOKEN=TOKEN native_host HOST PORT GAME_ID */
#include <match3/client.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#include "web_socket.h"

enum { cell_pixels = 48, frame_ms = 16, verdict_won = 1, most_cells = 12 * 12 };
/* The library would try for ever, as an app should. */
enum { most_tries = 6 };

typedef struct {
    const char* host;
    const char* port;
    match3_client* client;
    match3_view* view;
    int socket;
    int tries;
} App;

static match3_time now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (match3_time)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static void drop_socket(App* app) {
    if (app->socket >= 0) close(app->socket);
    app->socket = -1;
}

static void lose_socket(App* app, uint32_t code) {
    drop_socket(app);
    match3_client_socket_closed(app->client, now(), code);
}

static bool fail(const char* cause, uint32_t code) {
    fprintf(stderr, "native_host: %s %u\n", cause, code);
    return false;
}

/* Carries out the library's orders. Returns false if the game cannot go on. */
static bool obey(App* app) {
    for (const match3_event* event; (event = match3_client_poll(app->client));) {
        switch (event->kind) {
            case MATCH3_EVENT_OPEN_SOCKET:
                if (app->tries++ == most_tries) return fail("no server answers; tries:", most_tries);
                app->socket = web_socket_open(app->host, app->port);
                if (app->socket >= 0) {
                    match3_client_socket_opened(app->client, now());
                } else {
                    lose_socket(app, 0);
                }
                break;
            case MATCH3_EVENT_SEND:
                if (!web_socket_send(app->socket, event->data, event->size)) lose_socket(app, 0);
                break;
            case MATCH3_EVENT_CLOSE_SOCKET: drop_socket(app); break;
            case MATCH3_EVENT_CONNECTED: app->tries = 0; break;
            case MATCH3_EVENT_STOPPED: return fail("the server refused the link with close code", event->code);
            case MATCH3_EVENT_JOIN_REFUSED: return fail("the server refused the game with error code", event->code);
            default: break;
        }
    }
    return true;
}

/* A real host stamps a picture for each sprite of every frame, and plays a sound for each cue. */
static void draw(const App* app, const match3_game* game, const match3_frame* frame) {
    const char* tokens[most_cells] = {0};
    for (uint32_t i = 0; i < frame->sprite_count; ++i) {
        const match3_sprite* sprite = &frame->sprites[i];
        if (sprite->kind != MATCH3_SPRITE_BLOCK) continue;
        const uint32_t cell = (uint32_t)sprite->y * game->width + (uint32_t)sprite->x;
        if (cell < most_cells) tokens[cell] = match3_client_profile(app->client, sprite->block)->token;
    }
    for (uint32_t i = 0; i < game->width * game->height; ++i) {
        printf("%-3s%s", tokens[i] ? tokens[i] : ".", (i + 1) % game->width == 0 ? "\n" : "");
    }
    printf("Score %u, moves left %u\n\n", frame->score, frame->moves_left);
}

static void touch(const App* app, uint32_t phase, int32_t x, int32_t y) {
    match3_view_touch(app->view, now(), phase, 0, ((float)x + 0.5F) * cell_pixels, ((float)y + 0.5F) * cell_pixels);
}

/* Sleeps until the socket has something, or the link or the picture is due. */
static void wait_for_news(App* app) {
    const match3_time picture = match3_view_deadline(app->view);
    const match3_time link = match3_client_deadline(app->client);
    const match3_time wait = (picture < link ? picture : link) - now();
    struct pollfd socket = {.fd = app->socket, .events = POLLIN};
    if (poll(&socket, 1, wait < frame_ms ? frame_ms : (int)wait) > 0) {
        size_t size = 0;
        const uint8_t* message = web_socket_receive(app->socket, &size);
        if (message) {
            match3_client_socket_received(app->client, now(), message, size);
        } else {
            lose_socket(app, (uint32_t)size);
        }
    }
    match3_client_tick(app->client, now());
}

static bool play(App* app) {
    while (obey(app)) {
        wait_for_news(app);
        const match3_frame* frame = match3_view_frame(app->view, now());
        const match3_game* game = match3_client_game(app->client);
        if (!game || !frame->settled || frame->score != game->score) continue;
        if (game->end_reason != 0) {
            draw(app, game, frame);
            printf("%s with %u points\n", game->verdict == verdict_won ? "Won" : "Lost", game->score);
            return true;
        }
        if (game->hint && match3_client_can_swap(app->client)) {
            draw(app, game, frame);
            touch(app, MATCH3_TOUCH_DOWN, game->hint->from_x, game->hint->from_y);
            touch(app, MATCH3_TOUCH_UP, game->hint->to_x, game->hint->to_y);
        }
    }
    return false;
}

int main(int argc, char** argv) {
    const char* token = getenv("MATCH3_TOKEN");
    if (argc != 4 || !token) {
        fputs("usage: MATCH3_TOKEN=TOKEN native_host HOST PORT GAME_ID\n", stderr);
        return 2;
    }
    uint8_t nonce[MATCH3_NONCE_SIZE];
    if (getentropy(nonce, sizeof nonce) != 0) {
        perror("native_host: no random bytes");
        return 1;
    }

    const uint32_t can_show =
        MATCH3_CAN_SHOW_CLOCK | MATCH3_CAN_SHOW_SPECIALS | MATCH3_CAN_SHOW_BLOCKERS | MATCH3_CAN_SHOW_GOALS;
    App app = {.host = argv[1], .port = argv[2], .socket = -1};
    app.client = match3_client_new(token, can_show, (uint32_t)now());
    app.view = match3_view_new(app.client, now());
    match3_view_place(app.view, 0, 0, cell_pixels, cell_pixels);
    match3_client_join(app.client, now(), argv[3], nonce);
    match3_client_connect(app.client, now());

    const bool finished = play(&app);
    drop_socket(&app);
    match3_view_free(app.view);
    match3_client_free(app.client);
    return finished ? 0 : 1;
}
