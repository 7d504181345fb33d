#include <match3/verify.h>
#include <stdio.h>

int main(int argc, char** argv) {
    static char file[4 * 1024 * 1024 + 1];
    if (argc < 2) {
        fputs("usage: verify PUBLIC_KEY... <GAME.m3replay\n", stderr);
        return 2;
    }
    const size_t size = fread(file, 1, sizeof file, stdin);
    const match3_replay* replay = match3_replay_verify(file, size, (const char* const*)argv + 1, (size_t)argc - 1);
    const int status = replay->fault == MATCH3_REPLAY_VALID ? 0 : 1;
    if (status != 0) fprintf(stderr, "%s\n", replay->reason);
    for (uint32_t i = 0; i < replay->seat_count; ++i) {
        printf("%s scored %u in %s\n", replay->seats[i]->player_id, replay->seats[i]->score, replay->game_id);
    }
    match3_replay_free(replay);
    return status;
}
