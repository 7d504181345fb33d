#include "tools/player/player.hpp"

#include <google/protobuf/util/json_util.h>

#include "match3/replay/bytes.hpp"
#include "match3/v1/api.pb.h"
#include "match3/v1/play.pb.h"

namespace match3::tools {
namespace {

constexpr std::int64_t retry_after_ms = 250;

template <class Message>
Message parse(const match3_event& event) {
    Message message;
    message.ParseFromArray(event.data, static_cast<int>(event.size));
    return message;
}

template <class Message>
Message parse_json(const std::string& text) {
    google::protobuf::util::JsonParseOptions options;
    options.ignore_unknown_fields = true;
    Message message;
    return google::protobuf::util::JsonStringToMessage(text, &message, options).ok() ? message : Message();
}

}  // namespace

Player::Player(Transport& transport, Tally& tally, bool campaign, std::string level)
    : transport_(transport), tally_(tally), campaign_(campaign), level_(std::move(level)) {}

void Player::start() {
    fetch({"POST", "/api/v1/guests", "", R"({"requestKey":")" + random_key() + "\"}"}, [this](const std::string& body) {
        token_ = parse_json<v1::CreateGuestResponse>(body).token();
        const auto jitter_seed = static_cast<std::uint32_t>(std::stoul(random_key().substr(0, 8), nullptr, 16));
        client_.reset(match3_client_new(token_.c_str(), MATCH3_CAN_SHOW_CLOCK | MATCH3_CAN_SHOW_SPECIALS, jitter_seed));
        match3_client_connect(client_.get(), transport_.now_ms());
        ask_for_game();
    });
}

void Player::tick() {
    const std::int64_t now = transport_.now_ms();
    if (retry_ && now >= retry_at_ms_) std::exchange(retry_, nullptr)();
    if (!client_ || failed_) return;
    if (match3_client_deadline(client_.get()) <= now) match3_client_tick(client_.get(), now);
    drain();
}

const match3_game* Player::game() const {
    return client_ ? match3_client_game(client_.get()) : nullptr;
}

bool Player::can_move() const {
    return client_ && !failed_ && match3_client_can_swap(client_.get()) &&
           (ms_per_message_ == 0 || transport_.now_ms() >= next_message_ms_);
}

void Player::play(const match3_swap& swap) {
    swap_unanswered_ = match3_client_swap(client_.get(), transport_.now_ms(), &swap);
    drain();
}

void Player::resign() {
    match3_client_resign(client_.get(), transport_.now_ms());
    drain();
}

void Player::ask_for_game() {
    match3_client_leave(client_.get());
    known_ = swap_unanswered_ = false;
    known_moves_ = 0;
    request_key_ = random_key();
    send_game_request();
    drain();
}

void Player::send_game_request() {
    v1::LobbyRequest request;
    request.mutable_start_game()->set_request_key(request_key_);
    request.mutable_start_game()->set_mode(campaign_ ? v1::MODE_CAMPAIGN : v1::MODE_SOLO);
    request.mutable_start_game()->set_level(level_);
    const std::string bytes = request.SerializeAsString();
    match3_client_send_lobby(client_.get(), transport_.now_ms(), bytes.data(), bytes.size());
}

void Player::fetch(const Transport::Call& call, std::function<void(const std::string& body)> then) {
    transport_.request(call, [this, call, then = std::move(then)](int status, const std::string& body) {
        if (status == 200) return then(body);
        if (status != 0 && status != 429 && status < 500) {
            return fail(call.path + " gave status " + std::to_string(status) + ": " +
                        parse_json<v1::ErrorResponse>(body).error().message());
        }
        retry_ = [this, call, then] { fetch(call, then); };
        retry_at_ms_ = transport_.now_ms() + retry_after_ms;
    });
}

void Player::fail(const std::string& cause) {
    if (std::exchange(failed_, true)) return;
    if (tally_.failures++ == 0) tally_.first_failure = cause;
    socket_.reset();
}

void Player::opened() {
    match3_client_socket_opened(client_.get(), transport_.now_ms());
    drain();
}

void Player::received(std::string_view message) {
    match3_client_socket_received(client_.get(), transport_.now_ms(), message.data(), message.size());
    drain();
}

