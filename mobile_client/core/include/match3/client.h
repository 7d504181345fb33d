/* The match3 client library: the link to a server, and a mirror of the game in play.
 *
 * It knows no rule, does no I/O and reads no clock. The host tells it what happened and when, then calls
 * match3_client_poll until nothing is left, and calls match3_client_tick when match3_client_deadline comes.
 * A client belongs to one thread at a time, and clients share nothing.
 *
 * Later releases add functions, constants, and fields at the end of the structs that the library hands out by
 * pointer. A host skips the kinds that it does not know. Names such as Welcome and RefusalReason are those of
 * proto/match3/v1/play.proto and game.proto.
 */
#ifndef MATCH3_CLIENT_H
#define MATCH3_CLIENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Milliseconds on any clock that never goes back. */
typedef int64_t match3_time;
#define MATCH3_NEVER INT64_MAX

/* ---- The link ---- */

typedef struct match3_client match3_client;

/* What the host can show: one bit for each Capability. The library answers a Probe itself, and always says so. */
enum {
    MATCH3_CAN_SHOW_CLOCK = 1 << 1,
    MATCH3_CAN_SHOW_SPECIALS = 1 << 2,
    MATCH3_CAN_SHOW_BLOCKERS = 1 << 3,
    MATCH3_CAN_SHOW_GOALS = 1 << 4,
    MATCH3_CAN_SHOW_CONTINUE = 1 << 5,
    MATCH3_CAN_SHOW_RIVALS = 1 << 6,
    MATCH3_CAN_SHOW_INVITATIONS = 1 << 8,
    MATCH3_CAN_SHOW_RULES_2 = 1 << 9,
    MATCH3_CAN_SHOW_TAPS = 1 << 10,
    MATCH3_CAN_SHOW_FLOORS_AND_COVERS = 1 << 11,
    MATCH3_CAN_SHOW_OBSTACLES = 1 << 12,
    MATCH3_CAN_SHOW_PATHS = 1 << 13,
    MATCH3_CAN_SHOW_FINALE = 1 << 14,
    /* The host shows what a continue costs, and may use boosters from the player's stock. */
    MATCH3_CAN_SHOW_WALLET = 1 << 15,
    /* The host wants to hear, as a lobby event, when the inbox has changed. */
    MATCH3_CAN_SHOW_INBOX = 1 << 17
};

/* The token is copied. The seed spreads out retries, so give each client its own; it need not be secret. */
match3_client* match3_client_new(const char* token, uint32_t capabilities, uint32_t jitter_seed);
void match3_client_free(match3_client* client);

/* Names the app's own version, such as "1.4.0", for a game that turns old ones away. Call it before connecting. */
void match3_client_set_version(match3_client* client, const char* version);

/* Connects, and from then on reconnects unasked until MATCH3_EVENT_STOPPED. */
void match3_client_connect(match3_client* client, match3_time now);

/* For when the app returns to the foreground or the network changes: replaces at once a link that is down, slow to
 * open or long silent, and otherwise tests it with little patience and refreshes the game. */
void match3_client_check(match3_client* client, match3_time now);

/* What became of the socket that MATCH3_EVENT_OPEN_SOCKET asked for. One that fails to open has closed. `code` is the
 * WebSocket close code, or 0 if there was none. */
void match3_client_socket_opened(match3_client* client, match3_time now);
void match3_client_socket_received(match3_client* client, match3_time now, const void* frame, size_t size);
void match3_client_socket_closed(match3_client* client, match3_time now, uint32_t code);

/* When match3_client_tick is next due, or MATCH3_NEVER. Any call may change it. An early tick does no harm. */
match3_time match3_client_deadline(const match3_client* client);
void match3_client_tick(match3_client* client, match3_time now);

/* Sends an encoded LobbyRequest, or returns false if not connected. It is sent once: repeat it at each
 * MATCH3_EVENT_CONNECTED until it is answered. */
bool match3_client_send_lobby(match3_client* client, match3_time now, const void* request, size_t size);

enum {
    /* Orders for the host. */
    MATCH3_EVENT_OPEN_SOCKET = 1,  /* Open a WebSocket to /ws. */
    MATCH3_EVENT_SEND = 2,         /* Send `data` as one binary frame. */
    MATCH3_EVENT_CLOSE_SOCKET = 3, /* Drop the socket, and report nothing more about it. */

