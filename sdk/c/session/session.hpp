#pragma once

#include <initializer_list>

#include "session/calls.hpp"
#include "session/play.hpp"

namespace match3::sdk {

// The release that brought sessions.
inline constexpr std::uint32_t first_sdk_version = 200;
// After a whole call's tries have brought no guest.
inline constexpr match3_time guest_retry_ms = 2000;

}  // namespace match3::sdk

/// What the C interface's handle stands for. It wires the parts together, and knows who is signed in.
struct match3_session {
    match3_session(std::uint32_t sdk_version, const match3_session_options& options, match3::sdk::Saved saved);

    [[nodiscard]] match3_time now() const;

    /// Does what is due, after waiting for up to that long if nothing is.
    void work(std::uint32_t wait_ms);

    void connect();
    void use_token(const std::string& next, bool store);
    void new_guest();

    /// Each gives the call's number. `body` is a caller's struct of the type that the route takes.
    std::uint32_t call(const match3::sdk::Route& route, std::initializer_list<const char*> variables,
                       const match3_query* query, const void* body);
    std::uint32_t call(match3::sdk::Call request);
    /// `kind` is the number of a field of LobbyRequest, and `request` a caller's struct of its type.
    bool ask_lobby(std::uint32_t kind, const void* request);

    match3::sdk::Events events;
    match3::sdk::Storage storage;
    match3::sdk::Network network;
    match3::sdk::Calls calls{network};
    match3::sdk::Play play;
    std::string token;

private:
    void ask_for_guest(std::string body, match3_time not_before);
    void got_guest(const match3::sdk::Calls::Finished& finished);
    void follow_account(const match3::sdk::Calls::Finished& finished);

    std::uint32_t sdk_version_;
    bool makes_guests_;
    match3_time (*clock_)(void*);
    void* context_;
    /// The numbers of the calls for a guest that are under way, and of the one whose guest is still wanted, or 0.
    std::vector<std::uint32_t> guest_calls_;
    std::uint32_t wanted_guest_ = 0;
};
