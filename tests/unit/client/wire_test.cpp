// Holds the core's codec against libprotobuf.
#include <random>

#include <gmock/gmock.h>

#include "host.hpp"
#include "wire/decode.hpp"
#include "wire/encode.hpp"

namespace match3::client {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::Optional;

static_assert(behavior::ingredient == v1::BEHAVIOR_INGREDIENT);
static_assert(int{MATCH3_BOOSTER_STARTING_SPECIALS} == v1::BOOSTER_STARTING_SPECIALS);
static_assert(int{MATCH3_BOOSTER_COLUMN} == v1::BOOSTER_COLUMN);
static_assert(int{MATCH3_TARGET_JELLY} == v1::Target::kJellyFieldNumber);
static_assert(int{MATCH3_TARGET_TREASURES} == v1::Target::kTreasuresFieldNumber);
static_assert(MATCH3_KIND_COUNT == max_kinds + 1);
static_assert(MATCH3_CAN_SHOW_RULES_2 == 1 << v1::CAPABILITY_RULES_2);
static_assert(MATCH3_CAN_SHOW_FINALE == 1 << v1::CAPABILITY_FINALE);
static_assert(MATCH3_CAN_SHOW_INBOX == 1 << v1::CAPABILITY_INBOX);
static_assert(MATCH3_CAN_SHOW_WALLET == 1 << v1::CAPABILITY_WALLET);
static_assert(MATCH3_CAN_SHOW_CONTINUE == 1 << v1::CAPABILITY_CONTINUE);
static_assert(MATCH3_CAN_SHOW_RIVALS == 1 << v1::CAPABILITY_RIVALS);
static_assert(mode::race == v1::MODE_RACE && mode::duel == v1::MODE_DUEL);
static_assert(close_code::protocol_error == v1::CLOSE_CODE_PROTOCOL_ERROR);
static_assert(error_code::rate_limited == v1::ERROR_CODE_RATE_LIMITED);

template <class Message>
Message decoded(const std::string& frame) {
    return std::get<Message>(decode(frame, 4).value());
}

TEST(Encode, AMoveKeepsZerosAndNegativeCells) {
    v1::ClientMessage message;
    ASSERT_TRUE(message.ParseFromString(encode_move(300, {no_booster, Swap{{0, -1}, {11, 2'000'000}}})));
    EXPECT_EQ(message.ShortDebugString(), "move { on_number: 300 swap { from_y: -1 to_x: 11 to_y: 2000000 } }");
    ASSERT_TRUE(message.ParseFromString(encode_move(0, {no_booster, Swap{}})));
    EXPECT_EQ(message.ShortDebugString(), "move { swap { } }");
}

TEST(Encode, ABoostHasCellsOnlyIfItIsGivenSome) {
    v1::ClientMessage message;
    ASSERT_TRUE(message.ParseFromString(encode_move(2, {MATCH3_BOOSTER_HAMMER, Swap{{1, 2}, {}}})));
    EXPECT_EQ(message.ShortDebugString(),
              "move { on_number: 2 boost { booster: BOOSTER_HAMMER cells { from_x: 1 from_y: 2 } } }");
    ASSERT_TRUE(message.ParseFromString(encode_move(0, {MATCH3_BOOSTER_SHUFFLE})));
    EXPECT_EQ(message.ShortDebugString(), "move { boost { booster: BOOSTER_SHUFFLE } }");
}

TEST(Decode, EveryPartOfAnUpdate) {
    const auto update = decoded<Update>(parse(R"(update {
        swap { from_x: 1 from_y: 2 to_x: 3 to_y: 4 }
        waves { cleared: [0, 5] changed: [6, 513] made: [5, 6] moved: [1, 9] entered: [1, 3] points: 40 }
        waves { points: 7 slides: [9, 0, 5] collected: [0, 3]
                shots { at: 5 area { left: -1 top: -2000000000 right: 2 bottom: 3 } } shots { color: COLOR_BLUE }
                shots { at: 1 } shots { at: 2 lands_on: 0 } }
        aftermath { changed: [3, 1025] }  bonus: 300  boost { booster: BOOSTER_FREE_SWAP cells { to_y: 1 } }
        shuffle { moved: [2, 3, 3, 2] }
        state { number: 9 checksum: 4000000000 score: 470 moves: 8 time_left_ms: 1234 hint { to_x: 1 }
                ending { reason: END_REASON_STUCK seats { verdict: VERDICT_LOST } seats { verdict: VERDICT_WON stars: 2 } }
                moves_left: 6 targets_left: [4, 0] boosters { hammer: 1 starting_specials: 5 }
                continue_offer { number: 2 time_left_ms: 30000 booster_only: true }
        } })")
                                            .SerializeAsString());
    const Wave first{.cleared = {{0, 0}, {1, 1}},
                     .changed = {{{2, 1}, {1, 2}}},
                     .made = {{{1, 1}, {6}}},
                     .moved = {{{1, 0}, {1, 2}}},
                     .entered = {{{1, 0}, {3}}},
                     .points = 40};
    const Wave second{
        .points = 7,
        .shots = {{{1, 1}, Area{-1, -max_board_side, 2, 3}}, {{0, 0}, Color::blue}, {{2, 0}, Position{0, 0}}},
        .slides = {{{1, 2}, {{0, 0}, {1, 1}}}},
        .collected = {0, 3}};
    EXPECT_EQ(update.diff, (Diff{.swap = Swap{{1, 2}, {3, 4}},
                                 .waves = {first, second},
                                 .aftermath = Wave{.changed = {{{3, 0}, {1, 4}}}},
                                 .shuffle = Wave{.moved = {{{2, 0}, {3, 0}}, {{3, 0}, {2, 0}}}},
                                 .bonus = 300}));
    EXPECT_THAT(update.boost, Optional(FieldsAre(MATCH3_BOOSTER_FREE_SWAP, Swap{{0, 0}, {0, 1}})));
    EXPECT_THAT(update.state, FieldsAre(9, 4'000'000'000, 470, 8, 1234, Swap{{0, 0}, {1, 0}},
                                        Optional(FieldsAre(4, ElementsAre(FieldsAre(2, 0, 0), FieldsAre(1, 2, 0)))),
                                        std::nullopt, 6, ElementsAre(4, 0), Boosters{0, 1, 0, 0, 0, 5},
                                        FieldsAre(2, 30000, true), testing::Eq(std::nullopt), false));
}

