// How the mechanics of rules version 2 are played, shown and heard. The boards are 3 cells wide and high.
#include <functional>

#include <gmock/gmock.h>

#include "screen.hpp"

namespace match3::client {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::FloatNear;
using testing::IsEmpty;
using testing::Not;

// The profiles after those of `letters`.
constexpr BlockId rocket = 15;
constexpr BlockId box = 16;
constexpr BlockId nest = 17;
constexpr BlockId mailbox = 18;
constexpr BlockId red = 1;
constexpr BlockId green = 2;

const Grid plain = board({"RGB", "GBY", "BYG"});

Grid with(Grid grid, std::initializer_list<std::pair<int, Cell>> cells) {
    for (const auto& [index, cell] : cells) grid[index] = cell;
    return grid;
}

v1::ServerMessage sitting(const Grid& grid, const std::string& fields = "") {
    v1::ServerMessage first = snapshot({"RGB", "GBY", "BYG"}, 1);
    first.MergeFrom(parse(R"(snapshot { rules_version: 2
        profiles { token: "-" swaps: true taps: true behavior: BEHAVIOR_LINE areas { left: -11 right: 11 } }
        profiles { token: "BOX" layers: 9 width: 2 height: 2 }
        profiles { token: "NEST" layers: 1 emits: 2 emit_count: 1 endless: true }
        profiles { token: "MAIL" layers: 1 emits: 1 emit_count: 1 endless: true delivers: true } )" +
                          fields + "}"));
    for (int i = 0; i < grid.size(); ++i) first.mutable_snapshot()->set_cells(i, pack(grid[i]));
    first.mutable_snapshot()->mutable_state()->set_checksum(checksum(grid));
    return first;
}

/// Plays an update that leads to `result`, and calls `look` after each frame until the board is at rest and idle.
void play(
    Screen& screen, const Grid& result, const std::string& fields, const std::function<void()>& look = [] {}) {
    v1::ServerMessage message = parse("update { " + fields + " }");
    message.mutable_update()->mutable_state()->set_number(2);
    message.mutable_update()->mutable_state()->set_checksum(checksum(result));
    match3_view_set(screen.view.get(), MATCH3_OPTION_HINT_AFTER_MS, 0);
    screen.receive(message);
    EXPECT_THAT(screen.events(), Not(Contains("desync")));
    while (!screen.idle()) {
        screen.after(10);
        look();
    }
}

std::vector<match3_sprite> blocks(const Screen& screen, BlockId block, std::uint32_t kind = MATCH3_SPRITE_BLOCK) {
    std::vector<match3_sprite> found = screen.sprites(kind);
    std::erase_if(found, [block](const match3_sprite& each) { return each.block != block; });
    return found;
}

auto lies_at(float x, float y) {
    return testing::AllOf(testing::Field(&match3_sprite::x, FloatNear(x, 0.001F)),
                          testing::Field(&match3_sprite::y, FloatNear(y, 0.001F)));
}

TEST(SecondRules, ATapFiresATapSpecialAndAKeySelectsItFirst) {
    const auto first = sitting(with(plain, {{4, {rocket}}}));
    const char* tapped = "move { on_number: 1 swap { from_x: 1 from_y: 1 to_x: 1 to_y: 1 } }";
    Screen touched(first);
    touched.tap({1.5F, 1.5F});
    EXPECT_THAT(touched.events(), ElementsAre(tapped));

    Screen keyed(first);
    for (int presses = 0; presses < 2; ++presses) match3_view_key(keyed.view.get(), keyed.now, MATCH3_KEY_SELECT);
    EXPECT_THAT(keyed.events(), IsEmpty());
    match3_view_key(keyed.view.get(), keyed.now, MATCH3_KEY_SELECT);
    EXPECT_THAT(keyed.events(), ElementsAre(tapped));
}

