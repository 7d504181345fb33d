#pragma once

#include <map>

#include "tests/sim/simulated_network.hpp"
#include "tools/player/player.hpp"

namespace match3::server {

/// What was seen of one seat of one game, on any device, and its replay.
struct Sighting {
    /// For each board's number, its checksum and the seat's score.
    std::map<std::uint32_t, std::pair<std::uint32_t, std::uint32_t>> boards;
    Seat seat = 0;
    std::string commitment;
    std::string secret;
    std::uint32_t verdict = 0;
    std::string replay;
};

/// Plays at an uneven pace and makes mistakes. In a storm its app is frozen now and then, it picks up a second phone,
/// and a friend looks in on its duels.
class SimulatedPlayer final : public tools::Player {
public:
    struct Part {
        Mode mode;
        std::string level;
        int games;
        const tools::Studio* studio;
        std::string friends_token;
    };

    SimulatedPlayer(SimulatedNetwork& network, tools::Tally& tally, Findings& findings, const Part& part);
    ~SimulatedPlayer() override;

    [[nodiscard]] bool done() const;
    /// To be called ten times a second.
    void live();

    /// By the game's id.
    std::map<std::string, Sighting> games;

private:
    class Device;

    void on_turn() override;
    void on_answer() override { look(*game()); }
    void on_offer() override;
    void on_game_over() override;
    void on_replaced() override { replaced_ = true; }

    Sighting& look(const match3_game& shown);
    void use_other_device();

    SimulatedNetwork& network_;
    Findings& findings_;
    Part part_;
    int replays_ = 0;
    std::int64_t thinking_until_ = 0;
    std::int64_t frozen_until_ = 0;
    std::unique_ptr<Device> other_;
    bool replaced_ = false;
};

}  // namespace match3::server
