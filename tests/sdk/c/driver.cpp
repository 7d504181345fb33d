// The C SDK's driver for the conformance suite in sdk/conformance. It uses only the installed headers.
#include <deque>
#include <iostream>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <utility>

#include <nlohmann/json.hpp>

#include "match3/network.h"
#include "match3/session.h"

namespace {

using Json = nlohmann::json;

constexpr std::uint32_t step_ms = 10;

void say(const std::string& event, Json fields = Json::object()) {
    fields["event"] = event;
    std::cout << fields.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n' << std::flush;
}

std::uint32_t value_named(const char* type, const std::string& name) {
    for (std::uint32_t value = 0; value < 256; ++value) {
        if (name == match3_enum_name(type, value)) return value;
    }
    return 0;
}

Json json_of(const char* type, const void* message) {
    std::string text(match3_to_json(type, message, nullptr, 0), '\0');
    match3_to_json(type, message, text.data(), text.size() + 1);
    return Json::parse(text);
}

class Driver {
public:
    Driver() = default;
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver() {
        match3_view_free(view_);
        match3_session_free(session_);
    }

    void obey(const Json& command) {
        const std::string what = command.at("do");
        const auto text = [&](const char* name) { return command.value(name, std::string()); };
        const std::uint32_t mode = value_named("Mode", text("mode"));
        if (what == "swipe") {
            swipe_ = command;
            return;
        }
        const match3_swap cells{command.value("fromX", 0), command.value("fromY", 0), command.value("toX", 0),
                                command.value("toY", 0)};
        const std::string code = text("code");
        const match3_v1_enter_queue queue{.mode = mode};
        const match3_v1_create_room room{.mode = mode};
        const match3_v1_join_room entry{.code = code.c_str()};
        const match3_v1_draw draw{.wanted = command.value("wanted", false)};

        if (what == "start") start(text("server"), text("token"));
        if (what == "connect") match3_session_connect(session_);
        if (what == "play") match3_session_play(session_, mode, text("level").c_str());
        if (what == "join") match3_session_join(session_, text("gameId").c_str());
        if (what == "watch") match3_session_watch(session_, text("gameId").c_str(), command.value("seat", 0U));
        if (what == "swap") match3_session_swap(session_, &cells);
        if (what == "boost") match3_session_boost(session_, value_named("Booster", text("booster")), &cells);
        if (what == "resign") match3_session_resign(session_);
        if (what == "leave") match3_session_leave(session_);
        if (what == "enterQueue") match3_lobby_enter_queue(session_, &queue);
        if (what == "createRoom") match3_lobby_create_room(session_, &room);
        if (what == "joinRoom") match3_lobby_join_room(session_, &entry);
        if (what == "startRoom") match3_lobby_start_room(session_, nullptr);
        if (what == "stopWaiting") match3_lobby_stop_waiting(session_, nullptr);
        if (what == "rematch") match3_lobby_rematch(session_, nullptr);
        if (what == "draw") match3_lobby_draw(session_, &draw);
        if (what == "call") {
            const std::string body = command.contains("body") ? command["body"].dump() : "";
            match3_session_call(session_, text("method").c_str(), text("url").c_str(), body.c_str());
        }
    }

    void step() {
        if (session_ == nullptr) return std::this_thread::sleep_for(std::chrono::milliseconds(step_ms));
        if (swipe_) try_swipe();
        if (const match3_session_event* event = match3_session_wait(session_, step_ms)) tell(*event);
    }

private:
    void start(const std::string& server, const std::string& token) {
        const match3_session_options options{.server = server.c_str(),
                                             .transport = match3_network_new(nullptr),
                                             .capabilities = MATCH3_EVERY_CAPABILITY,
                                             .token = token.c_str()};
        const char* problem = nullptr;
        session_ = match3_session_new(MATCH3_SDK_VERSION, &options, &problem);
        if (session_ == nullptr) throw std::runtime_error(problem);
        view_ = match3_view_new(match3_session_client(session_), match3_session_now(session_));
        match3_view_place(view_, 0, 0, 1, 1);
    }

    void try_swipe() {
        const match3_time now = match3_session_now(session_);
        if (!match3_view_frame(view_, now)->settled || !match3_client_can_swap(match3_session_client(session_))) return;
        match3_view_touch(view_, now, MATCH3_TOUCH_DOWN, 0, swipe_->at("fromX"), swipe_->at("fromY"));
        match3_view_touch(view_, now, MATCH3_TOUCH_MOVE, 0, swipe_->at("toX"), swipe_->at("toY"));
        match3_view_touch(view_, now, MATCH3_TOUCH_UP, 0, swipe_->at("toX"), swipe_->at("toY"));
        swipe_.reset();
    }