TEST(SecondRules, ATapSpecialIsNotFiredUnderACoverOrAsTheSecondOfTwoTaps) {
    Screen covered(sitting(with(plain, {{4, {.block = rocket, .cover = cover_with(2, 1)}}})));
    covered.tap({1.5F, 1.5F});
    EXPECT_THAT(covered.events(), IsEmpty());

    Screen screen(sitting(with(plain, {{4, {rocket}}})));
    screen.tap({0.5F, 1.5F});
    screen.tap({1.5F, 1.5F});
    EXPECT_THAT(screen.events(), ElementsAre("move { on_number: 1 swap { from_y: 1 to_x: 1 to_y: 1 } }"));
}

TEST(SecondRules, NothingIsSwappedAcrossAWall) {
    Screen screen(sitting(plain, "terrain { walls: [0, 1] }"));
    EXPECT_THAT(screen.sprites(MATCH3_SPRITE_WALL), ElementsAre(lies_at(1, 0.5F)));
    screen.swipe({0.5F, 0.5F}, {1.5F, 0.5F});
    screen.swipe({1.5F, 0.5F}, {0.5F, 0.5F});
    EXPECT_THAT(screen.events(), IsEmpty());
    screen.swipe({0.5F, 0.5F}, {0.5F, 1.5F});
    EXPECT_THAT(screen.events(), ElementsAre("move { on_number: 1 swap { to_y: 1 } }"));
}

TEST(SecondRules, ARowBoosterShowsItsRowAndIsAimedEvenAtStone) {
    Screen screen(sitting(board({"RGB", "G#.", "BYG"}), "state { boosters { row: 1 } }"));
    ASSERT_TRUE(screen.arm(MATCH3_BOOSTER_ROW));
    screen.touch(MATCH3_TOUCH_DOWN, {1.5F, 1.5F});
    screen.after(10);
    EXPECT_THAT(screen.sprites(MATCH3_SPRITE_SELECTION),
                testing::UnorderedElementsAre(lies_at(0.5F, 1.5F), lies_at(1.5F, 1.5F)));
    screen.touch(MATCH3_TOUCH_UP, {1.5F, 1.5F});
    EXPECT_THAT(screen.events(), ElementsAre(testing::HasSubstr("BOOSTER_ROW cells { from_x: 1 from_y: 1")));
}

TEST(SecondRules, ExtraMovesAreTheOnlyBoosterDuringAnOfferAndNotInVersionOne) {
    const std::string waiting =
        "state { boosters { extra_moves: 1 hammer: 1 } continue_offer { number: 1 booster_only: true } }";
    Screen screen(sitting(plain, waiting));
    EXPECT_TRUE(screen.game().booster_only);
    EXPECT_FALSE(screen.arm(MATCH3_BOOSTER_HAMMER));
    EXPECT_TRUE(screen.arm(MATCH3_BOOSTER_EXTRA_MOVES));
    EXPECT_THAT(screen.events(), ElementsAre("move { on_number: 1 boost { booster: BOOSTER_EXTRA_MOVES } }"));

    auto old = sitting(plain, waiting);
    old.mutable_snapshot()->set_rules_version(1);
    EXPECT_FALSE(Screen(old).arm(MATCH3_BOOSTER_EXTRA_MOVES));
}

TEST(SecondRules, ALargeBlockIsOneSpriteAndOneFlightToItsTarget) {
    const Cell part{box, 1};
    Screen screen(
        sitting(with(plain, {{1, part}, {2, part}, {4, part}, {5, part}}), "goal { targets { count: 1 block: 16 } }"));
    match3_view_place_target(screen.view.get(), 0, 0, 0);
    ASSERT_THAT(blocks(screen, box), ElementsAre(lies_at(2, 1)));
    EXPECT_EQ(blocks(screen, box)[0].width, 2);

    std::size_t flights = 0;
    play(screen, board({"R__", "G__", "BYG"}), "waves { cleared: [1, 2, 4, 5] collected: 1 }", [&] {
        EXPECT_LE(blocks(screen, box).size(), 1);
        flights = std::max(flights, screen.sprites(MATCH3_SPRITE_COLLECTED).size());
    });
    EXPECT_EQ(flights, 1);
}

