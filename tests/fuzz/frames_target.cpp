// Holds the server's reader of WebSocket frames to Beast's.

#include <algorithm>
#include <limits>

#include "match3/model/check.hpp"
#include "tests/fuzz/beast_frames.hpp"
#include "tests/fuzz/client_frame.hpp"
#include "tests/fuzz/targets.hpp"

namespace match3::fuzz {
namespace {

using server::Opcode;

constexpr std::size_t max_message_bytes = 300;

Reading read_in_pieces(std::string bytes, std::size_t at_a_time) {
    struct Notes final : server::FrameReader::Listener {
        bool frame(Opcode opcode, std::string_view payload) override {
            reading.frames.emplace_back(opcode, payload);
            return true;
        }

        Reading reading;
    } notes;
    constexpr server::FrameLimits limits{max_message_bytes, std::numeric_limits<std::uint32_t>::max()};
    server::FrameReader reader;
    for (std::span<char> left = bytes; notes.reading.code == 0 && !left.empty();) {
        const auto piece = left.first(std::min(at_a_time, left.size()));
        left = left.subspan(piece.size());
        notes.reading.code = reader.read(piece, limits, notes);
    }
    return notes.reading;
}

bool agree(const Reading& ours, const Reading& beasts) {
    if (beasts.code != server::close_code::not_utf8) return ours == beasts;
    // Beast sees that text cannot be UTF-8 before the message is whole. We may first hear a ping or meet another fault,
    // but never a message.
    const auto [mine, theirs] = std::ranges::mismatch(ours.frames, beasts.frames);
    const auto is_control = [](const auto& frame) { return frame.first >= Opcode::ping; };
    return ours.code != 0 && theirs == beasts.frames.end() && std::all_of(mine, ours.frames.end(), is_control);
}

void read_frames(std::string_view input) {
    // Zeros complete any frame that the input has begun, and then make one with no mask, so every reading ends in a
    // code.
    const std::string bytes = std::string(input) + std::string(max_message_bytes + 32, '\0');
    const Reading whole = read_in_pieces(bytes, bytes.size());
    MATCH3_CHECK(read_in_pieces(bytes, 1) == whole && read_in_pieces(bytes, 7) == whole);
    // This close code was registered after Beast's list was made.
    constexpr std::uint16_t bad_gateway = 1014;
    MATCH3_CHECK(whole.code == bad_gateway || agree(whole, read_with_beast(bytes, max_message_bytes)));
}

std::vector<std::string> frame_samples() {
    const std::string ping = client_frame(0x89, "there?");
    return {client_frame(0x82, "move") + client_frame(0x82, ""),
            client_frame(0x82, std::string(max_message_bytes, 'x')),
            client_frame(0x01, "caf\xc3") + ping + client_frame(0x80, "\xa9"),
            client_frame(0x01, "caf\xc3\xa9") + client_frame(0x80, "") + client_frame(0x81, "next"),
            ping + client_frame(0x8a, ""),
            client_frame(0x88, "\x03\xe8 done")};
}

}  // namespace

const Target frames{"frames", read_frames, frame_samples};

}  // namespace match3::fuzz
