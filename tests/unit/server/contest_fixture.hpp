#pragma once

#include "tests/unit/server/backend_fixture.hpp"

namespace match3::server {

/// A node, and the ways into its races and duels.
class ContestFixture : public BackendFixture {
protected:
    using Phones = std::vector<Phone*>;

    ModeSettings& modes() { return machine.limits.modes; }

    /// Sends a `LobbyRequest` of this kind with a new key and these other fields, and takes the only answer.
    v1::LobbyEvent request(Phone& phone, const std::string& kind, const std::string& fields = "");
    /// The same, but it waits for no answer, and returns the message.
    std::string post(Phone& phone, const std::string& kind, const std::string& fields = "");
    static std::string mode_field(const std::string& mode) { return R"("mode": ")" + mode + "\""; }
    static std::string code_field(const std::string& code) { return R"("code": ")" + code + "\""; }

    /// Two new guests whom the queue has given a game, which they have not joined.
    Phones paired(const std::string& mode);
    /// Each takes the id from its last message, which must be `GameAssigned`.
    void take_assignments(const Phones& phones);
    /// Joins, and answers the offer. Nothing is taken from the inbox after that.
    void get_ready(Phone& phone);
    /// All get ready, and take their first snapshots.
    void begin(const Phones& phones);
    /// Begun. In a duel, the one to move comes first.
    std::pair<Phone&, Phone&> start_pair(const std::string& mode);
    Phones start_race_of(int count);

    v1::ServerMessage watch(Phone& phone, const std::string& game_id, int seat = 0);
    void follow(Phone& phone, const std::string& game_id);

    /// The one that has the phone's game.
    virtual Machine& owner(const Phone& /*phone*/) { return machine; }
    const LiveGame& live(const Phone& phone);
    Seat seat_of(const Phone& phone);
    /// A `Move` with a legal swap, for the board that the server has.
    std::string legal_move(const Phone& phone);
    /// Waits for the board to settle, plays, and takes the update.
    v1::Update move(Phone& phone);
    /// Like `wait`, with every phone that is given pinging on the way.
    void idle(const Phones& phones, Time duration);
    /// The latest, once all that are due have come.
    v1::Standings standings(Phone& phone);

private:
    int keys_ = 0;
};

inline constexpr const char* resign_message = R"({"resign": {}})";

}  // namespace match3::server
