#pragma once

// Joining an identity or a studio id to an account. No account is ever merged into another, or deleted by this.

#include "match3/model/result.hpp"
#include "server/db/database.hpp"
#include "server/domain/records.hpp"
#include "server/domain/ways_in.hpp"

namespace match3::server {

// More than a server has providers.
inline constexpr std::size_t max_identities = 20;

/// Which account to go on with, if there are two. Numbered as in the schema.
enum class Keep : std::uint8_t { ask, current, other };

struct LinkRequest {
    /// Of the account that the player is in now, if any.
    std::optional<Hash> token;
    Keep keep = Keep::ask;
    std::int64_t utc_ms = 0;
};

struct Linked {
    /// The one to go on with. It is locked.
    Account account;
    /// Whether that is the token's.
    bool is_current = false;
    /// The account that the identity or the studio id was taken from.
    std::optional<PlayerId> left;
};

/// Nothing has changed.
struct LinkRefusal {
    enum class Cause : std::uint8_t { bad_token, banned, two_accounts, backend_only, too_many, has_studio_id };

    Cause cause{};
    /// With `banned`, the one that is.
    Account current;
    Account other;
};

/// `newcomer` is made if there is neither a token nor an account with the identity. If it has no trial, linking ends a
/// guest's too.
Result<Linked, LinkRefusal> link_identity(Database& db, const LinkRequest& request, const PlayerIdentity& identity,
                                          const Account& newcomer);
/// The request has a token. A guest's trial ends, which may leave a backlog.
Result<Linked, LinkRefusal> link_studio_id(Database& db, const LinkRequest& request, const std::string& studio_id);
/// The account is locked. Returns false if that is its last identity, which stays.
[[nodiscard]] bool unlink_identity(Database& db, const Account& account, const IdentityId& id, std::int64_t utc_ms);

/// Whether this token of the account's may be turned into another way in. One that a backend gave for a day may not.
bool may_add_ways_in(Database& db, const Account& account, const Hash& token);
WaysIn ways_into(Database& db, const PlayerId& player, std::int64_t utc_ms);

}  // namespace match3::server
