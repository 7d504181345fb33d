#include "server/api/links.hpp"

#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"
#include "server/store/identities.hpp"
#include "server/store/listings.hpp"
#include "server/store/progress.hpp"

namespace match3::server {
namespace {

void summarize(Database& db, const Account& account, v1::AccountSummary& out) {
    write_person(account, *out.mutable_person());
    write_time(account.created_ms, *out.mutable_created());
    const progress::Totals totals = progress::totals(db, account.id);
    out.set_levels_won(totals.levels);
    out.set_stars(totals.stars);
    const auto latest = listings::before(db, account.id, std::nullopt, 1, Audience::player);
    if (!latest.empty()) write_time(latest.front().created_ms, *out.mutable_last_played());
    out.set_blank(latest.empty() && totals.levels == 0 && account.name.empty() && account.studio_id.empty() &&
                  !identities::any(db, account.id) && identities::recovery_code_made_ms(db, account.id) == 0);
}

Response show_choice(Database& db, const LinkRefusal& refusal) {
    v1::AccountChoice choice;
    *choice.mutable_error() = make_error(v1::ERROR_CODE_CONFLICT,
                                         "that has an account already; let the player choose, and ask again with keep");
    summarize(db, refusal.current, *choice.mutable_current());
    summarize(db, refusal.other, *choice.mutable_other());
    Response response = failure(choice.error());
    response.body = json(choice).body;
    return response;
}

}  // namespace

Result<Keep, v1::Error> read_keep(v1::Keep keep) {
    if (!v1::Keep_IsValid(keep)) return malformed("keep must be KEEP_CURRENT or KEEP_OTHER");
    return static_cast<Keep>(keep);
}

Response show_refusal(Database& db, const LinkRefusal& refusal) {
    switch (refusal.cause) {
        using enum LinkRefusal::Cause;
        case bad_token: break;
        case banned: return failure(banned_error(refusal.current.id, refusal.current.ban));
        case two_accounts: return show_choice(db, refusal);
        case backend_only: return failure(backend_only_error());
        case too_many:
            return failure(v1::ERROR_CODE_NOT_ALLOWED,
                           "an account has at most " + std::to_string(max_identities) + " identities");
        case has_studio_id: return failure(v1::ERROR_CODE_NOT_ALLOWED, "that player has another studio id");
    }
    return failure(v1::ERROR_CODE_UNAUTHENTICATED, "the player's token is unknown or has expired");
}

v1::Error backend_only_error() {
    return make_error(v1::ERROR_CODE_NOT_ALLOWED, "the operator's backend signs this account in");
}

void write_identity(const PlayerIdentity& identity, v1::Identity& out) {
    out.set_identity_id(to_hex(identity.id()));
    out.set_provider(identity.provider);
    out.set_issuer(identity.issuer);
    out.set_subject(identity.subject);
    write_time(identity.linked_ms, *out.mutable_linked());
}

}  // namespace match3::server
