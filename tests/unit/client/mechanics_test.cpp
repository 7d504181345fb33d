// How each mechanic is shown and heard.
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "screen.hpp"

namespace match3::client {
namespace {

using testing::ElementsAre;
using testing::IsSupersetOf;

/// All that the frames held, from an update until the board was idle. Times count from the update.
struct Film {
    std::map<std::uint32_t, match3_time> first_sprite;
    std::map<std::uint32_t, match3_time> first_cue;
    match3_time settled_at = -1;
    bool shook = false;

    Film(Screen& screen, const v1::ServerMessage& update) {
        match3_view_set(screen.view.get(), MATCH3_OPTION_HINT_AFTER_MS, 0);
        screen.receive(update);
        EXPECT_THAT(screen.events(), testing::Not(testing::Contains("desync")));
        for (match3_time time = 0; !screen.idle(); time += 10) {
            const match3_frame& frame = screen.after(time == 0 ? 0 : 10);
            for (std::uint32_t i = 0; i < frame.sprite_count; ++i) first_sprite.emplace(frame.sprites[i].kind, time);
            for (std::uint32_t i = 0; i < frame.cue_count; ++i) first_cue.emplace(frame.cues[i].kind, time);
            if (frame.settled && settled_at < 0) settled_at = time;
            shook = shook || frame.shake_x != 0;
        }
    }
};

std::set<std::uint32_t> kinds(const std::map<std::uint32_t, match3_time>& times) {
    std::set<std::uint32_t> all;
    for (const auto& [kind, time] : times) all.insert(kind);
    return all;
}

/// The board that the last frame drew, with its jelly, locks and exits.
Grid drawn(const Screen& screen) {
    Grid grid = screen.mirror();
    for (int i = 0; i < grid.size(); ++i)
        grid[i] = {.floor = grid[i].floor == Floor::hole ? Floor::hole : Floor::plain};
    for (std::uint32_t i = 0; i < screen.frame().sprite_count; ++i) {
        const match3_sprite& each = screen.frame().sprites[i];
        Cell& cell = grid[{static_cast<int>(each.x), static_cast<int>(each.y - 0.25F)}];
        if (each.kind == MATCH3_SPRITE_JELLY) cell.floor = floor_with(static_cast<int>(each.value), false);
        if (each.kind == MATCH3_SPRITE_EXIT) cell.floor = floor_with(jelly_on(cell.floor), true);
        if (each.kind == MATCH3_SPRITE_LOCK) cell.cover = Cover::lock;
        if (each.kind == MATCH3_SPRITE_BLOCK) {
            cell.block = static_cast<BlockId>(each.block);
            cell.counter = static_cast<std::uint8_t>(each.value);
        }
    }
    return grid;
}

v1::ServerMessage sitting(const Lines& rows, const std::string& fields) {
    v1::ServerMessage first = snapshot(rows, 0);
    first.MergeFrom(parse("snapshot { " + fields + " }"));
    return first;
}

v1::ServerMessage playing(const Lines& result, const std::string& fields, const std::string& state = "") {
    return update_to(result, fields + " state { number: 1 " + state + " }");
}

struct Mechanic {
    const char* what;
    Lines before;
    const char* update;
    Lines after;
    std::set<std::uint32_t> sprites;
    std::set<std::uint32_t> cues;
};

// Boards are three cells wide. In `changed`, 256 is one on the counter and 262144 one layer of jelly.
const Mechanic mechanics[] = {
    {"a line",
     {"-GB", "GBY", "BYG"},
     "waves { cleared: [0, 1, 2] shots { area { left: -11 right: 11 } } }",
     {"___", "GBY", "BYG"},
     {MATCH3_SPRITE_BEAM, MATCH3_SPRITE_COMET},
     {MATCH3_CUE_FIRE}},
    {"a blast",
     {"*GB", "GBY", "BYG"},
     "waves { cleared: [0, 1, 3, 4] shots { area { left: -1 top: -1 right: 1 bottom: 1 } } }",
     {"__B", "__Y", "BYG"},
     {MATCH3_SPRITE_RING, MATCH3_SPRITE_GLOW},
     {MATCH3_CUE_FIRE}},
    {"a bomb",
     {"@GB", "GBY", "BYG"},
     "waves { cleared: [0, 1, 3, 8] shots { color: COLOR_GREEN } }",
     {"__B", "_BY", "BY_"},
     {MATCH3_SPRITE_BOLT},
     {MATCH3_CUE_FIRE}},
    {"a flyer",
     {"^GB", "GBY", "BYG"},
     "waves { cleared: [0, 8] shots { lands_on: 8 } }",
     {"_GB", "GBY", "BY_"},
     {MATCH3_SPRITE_LOOSE_BLOCK, MATCH3_SPRITE_AIM},
     {MATCH3_CUE_FIRE, MATCH3_CUE_STRIKE}},
    {"a combination",
     {"--B", "GBY", "BYG"},
     "swap { to_x: 1 } waves { cleared: [0, 1, 2] shots { at: 1 area { left: -11 right: 11 } } }",
     {"___", "GBY", "BYG"},
     {MATCH3_SPRITE_LOOSE_BLOCK, MATCH3_SPRITE_BEAM},
     {MATCH3_CUE_COMBINE, MATCH3_CUE_FIRE}},
    {"a new special",
     {"RRR", "GBY", "BYG"},
     "waves { cleared: [0, 1, 2] made: [1, 6] }",
     {"_-_", "GBY", "BYG"},
     {MATCH3_SPRITE_GLOW},
     {MATCH3_CUE_MAKE}},
    {"a crate's layer",
     {"X3GB", "GBY", "BYG"},
     "waves { changed: [0, 522] }",
     {"X2GB", "GBY", "BYG"},
     {MATCH3_SPRITE_SHARD},
     {MATCH3_CUE_CRACK}},
    {"jelly",
     {"R~~G~B", "GBY", "BYG"},
     "waves { cleared: [0, 1] changed: [0, 262144, 1, 0] }",
     {"_~_B", "GBY", "BYG"},
     {MATCH3_SPRITE_JELLY, MATCH3_SPRITE_SHARD},
     {MATCH3_CUE_SPLASH}},
    {"a lock",
     {"R+G+B", "GBY", "BYG"},
     "waves { changed: [0, 1] }",
     {"RG+B", "GBY", "BYG"},
     {MATCH3_SPRITE_LOCK, MATCH3_SPRITE_SHARD},
     {MATCH3_CUE_UNLOCK}},
    {"a growth",
     {"%1GB", "GBY", "BYG"},
     "aftermath { changed: [1, 267] }",
     {"%1%1B", "GBY", "BYG"},
     {},
     {MATCH3_CUE_GROW}},
    {"a countdown",
     {"!3GB", "GBY", "BYG"},
     "aftermath { changed: [0, 525] }",
     {"!2GB", "GBY", "BYG"},
     {},
     {MATCH3_CUE_TICK}},
    {"a countdown at 0",
     {"!1GB", "GBY", "BYG"},
     "aftermath { changed: [0, 13] }",
     {"!GB", "GBY", "BYG"},
     {MATCH3_SPRITE_RING},
     {MATCH3_CUE_FIRE}},
    {"an ingredient",
     {"RGB", "GBY", "$=YG"},
     "waves { cleared: 6 }",
     {"RGB", "GBY", "_=YG"},
     {MATCH3_SPRITE_EXIT, MATCH3_SPRITE_LOOSE_BLOCK},
     {MATCH3_CUE_DELIVER}},
    {"a block with effects",
     {"TGB", "GBY", "BYG"},
     "waves { cleared: 0 }",
     {"_GB", "GBY", "BYG"},
     {MATCH3_SPRITE_MULTIPLIER, MATCH3_SPRITE_EXTRA_MOVES, MATCH3_SPRITE_ATTACK},
     {MATCH3_CUE_REWARD}},
    {"starting specials",
     {"RGB", "GBY", "BYG"},
     "aftermath { changed: [0, 9] }",
     {"@GB", "GBY", "BYG"},
     {MATCH3_SPRITE_GLOW},
     {MATCH3_CUE_MAKE}},
    {"a shuffle",
     {"RGB", "GBY", "BYG"},
     "shuffle { moved: [0, 1, 1, 0] }",
     {"GRB", "GBY", "BYG"},
     {MATCH3_SPRITE_BANNER},
     {MATCH3_CUE_SHUFFLE}},
    {"the bonus",
     {"RGB", "GBY", "BYG"},
     "bonus: 100",
     {"RGB", "GBY", "BYG"},
     {MATCH3_SPRITE_BANNER, MATCH3_SPRITE_COMET, MATCH3_SPRITE_POINTS},
     {MATCH3_CUE_BONUS}},
    {"shots off the board",
     {"RGB", "GBY", "BYG"},
     "waves { shots { at: 140 color: COLOR_RED } shots { lands_on: 140 } shots { area { left: 9 right: 2 } } "
     "slides: [140, 141, 142] collected: [1, 2] }",
     {"RGB", "GBY", "BYG"},
     {},
     {}},
};

TEST(Mechanics, EachHasItsPicturesAndSoundsAndEndsOnTheServersBoard) {
    for (const Mechanic& each : mechanics) {
        SCOPED_TRACE(each.what);
        Screen screen(snapshot(each.before, 0));
        EXPECT_EQ(drawn(screen), board(each.before));
        const Film film(screen, playing(each.after, each.update));
        EXPECT_THAT(kinds(film.first_sprite), IsSupersetOf(each.sprites));
        EXPECT_THAT(kinds(film.first_cue), IsSupersetOf(each.cues));
        EXPECT_EQ(drawn(screen), board(each.after));
    }
}

TEST(Mechanics, WithReducedMotionEachIsHeardAndNothingFliesOrShakes) {
    for (const Mechanic& each : mechanics) {
        SCOPED_TRACE(each.what);
        Screen screen(snapshot(each.before, 0));
        match3_view_set(screen.view.get(), MATCH3_OPTION_REDUCED_MOTION, 1);
        const Film film(screen, playing(each.after, each.update));
        for (const int moving : {MATCH3_SPRITE_SPARK, MATCH3_SPRITE_SHARD, MATCH3_SPRITE_BEAM, MATCH3_SPRITE_BOLT,
                                 MATCH3_SPRITE_RING, MATCH3_SPRITE_COMET, MATCH3_SPRITE_LOOSE_BLOCK}) {
            EXPECT_FALSE(film.first_sprite.contains(moving)) << moving;
        }
        EXPECT_FALSE(film.shook);
        EXPECT_THAT(kinds(film.first_cue), IsSupersetOf(each.cues));
        EXPECT_EQ(drawn(screen), board(each.after));
    }
}

const Lines chain = {"^GB", "GBY", "BY-"};

v1::ServerMessage chain_update() {
    return playing(
        {"_GB", "GBY", "___"},
        "waves { cleared: [0, 6, 7, 8] shots { lands_on: 8 } shots { at: 8 area { left: -11 right: 11 } } }");
}

TEST(Mechanics, ASpecialFiresOnlyOnceAShotHasReachedIt) {
    Screen screen(snapshot(chain, 0));
    const Film film(screen, chain_update());
    EXPECT_EQ(film.first_cue.at(MATCH3_CUE_STRIKE), 480);
    EXPECT_EQ(film.first_sprite.at(MATCH3_SPRITE_BEAM), 480);
}

TEST(Mechanics, OnAClockAWaveTakesTheSettleTimeWhateverFiresInIt) {
    Screen screen(sitting(chain, "allowance { seconds: 60 }"));
    EXPECT_EQ(Film(screen, chain_update()).settled_at, 400);
}

TEST(Mechanics, ABombShowsPiecesAsTheSpecialsThatTheyFireAs) {
    Screen screen(snapshot({"@GB", "GBY", "BYR"}, 0));
    screen.receive(playing(
        {"_GB", "GBY", "___"},
        "waves { cleared: [0, 6, 7, 8] shots { color: COLOR_RED } shots { at: 8 area { left: -11 right: 11 } } }"));
    screen.after(400);
    EXPECT_EQ(screen.picture().back(), "BY-");
}

TEST(Mechanics, APieceSlidesRoundWhatHoldsItsColumnUp) {
    Screen screen(snapshot({"_GB", "_#Y", "_RG"}, 0));
    screen.receive(playing({"_GB", "_#Y", "_BG"}, "waves { cleared: 7 entered: [7, 3] slides: [7, 3, 7] }"));
    bool slid = false;
    for (screen.after(150); !screen.frame().settled; screen.after(5)) {
        const match3_sprite piece = screen.sprites(MATCH3_SPRITE_BLOCK).front();
        EXPECT_FLOAT_EQ(piece.x, std::max(0.5F, piece.y - 1)) << "down the first column, and then diagonally";
        slid = slid || piece.x > 1;
    }
    EXPECT_TRUE(slid);
}

TEST(Mechanics, ATargetCountsDownAsItsPiecesArrive) {
    Screen screen(sitting({"RRR", "GBY", "BYG"},
                          "goal { targets { count: 9 color: COLOR_GREEN } targets { count: 9 color: COLOR_RED } }"));
    match3_view_place_target(screen.view.get(), 1, 13, 50);
    screen.receive(
        playing({"___", "GBY", "BYG"}, "waves { cleared: [0, 1, 2] collected: [0, 3] }", "targets_left: [9, 6]"));
    std::vector<std::uint32_t> counts;
    while (!screen.idle() && counts.size() < 3) {
        const match3_frame& frame = screen.after(5);
        EXPECT_EQ(frame.targets_left[0], 9);
        const auto flying = screen.sprites(MATCH3_SPRITE_COLLECTED);
        for (std::uint32_t i = 0; i < frame.cue_count; ++i) {
            if (frame.cues[i].kind != MATCH3_CUE_COLLECT) continue;
            EXPECT_EQ(frame.cues[i].value, 1);
            EXPECT_EQ(flying.size(), frame.targets_left[1] - 6);
            counts.push_back(frame.targets_left[1]);
        }
    }
    EXPECT_THAT(counts, ElementsAre(8, 7, 6));
}

TEST(Mechanics, TheBonusTradesEachMoveLeftForItsPoints) {
    Screen screen(sitting(dealt, "goal { move_bonus: 100 } state { moves_left: 30 }"));
    screen.receive(playing(dealt, "bonus: 3000", "score: 3000 moves_left: 30"));
    EXPECT_EQ(screen.after(0).moves_left, 30);
    EXPECT_EQ(screen.frame().score, 0);
    while (!screen.after(10).settled) EXPECT_LE(screen.frame().score, 100 * (30 - screen.frame().moves_left));
    EXPECT_EQ(screen.frame().moves_left, 0);
    EXPECT_EQ(screen.frame().score, 3000);
}

TEST(Mechanics, AContinueShowsTheMovesThatItGave) {
    Screen screen;
    screen.receive(playing(dealt, "", "moves_left: 7"));
    screen.after(100);
    EXPECT_THAT(screen.sprites(MATCH3_SPRITE_EXTRA_MOVES), ElementsAre(testing::Field(&match3_sprite::value, 7)));
}

TEST(Mechanics, TheHammerSwingsBeforeItsAnswerAndStrikesBeforeTheBlockGoes) {
    Screen screen(sitting(dealt, "state { boosters { hammer: 1 } }"));
    screen.arm(MATCH3_BOOSTER_HAMMER);
    screen.tap({0.5F, 0.5F});
    EXPECT_FALSE(screen.after(50).settled);
    EXPECT_THAT(screen.sprites(MATCH3_SPRITE_HAMMER), testing::SizeIs(1));
    const Film film(screen, playing({"_RGB", "GBRY", "BY#G", "YGB."},
                                    "boost { booster: BOOSTER_HAMMER } waves { cleared: 0 shots { area {} } }"));
    EXPECT_EQ(film.first_cue.at(MATCH3_CUE_STRIKE), 250);
    EXPECT_EQ(film.first_cue.at(MATCH3_CUE_CLEAR), 250);
    EXPECT_TRUE(film.shook);
}

}  // namespace
}  // namespace match3::client