    /* News of the link. */
    MATCH3_EVENT_CONNECTED = 10,    /* `data` is the Welcome, which lists unfinished games. */
    MATCH3_EVENT_DISCONNECTED = 11, /* Once after each CONNECTED. `code` is the close code, or 0. */
    MATCH3_EVENT_STOPPED = 12,      /* `code` is a CloseCode that forbids reconnecting. */
    MATCH3_EVENT_ERROR = 13,        /* `code` is an ErrorCode and `data` the Error. The socket will close. */
    MATCH3_EVENT_LOBBY = 14,        /* `data` is a LobbyEvent. */

    /* News of the game. `number` is that of the board after it. */
    MATCH3_EVENT_JOIN_REFUSED = 20, /* `code` is an ErrorCode and `data` the Error. The client has left the game. */
    MATCH3_EVENT_SNAPSHOT = 21,     /* The mirror was replaced. `data` is the Snapshot. */
    MATCH3_EVENT_ACCEPTED = 22,     /* The host's swap or booster was played. */
    MATCH3_EVENT_REFUSED = 23,      /* It changed nothing. `code` is the RefusalReason. */
    MATCH3_EVENT_UPDATED = 24,      /* Something else changed the game, such as the clock or a rival. */
    MATCH3_EVENT_GAME_OVER = 25,    /* Once, after the event that brought the ending. `code` is the Verdict. */
    MATCH3_EVENT_DESYNC = 26        /* The mirror disagreed with the server. A snapshot has been asked for. */
};

typedef struct match3_event {
    uint32_t kind;
    uint32_t code;
    uint32_t number;
    const uint8_t* data;
    size_t size;
} match3_event;

/* The oldest event not yet seen, or NULL. It stays valid until the next poll, whatever else is called. */
const match3_event* match3_client_poll(match3_client* client);

/* ---- The game ---- */

enum { MATCH3_NONCE_SIZE = 16, MATCH3_SECRET_SIZE = 32 };

/* x counts from the left and y from the top, both from 0. The same cell twice is a tap. */
typedef struct match3_swap {
    int32_t from_x, from_y, to_x, to_y;
} match3_swap;

/* Offsets from a block, edges included. */
typedef struct match3_area {
    int32_t left, top, right, bottom;
} match3_area;

/* A kind of block, field for field as in Profile. */
typedef struct match3_profile {
    const char* token;
    uint32_t color;
    uint32_t behavior;
    uint32_t points;
    uint32_t layers;
    const match3_area* areas;
    uint32_t area_count;
    bool swaps, falls, plain, indestructible;
    uint32_t multiplier, extra_moves, extra_seconds, attack;
    uint32_t width, height; /* In cells, and at least 1. */
    uint32_t hit_by, only_color;
    uint32_t emits, emit_count;
    bool taps, delivers, endless;
} match3_profile;

/* A kind is its field's number in Target. */
enum {
    MATCH3_TARGET_COLOR = 2,    /* `value` is a Color. */
    MATCH3_TARGET_BLOCK = 3,    /* `value` is a profile's number. */
    MATCH3_TARGET_BEHAVIOR = 4, /* `value` is a Behavior. */
    MATCH3_TARGET_JELLY = 5,
    MATCH3_TARGET_FLOORS = 6, /* `value` has a bit for each kind, of which jelly is 0. */
    MATCH3_TARGET_COVERS = 7, /* The same, where the lock is 0. */
    MATCH3_TARGET_TREASURES = 8
};

/* Something that the goal asks to have cleared. `kind` is 0 if this release does not know it. */
typedef struct match3_target {
    uint32_t kind, value;
    uint32_t count, left;
    bool all; /* Then `count` is 0, and `left` is what the board has left to do, which can rise. */
} match3_target;

/* The values of Booster. */
enum {
    MATCH3_BOOSTER_HAMMER = 1,
    MATCH3_BOOSTER_FREE_SWAP = 2,
    MATCH3_BOOSTER_SHUFFLE = 3,
    MATCH3_BOOSTER_EXTRA_MOVES = 4,
    MATCH3_BOOSTER_STARTING_SPECIALS = 5,
    MATCH3_BOOSTER_ROW = 6,
    MATCH3_BOOSTER_COLUMN = 7
};

/* Of floors and of covers, with jelly and the lock, which are kind 0. */
enum { MATCH3_KIND_COUNT = 8, MATCH3_LAYERS_PER_KIND = 16 };

/* How a duel stands, field for field as in Turn. */
typedef struct match3_turn {
    uint32_t seat, round, moves_left;
    uint32_t scores[2];
    bool extra_move_earned;
} match3_turn;

