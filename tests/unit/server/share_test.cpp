#include "match3/v1/share.pb.h"
#include "tests/unit/server/staff_fixture.hpp"

namespace match3::server {
namespace {

using testing::HasSubstr;
using testing::Not;

class Sharing : public StaffFixture {
protected:
    Response share(const Phone& phone, const std::string& game) {
        return call(phone, "POST", "games/" + game + "/share");
    }
    std::string code_of(const Phone& phone) {
        return parsed<v1::ShareGameResponse>(share(phone, phone.game_id).body).code();
    }
    Response follow_link(const std::string& code) { return http("GET", "/api/v1/shared-games/" + code); }
};

TEST_F(Sharing, ALinkGivesTheReplayToAnybodyAndOutlastsARestart) {
    Phone& phone = start("easy");
    resign(phone);
    const std::string code = code_of(phone);
    EXPECT_THAT(code, Not(HasSubstr(phone.token.substr(0, 16))));
    restart();
    EXPECT_EQ(code_of(phone), code);
    const auto shared = parsed<v1::SharedGame>(follow_link(code).body);
    EXPECT_EQ(shared.replay(), call(phone, "GET", "games/" + phone.game_id + "/replay").body);
    EXPECT_EQ(shared.people(0).player_id(), id_of(phone));
}

TEST_F(Sharing, APrivateGameIsNotOpenedByItsIdOrByAnotherCode) {
    Phone& phone = start("easy");
    Phone& stranger = start("easy");
    resign(phone);
    resign(stranger);
    EXPECT_THAT(share(stranger, phone.game_id), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_EQ(http("POST", "/api/v1/games/" + phone.game_id + "/share").status, 401);

    const std::string code = code_of(phone);
    std::vector<std::string> wrong{phone.game_id, phone.game_id + code_of(stranger).substr(phone.game_id.size()),
                                   code + "0", code.substr(0, code.size() - 1), "x"};
    for (std::size_t i = 0; i < code.size(); ++i) wrong.emplace_back(code)[i] = code[i] == '1' ? '2' : '1';
    for (const std::string& each : wrong) EXPECT_THAT(follow_link(each), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
}

TEST_F(Sharing, ARaceIsSharedOnlyOnceAllHaveFinished) {
    const Phones racers = start_race_of(3);
    resign(*racers[0]);
    EXPECT_THAT(share(*racers[0], racers[0]->game_id), FailsWith(409, v1::ERROR_CODE_GAME_UNFINISHED));
    resign(*racers[1]);
    EXPECT_EQ(parsed<v1::SharedGame>(follow_link(code_of(*racers[0])).body).people_size(), 3);
}

TEST_F(Sharing, DeletingAnAccountEndsItsLinksButNotItsRivals) {
    const auto [leaver, stayer] = start_pair("MODE_DUEL");
    resign(leaver);
    const std::string code = code_of(leaver);
    const std::string watchers = parsed<v1::ShareGameResponse>(share(sign_in(), leaver.game_id).body).code();
    ASSERT_EQ(call(leaver, "DELETE", "me").status, 200);
    EXPECT_THAT(follow_link(code), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_EQ(follow_link(code_of(stayer)).status, 200);
    EXPECT_EQ(follow_link(watchers).status, 200);
}

TEST_F(Sharing, ALinkIsClosedWhileStaffHoldItsGameVoid) {
    Phone& phone = start("easy");
    resign(phone);
    const std::string code = code_of(phone);
    const auto voiding = act("VOID", phone.game_id);
    EXPECT_THAT(follow_link(code), FailsWith(409, v1::ERROR_CODE_GAME_VOID));
    undo(voiding);
    EXPECT_EQ(follow_link(code).status, 200);
}

TEST_F(Sharing, OneAddressCannotAskWithoutEnd) {
    machine.limits.guests_per_minute = 1;
    int allowed = 0;
    while (allowed < 1000 && follow_link("x").status == 404) ++allowed;
    EXPECT_EQ(allowed, 300);
    EXPECT_THAT(follow_link("x"), FailsWith(429, v1::ERROR_CODE_RATE_LIMITED));
}

}  // namespace
}  // namespace match3::server
