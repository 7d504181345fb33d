#include <match3/network.h>
#include <match3/session.h>
#include <stdio.h>

int main(int argc, char** argv) {
    match3_session_options options = {.server = argc > 1 ? argv[1] : "http://127.0.0.1:8080",
                                      .transport = match3_network_new(NULL),
                                      .capabilities = MATCH3_EVERY_CAPABILITY,
                                      .file = "match3-session.txt"};
    const char* problem = NULL;
    match3_session* session = match3_session_new(MATCH3_SDK_VERSION, &options, &problem);
    if (!session) {
        fprintf(stderr, "%s\n", problem);
        return 1;
    }
    match3_session_play(session, MATCH3_V1_MODE_CAMPAIGN, NULL);

    uint32_t kind = 0;
    while (kind != MATCH3_ON_GAME_OVER && kind != MATCH3_ON_FAILED && kind != MATCH3_ON_STOPPED) {
        const match3_session_event* event = match3_session_wait(session, 1000);
        if (!event) continue;
        kind = event->kind;
        if (event->error) fprintf(stderr, "%s\n", event->error->message);
        if (kind == MATCH3_ON_WAVE) printf("%u cleared for %u\n", event->wave->cleared_count, event->wave->points);
        if (kind == MATCH3_ON_BOARD) match3_session_swap(session, match3_session_game(session)->hint);
        if (kind == MATCH3_ON_BOARD && event->state->continue_offer) match3_session_resign(session);
        if (kind == MATCH3_ON_GAME_OVER) printf("%u points, %u stars\n", event->result->score, event->result->stars);
    }
    match3_session_free(session);
    return kind == MATCH3_ON_GAME_OVER ? 0 : 1;
}
