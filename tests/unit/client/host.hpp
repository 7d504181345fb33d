// A host for tests: it drives a client through the C interface, and speaks for the server with libprotobuf.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "match3/client.h"
#include "match3/model/grid.hpp"
#include "match3/v1/play.pb.h"

namespace match3::client {

using Lines = std::vector<std::string>;

/// A ServerMessage from protobuf's text format.
v1::ServerMessage parse(const std::string& text);

/// The profiles in order: four pieces, stone, a red line, blast and flyer, a bomb, a crate, a growth, an ingredient, a
/// red countdown, and a red gem that has every effect.
inline constexpr std::string_view letters = "RGBY#-*^@X%$!T";

/// Each cell is a letter, "_" if it is empty or "." for a hole. After it may come a digit for its counter, "~" for each
/// layer of jelly, "=" for an exit and "+" for a lock.
Grid board(const Lines& rows);

/// Swapping (2,0) with (2,1) makes a run in the top row.
inline const Lines dealt = {"RRGB", "GBRY", "BY#G", "YGB."};
/// `dealt` after `first_update()`.
inline const Lines after_first_move = {"YGYB", "GBGY", "BY#G", "YGB."};
inline constexpr match3_swap first_swap = {2, 0, 2, 1};

v1::ServerMessage snapshot(const Lines& rows, std::uint32_t number, const std::string& game_id = "g1");
v1::ServerMessage first_update();
/// An update with the given fields, and the checksum of `rows`.
v1::ServerMessage update_to(const Lines& rows, const std::string& fields);
/// An update that changes no cell of `rows` and loses the game.
v1::ServerMessage last_update(const Lines& rows, std::uint32_t number);

class Host {
public:
    explicit Host(std::uint32_t jitter_seed = 1);

    operator match3_client*() const { return client_.get(); }

    /// The events since the last call, one line each. Frames are shown in protobuf's text format.
    Lines events();
    /// The bytes of the last event that had any.
    [[nodiscard]] const std::string& data() const { return data_; }

    void receive(const v1::ServerMessage& message) { receive_bytes(message.SerializeAsString()); }
    void receive(const std::string& text) { receive(parse(text)); }
    void receive_bytes(const std::string& frame);
    void join(const std::string& game_id);
    bool swap(match3_swap cells) { return match3_client_swap(*this, now, &cells); }
    /// Goes to the client's deadline and ticks. Returns how long that took.
    match3_time wait();

    // Each of these goes through the usual steps, and discards their events.
    void connect();
    void reconnect();
    void sit_down(const v1::ServerMessage& first = snapshot(dealt, 0));

    [[nodiscard]] const match3_game& game() const { return *match3_client_game(*this); }
    [[nodiscard]] Grid mirror() const;

    match3_time now = 1'000'000;

private:
    std::unique_ptr<match3_client, decltype(&match3_client_free)> client_;
    std::string data_;
};

}  // namespace match3::client
