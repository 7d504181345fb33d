#include "tools/player/player.hpp"

#include <google/protobuf/util/json_util.h>

#include "match3/replay/bytes.hpp"
#include "match3/v1/admin.pb.h"
#include "match3/v1/api.pb.h"
#include "match3/v1/play.pb.h"
#include "tools/player/swap_finder.hpp"

namespace match3::tools {
namespace {

template <class Message>
Message parse(const match3_event& event) {
    Message message;
    message.ParseFromArray(event.data, static_cast<int>(event.size));
    return message;
}

constexpr std::int64_t retry_after_ms = 250;

template <class Message>
Message parse_json(const std::string& text) {
    google::protobuf::util::JsonParseOptions options;
    options.ignore_unknown_fields = true;
    Message message;
    return google::protobuf::util::JsonStringToMessage(text, &message, options).ok() ? message : Message();
}

/// The first that has not been won, or the last.
std::string next_level(const v1::GetCampaignResponse& campaign) {
    std::string id;
    for (const v1::CampaignLevel& each : campaign.levels()) {
        id = each.level().id();
        if (!each.won()) break;
    }
    return id;
}

}  // namespace

Player::Player(Transport& transport, Tally& tally, Mode mode, std::string level, const Studio* studio)
    : transport_(transport), tally_(tally), mode_(mode), level_(std::move(level)), studio_(studio) {}

void Player::connect(std::string token) {
    token_ = std::move(token);
    const auto jitter_seed = static_cast<std::uint32_t>(std::stoul(random_key().substr(0, 8), nullptr, 16));
    client_.reset(match3_client_new(token_.c_str(), every_capability, jitter_seed));
    // A game's oldest version is about its own apps, and must not turn these tools away.
    match3_client_set_version(client_.get(), "999999999");
    match3_client_connect(client_.get(), transport_.now_ms());
    on_signed_up();
    drain();
}

void Player::tick() {
    const std::int64_t now = transport_.now_ms();
    if (!retries_.empty() && now >= retry_at_ms_) {
        for (const auto& retry : std::exchange(retries_, {})) retry();
    }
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

std::optional<match3_swap> Player::legal_swap() const {
    if (game()->hint != nullptr) return *game()->hint;
    // Racers start from one board, and would draw every race if they chose alike.
    return find_swap(*client_, game()->checksum / (game()->seat + 1));
}

void Player::play(const match3_swap& swap) {
    move_unanswered_ = match3_client_swap(client_.get(), transport_.now_ms(), &swap);
    drain();
}

void Player::boost(std::uint32_t booster, const match3_swap& cells) {
    const bool aimed = booster == MATCH3_BOOSTER_HAMMER || booster == MATCH3_BOOSTER_FREE_SWAP ||
                       booster == MATCH3_BOOSTER_ROW || booster == MATCH3_BOOSTER_COLUMN;
    move_unanswered_ = match3_client_boost(client_.get(), transport_.now_ms(), booster, aimed ? &cells : nullptr);
    drain();
}

std::uint32_t Player::boosters_left(std::uint32_t booster) const {
    return match3_client_boosters(client_.get(), booster);
}

void Player::resign() {
    match3_client_resign(client_.get(), transport_.now_ms());
    drain();
}

void Player::ask_for_game() {
    match3_client_leave(client_.get());
    known_.reset();
    move_unanswered_ = false;
    last_offer_ = 0;
    moves_from_elsewhere_ = 0;
    if (studio_ != nullptr) {
        order_game();
    } else {
        request_key_ = random_key();
        send_game_request();
    }
    drain();
}

void Player::take_seat_back() {
    match3_client_connect(client_.get(), transport_.now_ms());
    drain();
}

void Player::send_game_request(bool with_bot) {
    v1::LobbyRequest request;
    if (seats_in(mode_) > 1 && !with_bot) {
        request.mutable_enter_queue()->set_request_key(request_key_);
        request.mutable_enter_queue()->set_mode(static_cast<v1::Mode>(mode_));
    } else {
        request.mutable_start_game()->set_request_key(request_key_);
        request.mutable_start_game()->set_mode(static_cast<v1::Mode>(mode_));
        request.mutable_start_game()->set_level(level_);
    }
    const std::string bytes = request.SerializeAsString();
    match3_client_send_lobby(client_.get(), transport_.now_ms(), bytes.data(), bytes.size());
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
            if (event.code == v1::CLOSE_CODE_REPLACED) return on_replaced();
            fail("the server closed the connection with code " + std::to_string(event.code));
            break;
        case MATCH3_EVENT_JOIN_REFUSED: on_join_refused(event); break;
        case MATCH3_EVENT_ERROR:
            // A slow link can bunch up messages that were sent far enough apart. The library reconnects.
            if (event.code != v1::ERROR_CODE_RATE_LIMITED)
                fail("the server said: " + parse<v1::Error>(event).message());
            break;
        case MATCH3_EVENT_SNAPSHOT:
        case MATCH3_EVENT_UPDATED:
        case MATCH3_EVENT_ACCEPTED: reconcile(); break;
        case MATCH3_EVENT_REFUSED:
            move_unanswered_ = false;
            // These two are how a move that met a deadline on its way is answered.
            if (event.code != v1::REFUSAL_REASON_GAME_OVER && event.code != v1::REFUSAL_REASON_NOT_YOUR_TURN)
                ++tally_.refusals;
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
    // With the queue's key, so that it makes no second game if an opponent has been found meanwhile.
    if (news.queued().bot_offered() && news.queued().request_key() == request_key_) return send_game_request(true);
    if (const v1::Error& error = news.start_refused().error(); error.has_retry_after_seconds()) {
        retry_at_ms_ = transport_.now_ms() + std::int64_t{error.retry_after_seconds()} * 1000;
        retries_.emplace_back([this] {
            if (!request_key_.empty()) send_game_request();
        });
        return;
    }
    if (news.has_start_refused()) return fail("cannot start a game: " + news.start_refused().error().message());
    if (!news.has_game_assigned() || news.game_assigned().request_key() != request_key_) return;
    request_key_.clear();
    join(news.game_assigned().game_id());
}

void Player::on_join_refused(const match3_event& event) {
    const auto error = parse<v1::Error>(event);
    if (error.code() == v1::ERROR_CODE_GAME_VOID && seats_in(mode_) > 1 && !known_) {
        ++tally_.void_games;
        return ask_for_game();
    }
    tally_.lost_moves += known_ ? known_->moves : 0;
    fail("cannot join the game: " + error.message());
}

void Player::join(const std::string& game_id) {
    Bytes<MATCH3_NONCE_SIZE> nonce{};
    transport_.fill_random(nonce);
    match3_client_join(client_.get(), transport_.now_ms(), game_id.c_str(), nonce.data());
    drain();
}

void Player::reconcile() {
    Known now{game()->number, game()->checksum, game()->moves};
    for (std::uint32_t booster = MATCH3_BOOSTER_HAMMER; booster <= MATCH3_BOOSTER_STARTING_SPECIALS; ++booster) {
        now.boosters_left += boosters_left(booster);
    }
    const Known before = known_.value_or(Known{0, now.checksum, 0, now.boosters_left});
    const std::int64_t boosted = std::int64_t{before.boosters_left} - now.boosters_left;
    const std::int64_t gained = std::int64_t{now.moves} - before.moves + boosted;
    if (gained < 0) tally_.lost_moves -= gained;
    const bool rival_moved = game()->turn != nullptr && now.number > before.number;
    if (gained == 0 && ((now.checksum != before.checksum && !rival_moved) || now.number < before.number))
        ++tally_.lost_moves;
    const std::int64_t unasked = std::max<std::int64_t>(gained - (move_unanswered_ ? 1 : 0), 0);
    const std::int64_t from_elsewhere = std::min(unasked, moves_from_elsewhere_);
    moves_from_elsewhere_ -= from_elsewhere;
    tally_.doubled_moves += unasked - from_elsewhere;
    known_ = now;
    checked_ = true;
    if (gained != 0 && std::exchange(move_unanswered_, false)) {
        ++tally_.moves;
        tally_.boosters += boosted > 0 ? 1 : 0;
        on_answer();
    }
    // `on_answer` may have left the game.
    if (known_ && game()->continue_number > last_offer_) {
        last_offer_ = game()->continue_number;
        on_offer();
    }
}

std::string Player::random_key() {
    Bytes<16> bytes{};
    transport_.fill_random(bytes);
    return to_hex(bytes);
}

void Player::start() {
    if (studio_ == nullptr) {
        return fetch({"POST", "/api/v1/guests", "", R"({"requestKey":")" + random_key() + "\"}"},
                     [this](const std::string& body) { connect(parse_json<v1::CreateGuestResponse>(body).token()); });
    }
    fetch(studio_->admin, studio_->find_or_create_player("bot-" + random_key()), [this](const std::string& player) {
        player_id_ = parse_json<v1::Player>(player).player_id();
        fetch(studio_->admin, studio_->issue_token(player_id_),
              [this](const std::string& issued) { connect(parse_json<v1::IssueTokenResponse>(issued).token()); });
    });
}

void Player::order_game() {
    const auto order = [this](const std::string& level) {
        fetch(studio_->admin, studio_->create_game(random_key(), player_id_, mode_, level),
              [this](const std::string& game) { join(parse_json<v1::Game>(game).game_id()); });
    };
    if (!level_.empty() || mode_ != Mode::campaign) return order(level_);
    fetch({"GET", "/api/v1/campaign", token_},
          [order](const std::string& body) { order(next_level(parse_json<v1::GetCampaignResponse>(body))); });
}

void Player::on_offer() {
    const std::uint32_t number = game()->continue_number;
    if (studio_ == nullptr || number > studio_->continues || game()->booster_only) return resign();
    // The offer may run out first, and the game's end then says so.
    constexpr int too_late = 409;
    fetch(
        studio_->admin, studio_->grant_continue(game()->id, number), [this](const std::string&) { ++tally_.continues; },
        too_late);
}

void Player::fetch(Transport& from, const Transport::Call& call, Then then, int harmless_status) {
    ++requests_open_;
    from.request(call,
                 [this, &from, call, then = std::move(then), harmless_status](int status, const std::string& body) {
                     --requests_open_;
                     if (status == 200) return then(body);
                     if (status == 0 || status == 429 || status >= 500) {
                         if (retries_.empty()) retry_at_ms_ = transport_.now_ms() + retry_after_ms;
                         retries_.emplace_back(
                             [this, &from, call, then, harmless_status] { fetch(from, call, then, harmless_status); });
                     } else if (status != harmless_status) {
                         fail(call.path + " gave status " + std::to_string(status) + ": " +
                              parse_json<v1::ErrorResponse>(body).error().message());
                     }
                 });
}

}  // namespace match3::tools
