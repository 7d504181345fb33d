#include "server/net/frames.hpp"

#include <gmock/gmock.h>

#include <random>

#include "tests/fuzz/client_frame.hpp"

namespace match3::server {
namespace {

using namespace std::string_literals;
using fuzz::client_frame;
using Frames = std::vector<std::pair<Opcode, std::string>>;

constexpr std::size_t limit = 70'000;

struct Heard final : FrameReader::Listener {
    bool frame(Opcode opcode, std::string_view payload) override {
        frames.emplace_back(opcode, payload);
        return payload != "enough";
    }

    std::uint16_t read(std::string bytes) { return reader.read(bytes, {limit}, *this); }

    FrameReader reader;
    Frames frames;
};

TEST(Frames, AreThoseOfTheStandardsExamples) {
    Heard heard;
    EXPECT_EQ(heard.read("\x81\x85\x37\xfa\x21\x3d\x7f\x9f\x4d\x51\x58"), 0);
    EXPECT_EQ(heard.frames, (Frames{{Opcode::text, "Hello"}}));
    for (const auto& [size, header] :
         {std::pair(5, "\x82\x05"s), {256, "\x82\x7e\x01\0"s}, {65'536, "\x82\x7f\0\0\0\0\0\1\0\0"s}}) {
        std::string bytes;
        append_frame(bytes, Opcode::binary, std::string(size, 'x'));
        EXPECT_EQ(bytes, header + std::string(size, 'x'));
    }
}

TEST(Frames, OfEveryKindAreWritten) {
    std::string bytes;
    append_frame(bytes, Opcode::close, "\x0f\xa5");
    append_frame(bytes, Opcode::pong, "p");
    append_frame(bytes, Opcode::text, "t");
    append_frame(bytes, Opcode::binary, "");
    EXPECT_EQ(bytes, "\x88\x02\x0f\xa5\x8a\x01p\x81\x01t\x82\0"s);
}

TEST(Frames, OfTheLargestMessageMayBeSixtyFour) {
    constexpr std::size_t fragments = 64;
    const std::string part(limit / fragments, 'x');
    std::string bytes = client_frame(0x02, part);
    for (std::size_t i = 2; i < fragments; ++i) bytes += client_frame(0x00, part);
    bytes += client_frame(0x80, part);
    Heard heard;
    EXPECT_EQ(heard.read(bytes + bytes), 0);
    EXPECT_EQ(heard.frames, Frames(2, {Opcode::binary, std::string(fragments * part.size(), 'x')}));
}

TEST(Frames, GiveTheSameMessagesHoweverTheyAreCut) {
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        Frames sent;
        std::string bytes;
        for (const std::size_t size : {0, 125, 126, round % 50 == 0 ? 65'536 : 300}) {
            std::string message(size, '\0');
            for (char& byte : message) byte = static_cast<char>(random());
            const std::size_t cut = random() % (size + 1);
            const bool in_fragments = random() % 2 == 0;
            bytes += in_fragments ? client_frame(0x02, message.substr(0, cut)) + client_frame(0x89, "between") +
                                        client_frame(0x80, message.substr(cut))
                                  : client_frame(0x82, message);
            if (in_fragments) sent.emplace_back(Opcode::ping, "between");
            sent.emplace_back(Opcode::binary, message);
        }
        // A character may be cut between fragments.
        bytes += client_frame(0x01, "\xc3") + client_frame(0x80, "\xa9");
        sent.emplace_back(Opcode::text, "é");
        Heard heard;
        for (std::size_t at = 0, step = 0; at < bytes.size(); at += step) {
            step = 1 + random() % (round % 2 == 0 ? 400 : 3);
            ASSERT_EQ(heard.read(bytes.substr(at, step)), 0);
        }
        ASSERT_EQ(heard.frames, sent) << round;
    }
}

TEST(Frames, ThatBreakARuleOrCloseEndTheReading) {
    std::string many_fragments = client_frame(0x02, "");
    for (int more = 0; more < 64; ++more) many_fragments += client_frame(0x00, "");
    const std::pair<std::string, int> cases[] = {
        {"\x82\x01x", 1002},
        {client_frame(0xc2, "compressed"), 1002},
        {client_frame(0x83, ""), 1002},
        {client_frame(0x8b, ""), 1002},
        {client_frame(0x80, "continues nothing"), 1002},
        {client_frame(0x02, "a") + client_frame(0x82, "b"), 1002},
        {client_frame(0x09, "a ping in parts"), 1002},
        {client_frame(0x89, std::string(126, 'p')), 1002},
        {"\x82\xfe\0\5"s, 1002},
        {client_frame(0x81, "\xff"), 1007},
        {client_frame(0x01, "\xc3") + client_frame(0x80, ""), 1007},
        {client_frame(0x81, "\xed\xa0\x80"), 1007},
        {"\x82\xff\xff\xff\xff\xff\xff\xff\xff\xff", 1009},
        {client_frame(0x02, std::string(limit, 'x')) + client_frame(0x80, "x"), 1009},
        {many_fragments, 1009},
        {client_frame(0x88, ""), 1000},
        {client_frame(0x88, "\x03\xe9going away"), 1001},
        {client_frame(0x88, "\x0f\xa5"), 4005},
        {client_frame(0x88, "\x03"), 1002},
        {client_frame(0x88, "\x13\x88"), 1002},
        {client_frame(0x88, "\x03\xed"), 1002},
        {client_frame(0x88, "\x03\xe8\xff"), 1007},
    };
    for (const auto& [bytes, code] : cases) {
        Heard heard;
        EXPECT_EQ(heard.read(bytes + client_frame(0x82, "later")), code) << testing::PrintToString(bytes.substr(0, 20));
        EXPECT_THAT(heard.frames, testing::IsEmpty());
    }
}

TEST(Frames, StopWhenTheListenerHasHadEnough) {
    Heard heard;
    EXPECT_EQ(heard.read(client_frame(0x82, "enough") + client_frame(0x82, "more")), 0);
    EXPECT_EQ(heard.frames, (Frames{{Opcode::binary, "enough"}}));
}

}  // namespace

}  // namespace match3::server