/* The game as the server last told it, field for field as in Snapshot and State. */
typedef struct match3_game {
    const char* id;
    const char* level;
    uint32_t mode;
    uint32_t seat;
    uint32_t goal_score, move_limit, time_limit_seconds; /* 0: none */

    uint32_t width, height;
    const uint32_t* cells; /* In reading order, each block | counter << 8 | floor << 16 | cover << 24. */
    uint32_t profile_count;

    uint32_t number;
    uint32_t checksum;
    uint32_t score;
    uint32_t moves;
    const match3_swap* hint; /* NULL if there is none. */

    uint32_t end_reason, verdict; /* 0 until the game is over. */
    const uint8_t* commitment;    /* MATCH3_SECRET_SIZE bytes: the first that the server gave for this game. */
    const uint8_t* secret;        /* As many, or NULL until it is revealed. */

    uint32_t moves_left;      /* Extra moves included. 0 where there is no move limit. */
    uint32_t continue_number; /* Not 0 while the game waits for a continue, which only the server can grant. */
    uint32_t stars;           /* Those that a win earned. */
    uint32_t bonus;           /* The part of the score that the last update paid for moves left over. */

    uint32_t target_count;
    uint32_t star_scores[3];
    uint32_t move_bonus;
    const char* title;
    const char* tip;
    const char* theme;
    const char* tile;

    const match3_turn* turn;                   /* NULL unless it is a duel. */
    uint32_t turn_moves, rounds, turn_seconds; /* A duel's numbers, as in Turns. */
    uint32_t mover;                            /* In a duel: the seat whose input caused the last update. */
    uint32_t place;                            /* From 1, once a game of several seats is over. */
    bool watching;                             /* `seat` and all that is said of it are somebody else's. */
    bool finished;                             /* Play is over on this board, and the race goes on. */

    uint32_t rules_version;
    bool booster_only; /* The game waits only for MATCH3_BOOSTER_EXTRA_MOVES: there is no continue to ask for. */
    bool finale;       /* The last update spent the moves left on a finale. */
    /* The names by which to choose a picture for each kind. "" for kind 0, and for one that the level lacks. */
    const char* floor_tokens[MATCH3_KIND_COUNT];
    const char* cover_tokens[MATCH3_KIND_COUNT];
    bool cover_hides[MATCH3_KIND_COUNT]; /* The block under such a cover does not match. */
    const uint32_t* walls;               /* Two indexes of cells for each. */
    uint32_t wall_count;
} match3_game;

/* Takes the player's seat in a game, now or once connected, and again after each reconnect. `nonce` is the player's
 * share of the seed: MATCH3_NONCE_SIZE bytes from a secure generator. Joining the same game again refreshes it.
 * In a race or a duel this says that the player is ready, and the snapshot comes once all are. */
void match3_client_join(match3_client* client, match3_time now, const char* game_id, const uint8_t* nonce);

/* Like match3_client_join, but only to look on: at a duel, or at one seat's board of a race that has ended. */
void match3_client_watch(match3_client* client, match3_time now, const char* game_id, uint32_t seat);

/* Forgets the game, and tells the server, which also ends a Follow. The game stays unfinished there, and its clock
 * runs on; in a race or a duel, so does the seat's grace period. */
void match3_client_leave(match3_client* client);

/* NULL until the joined game's first snapshot. Valid until the next join, leave or received frame. */
const match3_game* match3_client_game(const match3_client* client);

/* The profile of a cell's block, counted from 1, or NULL. Every block in the mirror has one. Valid as long. */
const match3_profile* match3_client_profile(const match3_client* client, uint32_t block);

/* One of the goal's targets, counted from 0, or NULL. Valid as long. */
const match3_target* match3_client_target(const match3_client* client, uint32_t index);

/* How many of a booster the seat has left. */
uint32_t match3_client_boosters(const match3_client* client, uint32_t booster);

/* Milliseconds left of the time limit or the duel's turn, and of the wait for a continue. 0 if there is none. A turn
 * starts once the board has settled, so until then it has more left than `turn_seconds`. */
uint32_t match3_client_time_left(const match3_client* client, match3_time now);
uint32_t match3_client_continue_time_left(const match3_client* client, match3_time now);

/* Whether the player has a board on which play is not over, being resigned or waiting for a continue, it is the
 * player's turn, and no swap or booster awaits its answer. */
bool match3_client_can_swap(const match3_client* client);

/* Plays a swap or a tap, or returns false if match3_client_can_swap would. It outlives a lost link and is never played
 * twice. Its answer is ACCEPTED, REFUSED, or a SNAPSHOT of a later board. */
