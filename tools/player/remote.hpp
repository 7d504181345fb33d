#pragma once

#include <chrono>

#include "tools/player/transport.hpp"

namespace match3::tools {

/// A real server, over HTTP and WebSockets, with or without TLS, on one thread.
class Remote final : public Transport {
public:
    enum class Port : std::uint8_t { players, admin };

    /// Throws `std::runtime_error` if the URL is not http[s]://HOST[:PORT][/PREFIX], or if it should be the players'
    /// port and no match3 server answers there.
    explicit Remote(const std::string& url, Port port = Port::players);
    ~Remote();

    /// How long later requests may take.
    void set_request_time(std::chrono::seconds most);

    /// Handles what has arrived, after waiting up to `patience` for something to.
    void poll(std::chrono::milliseconds patience);

    std::unique_ptr<Socket> open(Listener& listener) override;
    void request(Call call, Answer answer) override;
    [[nodiscard]] std::int64_t now_ms() const override;
    void fill_random(std::span<std::uint8_t> bytes) override;

private:
    class Loop;
    std::unique_ptr<Loop> loop_;
};

}  // namespace match3::tools
