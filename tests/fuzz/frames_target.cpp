#include <algorithm>

#include "match3/model/check.hpp"
#include "server/log/text.hpp"
#include "server/net/frames.hpp"
#include "tests/fuzz/client_frame.hpp"
#include "tests/fuzz/targets.hpp"

namespace match3::fuzz {
namespace {

using server::Opcode;

constexpr std::size_t max_message_bytes = 3'000;

struct Heard final : server::FrameReader::Listener {
    explicit Heard(server::Framing& framing) : reader(framing, max_message_bytes, *this) {}

    void read(std::string_view bytes) {
        if (code == 0) code = reader.read(bytes);
    }

    bool frame(Opcode opcode, std::string_view payload) override {
        MATCH3_CHECK(payload.size() <= max_message_bytes);
        MATCH3_CHECK(opcode != Opcode::text || server::valid_utf8(payload) == payload);
        frames.emplace_back(opcode, payload);
        return true;
    }

    server::FrameReader reader;
    std::vector<std::pair<Opcode, std::string>> frames;
    std::uint16_t code = 0;
};

/// How soon Beast sees that text cannot be UTF-8 depends on the cuts. Whoever sees it later may first hear a ping or
/// meet another fault, but never a message.
bool agree(const Heard& one, const Heard& other) {
    if (one.code != server::close_code::not_utf8 && other.code != server::close_code::not_utf8)
        return one.frames == other.frames && one.code == other.code;
    const auto [mine, theirs] = std::ranges::mismatch(one.frames, other.frames);
    const auto is_control = [](const auto& frame) { return frame.first >= Opcode::ping; };
    return std::all_of(mine, one.frames.end(), is_control) && std::all_of(theirs, other.frames.end(), is_control);
}

/// How the network cuts the bytes must make no difference, and nor must another connection's bytes in between.
void read_frames(std::string_view input) {
    static server::Framing framing;
    Heard whole(framing);
    whole.read(input);
    // The limit on headers is checked after each piece, so just where it strikes does depend on the cuts.
    if (input.size() > max_message_bytes + server::max_header_bytes_per_message) return;
    Heard by_ones(framing);
    Heard by_sevens(framing);
    for (std::size_t at = 0; at < input.size(); ++at) {
        by_ones.read(input.substr(at, 1));
        if (at % 7 == 0) by_sevens.read(input.substr(at, 7));
    }
    MATCH3_CHECK(agree(by_ones, whole) && agree(by_sevens, whole));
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