bool match3_client_swap(match3_client* client, match3_time now, const match3_swap* swap);

/* Uses a booster, on the same terms as a swap. A free swap takes both `cells`, a hammer, a row and a column their
 * `from`, and the others NULL. The server, not the library, refuses one that the seat does not have. From rules
 * version 2 on, extra moves can also be used while the game waits for a continue. */
bool match3_client_boost(match3_client* client, match3_time now, uint32_t booster, const match3_swap* cells);

/* Gives up or declines a continue, in or out of turn. Returns false if the player has no board, or play on it is over.
 * It outlives a lost link. A decline ends only its own offer: if that is granted first, the game goes on. */
bool match3_client_resign(match3_client* client, match3_time now);

/* ---- The view: touches in, a draw list and sound cues out. A host that shows nothing needs none. ---- */

typedef struct match3_view match3_view;

/* A client has at most one view, which must be freed before it. Touches and keys make swaps, so poll after them. */
match3_view* match3_view_new(match3_client* client, match3_time now);
void match3_view_free(match3_view* view);

/* Where the board's top left corner is and how large a cell, in the units of touches. */
void match3_view_place(match3_view* view, float left, float top, float cell_width, float cell_height);

/* Where the host shows one of the goal's targets, in the same units. What is collected for it then flies there. */
void match3_view_place_target(match3_view* view, uint32_t index, float x, float y);

enum {
    MATCH3_OPTION_REDUCED_MOTION = 1, /* 1: blocks fade in place of moving, and nothing flies. Default 0. */
    MATCH3_OPTION_HINT_AFTER_MS = 2   /* How long the player idles before the hint shows; 0: never. Default 6000. */
};
void match3_view_set(match3_view* view, uint32_t option, uint32_t value);

/* The motions that a theme can tune. Each comment says what its strength scales. */
enum {
    MATCH3_TWEEN_SWAP = 1,        /* how far one block lifts over the other */
    MATCH3_TWEEN_SELECT = 2,      /* how much the selected block grows */
    MATCH3_TWEEN_SPRING_BACK = 3, /* how much a dropped block swells on its way */
    MATCH3_TWEEN_SHIVER = 4,      /* how far a block, or the board, shakes */
    MATCH3_TWEEN_CLEAR = 5,       /* the swelling before a block bursts */
    MATCH3_TWEEN_FALL = 6,        /* how much a falling block stretches */
    MATCH3_TWEEN_LAND = 7,        /* the squash */
    MATCH3_TWEEN_SPARKS = 8,      /* how far sparks and shards fly */
    MATCH3_TWEEN_MAKE = 9,        /* how white a new special starts */
    MATCH3_TWEEN_FIRE = 10,       /* the size of beams, bolts and glows */
    MATCH3_TWEEN_COMBINE = 11,    /* how far two specials turn about each other */
    MATCH3_TWEEN_FLY = 12,        /* the arc of a flyer */
    MATCH3_TWEEN_GROW = 13,       /* the wobble of a growth, and the beat of a countdown */
    MATCH3_TWEEN_DELIVER = 14,    /* how far an ingredient drops through its exit */
    MATCH3_TWEEN_COLLECT = 15,    /* the arc to a target */
    MATCH3_TWEEN_HAMMER = 16,     /* the swing */
    MATCH3_TWEEN_SHUFFLE = 17,    /* the swirl */
    MATCH3_TWEEN_DEAL = 18,       /* how much later the last block comes than the first */
    MATCH3_TWEEN_POINTS = 19,     /* how far numbers and words rise */
    MATCH3_TWEEN_SCORE = 20,      /* nothing */
    MATCH3_TWEEN_HINT = 21        /* the nudge */
};
enum {
    MATCH3_EASE_LINEAR = 1,
    MATCH3_EASE_IN = 2,
    MATCH3_EASE_OUT = 3,
    MATCH3_EASE_IN_OUT = 4,
    MATCH3_EASE_BACK = 5,
    MATCH3_EASE_BOUNCE = 6
};

/* Takes 1 to 5000 ms, and a strength from 0 to 4, of which 1 is the default. Returns false, and changes nothing, if
 * anything is unknown or out of range. */
bool match3_view_tween(match3_view* view, uint32_t tween, uint32_t milliseconds, uint32_t easing, float strength);