TEST(SecondRules, ANewPieceComesFromTheEdgeThatGravityLeadsAwayFrom) {
    const std::pair<const char*, Spot> cases[] = {
        {"UNSPECIFIED", {0, 1}}, {"UP", {0, -1}}, {"LEFT", {-1, 0}}, {"RIGHT", {1, 0}}};
    for (const auto& [name, down] : cases) {
        Screen screen(
            sitting(board({"___", "___", "___"}), std::string("terrain { direction: DIRECTION_") + name + " }"));
        std::vector<float> depths;
        play(screen, board({"___", "_R_", "___"}), "waves { entered: [4, 1] }", [&, down = down] {
            for (const match3_sprite& piece : blocks(screen, red)) {
                EXPECT_EQ(down.x == 0 ? piece.x : piece.y, 1.5F);
                depths.push_back((piece.x - 1.5F) * down.x + (piece.y - 1.5F) * down.y);
            }
        });
        EXPECT_THAT(depths.at(0), FloatNear(-2, 0.1F)) << name;
        EXPECT_EQ(depths.back(), 0) << name;
    }
}

TEST(SecondRules, APieceLeavesOnePortalAsItComesOutOfTheOther) {
    Screen screen(sitting(board({"R__", "___", "___"}), "terrain { portals: [6, 2] }"));
    EXPECT_THAT(screen.sprites(MATCH3_SPRITE_PORTAL_IN), ElementsAre(lies_at(0.5F, 3)));
    EXPECT_THAT(screen.sprites(MATCH3_SPRITE_PORTAL_OUT), ElementsAre(lies_at(2.5F, 0)));
    bool in_both = false;
    play(screen, board({"___", "__R", "___"}), "waves { moved: [0, 5] slides: [5, 6, 2] }", [&] {
        float size = 0;
        for (const match3_sprite& piece : blocks(screen, red)) {
            EXPECT_THAT(piece.x, testing::AnyOf(0.5F, 2.5F));
            size += piece.width;
        }
        EXPECT_THAT(size, FloatNear(1, 0.1F));
        in_both = in_both || blocks(screen, red).size() == 2;
    });
    EXPECT_TRUE(in_both);
    EXPECT_THAT(screen.cues, Contains(MATCH3_CUE_PORTAL));
}

TEST(SecondRules, ASpawnersPiecesAreNeverSeenAboveIt) {
    Screen screen(sitting(board({"___", "___", "___"}), "terrain { spawners { cell: 3 } }"));
    play(screen, board({"___", "R__", "R__"}), "waves { entered: [6, 1, 3, 1] sources: [3, 3] }", [&] {
        for (const match3_sprite& piece : blocks(screen, red)) EXPECT_GE(piece.y - piece.height / 2, 0.95F);
    });
    EXPECT_THAT(screen.picture(), ElementsAre("...", "R..", "R.."));
}

TEST(SecondRules, AGeneratorsPieceFliesToItsCellBeforeItStandsThere) {
    const Grid before = with(board({"___", "___", "__R"}), {{0, {nest, 1}}});
    Screen screen(sitting(before));
    bool flew = false;
    play(screen, with(before, {{8, {green}}}), "waves { made: [8, 2] emitted: [0, 8] }", [&] {
        if (blocks(screen, green, MATCH3_SPRITE_LOOSE_BLOCK).empty()) return;
        flew = true;
        EXPECT_THAT(blocks(screen, red), ElementsAre(lies_at(2.5F, 2.5F)));
        EXPECT_THAT(blocks(screen, green), IsEmpty());
    });
    EXPECT_TRUE(flew);
    EXPECT_THAT(screen.cues, Contains(MATCH3_CUE_EMIT));
}

TEST(SecondRules, WhatAGeneratorDeliversSetsOffFromIt) {
    const Grid grid = with(plain, {{8, {mailbox, 1}}});
    Screen screen(sitting(grid, "goal { targets { count: 5 block: 1 } }"));
    match3_view_place_target(screen.view.get(), 0, 0, 0);
    std::vector<match3_sprite> flight;
    play(screen, grid, "waves { emitted: [8, 8] collected: 1 }", [&] {
        for (const match3_sprite& each : screen.sprites(MATCH3_SPRITE_COLLECTED)) flight.push_back(each);
    });
    EXPECT_THAT(flight.at(0), lies_at(2.5F, 2.5F));
}

