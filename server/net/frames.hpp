#pragma once

// A server's side of RFC 6455's framing, with no extensions, done by Beast. It touches no socket, so that its caller
// decides when sockets are read and written.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace match3::server {

enum class Opcode : std::uint8_t { text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

namespace close_code {
inline constexpr std::uint16_t normal = 1000;
inline constexpr std::uint16_t protocol_error = 1002;
inline constexpr std::uint16_t not_utf8 = 1007;
inline constexpr std::uint16_t too_big = 1009;
}  // namespace close_code

/// What the headers of its fragments may add to the largest message. Empty fragments would otherwise pass every limit.
inline constexpr std::size_t max_header_bytes_per_message = 2 * 1024;

/// What the connections of one thread share. It must outlive their readers.
class Framing {
public:
    Framing();
    ~Framing();

    /// A close frame's payload is its code alone.
    void append_frame(std::string& bytes, Opcode opcode, std::string_view payload);

private:
    friend class FrameReader;
    struct Shared;
    std::unique_ptr<Shared> shared_;
};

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

    FrameReader(Framing& framing, std::size_t max_message_bytes, Listener& listener);
    ~FrameReader();

    /// Returns the code to close with, if the client has closed or broken a rule, or 0. Answering that, or a ping, is
    /// left to the caller.
    std::uint16_t read(std::string_view bytes);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace match3::server
