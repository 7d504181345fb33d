#include <limits>

#include <gmock/gmock.h>

#include "screen.hpp"

namespace match3::client {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// The move that was sent, as "x,y:x,y" after any booster's name, or "" if none was.
std::string sent(Screen& screen) {
    if (screen.events().empty()) return "";
    v1::ClientMessage message;
    EXPECT_TRUE(message.ParseFromString(screen.data()));
    const v1::Move& move = message.move();
    const std::string booster = move.has_boost() ? v1::Booster_Name(move.boost().booster()) + " " : "";
    const v1::CellPair& swap = move.has_boost() ? move.boost().cells() : move.swap();
    return booster + std::to_string(swap.from_x()) + "," + std::to_string(swap.from_y()) + ":" +
           std::to_string(swap.to_x()) + "," + std::to_string(swap.to_y());
}

struct Case {
    const char* what;
    Spot first;
    Spot second;
    const char* swap;
};

TEST(Gestures, Swipes) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const Case cases[] = {
        {"right", {1.5F, 1.5F}, {1.85F, 1.6F}, "1,1:2,1"},
        {"left", {1.5F, 1.5F}, {1.15F, 1.6F}, "1,1:0,1"},
        {"up", {1.5F, 1.5F}, {1.6F, 1.15F}, "1,1:1,0"},
        {"down", {1.5F, 1.5F}, {1.6F, 1.85F}, "1,1:1,2"},
        {"far, and off the board", {1.5F, 1.5F}, {9.0F, 1.5F}, "1,1:2,1"},
        {"short", {1.5F, 1.5F}, {1.78F, 1.6F}, ""},
        {"straight, at half the distance", {1.5F, 1.5F}, {1.66F, 1.52F}, "1,1:2,1"},
        {"straight, and short even of that", {1.5F, 1.5F}, {1.64F, 1.5F}, ""},
        {"just inside the diagonal limit", {1.5F, 1.5F}, {2.5F, 1.94F}, "1,1:2,1"},
        {"diagonal", {1.5F, 1.5F}, {2.5F, 1.96F}, ""},
        {"from just off the board", {-0.05F, 1.5F}, {0.9F, 1.5F}, ""},
        {"from just past its far edge", {4.01F, 1.5F}, {3.0F, 1.5F}, ""},
        {"over the edge", {0.5F, 1.5F}, {0.1F, 1.5F}, ""},
        {"from stone", {2.5F, 2.5F}, {1.5F, 2.5F}, ""},
        {"into stone", {1.5F, 2.5F}, {2.5F, 2.5F}, ""},
        {"from a hole", {3.5F, 3.5F}, {2.5F, 3.5F}, ""},
        {"into a hole", {2.5F, 3.5F}, {3.5F, 3.5F}, ""},
        {"from nowhere", {nan, nan}, {1.5F, 1.5F}, ""},
        {"to nowhere", {1.5F, 1.5F}, {nan, 1.5F}, ""},
    };
    for (const Case& each : cases) {
        Screen screen;
        screen.touch(MATCH3_TOUCH_DOWN, each.first);
        screen.touch(MATCH3_TOUCH_MOVE, each.second);
        EXPECT_EQ(sent(screen), each.swap) << each.what;
        screen.touch(MATCH3_TOUCH_UP, each.second);
        EXPECT_EQ(sent(screen), "") << each.what;
    }
}

TEST(Gestures, TwoTaps) {
    const Case cases[] = {
        {"a neighbor", {1.5F, 1.5F}, {2.5F, 1.5F}, "1,1:2,1"},
        {"a neighbor's corner", {1.1F, 1.1F}, {1.95F, 0.95F}, "1,1:1,0"},
        {"the near part of the cell beyond", {1.5F, 1.5F}, {3.44F, 1.9F}, "1,1:2,1"},
        {"the same, upwards", {1.5F, 3.5F}, {1.5F, 1.56F}, "1,3:1,2"},
        {"the far part of the cell beyond", {1.5F, 1.5F}, {3.46F, 1.5F}, ""},
        {"beyond, but off the board", {1.5F, 1.5F}, {-0.1F, 1.5F}, ""},
        {"a diagonal neighbor", {1.5F, 1.5F}, {0.9F, 0.9F}, ""},
        {"the same cell", {1.5F, 1.5F}, {1.9F, 1.5F}, ""},
        {"stone second", {1.5F, 2.5F}, {2.5F, 2.5F}, ""},
        {"stone first", {2.5F, 2.5F}, {1.5F, 2.5F}, ""},
    };
    for (const Case& each : cases) {
        Screen screen;
        screen.tap(each.first);
        screen.tap(each.second);
        EXPECT_EQ(sent(screen), each.swap) << each.what;
    }
}

