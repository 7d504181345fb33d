#include "session/play.hpp"

#include <random>

#include "codec/codec.hpp"
#include "match3/wire/field_reader.hpp"
#include "session/waves.hpp"
#include "wire/decode.hpp"

namespace match3::sdk {
namespace {

static_assert(client::max_frame_bytes == MATCH3_MAX_FRAME_BYTES);

/// Of the kinds that are known. With more than one, the client might act on another than the session tells of.
int messages_in(std::string_view frame) {
    int count = 0;
    try {
        for (wire::Fields field(frame); field.next();) {
            const std::uint32_t number = field.key() >> 3;
            if (field.key() == wire::delimited(number) && types::server_message.field(number) != nullptr) ++count;
        }
    } catch (const std::exception&) {
        throw Malformed("it is not protobuf");
    }
    return count;
}

/// An app may count on a refusal having its error.
bool lacks_error(const match3_v1_server_message& message) {
    if (message.join_refused != nullptr) return message.join_refused->error == nullptr;
    const match3_v1_start_refused* refused = message.lobby ? message.lobby->start_refused : nullptr;
    return refused != nullptr && refused->error == nullptr;
}

}  // namespace

Play::Play(const match3_session_options& options, Network& network, Events& events, Storage& storage)
    : network_(network),
      events_(events),
      app_version_(options.app_version ? options.app_version : ""),
      asks_to_be_ready_(options.asks_to_be_ready),
      client_(match3_client_new("", options.capabilities, std::random_device()())),
      fairness_(storage) {}

void Play::use_token(match3_time now, const std::string& token) {
    flush(now);
    if (client_->link.online()) events_.push({{.kind = MATCH3_ON_DISCONNECTED}});
    network_.cancel(socket_);
    // A link stops only for a code that forbids reconnecting. The app is not to hear of this one.
    match3_client_socket_closed(client_.get(), now, client::close_code::replaced);
    while (match3_client_poll(client_.get()) != nullptr) {
    }
    client_->token = token;
    token_refused_ = false;
    match3_client_set_version(client_.get(), app_version_.c_str());
    if (!token.empty()) match3_client_connect(client_.get(), now);
    flush(now);
}

void Play::forget(match3_time now) {
    lobby_.forget();
    leave(now);
}

bool Play::ask(match3_time now, const Field& kind, const Source& request) {
    if (kind.number == MATCH3_V1_LOBBY_REQUEST_IS_FOLLOW) leave(now);
    const bool taken = lobby_.ask(now, kind, request);
    flush(now);
    return taken;
}

void Play::join(match3_time now, const std::string& game_id) {
    lobby_.left_game();
    const std::string& nonce = fairness_.enter(game_id);
    match3_client_join(client_.get(), now, game_id.c_str(), reinterpret_cast<const std::uint8_t*>(nonce.data()));
    flush(now);
}

void Play::watch(match3_time now, const std::string& game_id, std::uint32_t seat) {
    lobby_.left_game();
    fairness_.enter(game_id);
    match3_client_watch(client_.get(), now, game_id.c_str(), seat);
    flush(now);
}

void Play::leave(match3_time now) {
    lobby_.left_game();
    match3_client_leave(client_.get());
    flush(now);
}

void Play::tick(match3_time now) {
    flush(now);
    const bool was_opening = socket_ != 0 && !client_->link.online();
    match3_client_tick(client_.get(), now);
    flush(now);
    if (was_opening && socket_ == 0) events_.log(network_.server() + " did not answer in time");
}

void Play::receive(match3_time now, const Report& report) {
    flush(now);
    if (socket_ == 0 || report.id != socket_) return;
    if (report.what == Report::What::frame) return receive_frame(now, report.bytes);
    if (report.what == Report::What::opened) {
        match3_client_socket_opened(client_.get(), now);
    } else {
        socket_ = 0;
        if (!report.bytes.empty()) events_.log("the socket to " + network_.server() + " failed: " + report.bytes);
        match3_client_socket_closed(client_.get(), now, report.code);
    }
    flush(now);
}

void Play::receive_frame(match3_time now, std::string_view bytes) {
    try {
        // The client reads only what it needs, so the whole is checked before the client acts on any of it.
        if (bytes.size() > MATCH3_MAX_FRAME_BYTES) throw Malformed("it is too large");
        if (messages_in(bytes) > 1) throw Malformed("it holds several messages");
        Frame frame{std::make_shared<Arena>()};
        frame.message =
            static_cast<const match3_v1_server_message*>(from_binary(types::server_message, bytes, *frame.arena));
        const client::Mirror* mirror = client_->seat.mirror();
        if (mirror != nullptr) frame.before = mirror->grid();
        auto read = client::decode(bytes, mirror ? mirror->grid().width() : max_board_side);
        if (!read || lacks_error(*frame.message)) throw Malformed("it breaks the protocol's rules");
        frame.read = std::move(*read);

        if (frame.message->offer != nullptr && client_->link.online()) fairness_.offered(*frame.message->offer);
        match3_client_socket_received(client_.get(), now, bytes.data(), bytes.size());
        obey(now, &frame);
    } catch (const Malformed& cause) {
        drop_malformed(now, cause);
    }
}

void Play::drop_malformed(match3_time now, const Malformed& cause) {
    events_.log(std::string("the server sent a malformed frame: ") + cause.what());
    client_->link.drop(now, client::close_code::protocol_error);
    flush(now);
}

void Play::obey(match3_time now, const Frame* frame) {
    while (const match3_event* event = match3_client_poll(client_.get())) {
        switch (event->kind) {
            case MATCH3_EVENT_OPEN_SOCKET:
                cause_.reset();
                socket_ = network_.open_socket();
                break;
            case MATCH3_EVENT_SEND:
                if (socket_ != 0) network_.send_frame(socket_, event->data, event->size);
                break;
            case MATCH3_EVENT_CLOSE_SOCKET: network_.cancel(socket_); break;
            case MATCH3_EVENT_DISCONNECTED:
            case MATCH3_EVENT_STOPPED: tell_of_link(*event); break;
            default:
                if (frame != nullptr) tell_of_frame(now, *event, *frame);
        }
    }
}

void Play::tell_of_link(const match3_event& event) {
    if (event.kind == MATCH3_EVENT_DISCONNECTED) {
        // A STOPPED follows if the link has no time at which to try again.
        if (client_->link.deadline() == MATCH3_NEVER) return;
        return events_.push({{.kind = MATCH3_ON_DISCONNECTED, .close_code = event.code}});
    }
    const std::string name = match3_enum_name("CloseCode", event.code);
    Event stopped = cause_ ? *cause_ : with_error(MATCH3_ON_STOPPED, "the server closed the socket with " + name);
    stopped.shown.kind = MATCH3_ON_STOPPED;
    stopped.shown.close_code = event.code;
    token_refused_ = event.code == MATCH3_V1_CLOSE_CODE_UNAUTHENTICATED || stopped.shown.error->account_moved;
    events_.push(std::move(stopped));
}

void Play::tell_of_frame(match3_time now, const match3_event& event, const Frame& frame) {
    const match3_v1_server_message& message = *frame.message;
    switch (event.kind) {
        case MATCH3_EVENT_CONNECTED:
            token_refused_ = false;
            events_.push({{.kind = MATCH3_ON_CONNECTED, .welcome = message.welcome}, frame.arena});
            return lobby_.connected(now);
        case MATCH3_EVENT_ERROR:
            cause_ = {{.kind = MATCH3_ON_ERROR, .error = message.error}, frame.arena};
            return events_.push(*cause_);
        case MATCH3_EVENT_LOBBY: return tell_of_lobby(now, {{.lobby = message.lobby}, frame.arena});
        case MATCH3_EVENT_JOIN_REFUSED: {
            const match3_v1_join_refused& refused = *message.join_refused;
            return events_.push(
                {{.kind = MATCH3_ON_FAILED, .error = refused.error, .game_id = refused.game_id}, frame.arena});
        }
        case MATCH3_EVENT_DESYNC: return events_.log("the board differs from the server's, and is being fetched again");
        case MATCH3_EVENT_SNAPSHOT: lobby_.seated(now); [[fallthrough]];
        default: return tell_of_game(event, frame);
    }
}

void Play::tell_of_lobby(match3_time now, Event event) {
    const match3_v1_lobby_event& news = *event.shown.lobby;
    if (news.kind == 0) return;
    event.shown.error = error_in(news);
    event.shown.kind = event.shown.error ? MATCH3_ON_FAILED : MATCH3_ON_LOBBY;
    events_.push(std::move(event));
    if (!lobby_.receive(news)) return;
    if (!asks_to_be_ready_ || news.game_assigned->ready_within_ms == 0) join(now, news.game_assigned->game_id);
}

void Play::tell_of_game(const match3_event& news, const Frame& frame) {
    const client::Mirror* mirror = client_->seat.mirror();
    if (mirror == nullptr) return;
    const match3_v1_snapshot* snapshot = frame.message->snapshot;
    const match3_v1_update* update = frame.message->update;
    const match3_v1_state* state = snapshot ? snapshot->state : update ? update->state : nullptr;
    Event event{{.game_id = frame.arena->keep_text(mirror->game().id)}, frame.arena};
    show_grid(event, mirror->grid());
    const auto tell = [&](std::uint32_t kind) {
        event.shown.kind = kind;
        events_.push(event);
    };
    if (news.kind == MATCH3_EVENT_REFUSED) {
        event.shown.refusal = news.code;
        return tell(MATCH3_ON_REFUSED);
    }
    if (state == nullptr) return;
    event.shown.snapshot = snapshot;
    event.shown.update = update;
    event.shown.state = state;

    switch (news.kind) {
        case MATCH3_EVENT_SNAPSHOT:
            fairness_.dealt(*snapshot);
            tell(MATCH3_ON_SNAPSHOT);
            return tell(MATCH3_ON_BOARD);
        case MATCH3_EVENT_ACCEPTED:
        case MATCH3_EVENT_UPDATED:
            event.shown.kind = MATCH3_ON_MOVE;
            event.shown.own = news.kind == MATCH3_EVENT_ACCEPTED;
            tell_waves(events_, event, frame.before, std::get<client::Update>(frame.read).diff);
            return tell(MATCH3_ON_BOARD);
        case MATCH3_EVENT_GAME_OVER: {
            static constexpr match3_v1_seat_result no_result{};
            const std::uint32_t seat = mirror->game().seat;
            const bool listed = state->ending != nullptr && seat < state->ending->seats_count;
            event.shown.result = listed ? state->ending->seats[seat] : &no_result;
            event.shown.seed = fairness_.judge(state->secret);
            return tell(MATCH3_ON_GAME_OVER);
        }
    }
}

}  // namespace match3::sdk
