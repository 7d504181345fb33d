#include "tests/unit/server/contest_fixture.hpp"

#include "server/runtime/sessions.hpp"

namespace match3::server {

std::string ContestFixture::post(Phone& phone, const std::string& kind, const std::string& fields) {
    std::string message = R"({"lobby": {")" + kind + R"(": {"requestKey": "a-key-in-the-lobby-)" +
                          std::to_string(++keys_) + "\"" + (fields.empty() ? "" : ", " + fields) + "}}}";
    send(phone, message);
    settle();
    return message;
}

v1::LobbyEvent ContestFixture::request(Phone& phone, const std::string& kind, const std::string& fields) {
    post(phone, kind, fields);
    EXPECT_EQ(phone.inbox.size(), 1U) << "answers to " << kind;
    return take(phone).lobby();
}

ContestFixture::Phones ContestFixture::paired(const std::string& mode) {
    Phones phones{&sign_in(), &sign_in()};
    for (Phone* phone : phones) EXPECT_TRUE(request(*phone, "enterQueue", mode_field(mode)).has_queued());
    wait(250ms);
    take_assignments(phones);
    return phones;
}

void ContestFixture::take_assignments(const Phones& phones) {
    for (Phone* phone : phones) {
        if (phone->inbox.empty() || !phone->inbox.back().lobby().has_game_assigned()) {
            throw std::runtime_error("a phone was given no game");
        }
        phone->game_id = phone->inbox.back().lobby().game_assigned().game_id();
        phone->inbox.clear();
    }
}

void ContestFixture::get_ready(Phone& phone) {
    EXPECT_TRUE(ask(phone, join_message(phone.game_id)).has_offer());
    send(phone, R"({"ready": {"nonce": "MDEyMzQ1Njc4OWFiY2RlZg=="}})");
    settle();
}

void ContestFixture::begin(const Phones& phones) {
    for (Phone* phone : phones) get_ready(*phone);
    for (Phone* phone : phones) EXPECT_TRUE(take(*phone).has_snapshot());
}

std::pair<Phone&, Phone&> ContestFixture::start_pair(const std::string& mode) {
    const Phones phones = paired(mode);
    begin(phones);
    const std::uint32_t first = phones[0]->state.turn().seat();
    return {*phones[first], *phones[1 - first]};
}

ContestFixture::Phones ContestFixture::start_race_of(int count) {
    Phones phones{&sign_in()};
    const std::string code = request(*phones[0], "createRoom", mode_field("MODE_RACE")).room().code();
    while (std::ssize(phones) < count) request(*phones.emplace_back(&sign_in()), "joinRoom", code_field(code));
    send(*phones[0], R"({"lobby": {"startRoom": {}}})");
    settle();
    take_assignments(phones);
    begin(phones);
    return phones;
}

v1::ServerMessage ContestFixture::watch(Phone& phone, const std::string& game_id, int seat) {
    return ask(phone,
               R"({"join": {"watch": true, "seat": )" + std::to_string(seat) + R"(, "gameId": ")" + game_id + "\"}}");
}

void ContestFixture::follow(Phone& phone, const std::string& game_id) {
    send(phone, R"({"lobby": {"follow": {"gameId": ")" + game_id + "\"}}}");
    settle();
}

const LiveGame& ContestFixture::live(const Phone& phone) {
    return owner(phone).node().games().at(from_hex<GameId>(phone.game_id).value());
}

Seat ContestFixture::seat_of(const Phone& phone) {
    for (const LiveSeat& seat : live(phone).seats) {
        if (seat.session == nullptr) continue;
        if (seat.session->connection == phone.connection || seat.session->origin == phone.connection)
            return seat.session->seat;
    }
    throw std::runtime_error("the phone has no seat");
}

std::string ContestFixture::legal_move(const Phone& phone) {
    const Game& game = live(phone).game.value();
    const Swap swap = game.legal(seat_of(phone)).nth(0);
    v1::CellPair cells;
    cells.set_from_x(swap.from.x);
    cells.set_from_y(swap.from.y);
    cells.set_to_x(swap.to.x);
    cells.set_to_y(swap.to.y);
    return move_message(game.number(seat_of(phone)), cells);
}

v1::Update ContestFixture::move(Phone& phone) {
    const GameTime settled = live(phone).game.value().standing(seat_of(phone)).settled;
    wait(std::max(settled - live(phone).time_at(owner(phone).now()), 0ms));
    phone.inbox.clear();
    const v1::ServerMessage answer = ask(phone, legal_move(phone));
    EXPECT_TRUE(answer.has_update()) << answer.DebugString();
    return answer.update();
}

void ContestFixture::idle(const Phones& phones, Time duration) {
    for (; duration > 0s; duration -= 30s) {
        for (Phone* phone : phones) send(*phone, R"({"ping": {}})");
        wait(std::min<Time>(duration, 30s));
        for (Phone* phone : phones) std::erase_if(phone->inbox, [](const auto& message) { return message.has_pong(); });
    }
}

v1::Standings ContestFixture::standings(Phone& phone) {
    wait(120ms);
    return phone.standings.at(phone.standings.size() - 1);
}

}  // namespace match3::server
