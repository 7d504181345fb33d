#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "match3/client.h"
#include "tools/player/studio.hpp"

namespace match3::tools {

/// Summed over any number of players.
struct Tally {
    std::int64_t games = 0;
    /// Swaps and boosters.
    std::int64_t moves = 0;
    std::int64_t boosters = 0;
    std::int64_t continues = 0;
    /// Races and duels that somebody never got ready for.
    std::int64_t void_games = 0;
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

/// A simulated player: a new account that reaches games through the client library, and checks every snapshot against
/// the moves that the server has acknowledged. What to play and when is for the subclass.
class Player : private Transport::Listener {
public:
    /// With no studio, the player is a guest. For a race or a duel it queues, and takes the bot if that is offered.
    Player(Transport& transport, Tally& tally, Mode mode, std::string level, const Studio* studio = nullptr);
    virtual ~Player() = default;

    /// Signs up, connects, and asks for the first game.
    void start();
    /// To be called every few milliseconds.
    void tick();

    [[nodiscard]] bool has_connected() const { return connected_before_; }
    [[nodiscard]] bool failed() const { return failed_; }
    /// Every move is answered, and has been checked against a snapshot if the link was lost since.
    [[nodiscard]] bool settled() const { return checked_ && !move_unanswered_; }
    [[nodiscard]] bool has_requests_open() const { return requests_open_ != 0 || !retries_.empty(); }
    /// Null until the first snapshot of the current game.
    [[nodiscard]] const match3_game* game() const;

protected:
    static constexpr std::uint32_t every_capability =
        MATCH3_CAN_SHOW_CLOCK | MATCH3_CAN_SHOW_SPECIALS | MATCH3_CAN_SHOW_BLOCKERS | MATCH3_CAN_SHOW_GOALS |
        MATCH3_CAN_SHOW_CONTINUE | MATCH3_CAN_SHOW_RIVALS | MATCH3_CAN_SHOW_RULES_2 | MATCH3_CAN_SHOW_TAPS |
        MATCH3_CAN_SHOW_FLOORS_AND_COVERS | MATCH3_CAN_SHOW_OBSTACLES | MATCH3_CAN_SHOW_PATHS | MATCH3_CAN_SHOW_FINALE;

    using Then = std::function<void(const std::string& body)>;

    /// It has an account, and is connecting.
    virtual void on_signed_up() { ask_for_game(); }
    /// The player may move: it has a board, no move is unanswered, and the server's rate limit has room.
    virtual void on_turn() = 0;
    /// A swap or a booster has been answered.
    virtual void on_answer() {}
    /// The game waits for a continue. This has the studio grant it if it will, and otherwise declines.
    virtual void on_offer();
    virtual void on_game_over() = 0;
    /// The account has been opened on another device.
    virtual void on_replaced() { fail("the account was opened on another device"); }

    [[nodiscard]] bool can_move() const;
    /// The server's hint, or else one that it finds on the board.
    [[nodiscard]] std::optional<match3_swap> legal_swap() const;
    void play(const match3_swap& swap);
    /// A hammer hits `cells.from`.
    void boost(std::uint32_t booster, const match3_swap& cells);
    [[nodiscard]] std::uint32_t boosters_left(std::uint32_t booster) const;
    void resign();
    void ask_for_game();
    void take_seat_back();
    /// So that one which another device makes in this game is not taken for a doubled one.
    void expect_move_from_elsewhere() { ++moves_from_elsewhere_; }
    /// Asks again until the server gives an answer that is not "try later". Anything but status 200 then is a failure.
    void fetch(const Transport::Call& call, Then then) { fetch(transport_, call, std::move(then)); }
    void fail(const std::string& cause);

    [[nodiscard]] const std::string& token() const { return token_; }

private:
    void opened() override;
    void received(std::string_view message) override;
    void closed(std::uint32_t code) override;

    void fetch(Transport& from, const Transport::Call& call, Then then, int harmless_status = 0);
    void connect(std::string token);
    void order_game();
    void join(const std::string& game_id);
    void drain();
    void handle(const match3_event& event);
    void on_connected(const match3_event& event);
    void on_lobby(const match3_event& event);
    void on_join_refused(const match3_event& event);
    void reconcile();
    void send_game_request(bool with_bot = false);
    std::string random_key();

    Transport& transport_;
    Tally& tally_;
    Mode mode_;
    std::string level_;
    const Studio* studio_;
    /// Known only through a studio.
    std::string player_id_;
    std::string token_;
    std::unique_ptr<match3_client, void (*)(match3_client*)> client_{nullptr, match3_client_free};
    std::unique_ptr<Transport::Socket> socket_;
    bool draining_ = false;
    bool connected_before_ = false;
    bool failed_ = false;

    /// Of the request for a game that has no answer yet.
    std::string request_key_;
    int requests_open_ = 0;
    std::vector<std::function<void()>> retries_;
    std::int64_t retry_at_ms_ = 0;
    std::int64_t ms_per_message_ = 0;
    std::int64_t next_message_ms_ = 0;

    /// What the server has acknowledged of the current game.
    struct Known {
        std::uint32_t number = 0;
        std::uint32_t checksum = 0;
        std::uint32_t moves = 0;
        std::uint32_t boosters_left = 0;
    };
    std::optional<Known> known_;
    std::uint32_t last_offer_ = 0;
    std::int64_t moves_from_elsewhere_ = 0;
    bool checked_ = false;
    bool move_unanswered_ = false;
};

}  // namespace match3::tools
