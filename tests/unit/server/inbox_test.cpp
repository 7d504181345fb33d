#include "server/services/inbox.hpp"

#include "tests/unit/server/cluster_fixture.hpp"
#include "tests/unit/server/social_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

template <class Base>
class InboxFixture : public SocialFixture<Base> {
protected:
    using Member = typename SocialFixture<Base>::Member;

    Member arrive_listening(const std::string& name) {
        const std::string usual = std::exchange(this->capabilities, "[1, 6, 17]");
        const Member member = this->arrive(name);
        this->capabilities = usual;
        return member;
    }

    /// In one commit of the node that is reached, which is not run yet. They are of 1 coin, 2 coins and so on.
    void post_grants(const std::string& id, int count) {
        this->node().commits().add(
            {[player = from_hex<PlayerId>(id).value(), count, utc_ms = this->machine.utc_ms()](Database& db) {
                for (int coins = 1; coins <= count; ++coins) {
                    v1::InboxMessage message;
                    (*message.mutable_grant()->mutable_items())["coins"] = coins;
                    post_message(db, player, message, utc_ms);
                }
            }});
    }

    /// How often the phone has been told of its inbox since the last call.
    static std::size_t rings(Phone& phone) {
        return std::erase_if(phone.inbox, [](const auto& each) { return each.lobby().has_inbox_changed(); });
    }

    std::int64_t stored_messages() { return this->machine.database.number("SELECT count(*) FROM inbox"); }
};

using Mailbox = InboxFixture<PlayerFixture>;
using MailboxAmongNodes = InboxFixture<ClusterFixture>;

TEST_F(Mailbox, OnlyAClientWithTheCapabilityIsToldAndOnlyOnceItIsDurable) {
    const Member ada = arrive_listening("Ada");
    const Member ben = arrive("Ben");
    post_grants(ada.id, 3);
    post_grants(ben.id, 1);
    EXPECT_EQ(rings(ada.phone), 0U);
    settle();
    EXPECT_EQ(rings(ada.phone), 1U);
    EXPECT_THAT(ben.phone.inbox, IsEmpty());
    EXPECT_THAT(mail(ben), ElementsAre("grant"));
}

TEST_F(Mailbox, AMessageAndItsBeingReadOutlastACrash) {
    const Member ada = arrive("Ada");
    const Member ben = arrive("Ben");
    post_grants(ada.id, 3);
    settle();
    const auto inbox = fetch<v1::Inbox>(ada, "inbox");
    EXPECT_EQ(inbox.unread(), 3U);
    const std::string first = R"({"ids": [")" + inbox.messages(0).id() + "\"]}";
    EXPECT_EQ(parsed<v1::Inbox>(as(ada, "POST", "inbox-reads", first).body).unread(), 2U);
    // Another player's are out of reach.
    as(ben, "POST", "inbox-reads", R"({"ids": [")" + inbox.messages(1).id() + "\"]}");
    as(ben, "DELETE", "inbox/" + inbox.messages(1).id());
    as(ada, "DELETE", "inbox/" + inbox.messages(2).id());

    restart();
    const auto later = fetch<v1::Inbox>(ada, "inbox");
    ASSERT_EQ(later.messages_size(), 2);
    EXPECT_TRUE(later.messages(0).read());
    EXPECT_EQ(later.messages(1).grant().items().at("coins"), 2);
    EXPECT_EQ(later.unread(), 1U);
    EXPECT_THAT(as(ada, "POST", "inbox-reads", R"({"ids": ["x"]})"), FailsWith(400, v1::ERROR_CODE_MALFORMED));
}

TEST_F(Mailbox, KeepsTheLatestHundredForThirtyDays) {
    const Member ada = arrive("Ada");
    post_grants(ada.id, 105);
    settle();
    EXPECT_EQ(stored_messages(), 100);
    EXPECT_EQ(fetch<v1::Inbox>(ada, "inbox").messages(99).grant().items().at("coins"), 6);
    skip_days(29);
    EXPECT_EQ(mail(ada).size(), 100U);
    skip_days(1);
    EXPECT_THAT(mail(ada), IsEmpty());
    EXPECT_EQ(stored_messages(), 0);
}

TEST_F(Mailbox, IsExportedAndGoesWithTheAccount) {
    const Member ada = arrive("Ada");
    post_grants(ada.id, 2);
    settle();
    EXPECT_EQ(fetch<v1::ExportResponse>(ada, "me/export").social().inbox_size(), 2);
    as(ada, "DELETE", "me");
    post_grants(ada.id, 1);
    settle();
    EXPECT_EQ(stored_messages(), 0);
}

TEST_F(MailboxAmongNodes, APlayerIsToldOnWhicheverNodeTheyAre) {
    at(2);
    const Member ada = arrive_listening("Ada");
    // The queue gives her a session on the leader too, through which she must not be told again.
    request(ada.phone, "enterQueue", mode_field("MODE_RACE"));
    for (const int node_number : {0, 1, 2}) {
        at(node_number);
        post_grants(ada.id, 1);
        settle();
        EXPECT_EQ(rings(ada.phone), 1U) << node_number;
    }
}

}  // namespace
}  // namespace match3::server
