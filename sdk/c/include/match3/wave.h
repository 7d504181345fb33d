/* One round of clearing and falling, for an app that animates the board itself.
 *
 * x counts from the left and y from the top, both from 0. A cell's `contents` are as in match3_game.cells, so their low
 * byte is the block, for match3_client_profile. The structs that come in arrays never grow. */
#ifndef MATCH3_WAVE_H
#define MATCH3_WAVE_H

#include "match3/client.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct match3_cell {
    int32_t x, y;
    uint32_t contents;
} match3_cell;

enum {
    MATCH3_SHOT_AREA = 1,  /* It hit `area`, which may reach off the board. */
    MATCH3_SHOT_COLOR = 2, /* It hit every block of `color`. */
    MATCH3_SHOT_FLYER = 3  /* It flew to `to_x`, `to_y`. */
};

/* Something that a special, a combination or a booster did from the cell x, y. */
typedef struct match3_shot {
    uint32_t kind;
    int32_t x, y;
    match3_area area;
    uint32_t color;
    int32_t to_x, to_y;
} match3_shot;

/* A block's way to the cell in which it comes to rest. */
typedef struct match3_fall {
    int32_t from_x, from_y, to_x, to_y;
    uint32_t contents; /* Of that cell, afterwards. */
    /* The steps that are not straight, in order: through a portal if one joins the two cells, and otherwise diagonal.
     */
    uint32_t slide_count;
    const match3_swap* slides;
} match3_fall;

enum {
    MATCH3_WAVE_CASCADE = 1,   /* What the move set off. */
    MATCH3_WAVE_FINALE = 2,    /* The first turns the moves left into specials, and they fire in the others. */
    MATCH3_WAVE_AFTERMATH = 3, /* Countdowns go down, and growths and floors spread. */
    MATCH3_WAVE_SHUFFLE = 4
};

/* Show the lists in the order in which they stand here. */
typedef struct match3_wave {
    uint32_t kind;
    uint32_t number; /* Among the update's waves of its kind, from 1. */
    uint32_t points;

    const match3_shot* shots; /* In the order of firing. */
    uint32_t shot_count;
    const match3_cell* cleared; /* Their blocks go. The contents are those from before. */
    uint32_t cleared_count;
    const match3_cell* changed; /* Altered in place, as when a layer or a lock goes. */
    uint32_t changed_count;
    const match3_cell* made; /* New specials, and what generators put on the board. */
    uint32_t made_count;
    const match3_swap* emitted; /* From a generator to its piece in `made`, or to itself if that goes to the goal. */
    uint32_t emitted_count;
    const uint32_t* found; /* Treasures that came free, by their places in the terrain, from 0. */
    uint32_t found_count;
    const uint32_t* collected; /* How much nearer each target came. Empty if none did. */
    uint32_t collected_count;
    const match3_fall* moved; /* All at once: lift them all before you put any down. */
    uint32_t moved_count;
    /* New pieces, in the order in which they enter. Each is from the cell in which it came onto the board, or from
     * y = -1 if all came from above their columns. */
    const match3_fall* entered;
    uint32_t entered_count;
} match3_wave;

#ifdef __cplusplus
}
#endif

#endif
