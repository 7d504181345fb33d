#include "match3/replay/replay.hpp"

#include <gmock/gmock.h>

#include <random>

#include "match3/level_file/level_file.hpp"
#include "match3/v1/replay.pb.h"
#include "tests/unit/replay/draft.hpp"

namespace match3 {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr const char* level_with_everything = R"(
moves = 6
seconds = 90
goal = { score = 100 }
board = """
? ?  ?  ? ?
? #  X2 . ?
? R| @  K ?
? ?  ?  ? ?
"""
refill = ["C- G", "", "B", "", ""]
[blocks.K]
color = "W"
rules = ["match"]
points = 0
areas = [[-1, 0, 2, 0], [0, 0, 0, 0]]
)";

TEST(Replay, ATwentyMoveGameVerifiesAndIsUnderAKilobyte) {
    const Draft draft(find_level("level-01"));
    const auto game = verify_replay(draft.file());
    ASSERT_TRUE(game) << game.error();
    EXPECT_EQ(game->signer, draft.key.public_key());
    EXPECT_EQ(game->opening, draft.record.opening);
    EXPECT_EQ(game->ending.seats[0].moves, 20U);
    EXPECT_LT(draft.file().size(), 1000U);
}

// The values were worked out from docs/replay-format.md with Python's hashlib.
TEST(Replay, TheCommitmentAndTheSeedAreAsDocumented) {
    const Opening opening{.game = {1}, .level_hash = {2}, .secret = {3}};
    EXPECT_EQ(to_hex(commitment_of(opening)), "d1c09713e5a42ba6bc4277179e3c5d92d3c5075b9508265fbab7da41a814e22c");
    EXPECT_EQ(to_hex(seed_of(opening.secret, {{1, {5}}, {0, {4}}})),
              "a906457e7c31cb2e1f2f4f5ca69061dad0fde9563ce99c4582cda736a3598500");
}

TEST(Replay, AnyChangedBitOrLengthIsCaught) {
    const std::string file = Draft(find_level("level-01")).file();
    for (std::size_t bit = 0; bit < file.size() * 8; ++bit) {
        std::string changed = file;
        changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ 1 << bit % 8);
        ASSERT_FALSE(verify_replay(changed)) << "bit " << bit;
    }
    for (std::size_t size = 0; size < file.size(); ++size) ASSERT_FALSE(verify_replay(file.substr(0, size)));
    EXPECT_FALSE(verify_replay(file + '\0'));
    EXPECT_EQ(fault_in("\x89PNG"), "not a match3 replay");
    EXPECT_THAT(fault_in("M3RP\x02" + file.substr(5)), HasSubstr("format 2"));
}

TEST(Replay, ASignedLieFailsOnItsContent) {
    const LevelFile level = parse_level(level_with_everything, "all.toml");
    ASSERT_EQ(fault_in(Draft(level).file()), "none");
    const std::pair<void (*)(Draft&), const char*> lies[] = {
        {[](Draft& d) { d.record.ending->seats[0].score += 10; }, "but its inputs give"},
        {[](Draft& d) { d.record.inputs.pop_back(); }, "but its inputs give no ending"},
        {[](Draft& d) { d.record.inputs.pop_back(), d.record.ending.reset(); }, "has not ended"},
        {[](Draft& d) { d.record.inputs.push_back(d.record.inputs.back()); }, "move 7"},
        {[](Draft& d) {
             d.record.inputs[3].what = Swap{{0, 0}, {2, 0}};
         },
         "move 3 (0,0:2,0"},
        {[](Draft& d) { d.record.inputs[2].time = d.record.inputs[1].time + 1ms; }, "too_early"},
        {[](Draft& d) { d.record.inputs.back().time = 90s; }, "game_over"},
        {[](Draft& d) { d.record.inputs[1].seat = 1; }, "no_such_seat"},
        {[](Draft& d) { d.record.opening.secret[0] ^= 1; }, "does not match the commitment"},
        {[](Draft& d) { d.record.opening.game[0] ^= 1; }, "does not match the commitment"},
        {[](Draft& d) { d.record.opening.rules = 99; }, "rules version 99"},
        {[](Draft& d) { d.record.opening.players.clear(); }, "do not fit the mode"},
        {[](Draft& d) { d.record.nonces[0].bytes[0] ^= 1; }, "is refused by the rules"},
        {[](Draft& d) { d.record.nonces.push_back(d.record.nonces[0]); }, "its seat's second"},
        {[](Draft& d) { d.record.nonces.clear(); }, "without every nonce"},
        {[](Draft& d) { d.level = encode_level(find_level("classic").level->spec()); }, "does not match its hash"},
    };
    for (const auto& [tell, fault] : lies) {
        Draft draft(level);
        tell(draft);
        EXPECT_THAT(fault_in(draft.file()), HasSubstr(fault));
    }
}