enum { MATCH3_TOUCH_DOWN = 1, MATCH3_TOUCH_MOVE = 2, MATCH3_TOUCH_UP = 3, MATCH3_TOUCH_CANCEL = 4 };
void match3_view_touch(match3_view* view, match3_time now, uint32_t phase, int32_t finger, float x, float y);

/* An arrow moves a cursor, or swaps the selected block. SELECT fires a tap special that is selected already. CANCEL
 * drops the selection and any armed booster. Any key or touch skips a finale. */
enum {
    MATCH3_KEY_LEFT = 1,
    MATCH3_KEY_RIGHT = 2,
    MATCH3_KEY_UP = 3,
    MATCH3_KEY_DOWN = 4,
    MATCH3_KEY_SELECT = 5,
    MATCH3_KEY_CANCEL = 6
};
void match3_view_key(match3_view* view, match3_time now, uint32_t key);

/* Aims a hammer, a row or a column with the next tap, or makes the next swap a free one. The other boosters are used as
 * soon as the board is at rest. 0 takes it back. Returns false, and arms nothing, if the seat has none or cannot move.
 */
bool match3_view_arm(match3_view* view, match3_time now, uint32_t booster);

enum {
    MATCH3_SPRITE_BLOCK = 1,        /* `value` is its counter. Clip it to the cells: it falls from above the board. */
    MATCH3_SPRITE_SELECTION = 2,    /* Under the selected block. */
    MATCH3_SPRITE_HINT = 3,         /* Under each block of the hint. */
    MATCH3_SPRITE_CURSOR = 4,       /* Around the keyboard's cell. */
    MATCH3_SPRITE_FINGER = 5,       /* Acts out the hint, for a host that is teaching the swipe. */
    MATCH3_SPRITE_SPARK = 6,        /* This and the other lights have the color of `block`, which may be 0. */
    MATCH3_SPRITE_BEAM = 7,         /* A streak of light, along its width. */
    MATCH3_SPRITE_RING = 8,         /* A shock wave. */
    MATCH3_SPRITE_POINTS = 9,       /* `value` is the number to show, and `block` one that earned it. */
    MATCH3_SPRITE_JELLY = 10,       /* `value` is its layers. */
    MATCH3_SPRITE_LOCK = 11,        /* So is this one's. */
    MATCH3_SPRITE_EXIT = 12,        /* On its cell's edge, like a portal. `value` is 1 if it catches what passes. */
    MATCH3_SPRITE_LOOSE_BLOCK = 13, /* A block in the air, which is not clipped. */
    MATCH3_SPRITE_SHARD = 14,       /* `value` is the kind of sprite that broke, + 256 * a floor's or cover's kind. */
    MATCH3_SPRITE_GLOW = 15,        /* A round flash. */
    MATCH3_SPRITE_BOLT = 16,        /* Lightning, along its width. */
    MATCH3_SPRITE_COMET = 17,       /* A light with a tail, heading along its width. */
    MATCH3_SPRITE_AIM = 18,         /* Over the cell that a flyer is making for. */
    MATCH3_SPRITE_HAMMER = 19,      /* Upright at angle 0, with its head at the top. */
    MATCH3_SPRITE_COLLECTED = 20,   /* The icon of the target with index `value`, on its way there. */
    MATCH3_SPRITE_MULTIPLIER = 21,  /* This and the next three show `value`, like the points. */
    MATCH3_SPRITE_EXTRA_MOVES = 22,
    MATCH3_SPRITE_EXTRA_SECONDS = 23,
    MATCH3_SPRITE_ATTACK = 24,
    MATCH3_SPRITE_BANNER = 25,   /* Words of the host's own for `value`. */
    MATCH3_SPRITE_FLOOR = 26,    /* One other than jelly. `value` is its layers + MATCH3_LAYERS_PER_KIND * its kind. */
    MATCH3_SPRITE_COVER = 27,    /* One other than a lock, with the same `value`. */
    MATCH3_SPRITE_TREASURE = 28, /* As large as its cells. `value` is its place in the Terrain, from 0. */
    MATCH3_SPRITE_WALL = 29,     /* On an edge, along its width. It also closes a lane that gets no new pieces. */
    /* The rest lie on a cell's edge. At angle 0, blocks fall down through them. */
    MATCH3_SPRITE_PORTAL_IN = 30, /* `value` is the same for both ends, from 0. */
    MATCH3_SPRITE_PORTAL_OUT = 31,
    MATCH3_SPRITE_SPAWNER = 32, /* `value` is its place in the Terrain, from 0. */
    MATCH3_SPRITE_FLOW = 33     /* An arrow, where blocks fall any way but down. */
};