void Player::closed(std::uint32_t code) {
    socket_.reset();
    match3_client_socket_closed(client_.get(), transport_.now_ms(), code);
    drain();
}

void Player::drain() {
    if (std::exchange(draining_, true)) return;
    const auto handle_all = [this] {
        for (const match3_event* event = nullptr; !failed_ && (event = match3_client_poll(client_.get())) != nullptr;) {
            handle(*event);
        }
    };
    handle_all();
    if (can_move()) on_turn();
    handle_all();
    draining_ = false;
}

void Player::handle(const match3_event& event) {
    switch (event.kind) {
        case MATCH3_EVENT_OPEN_SOCKET: socket_ = transport_.open(*this); break;
        case MATCH3_EVENT_CLOSE_SOCKET: socket_.reset(); break;
        case MATCH3_EVENT_SEND:
            if (socket_) socket_->send({reinterpret_cast<const char*>(event.data), event.size});
            if (ms_per_message_ != 0)
                next_message_ms_ = std::max(next_message_ms_, transport_.now_ms()) + ms_per_message_;
            break;
        case MATCH3_EVENT_CONNECTED: on_connected(event); break;
        case MATCH3_EVENT_DISCONNECTED: checked_ = false; break;
        case MATCH3_EVENT_LOBBY: on_lobby(event); break;
        case MATCH3_EVENT_STOPPED:
            fail("the server closed the connection with code " + std::to_string(event.code));
            break;
        case MATCH3_EVENT_JOIN_REFUSED:
            tally_.lost_moves += known_moves_;
            fail("cannot join the game: " + parse<v1::Error>(event).message());
            break;
        case MATCH3_EVENT_ERROR:
            // A slow link can bunch up messages that were sent far enough apart. The library reconnects.
            if (event.code != v1::ERROR_CODE_RATE_LIMITED)
                fail("the server said: " + parse<v1::Error>(event).message());
            break;
        case MATCH3_EVENT_SNAPSHOT:
        case MATCH3_EVENT_ACCEPTED: reconcile(); break;
        case MATCH3_EVENT_REFUSED:
            swap_unanswered_ = false;
            if (event.code != v1::REFUSAL_REASON_GAME_OVER) ++tally_.refusals;
            on_answer();
            break;
        case MATCH3_EVENT_DESYNC: ++tally_.desyncs; break;
        case MATCH3_EVENT_GAME_OVER:
            ++tally_.games;
            on_game_over();
            break;
        default: break;
    }
}

void Player::on_connected(const match3_event& event) {
    if (std::exchange(connected_before_, true)) ++tally_.reconnects;
    const std::uint32_t rate = parse<v1::Welcome>(event).messages_per_second();
    ms_per_message_ = rate == 0 ? 0 : 1000 / rate + 1;
    if (!request_key_.empty()) send_game_request();
}

void Player::on_lobby(const match3_event& event) {
    const auto news = parse<v1::LobbyEvent>(event);
    if (news.has_start_refused()) return fail("cannot start a game: " + news.start_refused().error().message());
    if (!news.has_game_assigned() || news.game_assigned().request_key() != request_key_) return;
    request_key_.clear();
    Bytes<MATCH3_NONCE_SIZE> nonce{};
    transport_.fill_random(nonce);
    match3_client_join(client_.get(), transport_.now_ms(), news.game_assigned().game_id().c_str(), nonce.data());
}

void Player::reconcile() {
    const match3_game& now = *game();
    const std::int64_t gained = std::int64_t{now.moves} - known_moves_;
    if (gained < 0) tally_.lost_moves -= gained;
    if (gained == 0 && known_ && now.checksum != known_checksum_) ++tally_.lost_moves;
    if (gained > 0) tally_.doubled_moves += gained - (swap_unanswered_ ? 1 : 0);
    known_moves_ = now.moves;
    known_checksum_ = now.checksum;
    known_ = checked_ = true;
    if (gained != 0 && std::exchange(swap_unanswered_, false)) {
        ++tally_.moves;
        on_answer();
    }
}

std::string Player::random_key() {
    Bytes<16> bytes{};
    transport_.fill_random(bytes);
    return to_hex(bytes);
}

}  // namespace match3::tools