TEST(Replay, AFieldFromALaterVersionIsNotIgnored) {
    const Draft draft(find_level("level-01"));
    EXPECT_THAT(fault_in(make_replay(draft.level, draft.record_bytes() + "\x30\x01", draft.key)),
                HasSubstr("field 6 of the record is unknown"));
}

TEST(Replay, AFieldThatProtobufWouldMergeIsRefused) {
    Draft draft(find_level("level-01"));
    const std::string empty_goal("\x42\x00", 2);
    draft.replace_level(draft.level + empty_goal);
    EXPECT_EQ(fault_in(draft.file()), "the level cannot be played: field 8 of the level comes twice");
}

TEST(Replay, AVarintMustBeTheShortestFormOfItsNumber) {
    using namespace std::string_literals;
    const Draft draft(find_level("level-01"));
    std::string opened;
    append(opened, draft.record.opening);
    const auto fault_in_input = [&](const std::string& fields) {
        const auto record = decode_record(opened + '\x22' + static_cast<char>(fields.size()) + fields);
        return record ? "none" : record.error();
    };
    const std::string resigns = "\x20\x01";
    const std::string two_to_the_64 = std::string(9, '\x80') + '\x02';
    EXPECT_EQ(fault_in_input("\x10\x00"s + resigns), "none");
    EXPECT_THAT(fault_in_input("\x10" + two_to_the_64 + resigns), HasSubstr("an input has a varint"));
    EXPECT_THAT(fault_in_input("\x10\x81\x00"s + resigns), HasSubstr("an input has a varint"));
    EXPECT_THAT(fault_in_input("\xa0\x00\x01"s), HasSubstr("an input has a varint"));
    // A tag and a length that are each 2^32 more than the right one.
    EXPECT_EQ(fault_in_input("\xa0\x80\x80\x80\x10\x01"), "the bytes are not protobuf");
    EXPECT_EQ(decode_record(opened + "\x22\x82\x80\x80\x80\x10" + resigns).error(), "the bytes are not protobuf");
    EXPECT_THAT(decode_level("\x2a\x0a" + two_to_the_64).error(), HasSubstr("the level has a varint"));
}

TEST(Replay, AMissingNonceIsNotTakenForZeros) {
    const Draft draft(find_level("level-01"));
    v1::Record record;
    ASSERT_TRUE(record.ParseFromString(draft.record_bytes()));
    record.mutable_nonces(0)->clear_nonce();
    EXPECT_EQ(fault_in(make_replay(draft.level, record.SerializeAsString(), draft.key)),
              "field 2 of a nonce is missing");
}