TEST(Decode, EveryPartOfASnapshot) {
    v1::ServerMessage message = snapshot(dealt, 0);
    message.MergeFrom(parse(R"(snapshot { seat: 1 allowance { seconds: 60 }
        goal { targets { count: 20 color: COLOR_BLUE } targets { count: 3 jelly: true } targets { count: 1 }
               targets { covers: 6 all: true } stars: [5, 6, 7] move_bonus: 100 }
        look { title: "One" theme: "two" tile: "three" tip: "Four."
               touch { swipe_distance: 0.5 swipe_diagonal: 0.25 swipe_straight: 0.125 } }
        profiles { token: "K" color: COLOR_CYAN falls: true points: 25 indestructible: true layers: 3
                   multiplier: 2 extra_moves: 3 extra_seconds: 4 attack: 5 height: 2 hit_by: HIT_BY_MATCHES
                   only_color: COLOR_BLUE emits: 6 emit_count: 7 taps: true delivers: true endless: true
                   behavior: BEHAVIOR_BLAST areas { left: -1 top: -2 right: 3 bottom: 4 } } })"));
    const std::string frame = message.SerializeAsString();
    const auto read = decoded<Snapshot>(frame);
    EXPECT_EQ(read.body, message.snapshot().SerializeAsString());
    EXPECT_EQ(read.seat, 1);
    EXPECT_EQ(read.time_limit_seconds, 60);
    EXPECT_EQ(read.grid, board(dealt));
    EXPECT_THAT(read.look, FieldsAre("One", "two", "three", "Four.", FieldsAre(0.5F, 0.25F, 0.125F, 0.0F)));
    EXPECT_THAT(read.goal,
                FieldsAre(500,
                          ElementsAre(FieldsAre(MATCH3_TARGET_COLOR, v1::COLOR_BLUE, 20, 0, false),
                                      FieldsAre(MATCH3_TARGET_JELLY, 1, 3, 0, false), FieldsAre(0, 0, 1, 0, false),
                                      FieldsAre(MATCH3_TARGET_COVERS, 6, 0, 0, true)),
                          ElementsAre(5, 6, 7), 100));
    EXPECT_THAT(read.profiles.back().areas, ElementsAre(FieldsAre(-1, -2, 3, 4)));
    const match3_profile& own = read.profiles.back().traits;
    EXPECT_THAT(
        std::tie(own.color, own.behavior, own.points, own.layers, own.swaps, own.falls, own.plain, own.indestructible),
        FieldsAre(v1::COLOR_CYAN, v1::BEHAVIOR_BLAST, 25, 3, false, true, false, true));
    EXPECT_THAT(std::tie(own.multiplier, own.extra_moves, own.extra_seconds, own.attack), FieldsAre(2, 3, 4, 5));
    EXPECT_THAT(std::tie(own.width, own.height, own.hit_by, own.only_color, own.emits, own.emit_count, own.taps,
                         own.delivers, own.endless),
                FieldsAre(1, 2, v1::HIT_BY_MATCHES, v1::COLOR_BLUE, 6, 7, true, true, true));
}