TEST(SecondRules, ATreasureLiesUnderItsFloorUntilTheLastLayerGoes) {
    const Cell grassy{.floor = floor_with(1, false, 1)};
    const Cell iced{.block = red, .cover = cover_with(2, 1)};
    Screen screen(sitting(with(plain, {{0, grassy}, {8, iced}}),
                          R"(terrain { treasures: [0, 1] floors { token: "GRASS" } covers { token: "ICE" } })"));
    EXPECT_STREQ(screen.game().floor_tokens[1], "GRASS");
    EXPECT_STREQ(screen.game().cover_tokens[1], "ICE");
    EXPECT_EQ(screen.frame().sprites[0].kind, MATCH3_SPRITE_TREASURE);
    EXPECT_THAT(screen.frame().sprites[0], lies_at(1, 0.5F));

    const Cell thinner{.block = red, .cover = cover_with(1, 1)};
    play(screen, with(plain, {{0, {}}, {8, thinner}}),
         "waves { changed: [0, 0, 8, " + std::to_string(pack(thinner)) + "] found: 0 }");
    EXPECT_THAT(screen.sprites(MATCH3_SPRITE_TREASURE), IsEmpty());
    EXPECT_EQ(screen.sprites(MATCH3_SPRITE_COVER).at(0).value, MATCH3_LAYERS_PER_KIND + 1);
    EXPECT_THAT(screen.cues, testing::IsSupersetOf({MATCH3_CUE_WEAR, MATCH3_CUE_FIND, MATCH3_CUE_UNCOVER}));
}

TEST(SecondRules, ATargetOfAllRisesOnlyWhenItsFloorIsSeenToSpread) {
    const Cell mossy{.block = green, .floor = floor_with(1, false, 1)};
    Screen screen(sitting(plain, "goal { targets { floors: 2 all: true } } state { targets_left: 4 }"));
    const std::string spread = "aftermath { changed: [1, " + std::to_string(pack(mossy)) + "] }";
    play(screen, with(plain, {{0, {}}, {1, mossy}}), "waves { cleared: 0 } state { targets_left: 5 } " + spread, [&] {
        const bool heard = std::count(screen.cues.begin(), screen.cues.end(), MATCH3_CUE_SPREAD) > 0;
        EXPECT_EQ(screen.frame().targets_left[0], heard ? 5 : 4);
    });
    EXPECT_THAT(screen.cues, Contains(MATCH3_CUE_SPREAD));
    EXPECT_THAT(screen.cues, Not(Contains(MATCH3_CUE_TICK)));
}

TEST(SecondRules, AFinaleSpendsTheMovesOnSpecialsAndATouchSkipsIt) {
    const std::string finale = R"(bonus: 200 finale { changed: [0, 15, 8, 15] }
        finale { cleared: [0, 1, 2] points: 30 shots { area { left: -11 right: 11 } } }
        state { score: 230 moves_left: 2 ending { reason: END_REASON_GOAL_REACHED } })";
    const Grid result = with(plain, {{0, {}}, {1, {}}, {2, {}}, {8, {rocket}}});
    const auto first = sitting(plain, "goal { move_bonus: 100 } state { moves_left: 3 }");
    Screen watched(first);
    bool fired = false;
    play(watched, result, finale, [&] {
        if (fired || watched.sprites(MATCH3_SPRITE_BEAM).empty()) return;
        fired = true;
        EXPECT_EQ(blocks(watched, rocket).size(), 2);
        EXPECT_EQ(watched.frame().moves_left, 0);
        EXPECT_EQ(watched.frame().score, 200);
    });
    EXPECT_TRUE(fired);
    EXPECT_EQ(watched.frame().score, 230);

    Screen skipped(first);
    play(skipped, result, finale, [&] { skipped.tap({1, 1}); });
    EXPECT_THAT(skipped.cues, Not(Contains(MATCH3_CUE_FIRE)));
    EXPECT_EQ(skipped.frame().score, 230);
    EXPECT_TRUE(skipped.frame().settled);
}

}  // namespace
}  // namespace match3::client
