#include "server/services/inbox.hpp"

#include <google/protobuf/util/time_util.h>

#include "server/store/inbox.hpp"

namespace match3::server {

void post_message(Database& db, const PlayerId& player, const v1::InboxMessage& message, std::int64_t utc_ms,
                  const Envelope& envelope) {
    inbox::add(db, player,
               {.sender = envelope.sender,
                .utc_ms = utc_ms,
                .expires_ms = utc_ms + std::min(envelope.life_ms, inbox_life_ms),
                .kind = message.kind_case(),
                .topic = envelope.topic,
                .content = message.SerializeAsString()},
               max_inbox_messages);
    db.add_addressee(player);
}

void withdraw_message(Database& db, const PlayerId& player, const PlayerId& sender, v1::InboxMessage::KindCase kind,
                      std::string_view topic) {
    inbox::withdraw(db, player, sender, kind, topic);
    db.add_addressee(player);
}

v1::Inbox read_inbox(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    using google::protobuf::util::TimeUtil;
    v1::Inbox shown;
    for (const InboxRow& row : inbox::of(db, player, utc_ms, max_inbox_messages)) {
        v1::InboxMessage message;
        // A later release may have posted a kind that this one does not have.
        if (!message.ParseFromString(row.content) || message.kind_case() == v1::InboxMessage::KIND_NOT_SET) continue;
        message.set_id(std::to_string(row.number));
        *message.mutable_time() = TimeUtil::MillisecondsToTimestamp(row.utc_ms);
        *message.mutable_expires() = TimeUtil::MillisecondsToTimestamp(row.expires_ms);
        message.set_read(row.read);
        if (row.sender) {
            message.mutable_from()->set_player_id(to_hex(*row.sender));
            message.mutable_from()->set_name(row.sender_name);
        }
        if (!row.read) shown.set_unread(shown.unread() + 1);
        *shown.add_messages() = std::move(message);
    }
    return shown;
}

}  // namespace match3::server
