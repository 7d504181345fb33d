#pragma once

#include <map>
#include <set>

#include "match3/client.h"
#include "match3/replay/record.hpp"
#include "tests/sim/simulated_network.hpp"

namespace match3::server {

/// What the server has confirmed to a shopper, their backend and staff.
struct Receipts {
    /// Each offer's name, by the purchase's key.
    std::map<std::string, std::string> purchases;
    /// Those that were refused after a try with no answer, which may yet have been made.
    std::map<std::string, std::string> doubtful_purchases;
    /// Grants less refunds, of `Shopper::coins_granted` each.
    int grants = 0;
    bool collected_reward = false;
    /// The ids of the games that staff have voided, and not undone.
    std::set<std::string> voided;
};

/// A simulated player of the campaign who spends all that they have, on two devices at once. Their backend and staff
/// act meanwhile. Whatever gets no answer is asked again.
class Shopper final : tools::Transport::Listener {
public:
    static constexpr int coins_granted = 35;

    Shopper(SimulatedNetwork& network, Findings& findings, const PlayerId& player, std::string token, int games);

    /// To be called ten times a second.
    void live();
    [[nodiscard]] bool done() const { return games_left_ == 0 && requests_open_ == 0; }

    const PlayerId id;
    Receipts receipts;

private:
    using Answered = std::function<void(int status, const std::string& body, bool was_in_doubt)>;

    void opened() override;
    void received(std::string_view message) override;
    void closed(std::uint32_t code) override;

    void open_app();
    void drain();
    void hear_lobby(const match3_event& event);
    void ask_for_game();
    void end_game();
    void take_turn();
    void answer_offer(std::uint32_t number);
    /// Makes trouble just when a payment is on its way.
    void tempt_fate();

    void shop();
    void grant();
    void void_last_game();
    void insist(const tools::Transport::Call& call, const Answered& answered, bool in_doubt = false);
    [[nodiscard]] static tools::Transport::Call admin_post(const std::string& path, std::string body);
    [[nodiscard]] std::string new_key();

    SimulatedNetwork& network_;
    Findings& findings_;
    std::string token_;
    int games_left_;
    std::unique_ptr<match3_client, void (*)(match3_client*)> client_{nullptr, match3_client_free};
    std::unique_ptr<tools::Transport::Socket> socket_;
    bool closes_app_ = false;
    std::string game_key_;
    std::int64_t ask_again_at_ = 0;
    std::string game_id_;
    std::string last_game_id_;
    std::uint32_t answered_offer_ = 0;
    int requests_open_ = 0;
};

}  // namespace match3::server
