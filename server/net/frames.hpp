#pragma once

// A server's side of RFC 6455's framing, with no extensions. It touches no socket, so one buffer can serve them all.
// The fuzzer holds it to what Beast makes of the same bytes.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace match3::server {

enum class Opcode : std::uint8_t { continuation = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

namespace close_code {
inline constexpr std::uint16_t normal = 1000;
inline constexpr std::uint16_t protocol_error = 1002;
inline constexpr std::uint16_t not_utf8 = 1007;
inline constexpr std::uint16_t too_big = 1009;
}  // namespace close_code

/// Of one message.
struct FrameLimits {
    std::size_t bytes = 0;
    /// Empty ones would otherwise pass every limit.
    std::uint32_t fragments = 64;
};

void append_frame(std::string& bytes, Opcode opcode, std::string_view payload);

/// Puts a client's messages together from its bytes, however they are cut.
class FrameReader {
public:
    class Listener {
    public:
        /// A whole message, a ping or a pong. Returns false to hear no more.
        virtual bool frame(Opcode opcode, std::string_view payload) = 0;

    protected:
        ~Listener() = default;
    };

    /// Unmasks the bytes in place. Returns the code to close with, if the client has closed or broken a rule, or 0.
    std::uint16_t read(std::span<char> bytes, FrameLimits limits, Listener& listener);

private:
    struct Header;

    /// Returns a code if the frame is not to be taken.
    [[nodiscard]] std::uint16_t check(const Header& header, FrameLimits limits) const;
    /// Leaves in `bytes` what is not a whole frame yet.
    std::uint16_t take_all(std::span<char>& bytes, FrameLimits limits, Listener& listener);

    /// Both are nearly always empty, and then take no memory.
    std::string unread_;
    std::string message_;
    /// Of the message whose fragments are coming, if there is one.
    Opcode opcode_ = Opcode::continuation;
    std::uint32_t fragments_ = 0;
};

}  // namespace match3::server
