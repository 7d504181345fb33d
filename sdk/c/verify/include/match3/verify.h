/* Checks replays and reads level files in your own process, as "match3 verify" and "match3 level check" do. The library
 * is match3_verify, and docs/verifying.md is the guide. It has the rules, so it does not belong in a player's app.
 *
 * It does no I/O, and may be called on many threads at once. Texts are UTF-8, and ids and hashes are in hexadecimal.
 * Later releases add fields at the end of the structs. */
#ifndef MATCH3_VERIFY_H
#define MATCH3_VERIFY_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The release of the library that was loaded, as major * 10000 + minor * 100. */
uint32_t match3_verify_version(void);

/* ---- Replays ---- */

enum {
    MATCH3_REPLAY_VALID = 0,
    MATCH3_REPLAY_NOT_A_REPLAY = 1,
    MATCH3_REPLAY_TOO_LARGE = 2,
    MATCH3_REPLAY_CUT_SHORT = 3,
    MATCH3_REPLAY_UNKNOWN_VERSION = 4, /* A later release made it. */
    MATCH3_REPLAY_BAD_SIGNATURE = 5,
    MATCH3_REPLAY_BAD_RECORD = 6,
    MATCH3_REPLAY_BREAKS_RULES = 7,
    MATCH3_REPLAY_UNFINISHED = 8,
    MATCH3_REPLAY_UNTRUSTED = 9, /* None of the keys signed it. */
    MATCH3_REPLAY_BAD_KEY = 10   /* There are no keys, or one is not 64 hexadecimal digits. */
};

/* As SeatResult in the schema, whose Verdict is 1 for a win, 2 for a loss and 3 for a draw. */
typedef struct match3_replay_seat {
    const char* player_id;
    uint32_t verdict, score, moves, stars, place;
} match3_replay_seat;

/* Unless it is valid, it has only `fault` and `reason`, and the other texts are "". */
typedef struct match3_replay {
    uint32_t fault;
    const char* reason; /* In English: the first thing that disagrees. */
    const char* signer;
    const char* game_id;
    uint32_t mode; /* The schema's Mode. */
    uint32_t rules_version;
    const char* level; /* A label that nothing checks. Compare `level_hash` with a match3_level's `hash`. */
    const char* level_hash;
    uint32_t end_reason; /* The schema's EndReason. */
    const match3_replay_seat* const* seats;
    uint32_t seat_count;
} match3_replay;

/* Checks the signature, the commitment, the seed, every move, the clocks and the result. `keys` are the public keys
 * that you trust, as GET /api/v1/keys lists them in `publicKeys`. Never NULL. */
const match3_replay* match3_replay_verify(const void* file, size_t size, const char* const* keys, size_t key_count);
/* The same, whoever signed it. Anybody can sign a made-up game, so judge `signer` yourself. */
const match3_replay* match3_replay_verify_any_signer(const void* file, size_t size);
void match3_replay_free(const match3_replay* replay);

/* ---- Levels ---- */

typedef struct match3_level_problem {
    uint32_t line; /* From 1, or 0 for the file as a whole. */
    const char* message;
} match3_level_problem;

/* If it has problems, it has nothing else, and its texts are "". */
typedef struct match3_level {
    const match3_level_problem* const* problems;
    uint32_t problem_count;
    const char* id;
    const char* title;
    const char* hash; /* Of all that affects play. */
    uint32_t rules_version;
    uint32_t width, height;
    uint32_t move_limit, time_limit_seconds, goal_score; /* 0: none */
} match3_level;

/* Reads and checks the text of a level file. `name` is the file's, such as "pond.toml", and gives the id. Never NULL.
 */
const match3_level* match3_level_load(const char* text, size_t size, const char* name);
void match3_level_free(const match3_level* level);

#ifdef __cplusplus
}
#endif

#endif
