#include "tests/sim/shopper.hpp"

#include "match3/v1/lobby.pb.h"
#include "match3/v1/review.pb.h"
#include "server/messages/json.hpp"

namespace match3::server {

using namespace std::chrono_literals;

Shopper::Shopper(SimulatedNetwork& network, Findings& findings, const PlayerId& player, std::string token, int games)
    : id(player), network_(network), findings_(findings), token_(std::move(token)), games_left_(games) {
    game_key_ = new_key();
    open_app();
}

void Shopper::open_app() {
    constexpr std::uint32_t capabilities = MATCH3_CAN_SHOW_CLOCK | MATCH3_CAN_SHOW_SPECIALS | MATCH3_CAN_SHOW_GOALS |
                                           MATCH3_CAN_SHOW_CONTINUE | MATCH3_CAN_SHOW_RULES_2 | MATCH3_CAN_SHOW_WALLET;
    socket_.reset();
    client_.reset(match3_client_new(token_.c_str(), capabilities, static_cast<std::uint32_t>(network_.below(1000))));
    match3_client_connect(client_.get(), network_.now_ms());
    if (!game_id_.empty())
        match3_client_join(client_.get(), network_.now_ms(), game_id_.c_str(), Bytes<MATCH3_NONCE_SIZE>{}.data());
    drain();
}

void Shopper::live() {
    if (games_left_ == 0) return;
    // An app that starts afresh does not send its last move again.
    if (std::exchange(closes_app_, false)) open_app();
    match3_client_tick(client_.get(), network_.now_ms());
    if (!game_key_.empty() && network_.now_ms() >= ask_again_at_) ask_for_game();
    const match3_game* game = match3_client_game(client_.get());
    if (game != nullptr && game->continue_number > answered_offer_)
        answer_offer(answered_offer_ = game->continue_number);
    if (match3_client_can_swap(client_.get()) && network_.chance(4)) take_turn();
    if (network_.chance(60)) shop();
    if (network_.chance(80)) grant();
    if (!last_game_id_.empty() && network_.chance(50)) void_last_game();
    if (!game_id_.empty() && network_.chance(500)) {
        insist(admin_post("games/" + game_id_ + "/cancel", ""),
               [this](int status, const std::string&, bool) { findings_.count_if(status == 200, "games cancelled"); });
    }
    drain();
}

void Shopper::opened() {
    match3_client_socket_opened(client_.get(), network_.now_ms());
    drain();
}

void Shopper::received(std::string_view message) {
    match3_client_socket_received(client_.get(), network_.now_ms(), message.data(), message.size());
    drain();
}

void Shopper::closed(std::uint32_t code) {
    socket_.reset();
    match3_client_socket_closed(client_.get(), network_.now_ms(), code);
    drain();
}

void Shopper::drain() {
    while (const match3_event* event = match3_client_poll(client_.get())) {
        const std::uint32_t kind = event->kind;
        if (kind == MATCH3_EVENT_OPEN_SOCKET) socket_ = network_.open(*this);
        if (kind == MATCH3_EVENT_CLOSE_SOCKET) socket_.reset();
        if (kind == MATCH3_EVENT_SEND && socket_)
            socket_->send({reinterpret_cast<const char*>(event->data), event->size});
        if (kind == MATCH3_EVENT_LOBBY) hear_lobby(*event);
        if (kind == MATCH3_EVENT_GAME_OVER) last_game_id_ = game_id_;
        if (kind == MATCH3_EVENT_GAME_OVER || kind == MATCH3_EVENT_JOIN_REFUSED) end_game();
        // The link of the app that was closed may have reached its node after this one's.
        if (kind == MATCH3_EVENT_STOPPED) closes_app_ = true;
        findings_.expect(kind != MATCH3_EVENT_DESYNC, "a mirror differed from the server's board");
    }
}

void Shopper::ask_for_game() {
    v1::LobbyRequest request;
    request.mutable_start_game()->set_request_key(game_key_);
    request.mutable_start_game()->set_mode(v1::MODE_CAMPAIGN);
    // Now and then the first level again, which must not pay twice.
    if (game_key_.back() < '6') request.mutable_start_game()->set_level("one");
    const std::string bytes = request.SerializeAsString();
    match3_client_send_lobby(client_.get(), network_.now_ms(), bytes.data(), bytes.size());
    ask_again_at_ = network_.now_ms() + 3'000;
}

void Shopper::hear_lobby(const match3_event& event) {
    v1::LobbyEvent news;
    news.ParseFromArray(event.data, static_cast<int>(event.size));
    if (news.start_refused().error().code() == v1::ERROR_CODE_NOT_ENOUGH_ITEMS) findings_.count("starts with no life");
    if (game_key_.empty() || news.game_assigned().request_key() != game_key_) return;
    game_key_.clear();
    game_id_ = news.game_assigned().game_id();
    match3_client_join(client_.get(), network_.now_ms(), game_id_.c_str(), Bytes<MATCH3_NONCE_SIZE>{}.data());
}

void Shopper::end_game() {
    match3_client_leave(client_.get());
    game_id_.clear();
    answered_offer_ = 0;
    ask_again_at_ = 0;
    if (--games_left_ > 0) game_key_ = new_key();
}

void Shopper::take_turn() {
    const match3_swap hint = *match3_client_game(client_.get())->hint;
    if (!network_.chance(3)) {
        match3_client_swap(client_.get(), network_.now_ms(), &hint);
        return;
    }
    match3_client_boost(client_.get(), network_.now_ms(), MATCH3_BOOSTER_HAMMER, &hint);
    if (network_.chance(12)) match3_client_resign(client_.get(), network_.now_ms());
    tempt_fate();
}

void Shopper::answer_offer(std::uint32_t number) {
    const auto decline = [this, number, game_id = game_id_] {
        const match3_game* game = match3_client_game(client_.get());
        if (game_id == game_id_ && game != nullptr && game->continue_number == number)
            match3_client_resign(client_.get(), network_.now_ms());
    };
    if (network_.chance(3)) return decline();
    const tools::Transport::Call call{"POST", "/api/v1/games/" + game_id_ + "/continue-requests", token_,
                                      R"({"number": )" + std::to_string(number) + "}"};
    for (int device = 0; device < 2; ++device) {
        insist(call, [decline](int status, const std::string&, bool) {
            if (status != 200) decline();
        });
    }
    if (network_.chance(8)) decline();
    tempt_fate();
}

void Shopper::tempt_fate() {
    if (!network_.stormy || !network_.chance(4)) return;
    closes_app_ = network_.chance(2);
    network_.after(network_.between(1ms, 90ms), [&network = network_] {
        SimulatedServer& server = network.servers()[network.below(network.servers().size())];
        if (server.is_running()) server.crash();
    });
}

void Shopper::shop() {
    if (!receipts.collected_reward && network_.chance(3)) {
        return insist({"POST", "/api/v1/streak-rewards", token_}, [this](int status, const std::string&, bool) {
            receipts.collected_reward = findings_.expect(status == 200, "the daily reward was refused");
        });
    }
    // From two devices at once.
    for (const std::string offer : {"hammers", network_.chance(2) ? "hammers" : "life"}) {
        const std::string key = new_key();
        const std::string body = (R"({"offer": ")" + offer).append(R"(", "requestKey": ")").append(key).append("\"}");
        insist({"POST", "/api/v1/purchases", token_, body},
               [this, key, offer](int status, const std::string&, bool in_doubt) {
                   findings_.expect(status == 200 || status == 409, "a purchase failed");
                   findings_.count(status == 200 ? "purchases" : "purchases refused");
                   if (status == 200) receipts.purchases[key] = offer;
                   if (status != 200 && in_doubt) receipts.doubtful_purchases[key] = offer;
               });
    }
}