TEST(Decode, TakesUnpackedListsAndSkipsWhatItDoesNotKnow) {
    // A wave of: cleared 1, cleared 2, points with the wrong wire type, and field 15.
    const std::string frame = "\x2a\x0d\x12\x0b\x08\x01\x08\x02\x35\x01\x01\x01\x01\x78\x05";
    v1::ServerMessage reference;
    ASSERT_TRUE(reference.ParseFromString(frame));
    EXPECT_THAT(reference.update().waves(0).cleared(), ElementsAre(1, 2));
    EXPECT_EQ(decoded<Update>(frame).diff.waves.at(0), (Wave{.cleared = {{1, 0}, {2, 0}}}));
}

TEST(Decode, RefusesASnapshotThatContradictsItself) {
    std::vector<v1::ServerMessage> broken(6, snapshot(dealt, 0));
    for (const char* terrain : {"walls: [0, 16]", "portals: [16, 0]", "portals: 1", "treasures: [0, 16]",
                                "spawners { cell: 16 }", "dry_lanes: 12", "direction: 4"}) {
        broken.emplace_back(snapshot(dealt, 0))
            .MergeFrom(parse(std::string("snapshot { terrain { ") + terrain + " } }"));
    }
    broken[0].mutable_snapshot()->set_width(13);
    broken[1].mutable_snapshot()->set_height(0);
    broken[2].mutable_snapshot()->add_cells(1);
    broken[3].mutable_snapshot()->clear_profiles();
    broken[4].mutable_snapshot()->set_commitment("short");
    broken[5].mutable_snapshot()->mutable_state()->set_checksum(1);
    for (const auto& message : broken) EXPECT_FALSE(decode(message.SerializeAsString(), 4));
}

TEST(Decode, RefusesWhatIsOverALimit) {
    std::vector<v1::ServerMessage> broken(8, first_update());
    broken[0].mutable_update()->mutable_waves(0)->add_entered(1);
    broken[1].mutable_update()->mutable_waves(0)->add_cleared(4'000'000'000);
    broken[2].mutable_update()->mutable_waves(0)->mutable_moved()->Resize(2 * max_cells + 2, 0);
    for (std::size_t i = 0; i < wire::max_waves; ++i) broken[3].mutable_update()->add_waves();
    broken[4].mutable_error()->set_message(std::string(max_frame_bytes, 'x'));
    broken[5].mutable_update()->mutable_waves(0)->add_slides(1);
    broken[6].mutable_update()->mutable_waves(0)->add_shots()->set_lands_on(max_cells);
    broken[7].mutable_update()->mutable_state()->mutable_targets_left()->Resize(max_targets + 1, 0);
    for (const auto& message : broken) EXPECT_FALSE(decode(message.SerializeAsString(), 4));
}

TEST(Decode, DamagedFramesNeverLeaveABoardThatFailsItsChecksum) {
    const std::string frames[] = {first_update().SerializeAsString(), snapshot(dealt, 0).SerializeAsString(),
                                  last_update(dealt, 1).SerializeAsString()};
    const v1::ServerMessage first = snapshot(dealt, 0);
    std::minstd_rand random(1);
    for (int round = 0; round < 3000; ++round) {
        std::string frame = frames[round % std::size(frames)];
        for (int hits = 1 + round % 4; hits > 0; --hits) frame[random() % frame.size()] = static_cast<char>(random());
        if (round % 7 == 0) frame.resize(random() % frame.size());
        Host host;
        host.sit_down(first);
        host.receive_bytes(frame);
        ASSERT_EQ(checksum(host.mirror()), host.game().checksum);
    }
}

}  // namespace
}  // namespace match3::client
