#include "match3/model/check.hpp"
#include "server/net/frames.hpp"
#include "tests/fuzz/targets.hpp"

namespace match3::fuzz {
namespace {

using server::Opcode;

constexpr std::size_t max_message_bytes = 300;

struct Heard final : server::FrameReader::Listener {
    Heard(std::string bytes, std::size_t at_a_time) {
        server::FrameReader reader;
        for (std::span<char> left = bytes; code == 0 && !left.empty();) {
            const auto piece = left.first(std::min(at_a_time, left.size()));
            left = left.subspan(piece.size());
            code = reader.read(piece, max_message_bytes, *this);
        }
    }

    bool frame(Opcode opcode, std::string_view payload) override {
        MATCH3_CHECK(opcode != Opcode::continuation && payload.size() <= max_message_bytes);
        frames.emplace_back(opcode, payload);
        return true;
    }

    std::vector<std::pair<Opcode, std::string>> frames;
    std::uint16_t code = 0;
};

/// How the network cuts the bytes must make no difference.
void read_frames(std::string_view input) {
    const Heard whole(std::string(input), input.size());
    for (const std::size_t at_a_time : {1U, 7U}) {
        const Heard cut(std::string(input), at_a_time);
        MATCH3_CHECK(cut.frames == whole.frames && cut.code == whole.code);
    }
}

/// With a mask of zeros.
std::string from_client(Opcode opcode, std::string_view payload, bool is_final = true) {
    std::string frame;
    server::append_frame(frame, opcode, payload);
    if (!is_final) frame[0] = static_cast<char>(opcode);
    frame[1] = static_cast<char>(frame[1] | 0x80);
    return frame.insert(frame.size() - payload.size(), 4, '\0');
}

std::vector<std::string> frame_samples() {
    const std::string ping = from_client(Opcode::ping, "there?");
    return {from_client(Opcode::binary, "move") + from_client(Opcode::binary, ""),
            from_client(Opcode::binary, std::string(max_message_bytes, 'x')),
            from_client(Opcode::text, "caf\xc3", false) + ping + from_client(Opcode::continuation, "\xa9"),
            ping + from_client(Opcode::pong, ""), from_client(Opcode::close, "\x03\xe8 done")};
}

}  // namespace

const Target frames{"frames", read_frames, frame_samples};

}  // namespace match3::fuzz
