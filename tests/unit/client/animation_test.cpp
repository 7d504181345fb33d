#include <cmath>

#include <gmock/gmock.h>

#include "screen.hpp"

namespace match3::client {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

const Lines swapped = {"RRRB", "GBGY", "BY#G", "YGB."};
const Lines after_cascade = {"YGBB", "GBGY", "BY#G", "YGY."};

/// `first_update` with a second wave, in which a piece falls past the stone.
v1::ServerMessage cascade() {
    auto message = first_update();
    message.MergeFrom(parse(R"(update { waves { cleared: [6, 14] moved: [2, 14] entered: [6, 2, 2, 3] points: 40 }
                                        state { score: 70 } })"));
    message.mutable_update()->mutable_state()->set_checksum(checksum(board(after_cascade)));
    return message;
}

TEST(Animation, ASwapStartsAtOnceAndWaitsForItsAnswer) {
    Screen screen;
    screen.swap(first_swap);
    screen.after(16);
    EXPECT_THAT(screen.picture(), ElementsAre("RR.B", "GB.Y", "BY#G", "YGB."));
    EXPECT_FALSE(screen.after(2000).settled);
    EXPECT_EQ(screen.picture(), swapped);
    EXPECT_TRUE(screen.idle());
}

TEST(Animation, ARefusedSwapFinishesAndSwingsBack) {
    Screen screen;
    screen.swap(first_swap);
    screen.after(30);
    screen.receive("refusal { reason: REFUSAL_REASON_NO_MATCH }");
    screen.after(170);
    EXPECT_EQ(screen.picture(), swapped);
    EXPECT_TRUE(screen.after(200).settled);
    EXPECT_EQ(screen.picture(), dealt);
    EXPECT_THAT(screen.cues, ElementsAre(MATCH3_CUE_SWAP, MATCH3_CUE_REFUSE));
}

TEST(Animation, WavesPlayInOrderAndTheScoreFollowsThem) {
    Screen screen;
    screen.swap(first_swap);
    screen.receive(cascade());
    EXPECT_EQ(screen.after(200).score, 0);
    EXPECT_EQ(screen.picture(), swapped);
    EXPECT_THAT(screen.after(399).score, testing::AllOf(testing::Gt(0), testing::Le(30)));
    EXPECT_EQ(screen.after(1).cues[1].value, 2) << "the chime rises with the second wave";
    EXPECT_FALSE(screen.after(399).settled);
    EXPECT_TRUE(screen.after(1).settled);
    EXPECT_EQ(screen.after(1000).score, 70);
    EXPECT_EQ(screen.picture(), after_cascade);
    EXPECT_TRUE(screen.idle());
}

TEST(Animation, NewPiecesEnterFromAboveAndGatherSpeed) {
    Screen screen;
    screen.swap(first_swap);
    screen.receive(first_update());
    std::vector<float> heights;
    for (const match3_time wait : {350, 50, 50}) {
        screen.after(wait);
        heights.push_back(screen.sprites(MATCH3_SPRITE_BLOCK).front().y);
    }
    EXPECT_EQ(heights[0], -0.5F);
    EXPECT_GT(heights[2] - heights[1], 2 * (heights[1] - heights[0]));
}

TEST(Animation, IsTheSameAtAnyFrameRate) {
    std::vector<std::string> frames;
    for (const match3_time interval : {8, 16, 32, 736}) {
        Screen screen;
        screen.swap(first_swap);
        screen.receive(cascade());
        for (match3_time time = 0; time < 736; time += interval) screen.after(interval);
        const match3_frame& frame = screen.after(0);
        frames.emplace_back(reinterpret_cast<const char*>(frame.sprites), frame.sprite_count * sizeof(match3_sprite));
    }
    EXPECT_THAT(frames, testing::Each(frames[0]));
}

TEST(Animation, AShuffleComesLast) {
    const Lines shuffled = {"GYYB", "GBGY", "BY#G", "YGB."};
    auto update = first_update();
    update.MergeFrom(parse("update { shuffle { moved: [0, 1, 1, 0] } }"));
    update.mutable_update()->mutable_state()->set_checksum(checksum(board(shuffled)));
    Screen screen;
    screen.swap(first_swap);
    screen.receive(update);
    EXPECT_FALSE(screen.after(1199).settled);
    EXPECT_THAT(screen.sprites(MATCH3_SPRITE_LOOSE_BLOCK), SizeIs(2));
    EXPECT_TRUE(screen.after(1).settled);
    EXPECT_EQ(screen.picture(), shuffled);
}

TEST(Animation, ASnapshotCutsEverythingShort) {
    Screen screen;
    screen.swap(first_swap);
    screen.receive(cascade());
    screen.after(300);
    screen.cues.clear();
    screen.reconnect();
    screen.receive(snapshot(after_cascade, 1));
    const match3_frame& frame = screen.after(0);
    EXPECT_TRUE(frame.settled);
    EXPECT_EQ(frame.sprite_count, 15);
    EXPECT_EQ(screen.picture(), after_cascade);
    EXPECT_THAT(screen.cues, IsEmpty());
}

TEST(Animation, ASwapStaysShownWhileItIsSentAgain) {
    Screen screen;
    screen.swap(first_swap);
    screen.reconnect();
    screen.receive(snapshot(dealt, 0));
    screen.after(0);
    EXPECT_EQ(screen.picture(), swapped);
    screen.receive(first_update());
    EXPECT_TRUE(screen.after(400).settled);
}

TEST(Animation, WhatPassedInTheBackgroundIsNeitherShownNorHeard) {
    Screen screen;
    screen.swap(first_swap);
    screen.receive(cascade());
    EXPECT_EQ(screen.after(60'000).sprite_count, 15);
    EXPECT_THAT(screen.cues, IsEmpty());
}

TEST(Animation, TheHintComesAfterSomeIdleSecondsAndThenNeedsNoFrames) {
    Screen screen;
    const match3_time wait = match3_view_deadline(screen.view.get()) - screen.now;
    EXPECT_GT(wait, 3000);
    screen.after(wait - 1);
    EXPECT_THAT(screen.sprites(MATCH3_SPRITE_HINT), IsEmpty());
    screen.after(300);
    EXPECT_THAT(screen.picture(), ElementsAre("RR.B", "GB.Y", "BY#G", "YGB."));
    screen.after(3000);
    EXPECT_THAT(screen.sprites(MATCH3_SPRITE_HINT), SizeIs(2));
    EXPECT_EQ(screen.picture(), dealt);
    EXPECT_TRUE(screen.idle());
}

TEST(Animation, AThemeSetsEachTweensTimeEasingAndStrength) {
    Screen screen;
    EXPECT_TRUE(match3_view_tween(screen.view.get(), MATCH3_TWEEN_SWAP, 1000, MATCH3_EASE_LINEAR, 2));
    screen.swap(first_swap);
    screen.after(500);
    EXPECT_FLOAT_EQ(screen.sprites(MATCH3_SPRITE_BLOCK).back().y, 1);
    EXPECT_FLOAT_EQ(screen.sprites(MATCH3_SPRITE_BLOCK).back().width, 1.28F);
}

TEST(Animation, ATweenOutOfRangeChangesNothing) {
    const struct {
        std::uint32_t name, ms, easing;
        float strength;
    } cases[] = {{0, 900, 1, 1}, {99, 900, 1, 1}, {1, 0, 1, 1},      {1, 5001, 1, 1},           {1, 900, 0, 1},
                 {1, 900, 7, 1}, {1, 900, 1, -1}, {1, 900, 1, 4.5F}, {1, 900, 1, std::nanf("")}};
    Screen screen;
    for (const auto& each : cases) {
        EXPECT_FALSE(match3_view_tween(screen.view.get(), each.name, each.ms, each.easing, each.strength));
    }
    screen.swap(first_swap);
    screen.after(200);
    EXPECT_EQ(screen.picture(), swapped);
}

TEST(Animation, WithReducedMotionNothingLeavesItsCell) {
    Screen screen;
    match3_view_set(screen.view.get(), MATCH3_OPTION_REDUCED_MOTION, 1);
    screen.swap(first_swap);
    screen.receive(cascade());
    while (!screen.idle()) {
        const match3_frame& frame = screen.after(16);
        for (std::uint32_t i = 0; i < frame.sprite_count; ++i) {
            const match3_sprite& each = frame.sprites[i];
            ASSERT_TRUE(std::fmod(each.x, 1) == 0.5 && std::fmod(each.y, 1) == 0.5 && each.width == 1);
        }
    }
    EXPECT_EQ(screen.picture(), after_cascade);
}

}  // namespace
}  // namespace match3::client