void Shopper::grant() {
    const std::string keyed = R"({"reason": "an order", "requestKey": ")" + new_key() + '"';
    const std::string player = "players/" + to_hex(id);
    const auto refunded = [this](int status, const std::string&, bool) {
        receipts.grants -= findings_.expect(status == 200, "a refund failed") ? 1 : 0;
        findings_.count("refunds");
    };
    insist(admin_post(player + "/grants", keyed + R"(, "items": {"coins": )" + std::to_string(coins_granted) + "}}"),
           [this, player, keyed, refunded](int status, const std::string&, bool in_doubt) {
               receipts.grants += findings_.expect(status == 200, "a grant failed") ? 1 : 0;
               findings_.count_if(in_doubt, "grants that were repeated");
               if (network_.chance(4)) insist(admin_post(player + "/refunds", keyed + "}"), refunded);
           });
}

void Shopper::void_last_game() {
    const std::string game = std::exchange(last_game_id_, "");
    const std::string note = R"({"by": "Mia", "reason": "a report")";
    const auto voided = [this, game, note](int status, const std::string& body, bool) {
        v1::StaffAction action;
        findings_.expect(status == 200 && !from_json(body, action), "a void failed");
        receipts.voided.insert(game);
        if (network_.chance(2)) return;
        insist(admin_post("actions/" + action.action_id() + "/undo", note + "}"),
               [this, game](int, const std::string&, bool) {
                   receipts.voided.erase(game);
                   findings_.count("voids undone");
               });
    };
    insist(admin_post("actions", note + R"(, "kind": "ACTION_KIND_VOID", "gameId": ")" + game +
                                     R"(", "requestKey": ")" + new_key() + "\"}"),
           voided);
}

void Shopper::insist(const tools::Transport::Call& call, const Answered& answered, bool in_doubt) {
    ++requests_open_;
    network_.request(call, [this, call, answered, in_doubt](int status, const std::string& body) {
        if (status != 0 && status != 429 && status < 500) {
            --requests_open_;
            return answered(status, body, in_doubt);
        }
        network_.after(250ms, [this, call, answered] {
            --requests_open_;
            insist(call, answered, true);
        });
    });
}

tools::Transport::Call Shopper::admin_post(const std::string& path, std::string body) {
    return {"POST", "/admin/v1/" + path, Machine::admin_token, std::move(body)};
}

std::string Shopper::new_key() {
    Bytes<16> bytes{};
    network_.fill_random(bytes);
    return to_hex(bytes);
}

}  // namespace match3::server
