#include <gtest/gtest.h>

#include "match3/v1/play.pb.h"
#include "match3/wire/writer.hpp"

namespace match3::wire {
namespace {

TEST(FieldWriter, GivesTheSchemasBytesAtEveryLengthOfALength) {
    for (const std::size_t cells : {0, 1, 122, 123, 124, 125, 126, 127, 128, 16'375, 16'383, 16'384, 20'000}) {
        const std::vector<std::uint32_t> cleared(cells, 7);
        v1::Update expected;
        expected.add_waves()->mutable_cleared()->Add(cleared.begin(), cleared.end());
        expected.mutable_state()->set_checksum(0x01020304);
        expected.set_bonus(UINT32_MAX);

        std::vector<char> buffer;
        Writer out(buffer, max_board_side);
        out.nested(2, [&] { out.packed(1, cleared); });
        out.nested(4, [&] { out.fixed32(2, 0x01020304); });
        out.number(7, UINT32_MAX);
        out.number(8, 0);
        EXPECT_EQ(out.bytes(), expected.SerializeAsString()) << cells;
    }
}

}  // namespace

}  // namespace match3::wire