TEST(Gestures, TolerancesComeFromTheLevel) {
    auto first = snapshot(dealt, 0);
    first.MergeFrom(parse("snapshot { look { touch { swipe_distance: 0.8 swipe_diagonal: 0.9 } } }"));
    Screen screen(first);
    screen.swipe({1.5F, 1.5F}, {1.95F, 1.5F});
    screen.tap({1.5F, 1.5F});
    screen.tap({3.1F, 1.5F});
    EXPECT_EQ(sent(screen), "");
    screen.swipe({1.5F, 1.5F}, {2.4F, 2.2F});
    EXPECT_EQ(sent(screen), "1,1:2,1");
}

TEST(Gestures, ADraggedPieceSnapsToTheNearestCell) {
    const Case cases[] = {
        {"short of half way", {1.5F, 1.5F}, {1.99F, 1.5F}, ""},
        {"past half way", {1.5F, 1.5F}, {2.01F, 1.5F}, "1,1:2,1"},
        {"upwards", {1.5F, 1.5F}, {1.6F, 0.7F}, "1,1:1,0"},
        {"diagonally", {1.5F, 1.5F}, {2.3F, 2.0F}, ""},
        {"on to stone", {1.5F, 2.5F}, {2.3F, 2.5F}, ""},
    };
    auto first = snapshot(dealt, 0);
    first.MergeFrom(parse("snapshot { look { touch { swipe_distance: 1 swipe_diagonal: 0.45 } } }"));
    for (const Case& each : cases) {
        Screen screen(first);
        screen.touch(MATCH3_TOUCH_DOWN, each.first);
        screen.touch(MATCH3_TOUCH_MOVE, each.second);
        EXPECT_EQ(sent(screen), "") << each.what;
        screen.touch(MATCH3_TOUCH_UP, each.second);
        EXPECT_EQ(sent(screen), each.swap) << each.what;
    }
}

TEST(Gestures, ATouchFindsItsCellInAnyLayout) {
    const struct {
        float left, top, width, height;
    } layouts[] = {{0, 0, 1, 1}, {7.619F, 201.9F, 41.143F, 41.143F}, {630, 24, 250.5F, 33}, {-80, -5, 0.01F, 900}};
    for (const auto& [left, top, width, height] : layouts) {
        Screen screen;
        match3_view_place(screen.view.get(), left, top, width, height);
        for (const Spot at : {Spot{0.98F, 2.02F}, Spot{2.42F, 2.98F}}) {
            for (const int phase : {MATCH3_TOUCH_DOWN, MATCH3_TOUCH_UP}) {
                match3_view_touch(screen.view.get(), screen.now, phase, 0, left + at.x * width, top + at.y * height);
            }
        }
        EXPECT_EQ(sent(screen), "0,2:1,2") << width;
    }
}

TEST(Gestures, TurningThePhoneLetsGoOfAFinger) {
    Screen screen;
    screen.touch(MATCH3_TOUCH_DOWN, {1.5F, 1.5F});
    match3_view_place(screen.view.get(), 60, 170, 44, 60);
    screen.touch(MATCH3_TOUCH_UP, {1.5F, 1.5F});
    EXPECT_EQ(sent(screen), "");
}

TEST(Gestures, ALockedPieceOnlyShivers) {
    Screen screen(snapshot({"RR+GB", "GBRY", "BY#G", "YGB."}, 0));
    screen.swipe({1.5F, 0.5F}, {1.5F, 1.5F});
    screen.swipe({1.5F, 1.5F}, {1.5F, 0.5F});
    screen.after(30);
    EXPECT_THAT(screen.picture(), ElementsAre("R.GB", "GBRY", "BY#G", "YGB."));
    EXPECT_EQ(sent(screen), "");
}

v1::ServerMessage with_boosters(const Lines& rows = dealt) {
    auto first = snapshot(rows, 0);
    first.MergeFrom(parse("snapshot { state { boosters { hammer: 1 free_swap: 1 shuffle: 1 } } }"));
    return first;
}

TEST(Gestures, TheHammerTakesATap) {
    const Case cases[] = {
        {"a piece", {1.5F, 1.5F}, {1.5F, 1.5F}, "BOOSTER_HAMMER 1,1:1,1"},
        {"a finger that rolls within the cell", {1.1F, 1.5F}, {1.9F, 1.5F}, "BOOSTER_HAMMER 1,1:1,1"},
        {"a crate", {0.5F, 0.5F}, {0.5F, 0.5F}, "BOOSTER_HAMMER 0,0:0,0"},
        {"bare jelly", {1.5F, 0.5F}, {1.5F, 0.5F}, "BOOSTER_HAMMER 1,0:1,0"},
        {"a finger that slides off", {1.5F, 1.5F}, {2.5F, 1.5F}, ""},
        {"an empty cell", {2.5F, 0.5F}, {2.5F, 0.5F}, ""},
        {"stone", {2.5F, 2.5F}, {2.5F, 2.5F}, ""},
        {"a hole", {3.5F, 3.5F}, {3.5F, 3.5F}, ""},
    };
    for (const Case& each : cases) {
        Screen screen(with_boosters({"X2_~_B", "GBRY", "BY#G", "YGB."}));
        ASSERT_TRUE(screen.arm(MATCH3_BOOSTER_HAMMER));
        screen.swipe(each.first, each.second);
        EXPECT_EQ(sent(screen), each.swap) << each.what;
        EXPECT_EQ(screen.after(0).armed != 0, *each.swap == '\0') << each.what;
    }
}

