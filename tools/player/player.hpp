#pragma once

#include <memory>
#include <string>

#include "match3/client.h"
#include "tools/player/transport.hpp"

namespace match3::tools {

/// Summed over any number of players.
struct Tally {
    std::int64_t games = 0;
    std::int64_t moves = 0;
    std::int64_t refusals = 0;
    std::int64_t desyncs = 0;
    std::int64_t reconnects = 0;
    /// Acknowledged, and missing from a later snapshot.
    std::int64_t lost_moves = 0;
    /// On the server, and never asked for.
    std::int64_t doubled_moves = 0;
    /// Players that had to stop, and why the first did.
    std::int64_t failures = 0;
    std::string first_failure;
};

/// A simulated player: a new guest who reaches games through the client library, and checks every snapshot against
/// the moves that the server has acknowledged. What to play and when is for the subclass.
class Player : private Transport::Listener {
public:
    /// `campaign` chooses between that mode and solo.
    Player(Transport& transport, Tally& tally, bool campaign, std::string level);
    virtual ~Player() = default;

    /// Signs up, connects, and asks for the first game.
    void start();
    /// To be called every few milliseconds.
    void tick();

    [[nodiscard]] bool failed() const { return failed_; }
    /// Every swap is answered, and has been checked against a snapshot if the link was lost since.
    [[nodiscard]] bool settled() const { return checked_ && !swap_unanswered_; }
    /// Null until the first snapshot of the current game.
    [[nodiscard]] const match3_game* game() const;

protected:
    /// The player may move: it has a board, no swap is unanswered, and the server's rate limit has room.
    virtual void on_turn() = 0;
    /// A swap has been answered.
    virtual void on_answer() {}
    virtual void on_game_over() = 0;

    [[nodiscard]] bool can_move() const;
    void play(const match3_swap& swap);
    void resign();
    void ask_for_game();
    /// Asks again until the server gives an answer that is not "try later". Anything but status 200 then is a failure.
    void fetch(const Transport::Call& call, std::function<void(const std::string& body)> then);
    void fail(const std::string& cause);

    [[nodiscard]] const std::string& token() const { return token_; }

private:
    void opened() override;
    void received(std::string_view message) override;
    void closed(std::uint32_t code) override;

    void drain();
    void handle(const match3_event& event);
    void on_connected(const match3_event& event);
    void on_lobby(const match3_event& event);
    void reconcile();
    void send_game_request();
    std::string random_key();

    Transport& transport_;
    Tally& tally_;
    bool campaign_;
    std::string level_;
    std::string token_;
    std::unique_ptr<match3_client, void (*)(match3_client*)> client_{nullptr, match3_client_free};
    std::unique_ptr<Transport::Socket> socket_;
    bool draining_ = false;
    bool connected_before_ = false;
    bool failed_ = false;

    /// Of the request for a game that has no answer yet.
    std::string request_key_;
    std::function<void()> retry_;
    std::int64_t retry_at_ms_ = 0;
    std::int64_t ms_per_message_ = 0;
    std::int64_t next_message_ms_ = 0;

    /// What the server has acknowledged of the current game.
    std::uint32_t known_moves_ = 0;
    std::uint32_t known_checksum_ = 0;
    bool known_ = false;
    bool checked_ = false;
    bool swap_unanswered_ = false;
};

}  // namespace match3::tools
