#include "host.hpp"

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

namespace match3::client {
namespace {

std::string describe_frame(const std::string& frame) {
    v1::ClientMessage message;
    EXPECT_TRUE(message.ParseFromString(frame));
    return message.ShortDebugString();
}

std::string describe(const match3_event& event, const std::string& data) {
    const std::string code = std::to_string(event.code);
    const std::string number = std::to_string(event.number);
    switch (event.kind) {
        case MATCH3_EVENT_OPEN_SOCKET: return "open";
        case MATCH3_EVENT_SEND: return describe_frame(data);
        case MATCH3_EVENT_CLOSE_SOCKET: return "close";
        case MATCH3_EVENT_CONNECTED: return "connected";
        case MATCH3_EVENT_DISCONNECTED: return "disconnected " + code;
        case MATCH3_EVENT_STOPPED: return "stopped " + code;
        case MATCH3_EVENT_ERROR: return v1::ErrorCode_Name(event.code);
        case MATCH3_EVENT_LOBBY: return "lobby event";
        case MATCH3_EVENT_JOIN_REFUSED: return "join refused " + v1::ErrorCode_Name(event.code);
        case MATCH3_EVENT_SNAPSHOT: return "snapshot " + number;
        case MATCH3_EVENT_ACCEPTED: return "accepted " + number;
        case MATCH3_EVENT_REFUSED: return v1::RefusalReason_Name(event.code);
        case MATCH3_EVENT_UPDATED: return "updated " + number;
        case MATCH3_EVENT_GAME_OVER: return v1::Verdict_Name(event.code);
        case MATCH3_EVENT_DESYNC: return "desync";
        default: return "unknown event";
    }
}

}  // namespace

v1::ServerMessage parse(const std::string& text) {
    v1::ServerMessage message;
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
    return message;
}

Grid board(const Lines& rows) {
    std::vector<Cell> cells;
    for (const std::string& row : rows) {
        for (const char mark : row) {
            if (mark == '~' || mark == '=') {
                Floor& floor = cells.back().floor;
                floor = floor_with(jelly_on(floor) + int{mark == '~'}, is_exit(floor) || mark == '=');
            } else if (mark == '+') {
                cells.back().cover = Cover::lock;
            } else if (mark >= '0' && mark <= '9') {
                cells.back().counter = static_cast<std::uint8_t>(mark - '0');
            } else {
                cells.push_back(
                    {static_cast<BlockId>(letters.find(mark) + 1), 0, mark == '.' ? Floor::hole : Floor::plain});
            }
        }
    }
    Grid grid(static_cast<int>(cells.size() / rows.size()), static_cast<int>(rows.size()));
    for (int i = 0; i < grid.size(); ++i) grid[i] = cells[i];
    return grid;
}

v1::ServerMessage snapshot(const Lines& rows, std::uint32_t number, const std::string& game_id) {
    v1::ServerMessage message = parse(R"(snapshot {
        mode: MODE_CAMPAIGN  level: "level-01"  commitment: "cccccccccccccccccccccccccccccccc"
        goal { score: 500 }  allowance { moves: 20 }
        profiles { token: "R" color: COLOR_RED swaps: true falls: true points: 10 plain: true }
        profiles { token: "G" color: COLOR_GREEN swaps: true falls: true points: 10 plain: true }
        profiles { token: "B" color: COLOR_BLUE swaps: true falls: true points: 10 plain: true }
        profiles { token: "Y" color: COLOR_YELLOW swaps: true falls: true points: 10 plain: true }
        profiles { token: "#" indestructible: true }
        profiles { token: "R-" color: COLOR_RED swaps: true falls: true points: 10 behavior: BEHAVIOR_LINE
                   areas { left: -11 right: 11 } }
        profiles { token: "R*" color: COLOR_RED swaps: true behavior: BEHAVIOR_BLAST
                   areas { left: -1 top: -1 right: 1 bottom: 1 } }
        profiles { token: "R^" color: COLOR_RED swaps: true behavior: BEHAVIOR_FLYER }
        profiles { token: "@" swaps: true behavior: BEHAVIOR_BOMB }
        profiles { token: "X" layers: 3 }
        profiles { token: "%" layers: 1 behavior: BEHAVIOR_GROWTH }
        profiles { token: "$" swaps: true behavior: BEHAVIOR_INGREDIENT }
        profiles { token: "R!" color: COLOR_RED swaps: true behavior: BEHAVIOR_COUNTDOWN }
        profiles { token: "T" color: COLOR_RED swaps: true multiplier: 2 extra_moves: 3 extra_seconds: 4 attack: 5 }
        state { hint { from_x: 2 to_x: 2 to_y: 1 } } })");
    const Grid grid = board(rows);
    v1::Snapshot& body = *message.mutable_snapshot();
    body.set_game_id(game_id);
    body.set_width(grid.width());
    body.set_height(grid.height());
    for (int i = 0; i < grid.size(); ++i) body.add_cells(pack(grid[i]));
    body.mutable_state()->set_number(number);
    body.mutable_state()->set_checksum(checksum(grid));
    return message;
}

