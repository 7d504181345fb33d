// What the webhook needs of the database. tests/admin/webhooks.test.js has the sending.

#include "server/store/webhook.hpp"

#include "server/api/webhook_messages.hpp"
#include "tests/unit/server/feed_fixture.hpp"

namespace match3::server {
namespace {

class Webhook : public FeedFixture<BackendFixture> {
protected:
    Webhook() { machine.limits.webhook = true; }

    std::vector<std::string> ids() {
        std::vector<std::string> found;
        for (const WebhookMessage& message : read_webhook_messages(machine.database, 0, 100, {}, node().catalog(), 0)) {
            found.push_back(message.id);
        }
        return found;
    }

    std::int64_t events_kept() {
        wait(6s);
        return machine.database.number("SELECT count(*) FROM events");
    }

    void finish_games(int count) {
        for (int game = 0; game < count; ++game) finish_a_game();
        (void)end_of_feed();
    }
};

TEST_F(Webhook, RetentionWaitsForItUntilNoNodeHasOne) {
    machine.limits.keep_games_days = 1;
    finish_games(3);
    restart(48h);
    EXPECT_EQ(events_kept(), 3);

    const Epoch epoch = node().commits().epoch();
    webhook::claim(machine.database, epoch);
    webhook::advance(machine.database, epoch, 0, 1, "");
    // As for a leader without the setting, while another node sends.
    machine.limits.webhook = false;
    EXPECT_EQ(events_kept(), 2);

    restart();
    EXPECT_EQ(events_kept(), 0);
    EXPECT_EQ(webhook::read(machine.database).waiting, 0);
}

TEST_F(Webhook, AGameInWhichNobodyMovedWaitsForItToo) {
    Phone& phone = start("classic");
    EXPECT_EQ(http("POST", "/api/v1/games/" + phone.game_id + "/resign", phone.token).status, 200);
    const std::string end = end_of_feed();
    restart(8 * 24h);
    EXPECT_EQ(events_kept(), 1);
    EXPECT_EQ(admin("PUT", "webhook/cursor", R"({"after": ")" + end + "\"}").status, 200);
    EXPECT_EQ(events_kept(), 0);
}

TEST_F(Webhook, OnlyTheOpenEpochThatHasClaimedItMovesItOn) {
    finish_games(2);
    const Epoch epoch = node().commits().epoch();
    webhook::claim(machine.database, epoch);
    webhook::claim(machine.database, epoch + 1);
    webhook::advance(machine.database, epoch + 1, 0, 1, "");
    webhook::advance(machine.database, epoch, 1, 2, "");
    EXPECT_EQ(webhook::read(machine.database).sender, epoch);
    restart();
    webhook::advance(machine.database, epoch, 0, 1, "");
    EXPECT_EQ(webhook::read(machine.database).waiting, 2);
    EXPECT_EQ(webhook::read(machine.database).sender, 0);
}

TEST_F(Webhook, AnIdIsNotUsedAgainEvenAfterALossThatNobodyNotices) {
    if (FaultyDatabase::is_postgres()) GTEST_SKIP() << "it copies SQLite's files";
    finish_games(1);
    const std::string copy = copies.take();
    finish_games(1);
    const std::vector<std::string> before = ids();
    machine.crash();
    machine.receipts.clear();
    restore(copy);
    finish_games(1);
    EXPECT_THAT(ids(), testing::ElementsAre(before.at(0), testing::Ne(before.at(1))));
}

TEST(WebhookSecrets, AreReadAsPeopleListThem) {
    const std::string secret = "whsec_" + std::string(43, 'A');
    for (const char* between : {"=,", "\r\n", ", "}) {
        const std::string list = (secret + between).append(secret);
        EXPECT_THAT(WebhookSecrets::parse(list).value().headers_for({}, 0).back(),
                    testing::MatchesRegex("webhook-signature: v1,[^ ]{44} v1,[^ ]{44}"));
    }
    for (const std::string& bad : {std::string(), secret.substr(6), secret.substr(0, 22), secret + "!"}) {
        EXPECT_FALSE(WebhookSecrets::parse(bad)) << bad;
    }
}

}  // namespace
}  // namespace match3::server