    void tell(const match3_session_event& event) {
        const auto code = [&] { return Json{{"code", match3_enum_name("ErrorCode", event.error->code)}}; };
        switch (event.kind) {
            case MATCH3_ON_CONNECTED: return say("connected", {{"playerId", event.welcome->player_id}});
            case MATCH3_ON_DISCONNECTED: return say("disconnected");
            case MATCH3_ON_STOPPED: return say("stopped", {{"code", event.close_code}});
            case MATCH3_ON_ERROR: return say("error", {{"message", event.error->message}});
            case MATCH3_ON_FAILED: return say("failed", code());
            case MATCH3_ON_REFUSED:
                return say("refused", {{"reason", match3_enum_name("RefusalReason", event.refusal)}});
            case MATCH3_ON_ANSWER:
                if (event.error != nullptr) return say("answer", code());
                return say("answer",
                           {{"body", event.answer ? json_of(event.answer_type, event.answer) : Json::object()}});
            case MATCH3_ON_LOBBY: {
                Json fields{{"kind", json_of("LobbyEvent", event.lobby).begin().key()}};
                if (event.lobby->room != nullptr) fields["code"] = event.lobby->room->code;
                if (event.lobby->game_assigned == nullptr) say("lobby", fields);
                break;
            }
            case MATCH3_ON_GAME_OVER: {
                const char* seed = event.seed == MATCH3_SEED_FAIR     ? "fair"
                                   : event.seed == MATCH3_SEED_UNFAIR ? "unfair"
                                                                      : "unknown";
                return say("over", {{"gameId", event.game_id}, {"seed", seed}});
            }
            default: tell_of_board(event);
        }
    }

    void tell_of_board(const match3_session_event& event) {
        const auto at = [&](int x, int y) { return y * static_cast<int>(event.width) + x; };
        const auto add = [&](const Json& step) { steps_.push_back(step); };
        if (event.kind == MATCH3_ON_MOVE) {
            steps_ = Json::array();
            if (const auto* swap = event.update->swap)
                add({"swap", at(swap->from_x, swap->from_y), at(swap->to_x, swap->to_y)});
        } else if (event.kind == MATCH3_ON_WAVE) {
            const match3_wave& wave = *event.wave;
            for (const auto& cell : std::span(wave.cleared, wave.cleared_count)) add({"clear", at(cell.x, cell.y)});
            for (const auto& list :
                 {std::span(wave.changed, wave.changed_count), std::span(wave.made, wave.made_count)}) {
                for (const auto& cell : list) add({"set", at(cell.x, cell.y), cell.contents});
            }
            Json move = Json::array({"move"});
            for (const auto& fall : std::span(wave.moved, wave.moved_count)) {
                move.push_back(at(fall.from_x, fall.from_y));
                move.push_back(at(fall.to_x, fall.to_y));
            }
            if (wave.moved_count > 0) add(move);
            for (const auto& fall : std::span(wave.entered, wave.entered_count))
                add({"set", at(fall.to_x, fall.to_y), fall.contents});
        } else if (event.kind == MATCH3_ON_BOARD) {
            Json board{{"gameId", event.game_id},
                       {"number", event.state->number},
                       {"score", event.state->score},
                       {"width", event.width},
                       {"cells", std::vector(event.cells, event.cells + event.width * event.height)}};
            if (event.update != nullptr) board["steps"] = steps_;
            say("board", board);
        }
    }

    match3_session* session_ = nullptr;
    match3_view* view_ = nullptr;
    std::optional<Json> swipe_;
    Json steps_;
};

/// Reads standard input on a thread of its own.
class Commands {
public:
    Commands() : reader_([this] { read(); }) {}

    /// Nothing at the end of the input.
    std::optional<std::deque<std::string>> take() {
        const std::lock_guard lock(mutex_);
        if (ended_ && lines_.empty()) return std::nullopt;
        return std::exchange(lines_, {});
    }

private:
    void read() {
        for (std::string line; std::getline(std::cin, line);) {
            const std::lock_guard lock(mutex_);
            lines_.push_back(line);
        }
        const std::lock_guard lock(mutex_);
        ended_ = true;
    }

    std::mutex mutex_;
    std::deque<std::string> lines_;
    bool ended_ = false;
    std::jthread reader_;
};

}  // namespace

int main() {
    // Or the reading thread would flush the output.
    std::cin.tie(nullptr);
    try {
        say("ready", {{"can", {"http", "seed", "touch", "waves"}}});
        Driver driver;
        for (Commands commands; const auto lines = commands.take(); driver.step()) {
            for (const std::string& line : *lines) driver.obey(Json::parse(line));
        }
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
