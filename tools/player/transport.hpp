#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace match3::tools {

/// How a simulated player reaches a server: real sockets in the tools, and a model of them in the simulation.
/// Nothing here calls back before it has returned.
class Transport {
public:
    class Listener {
    public:
        virtual void opened() = 0;
        virtual void received(std::string_view message) = 0;
        /// The close code, or 0.
        virtual void closed(std::uint32_t code) = 0;

    protected:
        ~Listener() = default;
    };

    /// Destroying it drops the connection, and its listener hears no more.
    class Socket {
    public:
        virtual ~Socket() = default;
        virtual void send(std::string_view message) = 0;
    };

    struct Call {
        std::string method;
        std::string path;
        std::string token;
        std::string body;
    };
    /// Status 0 means that there was no answer, and the body says why.
    using Answer = std::function<void(int status, const std::string& body)>;

    virtual std::unique_ptr<Socket> open(Listener& listener) = 0;
    virtual void request(Call call, Answer answer) = 0;
    [[nodiscard]] virtual std::int64_t now_ms() const = 0;
    virtual void fill_random(std::span<std::uint8_t> bytes) = 0;

protected:
    ~Transport() = default;
};

}  // namespace match3::tools