TEST(Replay, OnlyAnInputAboutALinkHasCircumstances) {
    Draft draft(find_level("level-01"));
    draft.record.circumstances[0] = {1'800'000'000'007, Departure::silent};
    EXPECT_EQ(fault_in(draft.file()), "none");
    EXPECT_EQ(decode_record(draft.record_bytes())->circumstances, draft.record.circumstances);
    v1::Record record;
    ASSERT_TRUE(record.ParseFromString(draft.record_bytes()));
    EXPECT_EQ(record.inputs(0).utc_ms(), 1'800'000'000'007U);
    EXPECT_EQ(record.inputs(0).departure(), v1::DEPARTURE_SILENT);
    static_assert(int{v1::Departure_MAX} == static_cast<int>(Departure::sent_away));

    draft.record.inputs[0].what = Action::returned;
    EXPECT_THAT(fault_in(draft.file()), HasSubstr("does not go with its kind"));
    draft.record.circumstances = {{1, {.utc_ms = 1}}};
    EXPECT_THAT(fault_in(draft.file()), HasSubstr("does not go with its kind"));
}

TEST(Replay, TheCodecWritesWhatTheSchemaSays) {
    const LevelFile file = parse_level(level_with_everything, "all.toml");
    const Draft draft(file);
    const std::string replay = draft.file();
    const std::string bytes(open_replay(replay)->record);

    v1::Record record;
    ASSERT_TRUE(record.ParseFromString(bytes));
    record.DiscardUnknownFields();
    EXPECT_EQ(record.SerializeAsString(), bytes);
    EXPECT_EQ(record.opening().level(), "all");
    EXPECT_EQ(record.opening().mode(), v1::MODE_SOLO);
    EXPECT_EQ(record.opening().secret(), view(draft.record.opening.secret));
    EXPECT_EQ(record.nonces(0).utc_ms(), 1'800'000'000'000U);
    EXPECT_EQ(record.inputs(0).action(), v1::ACTION_LEFT);
    EXPECT_EQ(record.inputs(1).time_ms(), 2'345U);
    EXPECT_EQ(record.ending().reason(), v1::END_REASON_OUT_OF_MOVES);

    v1::Level level;
    ASSERT_TRUE(level.ParseFromString(record.level()));
    level.DiscardUnknownFields();
    EXPECT_EQ(level.SerializeAsString(), draft.level);
    EXPECT_EQ(level.width(), 5U);
    EXPECT_EQ(level.allowance().seconds(), 90U);
    EXPECT_EQ(level.profiles(static_cast<int>(level.cells(13)) - 1).areas(0).left(), -1);
    EXPECT_TRUE(level.profiles(static_cast<int>(level.cells(6)) - 1).indestructible());

    EXPECT_EQ((*decode_level(draft.level))->spec(), file.level->spec());
    EXPECT_EQ(decode_record(bytes)->inputs, draft.record.inputs);
}

// Anyone can sign anything with a key of their own, so the decoders and the rules meet these bytes.
TEST(Replay, SignedRubbishIsRefusedOrPlayedButNeverCrashes) {
    const Draft draft(parse_level(level_with_everything, "all.toml"));
    std::mt19937 random(1);
    const auto damaged = [&](std::string bytes) {
        for (auto n = 1 + random() % 3; n > 0; --n) {
            bytes[random() % bytes.size()] = static_cast<char>(random() % 2 == 0 ? random() : random() % 12);
        }
        return bytes;
    };
    int levels_played = 0;
    int records_refused = 0;
    for (int round = 0; round < 20'000; ++round) {
        if (const auto level = decode_level(damaged(draft.level))) {
            Game game(*level, Mode::solo, Seed{1}, {}, Clock::stopped);
            for (int move = 0; move < 5 && !game.ending(); ++move)
                ASSERT_TRUE(game.play({.what = game.legal(0).nth(0)}));
            ++levels_played;
        }
        if (round % 10 == 0)
            records_refused +=
                verify_replay(make_replay(draft.level, damaged(draft.record_bytes()), draft.key)) ? 0 : 1;
    }
    EXPECT_GT(levels_played, 100);
    EXPECT_GT(records_refused, 1000);
}

}  // namespace
}  // namespace match3