TEST(Gestures, AFreeSwapTakesTheNextSwipeUnlessItIsPutAway) {
    for (const bool put_away : {false, true}) {
        Screen screen(with_boosters());
        screen.arm(MATCH3_BOOSTER_FREE_SWAP);
        if (put_away) match3_view_key(screen.view.get(), screen.now, MATCH3_KEY_CANCEL);
        screen.swipe({1.5F, 1.5F}, {2.5F, 1.5F});
        EXPECT_EQ(sent(screen), put_away ? "1,1:2,1" : "BOOSTER_FREE_SWAP 1,1:2,1");
    }
}

TEST(Gestures, ABoosterThatNeedsNoCellWaitsForTheBoardToSettle) {
    Screen screen(with_boosters());
    EXPECT_FALSE(screen.arm(MATCH3_BOOSTER_EXTRA_MOVES));
    auto update = first_update();
    update.MergeFrom(parse("update { state { boosters { shuffle: 1 } } }"));
    screen.swap(first_swap);
    screen.receive(update);
    screen.events();
    EXPECT_TRUE(screen.arm(MATCH3_BOOSTER_SHUFFLE));
    screen.after(599);
    EXPECT_EQ(sent(screen), "");
    EXPECT_FALSE(screen.after(1).settled);
    EXPECT_EQ(sent(screen), "BOOSTER_SHUFFLE 0,0:0,0");
}

TEST(Gestures, ASelectedPieceGrowsUntilAnyOtherTap) {
    Screen screen;
    screen.tap({0.5F, 0.5F});
    screen.after(200);
    EXPECT_FLOAT_EQ(screen.sprites(MATCH3_SPRITE_BLOCK).front().width, 1.15F);
    screen.tap({3.5F, 2.5F});
    screen.after(0);
    EXPECT_THAT(screen.sprites(MATCH3_SPRITE_SELECTION), IsEmpty());
    EXPECT_EQ(screen.picture(), dealt);
}

TEST(Gestures, APieceFollowsAlongOneAxisAndSpringsBackWhenDroppedShort) {
    Screen screen;
    screen.touch(MATCH3_TOUCH_DOWN, {1.5F, 1.5F});
    screen.touch(MATCH3_TOUCH_MOVE, {1.75F, 1.6F});
    screen.after(0);
    EXPECT_NEAR(screen.sprites(MATCH3_SPRITE_BLOCK).back().x, 1.75, 1e-4);
    EXPECT_EQ(screen.sprites(MATCH3_SPRITE_BLOCK).back().y, 1.5F);
    screen.touch(MATCH3_TOUCH_UP, {1.75F, 1.6F});
    screen.after(20);
    EXPECT_NE(screen.picture(), dealt);
    screen.after(200);
    EXPECT_EQ(screen.picture(), dealt);
    EXPECT_EQ(sent(screen), "");
}

TEST(Gestures, StoneOnlyShivers) {
    Screen screen;
    screen.tap({2.5F, 2.5F});
    screen.after(30);
    EXPECT_THAT(screen.picture(), ElementsAre("RRGB", "GBRY", "BY.G", "YGB."));
    EXPECT_THAT(screen.cues, ElementsAre(MATCH3_CUE_REFUSE));
    EXPECT_EQ(sent(screen), "");
}

TEST(Gestures, ASecondFingerAndACancelledTouchDoNothing) {
    Screen screen;
    screen.touch(MATCH3_TOUCH_DOWN, {0.5F, 0.5F}, 1);
    screen.swipe({1.5F, 1.5F}, {2.5F, 1.5F});
    screen.touch(MATCH3_TOUCH_CANCEL, {1.5F, 0.5F}, 1);
    screen.after(200);
    EXPECT_EQ(sent(screen), "");
    EXPECT_EQ(screen.picture(), dealt);
}

TEST(Gestures, InputIsLockedWhileAMoveResolves) {
    Screen screen;
    screen.swap(first_swap);
    screen.receive(first_update());
    screen.events();
    screen.after(599);
    screen.swipe({1.5F, 1.5F}, {2.5F, 1.5F});
    EXPECT_EQ(sent(screen), "");
    screen.after(1);
    screen.swipe({1.5F, 1.5F}, {2.5F, 1.5F});
    EXPECT_EQ(sent(screen), "1,1:2,1");
}

TEST(Gestures, KeysMoveACursorAndSwap) {
    Screen screen;
    for (const int key :
         {MATCH3_KEY_UP, MATCH3_KEY_UP, MATCH3_KEY_UP, MATCH3_KEY_UP, MATCH3_KEY_SELECT, MATCH3_KEY_DOWN}) {
        match3_view_key(screen.view.get(), screen.now, key);
    }
    EXPECT_EQ(sent(screen), "2,0:2,1");
}

}  // namespace
}  // namespace match3::client