v1::ServerMessage first_update() {
    v1::ServerMessage message = parse(R"(update {
        swap { from_x: 2 to_x: 2 to_y: 1 }
        waves { cleared: [0, 1, 2]  entered: [0, 4, 1, 2, 2, 4]  points: 30 }
        state { number: 1 score: 30 moves: 1 } })");
    message.mutable_update()->mutable_state()->set_checksum(checksum(board(after_first_move)));
    return message;
}

v1::ServerMessage update_to(const Lines& rows, const std::string& fields) {
    v1::ServerMessage message = parse("update { " + fields + " }");
    message.mutable_update()->mutable_state()->set_checksum(checksum(board(rows)));
    return message;
}

v1::ServerMessage last_update(const Lines& rows, std::uint32_t number) {
    v1::ServerMessage message = parse(R"(update { state {
        ending { reason: END_REASON_RESIGNED seats { verdict: VERDICT_LOST } }
        secret: "ssssssssssssssssssssssssssssssss" } })");
    message.mutable_update()->mutable_state()->set_number(number);
    message.mutable_update()->mutable_state()->set_checksum(checksum(board(rows)));
    return message;
}

Host::Host(std::uint32_t jitter_seed)
    : client_(match3_client_new("t0ken", MATCH3_CAN_SHOW_CLOCK | MATCH3_CAN_SHOW_SPECIALS, jitter_seed),
              match3_client_free) {}

Lines Host::events() {
    Lines lines;
    while (const match3_event* event = match3_client_poll(*this)) {
        const std::string bytes(event->data, event->data + event->size);
        if (!bytes.empty()) data_ = bytes;
        lines.push_back(describe(*event, bytes));
    }
    return lines;
}

void Host::receive_bytes(const std::string& frame) {
    match3_client_socket_received(*this, now, frame.data(), frame.size());
}

void Host::join(const std::string& game_id) {
    match3_client_join(*this, now, game_id.c_str(), reinterpret_cast<const std::uint8_t*>("0123456789abcdef"));
}

match3_time Host::wait() {
    const match3_time start = now;
    now = match3_client_deadline(*this);
    match3_client_tick(*this, now);
    return now - start;
}

void Host::connect() {
    match3_client_connect(*this, now);
    match3_client_socket_opened(*this, now);
    receive("welcome {}");
    events();
}

void Host::reconnect() {
    match3_client_socket_closed(*this, now, 0);
    wait();
    connect();
}

void Host::sit_down(const v1::ServerMessage& first) {
    connect();
    join("g1");
    receive(first);
    events();
}

Grid Host::mirror() const {
    Grid grid(static_cast<int>(game().width), static_cast<int>(game().height));
    for (int i = 0; i < grid.size(); ++i) grid[i] = unpack(game().cells[i]);
    return grid;
}

}  // namespace match3::client
