// A player's friends.

#include "server/api/leaderboard_pages.hpp"
#include "server/api/player/codes.hpp"
#include "server/api/player/pairs.hpp"
#include "server/api/player/social.hpp"
#include "server/cluster/presence.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/items.hpp"

namespace match3::server::player_api {
namespace {

// 60 bits. Among ten million codes, an address that guesses as fast as it may finds one in over 300 years.
constexpr std::size_t friend_code_length = 12;
// Longer than any room's, which only the node that keeps the lobby can check.
constexpr std::size_t max_room_code_length = 12;

v1::Error friends_switched_off() {
    return make_error(v1::ERROR_CODE_SWITCHED_OFF, "this game has no friends");
}

const FriendRules* friend_rules_for(const Call& call) {
    return friend_rules(call.services.node.catalog().game());
}

Response show_friend(const Result<Friendship, v1::Error>& friendship) {
    if (!friendship) return failure(friendship.error());
    v1::Friend shown;
    write_friend(*friendship, shown);
    return json(shown);
}

Response refusal_or_nothing(const std::optional<v1::Error>& refusal) {
    return refusal ? failure(*refusal) : nothing();
}

/// For a route whose path names the other player.
Answer with_named_friend(const Call& call, std::string_view missing,
                         std::function<Response(Database&, const PlayerPair&)> write) {
    const Groundwork ground{.other = call.id, .missing = no_such(missing), .write = std::move(write)};
    return read_then_write(call, [ground](Database&, const Caller&) { return Groundwork(ground); });
}

/// Where the level that they won last has been retired, the number of their wins has to do.
std::uint32_t number_on_map(const Catalog& catalog, const Whereabouts& where) {
    const Catalog::Entry* latest = catalog.find(where.level);
    const auto behind =
        latest != nullptr && latest->place ? *latest->place + 1 : static_cast<std::size_t>(where.levels_won);
    return static_cast<std::uint32_t>(std::min(behind + 1, catalog.campaign().size()));
}

v1::ListFriendsResponse read_friends(Database& db, const Caller& caller, const Catalog& catalog,
                                     const FriendRules& rules) {
    const PlayerId& player = caller.account.id;
    const std::int64_t day = caller.utc_ms / day_ms;
    v1::ListFriendsResponse list;
    list.set_most(rules.most);
    write_items(rules.gift, *list.mutable_gift());
    list.set_gifts_per_day(rules.gift.empty() ? 0 : rules.gifts_per_day);
    const auto add = [&](const Friendship& each) {
        v1::Friend& shown = *list.add_friends();
        write_friend(each, shown);
        if (each.state != FriendState::friends) return;
        const Whereabouts where = friends::whereabouts(db, each.other);
        shown.set_level_number(number_on_map(catalog, where));
        shown.set_stars(static_cast<std::uint32_t>(where.stars));
        shown.set_gift_sent(each.gift_day >= day);
    };
    together(db,
             {[&] { together_for(db, friends_of(db, player, caller.utc_ms), add); },
              [&] { list.set_gifts_received(static_cast<std::uint32_t>(friends::gifts_received(db, player, day))); }});
    return list;
}

void reply_with_presence(Presence& presence, const std::shared_ptr<v1::ListFriendsResponse>& list, const Reply& reply) {
    const auto id_of = [](const v1::Friend& each) { return from_hex<PlayerId>(each.person().player_id()).value(); };
    std::vector<PlayerId> ids;
    for (const v1::Friend& each : list->friends()) {
        if (each.state() == v1::FRIEND_STATE_FRIENDS) ids.push_back(id_of(each));
    }
    presence.ask(ids, [list, reply, id_of](const std::set<PlayerId>& online) {
        for (v1::Friend& each : *list->mutable_friends()) each.set_online(online.contains(id_of(each)));
        reply(json(*list));
    });
}

}  // namespace

Answer list_friends(const Call& call) {
    const FriendRules* rules = friend_rules_for(call);
    if (rules == nullptr) return friends_switched_off();
    Node& node = call.services.node;
    const auto list = std::make_shared<v1::ListFriendsResponse>();
    const auto read = [list, catalog = node.catalog(), rules = *rules](Database& db, const Caller& caller) {
        *list = read_friends(db, caller, catalog, rules);
        return nothing();
    };
    return Answer::query(read).then_defer(
        [list, &node](const Caller&, const Reply& reply) { reply_with_presence(node.presence(), list, reply); });
}

Answer get_friend_code(const Call& call, const v1::FriendCodeRequest& asked) {
    if (friend_rules_for(call) == nullptr) return friends_switched_off();
    return Answer::commit([fresh = plain_code(make_code(call.services.world.random<friend_code_length>())),
                           ended = plain_code(asked.replace())](Database& db, const Caller& caller) {
        std::string code = friends::code_of(db, caller.account.id);
        if (code.empty() || code == ended) {
            friends::set_code(db, caller.account.id, fresh);
            code = friends::code_of(db, caller.account.id);
        }
        if (code.empty()) return unavailable();
        v1::FriendCode shown;
        shown.set_code(in_groups(code));
        return json(shown);
    });
}

Answer request_friend(const Call& call, const v1::AskFriendRequest& asked) {
    const FriendRules* rules = friend_rules_for(call);
    if (rules == nullptr) return friends_switched_off();
    const auto write = [rules = *rules](Database& db, const PlayerPair& pair) {
        return show_friend(ask_friend(db, pair, rules));
    };
    return read_then_write(call, [write, code = plain_code(asked.code())](Database& db, const Caller& caller) {
        const auto owner = friends::owner_of_code(db, code);
        if (!owner) return Groundwork{bad_friend_code()};
        if (*owner == caller.account.id)
            return Groundwork{make_error(v1::ERROR_CODE_NOT_ALLOWED, "the code is the player's own")};
        return Groundwork{.other = owner, .missing = bad_friend_code(), .write = write};
    });
}

Answer add_friend(const Call& call) {
    const FriendRules* rules = friend_rules_for(call);
    if (rules == nullptr) return friends_switched_off();
    return with_named_friend(call, "request", [rules = *rules](Database& db, const PlayerPair& pair) {
        return show_friend(accept_friend(db, pair, rules));
    });
}

Answer remove_friend(const Call& call) {
    if (friend_rules_for(call) == nullptr) return friends_switched_off();
    return Answer::commit([other = call.id](Database& db, const Caller& caller) {
        part_friends(db, caller.account.id, other);
        return nothing();
    });
}

Answer give_to_friend(const Call& call) {
    const FriendRules* rules = friend_rules_for(call);
    if (rules == nullptr || rules->gift.empty())
        return make_error(v1::ERROR_CODE_SWITCHED_OFF, "this game has no gifts");
    const auto give = [catalog = call.services.node.catalog(), rules = *rules](Database& db, const PlayerPair& pair) {
        return refusal_or_nothing(send_gift(db, pair, catalog, rules));
    };
    return with_named_friend(call, "friend", give);
}

Answer invite_to_room(const Call& call, const v1::InviteFriendRequest& asked) {
    if (friend_rules_for(call) == nullptr) return friends_switched_off();
    if (!spec_of(static_cast<Mode>(asked.mode())).has_rivals() || !v1::Mode_IsValid(asked.mode()))
        return malformed("mode must be MODE_RACE or MODE_DUEL");
    v1::RoomInvitation room;
    room.set_code(plain_code(asked.code()));
    room.set_mode(asked.mode());
    if (room.code().empty() || room.code().size() > max_room_code_length) return malformed("code must be a room's");
    const auto life = std::chrono::milliseconds(std::chrono::seconds(call.services.limits.modes.room_seconds));
    return with_named_friend(call, "friend", [room, life](Database& db, const PlayerPair& pair) {
        return refusal_or_nothing(invite_friend(db, pair, room, life.count()));
    });
}

Answer get_friends_leaderboard(const Call& call) {
    if (friend_rules_for(call) == nullptr) return friends_switched_off();
    const auto show = [id = std::string(call.name), catalog = call.services.node.catalog(),
                       language = parameter(call.parameters, "language")](Database& db, const Caller& caller) {
        return show_among_friends(
            db, id, {Audience::player, caller.account, catalog.for_player(caller.account.id), caller.utc_ms, language});
    };
    return Answer::query(show).gzipped();
}

}  // namespace match3::server::player_api
