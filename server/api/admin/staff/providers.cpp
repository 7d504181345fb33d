// Staff's sign-in by OpenID Connect. A provider only says who somebody is; an admin has said beforehand what they may
// do.

#include "server/api/admin/staff/handlers.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/store/staff.hpp"

namespace match3::server::staff_api {
namespace {

constexpr oidc::Users users = oidc::Users::staff;

v1::Error explain(oidc::Failure cause) {
    if (cause == oidc::Failure::unavailable) {
        return make_error(v1::ERROR_CODE_UNAVAILABLE, "the provider does not answer; try again");
    }
    return make_error(v1::ERROR_CODE_UNAUTHENTICATED, "that sign-in is not valid; begin again");
}

Response begin_session(Database& db, const oidc::Identity& identity, const NewSession& session) {
    const auto seen = is_plain_text(identity.subject)
                          ? staff_accounts::find_by_identity(db, identity.issuer, identity.subject)
                          : std::nullopt;
    // An admin may be changing the account, which a look under its lock tells.
    const auto member = seen ? staff_accounts::find(db, seen->login) : std::nullopt;
    if (member && member->issuer == identity.issuer && member->subject == identity.subject)
        return session.begin(db, member->login);
    // They have proved that the subject is theirs, and most providers show it nowhere.
    return failure(v1::ERROR_CODE_NOT_ALLOWED,
                   "no member of staff has this identity; give an admin your subject, \"" + identity.subject + '"');
}

}  // namespace

Result<std::string, v1::Error> issuer_of_provider(const Services& services, std::string_view name) {
    if (const auto* provider = services.providers->find(users, name)) return provider->issuer;
    return malformed("provider must be the NAME of a [sign_in.NAME] in the settings that has staff = true");
}

Answer list_sign_in_ways(const Call& call) {
    v1::StaffSignInWays ways;
    for (const oidc::ProviderSettings* provider : call.services.providers->all(users)) {
        if (provider->client_id.empty()) continue;
        v1::StaffSignInWays::Provider& shown = *ways.add_providers();
        shown.set_name(provider->name);
        shown.set_title(provider->label);
        shown.set_issuer(provider->issuer);
    }
    return Answer::query([ways](Database& db, const Caller&) {
        v1::StaffSignInWays whole = ways;
        whole.set_has_staff(staff_accounts::count(db) != 0);
        return json(whole);
    });
}

Answer begin_provider_sign_in(const Call& call, const v1::BeginStaffSignInRequest& asked) {
    oidc::Providers& providers = *call.services.providers;
    const oidc::Attempt attempt{users, asked.provider(), asked.browser_key(), asked.page(), asked.page()};
    if (const auto mistake = providers.check(attempt)) return malformed(*mistake);
    return Answer::deferred([&providers, attempt](const Caller& caller, const Reply& reply) {
        providers.begin(attempt, caller.utc_ms, [reply](const Result<std::string, oidc::Failure>& url) {
            if (!url) return reply(failure(explain(url.error())));
            v1::StaffRedirect redirect;
            redirect.set_url(*url);
            reply(json(redirect));
        });
    });
}

Answer finish_provider_sign_in(const Call& call, const v1::FinishStaffSignInRequest& asked) {
    return Answer::deferred(
        [&services = call.services, session = NewSession(call), asked](const Caller& caller, const Reply& reply) {
            const auto then = [&services, session, reply](const Result<oidc::Identity, oidc::Failure>& identity) {
                if (!identity) return reply(failure(explain(identity.error())));
                reply_from_commit(services, reply,
                                  [session, who = *identity](Database& db) { return begin_session(db, who, session); });
            };
            services.providers->finish(users, asked.state(), asked.code(), asked.browser_key(), caller.utc_ms, then);
        });
}

}  // namespace match3::server::staff_api
