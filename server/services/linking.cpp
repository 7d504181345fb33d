#include "server/services/linking.hpp"

#include "server/db/together.hpp"
#include "server/services/accounts.hpp"
#include "server/store/feed.hpp"
#include "server/store/identities.hpp"
#include "server/store/players.hpp"
#include "server/store/tokens.hpp"

namespace match3::server {
namespace {

using Cause = LinkRefusal::Cause;

struct Parties {
    /// The token's account.
    std::optional<Account> current;
    /// The one that has what is to be linked.
    std::optional<Account> owner;
};

/// Another node may change either until it is locked, so this looks again after each lock.
template <class FindOwner>
Parties lock_parties(Database& db, const LinkRequest& request, const FindOwner& find_owner) {
    for (std::vector<PlayerId> locked;;) {
        Parties parties;
        if (request.token) parties.current = players::find_by_token(db, *request.token, request.utc_ms);
        const std::optional<PlayerId> owner = find_owner();
        std::vector<PlayerId> seen;
        if (parties.current) seen.push_back(parties.current->id);
        if (owner) seen.push_back(*owner);
        if (seen == locked) {
            if (owner) parties.owner = players::find(db, *owner);
            return parties;
        }
        players::lock(db, seen);
        locked = std::move(seen);
    }
}

/// The answer, unless the current account is to get the link, or a new one is.
std::optional<Result<Linked, LinkRefusal>> settle(const LinkRequest& request, const Parties& parties) {
    const auto& [current, owner] = parties;
    if (request.token && !current) return LinkRefusal{Cause::bad_token};
    if (current && current->banned) return LinkRefusal{Cause::banned, *current};
    if (!owner) return std::nullopt;
    // Moving the identity to another account would shed the ban too.
    if (owner->banned) return LinkRefusal{Cause::banned, *owner};
    if (current && current->id == owner->id) return Linked{*owner, true};
    if (!current || request.keep == Keep::other) return Linked{*owner};
    if (request.keep == Keep::ask) return LinkRefusal{Cause::two_accounts, *current, *owner};
    return std::nullopt;
}

void tell_feed(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    feed::add(db, {.kind = EventKind::links_changed, .utc_ms = utc_ms, .player = player});
}

}  // namespace

Result<Linked, LinkRefusal> link_identity(Database& db, const LinkRequest& request, const PlayerIdentity& identity,
                                          const Account& newcomer) {
    const IdentityId id = identity.id();
    db.hold(view(id));
    Parties parties = lock_parties(db, request, [&] { return identities::owner(db, id); });
    const bool is_taken = parties.owner.has_value();
    // Its ban has been lifted, and retention has yet to free it.
    if (parties.owner && parties.owner->deleted && !parties.owner->banned) parties.owner.reset();
    if (auto answer = settle(request, parties)) return std::move(*answer);

    Linked linked{parties.current.value_or(newcomer), parties.current.has_value()};
    Account& account = linked.account;
    if (!linked.is_current) {
        players::add(db, account);
    } else if (!may_add_ways_in(db, account, request.token.value())) {
        return LinkRefusal{Cause::backend_only};
    } else if (identities::of(db, account.id).size() >= max_identities) {
        return LinkRefusal{Cause::too_many};
    }
    if (is_taken) identities::remove(db, id);
    if (parties.owner) {
        linked.left = parties.owner->id;
        tell_feed(db, parties.owner->id, request.utc_ms);
    }
    identities::add(db, account.id, identity);
    players::keep_for_ever(db, account.id);
    if (newcomer.trial_games == 0) shorten_trial(db, account, account.trial_games);
    tell_feed(db, account.id, request.utc_ms);
    return linked;
}

Result<Linked, LinkRefusal> link_studio_id(Database& db, const LinkRequest& request, const std::string& studio_id) {
    const Parties parties = lock_parties(db, request, [&] {
        const auto known = players::find_by_studio_id(db, studio_id);
        return known ? std::optional(known->id) : std::nullopt;
    });
    if (auto answer = settle(request, parties)) return std::move(*answer);

    Linked linked{parties.current.value(), true};
    if (!linked.account.studio_id.empty()) return LinkRefusal{Cause::has_studio_id};
    if (parties.owner) {
        linked.left = parties.owner->id;
        players::set_studio_id(db, parties.owner->id, {});
        tell_feed(db, parties.owner->id, request.utc_ms);
    }
    vouch_for(db, linked.account);
    linked.account.studio_id = studio_id;
    players::set_studio_id(db, linked.account.id, studio_id);
    tell_feed(db, linked.account.id, request.utc_ms);
    return linked;
}

bool unlink_identity(Database& db, const Account& account, const IdentityId& id, std::int64_t utc_ms) {
    const auto own = identities::of(db, account.id);
    if (std::ranges::count(own, id, &PlayerIdentity::id) == 0) return true;
    if (own.size() == 1) return false;
    identities::remove(db, id);
    tell_feed(db, account.id, utc_ms);
    return true;
}

bool may_add_ways_in(Database& db, const Account& account, const Hash& token) {
    return account.studio_id.empty() || tokens::never_expires(db, token);
}

WaysIn ways_into(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    WaysIn ways;
    together(db, {[&] { ways.identities = identities::of(db, player); },
                  [&] { ways.recovery_code_ms = identities::recovery_code_made_ms(db, player); },
                  [&] { ways.devices = tokens::devices(db, player, utc_ms); }});
    return ways;
}

}  // namespace match3::server
