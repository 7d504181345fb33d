// Rooms and rematches go on when somebody is away or has left.

#include "tests/unit/server/player_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Rooms : public PlayerFixture {
protected:
    /// The host is the first.
    Phones fill(int count, const std::string& mode = "MODE_RACE") {
        Phones phones{&sign_in()};
        code = request(*phones[0], "createRoom", mode_field(mode)).room().code();
        while (std::ssize(phones) < count) request(*phones.emplace_back(&sign_in()), "joinRoom", code_field(code));
        for (Phone* phone : phones) phone->inbox.clear();
        return phones;
    }

    v1::Room latest_room(Phone& phone) { return std::exchange(phone.inbox, {}).back().lobby().room(); }

    v1::LobbyEvent come_back(Phone& phone) {
        phone.inbox.clear();
        return request(phone, "joinRoom", code_field(code));
    }

    void press_start(Phone& host) {
        send(host, R"({"lobby": {"startRoom": {}}})");
        settle();
    }

    std::string code;
};

TEST_F(Rooms, AHostWhoHasGoneIsShownAwayAndThenReplaced) {
    const Phones all = fill(3);
    node().closed(all[0]->connection);
    v1::Room room = latest_room(*all[1]);
    EXPECT_THAT(room.away(), ElementsAre(id_of(*all[0])));
    EXPECT_EQ(room.host_passes_in_ms(), 30'000U);
    wait(29s);
    EXPECT_THAT(all[1]->inbox, IsEmpty());
    wait(2s);
    room = latest_room(*all[1]);
    EXPECT_EQ(room.members(0).player_id(), id_of(*all[1]));
    EXPECT_EQ(room.host_passes_in_ms(), 0U);

    press_start(*all[1]);
    take_assignments({all[1], all[2]});
    EXPECT_EQ(live(*all[1]).seats.size(), 2U);
}

TEST_F(Rooms, AHostWhoReturnsInTimeIsStillTheHost) {
    const Phones all = fill(2);
    node().closed(all[0]->connection);
    wait(20s);
    const v1::Room room = come_back(sign_in(all[0]->token)).room();
    EXPECT_THAT(room.away(), IsEmpty());
    wait(20s);
    EXPECT_EQ(latest_room(*all[1]).members(0).player_id(), id_of(*all[0]));
}

TEST_F(Rooms, APlaceIsKeptOnlyForTheGracePeriod) {
    const Phones all = fill(2, "MODE_DUEL");
    node().closed(all[1]->connection);
    all[0]->inbox.clear();
    press_start(*all[0]);
    EXPECT_EQ(take(*all[0]).lobby().refused().code(), v1::ERROR_CODE_NOT_ALLOWED);
    Phone& third = sign_in();
    EXPECT_EQ(come_back(third).start_refused().error().code(), v1::ERROR_CODE_FULL);
    wait(30s);
    EXPECT_EQ(come_back(third).room().members(1).player_id(), id_of(third));
}

TEST_F(Rooms, EverybodyReturnsWhenOneDoesNotGetReady) {
    const Phones all = fill(3);
    press_start(*all[0]);
    take_assignments(all);
    get_ready(*all[0]);
    get_ready(*all[1]);
    EXPECT_EQ(come_back(sign_in()).start_refused().error().code(), v1::ERROR_CODE_BAD_CODE);
    wait(15s);

    const v1::Room room = come_back(*all[1]).room();
    EXPECT_EQ(room.members(0).player_id(), id_of(*all[0]));
    EXPECT_THAT(room.away(), ElementsAre(id_of(*all[0]), id_of(*all[2])));
    come_back(*all[0]);
    EXPECT_THAT(come_back(*all[2]).room().away(), IsEmpty());
    press_start(*all[0]);
    take_assignments(all);
    begin(all);
    EXPECT_EQ(read<v1::ExportResponse>(*all[2], "me/export").no_shows(), 0U);
}

TEST_F(Rooms, OneWhoCannotPlayLeavesTheOthersTheirRoom) {
    const Phones all = fill(3);
    v1::CreateGameRequest duel = order("");
    duel.set_mode(v1::MODE_DUEL);
    duel.set_continue_seconds(0);
    duel.add_seats()->set_player_id(id_of(*all[2]));
    const std::string other_game = parsed<v1::Game>(create(duel).body).game_id();
    press_start(*all[0]);
    EXPECT_EQ(take(*all[2]).lobby().start_refused().error().game_id(), other_game);
    EXPECT_EQ(latest_room(*all[1]).members_size(), 2);
    EXPECT_THAT(all[0]->heard, testing::Not(testing::HasSubstr(other_game)));
}

TEST_F(Rooms, ANameThatStaffClearGoesFromRoomsAndStandings) {
    const Phones all = fill(2);
    call(*all[0], "PUT", "me/name", R"({"name": "Rude"})");
    settle();
    EXPECT_EQ(latest_room(*all[1]).members(0).name(), "Rude");
    admin("PUT", "players/" + id_of(*all[0]) + "/name");
    settle();
    EXPECT_EQ(latest_room(*all[1]).members(0).name(), "");

    call(*all[0], "PUT", "me/name", R"({"name": "Ruder"})");
    press_start(*all[0]);
    take_assignments(all);
    begin(all);
    EXPECT_EQ(standings(*all[1]).seats(0).person().name(), "Ruder");
    admin("PUT", "players/" + id_of(*all[0]) + "/name");
    EXPECT_EQ(standings(*all[1]).seats(0).person().name(), "");
}

TEST_F(Rooms, ThoseWhoRemainGetTheirRematchWhenTheOtherLeaves) {
    const Phones all = start_race_of(3);
    resign(*all[0]);
    resign(*all[1]);
    wait(1s);
    for (Phone* phone : all) phone->inbox.clear();
    post(*all[0], "rematch");
    post(*all[2], "rematch");
    EXPECT_THAT(all[0]->inbox, IsEmpty());
    node().closed(all[1]->connection);
    settle();
    take_assignments({all[0], all[2]});
    EXPECT_EQ(live(*all[0]).seats.size(), 2U);
}

}  // namespace
}  // namespace match3::server