/* Three degrees of praise, a shuffle that the player did not ask for, the bonus for moves left, and the finale. */
enum {
    MATCH3_BANNER_GOOD = 1,
    MATCH3_BANNER_GREAT = 2,
    MATCH3_BANNER_AMAZING = 3,
    MATCH3_BANNER_SHUFFLE = 4,
    MATCH3_BANNER_BONUS = 5,
    MATCH3_BANNER_FINALE = 6
};

/* Lengths are in cells from the board's top left corner. A block of several cells is one sprite, as large as they are.
 * Sprites come in an array, so this struct never grows. */
typedef struct match3_sprite {
    uint32_t kind, block, value;
    float x, y; /* Of its center. */
    float width, height;
    float angle;   /* Clockwise, in radians. */
    float opacity; /* 0 to 1. */
    float flash;   /* 0 to 1: how white it is. */
} match3_sprite;

enum {
    MATCH3_CUE_SELECT = 1,
    MATCH3_CUE_SWAP = 2,
    MATCH3_CUE_REFUSE = 3, /* A swap swings back, or a block will not move. */
    MATCH3_CUE_CLEAR = 4,  /* `value` is the wave's number in its move, from 1. */
    MATCH3_CUE_FIRE = 5,   /* `value` is the Behavior that it is most like: also a countdown's, at 0. */
    MATCH3_CUE_MAKE = 6,
    MATCH3_CUE_CRACK = 7,
    MATCH3_CUE_LAND = 8,
    MATCH3_CUE_SHUFFLE = 9,
    MATCH3_CUE_COLLECT = 10, /* `value` is the index of a target that has come nearer. */
    MATCH3_CUE_COMBINE = 11,
    MATCH3_CUE_STRIKE = 12, /* A flyer or the hammer lands. */
    MATCH3_CUE_SPLASH = 13, /* Jelly loses a layer. */
    MATCH3_CUE_UNLOCK = 14,
    MATCH3_CUE_GROW = 15,
    MATCH3_CUE_TICK = 16, /* `value` is the lowest countdown. */
    MATCH3_CUE_DELIVER = 17,
    MATCH3_CUE_BOOST = 18,   /* `value` is the Booster. */
    MATCH3_CUE_BONUS = 19,   /* `value` counts these cues, from 1. */
    MATCH3_CUE_REWARD = 20,  /* `value` is the kind of sprite that shows it, such as MATCH3_SPRITE_EXTRA_MOVES. */
    MATCH3_CUE_PRAISE = 21,  /* `value` is the banner. */
    MATCH3_CUE_UNCOVER = 22, /* A cover other than a lock loses a layer. */
    MATCH3_CUE_WEAR = 23,    /* So does a floor other than jelly. */
    MATCH3_CUE_SPREAD = 24,  /* A cell gets a floor. */
    MATCH3_CUE_FIND = 25,    /* A treasure comes free. */
    MATCH3_CUE_EMIT = 26,    /* A generator works. */
    MATCH3_CUE_PORTAL = 27   /* Blocks go through one. */
};

/* A moment for a sound, a vibration or a stir in the host's own display. This struct never grows either. */
typedef struct match3_cue {
    uint32_t kind, value;
} match3_cue;

typedef struct match3_frame {
    const match3_sprite* sprites; /* Back to front. */
    uint32_t sprite_count;
    const match3_cue* cues; /* Those due since the last frame, less any that are too late to play. */
    uint32_t cue_count;
    uint32_t score;      /* Counts up to the game's as the waves clear. */
    bool settled;        /* The blocks shown are the mirror's, at rest. Until then touches and keys do nothing. */
    uint32_t armed;      /* The booster that match3_view_arm holds, or 0. */
    uint32_t moves_left; /* This and the next trail the game's, like the score. */
    const uint32_t* targets_left; /* One for each of the game's targets. */
    uint32_t target_count;
    float shake_x, shake_y; /* In cells: how far to move the whole board, tiles and all. */
    uint32_t rival_score;   /* In a duel: the other seat's, which counts up like `score`. */
} match3_frame;

/* What to draw at `now`, however many frames came before. Valid until the next one. It may use an armed booster, so
 * poll after it. */
const match3_frame* match3_view_frame(match3_view* view, match3_time now);

/* When the picture next changes: in the past while anything moves, and MATCH3_NEVER on an idle board. */
match3_time match3_view_deadline(const match3_view* view);

#ifdef __cplusplus
}
#endif

#endif
