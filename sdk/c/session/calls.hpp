#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/events.hpp"
#include "session/network.hpp"

namespace match3::sdk {

inline constexpr match3_time call_patience_ms = 15'000;
// Every route is safe to repeat. The waits between these double, and outlast the restart of a server.
inline constexpr int max_tries_per_call = 4;
inline constexpr match3_time first_call_retry_ms = 500;
// Far more than a screen asks for at once.
inline constexpr std::size_t max_open_calls = 256;

/// One request to the HTTP API.
struct Call {
    /// Null for one that these tables lack.
    const Route* route = nullptr;
    std::string method;
    /// With its query.
    std::string path;
    std::string body;
    /// Empty: none is sent. Nothing: it waits for `Calls::sign`. A repeat has the same one, whoever is signed in by
    /// then.
    std::optional<std::string> token;
    match3_time not_before = 0;
};

/// Nothing if no route of these tables has this method and path.
[[nodiscard]] const Route* find_route(std::string_view method, std::string_view path);
/// Throws `Malformed` for a variable that would lead to another route.
[[nodiscard]] std::string path_to(const Route& route, std::span<const char* const> variables, const Source& query);

/// Sees each call through to one answer or error.
class Calls {
public:
    struct Finished {
        Call call;
        Event answer;
    };

    explicit Calls(Network& network) : network_(network) {}

    /// Both give the call's number. A refused one fails at once, with this message.
    std::uint32_t start(Call call);
    std::uint32_t refuse(std::string_view message, std::uint32_t code = MATCH3_V1_ERROR_CODE_MALFORMED);

    /// Lets those go that wait for a token.
    void sign(const std::string& token);
    void answered(match3_time now, const Report& report);
    void tick(match3_time now);

    [[nodiscard]] match3_time deadline() const;
    [[nodiscard]] bool is_open(std::uint32_t number) const;
    /// Fails those that wait for a token.
    void fail_unsigned(const Event& cause);
    [[nodiscard]] std::vector<Finished> take_finished() { return std::exchange(finished_, {}); }

private:
    struct Open {
        std::uint32_t number = 0;
        Call call;
        /// The transport's id for the try under way, or 0.
        std::uint32_t sent_as = 0;
        int tries = 0;
        /// When to send it, or to give the try up.
        match3_time due = 0;
    };

    void send(match3_time now, Open& open);
    /// Returns whether the call is finished.
    bool end_try(match3_time now, Open& open, std::uint32_t status, std::string_view body);
    void finish(Open& open, Event answer);

    Network& network_;
    std::uint32_t last_number_ = 0;
    std::vector<Open> open_;
    std::vector<Finished> finished_;
};

}  // namespace match3::sdk
