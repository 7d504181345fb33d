#include "server/services/friends.hpp"

#include <google/protobuf/util/time_util.h>

#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/items.hpp"
#include "server/services/inbox.hpp"
#include "server/services/payments.hpp"
#include "server/store/feed.hpp"
#include "server/store/inbox.hpp"

namespace match3::server {
namespace {

// As long as the message that tells of it.
constexpr std::int64_t friend_request_life_ms = inbox_life_ms;
// A studio may send a push notification for each invitation that the feed tells of.
constexpr std::int64_t between_invitation_events_ms = 60'000;
constexpr std::int64_t between_request_events_ms = day_ms;

/// Both players' lists.
struct Circles {
    std::vector<Friendship> own;
    std::vector<Friendship> others;
    /// As the player sees it.
    std::optional<Friendship> between;
};

Circles circles_of(Database& db, const PlayerPair& pair) {
    Circles circles;
    together(db, {[&] { circles.own = friends_of(db, pair.player.id, pair.utc_ms); },
                  [&] { circles.others = friends_of(db, pair.other.id, pair.utc_ms); }});
    const auto found = std::ranges::find(circles.own, pair.other.id, &Friendship::other);
    if (found != circles.own.end()) circles.between = *found;
    return circles;
}

/// The error names the one who has no room.
std::optional<v1::Error> check_room_in(const std::vector<Friendship>& circle, FriendState state, int most,
                                       const Account& whose) {
    if (std::ranges::count(circle, state, &Friendship::state) < most) return std::nullopt;
    const char* const what = state == FriendState::friends ? " friends" : " requests that wait for an answer";
    v1::Error error = make_error(v1::ERROR_CODE_FULL, "a player may have " + std::to_string(most) + what);
    error.set_player_id(to_hex(whose.id));
    return error;
}

std::optional<v1::Error> check_room_for_friend(const Circles& circles, const PlayerPair& pair, int most) {
    if (auto error = check_room_in(circles.own, FriendState::friends, most, pair.player)) return error;
    return check_room_in(circles.others, FriendState::friends, most, pair.other);
}

void tell_feed_of_friend(Database& db, const PlayerPair& pair, v1::FriendNewsKind kind) {
    feed::add(db, {.kind = EventKind::friend_news, .utc_ms = pair.utc_ms, .value = kind, .player = pair.other.id});
}

Result<Friendship, v1::Error> befriend(Database& db, const PlayerPair& pair, const Circles& circles, int most) {
    if (auto error = check_room_for_friend(circles, pair, most)) return *error;
    friends::put(db, pair.player.id, pair.other.id, FriendState::friends, pair.utc_ms);
    withdraw_message(db, pair.player.id, pair.other.id, v1::InboxMessage::kFriendRequest);
    v1::InboxMessage message;
    message.mutable_friend_accepted();
    post_message(db, pair.other.id, message, pair.utc_ms, {pair.player.id});
    tell_feed_of_friend(db, pair, v1::FRIEND_NEWS_KIND_ACCEPTED);
    return Friendship{pair.other.id, pair.other.name, FriendState::friends, pair.utc_ms};
}

}  // namespace

std::vector<Friendship> friends_of(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    return friends::of(db, player, utc_ms - friend_request_life_ms);
}

std::optional<Friendship> find_friend(Database& db, const PlayerPair& pair) {
    for (const Friendship& each : friends_of(db, pair.player.id, pair.utc_ms)) {
        if (each.other == pair.other.id && each.state == FriendState::friends) return each;
    }
    return std::nullopt;
}

void write_friend(const Friendship& friendship, v1::Friend& out) {
    static_assert(int{v1::FriendState_MAX} == static_cast<int>(FriendState::friends));
    out.mutable_person()->set_player_id(to_hex(friendship.other));
    out.mutable_person()->set_name(friendship.name);
    out.set_state(static_cast<v1::FriendState>(friendship.state));
    *out.mutable_since() = google::protobuf::util::TimeUtil::MillisecondsToTimestamp(friendship.since_ms);
}

Result<Friendship, v1::Error> ask_friend(Database& db, const PlayerPair& pair, const FriendRules& rules) {
    const PlayerId& player = pair.player.id;
    const PlayerId& other = pair.other.id;
    Circles circles;
    bool blocks = false;
    bool is_blocked = false;
    std::optional<InboxRow> earlier;
    together(db, {[&] { circles = circles_of(db, pair); },
                  [&] { earlier = inbox::latest_from(db, other, player, v1::InboxMessage::kFriendRequest); },
                  [&] { blocks = friends::has_blocked(db, player, other); },
                  [&] { is_blocked = friends::has_blocked(db, other, player); }});
    if (blocks) return kept_apart_error();
    // Nobody is told that they are blocked.
    if (is_blocked) return bad_friend_code();
    if (circles.between && circles.between->state == FriendState::asking)
        return befriend(db, pair, circles, rules.most);
    if (circles.between) return *circles.between;
    if (auto error = check_room_for_friend(circles, pair, rules.most)) return *error;
    if (auto error = check_room_in(circles.own, FriendState::asked, max_friend_requests, pair.player)) return *error;
    if (auto error = check_room_in(circles.others, FriendState::asking, max_friend_requests, pair.other)) return *error;

    for (const PlayerId& each : {player, other})
        friends::delete_old_requests(db, each, pair.utc_ms - friend_request_life_ms);
    friends::put(db, player, other, FriendState::asked, pair.utc_ms);
    v1::InboxMessage message;
    message.mutable_friend_request();
    if (earlier) withdraw_message(db, other, player, v1::InboxMessage::kFriendRequest);
    post_message(db, other, message, pair.utc_ms, {player});
    if (!earlier || pair.utc_ms - earlier->utc_ms >= between_request_events_ms)
        tell_feed_of_friend(db, pair, v1::FRIEND_NEWS_KIND_REQUEST);
    return Friendship{other, pair.other.name, FriendState::asked, pair.utc_ms};
}

Result<Friendship, v1::Error> accept_friend(Database& db, const PlayerPair& pair, const FriendRules& rules) {
    const Circles circles = circles_of(db, pair);
    if (!circles.between || circles.between->state == FriendState::asked) return no_such("request");
    if (circles.between->state == FriendState::friends) return *circles.between;
    return befriend(db, pair, circles, rules.most);
}

void part_friends(Database& db, const PlayerId& player, const PlayerId& other) {
    if (!friends::remove(db, player, other)) return;
    for (const auto& [to, from] : {std::pair(player, other), std::pair(other, player)}) {
        // It is kept, so that asking over and over does not make an event each time.
        inbox::expire(db, to, from, v1::InboxMessage::kFriendRequest);
        withdraw_message(db, to, from, v1::InboxMessage::kRoomInvitation);
    }
}

std::optional<v1::Error> send_gift(Database& db, const PlayerPair& pair, const Catalog& catalog,
                                   const FriendRules& rules) {
    const std::int64_t day = pair.utc_ms / day_ms;
    std::optional<Friendship> friendship;
    std::int64_t received = 0;
    together(db, {[&] { friendship = find_friend(db, pair); },
                  [&] { received = friends::gifts_received(db, pair.other.id, day); }});
    if (!friendship) return no_such("friend");
    if (friendship->gift_day >= day) return std::nullopt;
    if (received >= rules.gifts_per_day) {
        return make_error(v1::ERROR_CODE_FULL,
                          "the friend has had the " + std::to_string(rules.gifts_per_day) + " gifts of this day");
    }
    // The key also stops a second gift after the two have parted and become friends again.
    const Posting posting{LedgerCause::gift, day_name(pair.utc_ms) + " " + to_hex(pair.player.id)};
    friends::note_gift_sent(db, pair.player.id, pair.other.id, day);
    if (!pay(db, catalog, pair.other.id, posting, rules.gift, pair.utc_ms)) return std::nullopt;
    friends::count_gift(db, pair.other.id, day);
    v1::InboxMessage message;
    write_items(rules.gift, *message.mutable_gift()->mutable_items());
    post_message(db, pair.other.id, message, pair.utc_ms, {pair.player.id});
    tell_feed_of_friend(db, pair, v1::FRIEND_NEWS_KIND_GIFT);
    return std::nullopt;
}

std::optional<v1::Error> invite_friend(Database& db, const PlayerPair& pair, const v1::RoomInvitation& room,
                                       std::int64_t life_ms) {
    constexpr auto kind = v1::InboxMessage::kRoomInvitation;
    bool is_friend = false;
    std::optional<InboxRow> earlier;
    together(db, {[&] { is_friend = find_friend(db, pair).has_value(); },
                  [&] { earlier = inbox::latest_from(db, pair.other.id, pair.player.id, kind); }});
    if (!is_friend) return no_such("friend");
    v1::InboxMessage message;
    *message.mutable_room_invitation() = room;
    if (earlier && earlier->content == message.SerializeAsString()) return std::nullopt;
    // A player is in one room at a time.
    withdraw_message(db, pair.other.id, pair.player.id, kind);
    post_message(db, pair.other.id, message, pair.utc_ms, {.sender = pair.player.id, .life_ms = life_ms});
    if (!earlier || pair.utc_ms - earlier->utc_ms >= between_invitation_events_ms)
        tell_feed_of_friend(db, pair, v1::FRIEND_NEWS_KIND_INVITATION);
    return std::nullopt;
}

v1::Error bad_friend_code() {
    return make_error(v1::ERROR_CODE_BAD_CODE, "the code is unknown, or has been replaced");
}

}  // namespace match3::server
