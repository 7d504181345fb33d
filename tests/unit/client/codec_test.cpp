// Holds the description of a diff, in both directions, against the schema's own classes.
#include <map>

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "match3/v1/play.pb.h"
#include "match3/wire/reader.hpp"
#include "match3/wire/writer.hpp"

namespace match3::wire {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr int width = 12;

static_assert(int{ServerMessageField::update} == v1::ServerMessage::kUpdateFieldNumber);
static_assert(int{SnapshotField::cells} == v1::Snapshot::kCellsFieldNumber);
static_assert(int{SnapshotField::state} == v1::Snapshot::kStateFieldNumber);

struct SomeBoost {
    std::uint32_t booster = 0;
    Swap cells;

    friend void describe(auto& codec, Is<SomeBoost> auto& boost) { describe_boost(codec, boost); }
};

struct NoState {
    friend void describe(auto& /*codec*/, Is<NoState> auto& /*state*/) {}
};

struct SomeUpdate {
    Diff diff;
    NoState state;
    std::optional<SomeBoost> boost;
    std::uint32_t seat = 0;
};

const SomeUpdate full{
    .diff = {.swap = Swap{{1, 2}, {3, -4}},
             .waves = {{.cleared = {{0, 0}, {11, 11}},
                        .changed = {{{2, 1}, {1, 2}}},
                        .made = {{{1, 1}, {6, 0, Floor::plain, Cover::lock}}},
                        .moved = {{{1, 0}, {1, 2}}},
                        .entered = {{{1, 0}, {3}}},
                        .points = 400,
                        .shots = {{{1, 1}, Area{-1, -12, 2, 3}}, {{}, Color::blue}, {{2, 0}, Position{}}, {{}, Area{}}},
                        .slides = {{{1, 2}, {{0, 0}, {1, 1}}}},
                        .collected = {0, 3},
                        .sources = {{1, 0}},
                        .emitted = {{{2, 0}, {1, 1}}},
                        .found = {0, 2}},
                       {}},
             .aftermath = Wave{.changed = {{{3, 0}, {1, 4}}}},
             .shuffle = Wave{.moved = {{{2, 0}, {3, 0}}}},
             .bonus = 300,
             .finale = {{.points = 5}}},
    .boost = SomeBoost{2, {{}, {0, 1}}},
    .seat = 1};

v1::Update full_by_the_schema() {
    v1::Update update;
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(R"(
        swap { from_x: 1 from_y: 2 to_x: 3 to_y: -4 }
        waves { cleared: [0, 143] changed: [14, 513] made: [13, 16777222] moved: [1, 25] entered: [1, 3] points: 400
                shots { at: 13 area { left: -1 top: -12 right: 2 bottom: 3 } } shots { color: COLOR_BLUE }
                shots { at: 2 lands_on: 0 } shots { area {} }
                slides: [25, 0, 13] collected: [0, 3] sources: 1 emitted: [2, 13] found: [0, 2] }
        waves {}
        aftermath { changed: [3, 1025] }  shuffle { moved: [2, 3] }  bonus: 300  finale { points: 5 }
        state {}  boost { booster: BOOSTER_FREE_SWAP cells { to_y: 1 } }  seat: 1)",
                                                              &update));
    return update;
}

/// For each field of the message and of those inside it: whether it is set anywhere.
void note_fields(const Message& message, std::map<std::string, bool>& set) {
    const Descriptor& type = *message.GetDescriptor();
    if (&type == v1::State::descriptor()) return;
    for (int i = 0; i < type.field_count(); ++i) set.emplace(type.field(i)->full_name(), false);
    const auto& reflection = *message.GetReflection();
    std::vector<const FieldDescriptor*> present;
    reflection.ListFields(message, &present);
    for (const FieldDescriptor* field : present) {
        set[field->full_name()] = true;
        if (field->message_type() == nullptr) continue;
        if (!field->is_repeated()) note_fields(reflection.GetMessage(message, field), set);
        for (int i = 0; field->is_repeated() && i < reflection.FieldSize(message, field); ++i) {
            note_fields(reflection.GetRepeatedMessage(message, field, i), set);
        }
    }
}

std::map<std::string, int> numbers_of(const Descriptor& type) {
    std::map<std::string, int> numbers;
    for (int i = 0; i < type.field_count(); ++i) numbers[type.field(i)->name()] = type.field(i)->number();
    return numbers;
}

TEST(Codec, IsTestedOnEveryFieldOfTheSchema) {
    std::map<std::string, bool> set;
    note_fields(full_by_the_schema(), set);
    EXPECT_TRUE(set.contains("match3.v1.Area.left"));
    for (const auto& [field, is_set] : set) EXPECT_TRUE(is_set) << field << " belongs in layout.hpp and in this test";
}

TEST(Codec, WritesTheSchemasBytes) {
    std::vector<char> buffer;
    Writer out(buffer, width);
    describe_update(out, full);
    EXPECT_EQ(out.bytes(), full_by_the_schema().SerializeAsString());
}

TEST(Codec, ReadsTheSchemasBytes) {
    const std::string bytes = full_by_the_schema().SerializeAsString();
    Reader in(bytes, width);
    SomeUpdate update;
    describe_update(in, update);
    EXPECT_EQ(update.diff, full.diff);
    EXPECT_THAT(update.boost, testing::Optional(testing::FieldsAre(full.boost->booster, full.boost->cells)));
    EXPECT_EQ(update.seat, full.seat);
}

TEST(Codec, ReadsAPairThatComesInPieces) {
    // `moved`: 1 unpacked, then the points, then 25 packed.
    Reader in("\x20\x01\x30\x07\x22\x01\x19", width);
    Wave wave;
    describe(in, wave);
    EXPECT_EQ(wave, (Wave{.moved = {{{1, 0}, {1, 2}}}, .points = 7}));
}

TEST(Codec, NamesTheFieldsOfAStateAsTheSchemaDoes) {
    using Numbers = std::map<std::string, int>;
    EXPECT_EQ(numbers_of(*v1::State::descriptor()), (Numbers{{"number", StateField::number},
                                                             {"checksum", StateField::checksum},
                                                             {"score", StateField::score},
                                                             {"moves", StateField::moves},
                                                             {"time_left_ms", StateField::time_left_ms},
                                                             {"hint", StateField::hint},
                                                             {"ending", StateField::ending},
                                                             {"secret", StateField::secret},
                                                             {"moves_left", StateField::moves_left},
                                                             {"targets_left", StateField::targets_left},
                                                             {"boosters", StateField::boosters},
                                                             {"continue_offer", StateField::continue_offer},
                                                             {"turn", StateField::turn},
                                                             {"finished", StateField::finished}}));
    EXPECT_EQ(numbers_of(*v1::Turn::descriptor()), (Numbers{{"seat", TurnField::seat},
                                                            {"round", TurnField::round},
                                                            {"moves_left", TurnField::moves_left},
                                                            {"extra_move_earned", TurnField::extra_move_earned},
                                                            {"scores", TurnField::scores}}));
}

}  // namespace
}  // namespace match3::wire
