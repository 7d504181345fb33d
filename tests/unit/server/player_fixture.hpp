#pragma once

#include "tests/unit/server/contest_fixture.hpp"

namespace match3::server {

/// A node, and the test as players who use the HTTP API. The day is Friday, 15 January 2027.
class PlayerFixture : public ContestFixture {
protected:
    Response call(const Phone& phone, const std::string& method, const std::string& path,
                  const std::string& body = "") {
        return http(method, "/api/v1/" + path, phone.token, body);
    }

    template <class Message>
    Message read(const Phone& phone, const std::string& path) {
        return parsed<Message>(call(phone, "GET", path).body);
    }

    std::string id_of(const Phone& phone) { return read<v1::Me>(phone, "me").person().player_id(); }

    int rating(const Phone& phone, v1::Mode mode) {
        return read<v1::Me>(phone, "me").ratings(mode == v1::MODE_RACE ? 0 : 1).rating().rating();
    }

    /// Of the game that it last joined.
    v1::GameSummary summary(const Phone& phone) { return read<v1::GameSummary>(phone, "games/" + phone.game_id); }

    v1::GetLeaderboardResponse board(const Phone& phone, const std::string& target) {
        return read<v1::GetLeaderboardResponse>(phone, "leaderboards/" + target);
    }

    /// Each entry's rank and score.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ranks(const Phone& phone, const std::string& target) {
        const auto page = board(phone, target);
        std::vector<std::pair<std::uint32_t, std::uint32_t>> shown;
        for (const auto& entry : page.entries()) shown.emplace_back(entry.rank(), entry.score());
        return shown;
    }

    v1::Snapshot start_alone(Phone& phone, const std::string& mode) {
        phone.inbox.clear();
        return enter(phone, request_game(phone, mode, "").game_assigned().game_id()).snapshot();
    }

    void resign(Phone& phone) {
        send(phone, resign_message);
        settle();
        phone.inbox.clear();
    }

    /// Starts a game, resigns it after this many moves, and returns its score.
    std::uint32_t play(Phone& phone, const std::string& mode, int moves) {
        start_alone(phone, mode);
        for (int made = 0; made < moves; ++made) move(phone);
        resign(phone);
        return summary(phone).result().score();
    }
};

}  // namespace match3::server
