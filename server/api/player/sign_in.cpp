// The ways into an account that outlast a device: an identity at a provider, and a recovery code.

#include "server/api/links.hpp"
#include "server/api/player/codes.hpp"
#include "server/api/player/handlers.hpp"
#include "server/api/router.hpp"
#include "server/messages/errors.hpp"
#include "server/store/identities.hpp"
#include "server/store/players.hpp"
#include "server/store/tokens.hpp"

namespace match3::server::player_api {
namespace {

using oidc::Users;

// 100 bits. It never expires, so its hash must hold out against whoever has a backup.
constexpr std::size_t recovery_code_length = 20;

Response show_failure(oidc::Failure cause) {
    if (cause == oidc::Failure::unavailable)
        return failure(v1::ERROR_CODE_UNAVAILABLE, "the sign-in provider cannot be asked just now");
    return failure(v1::ERROR_CODE_UNAUTHENTICATED, "the sign-in is not valid; the server's log says why");
}

Hash recovery_hash(std::string_view typed) {
    return token_hash("recovery " + plain_code(typed));
}

/// The device that asks to be signed in.
class NewDevice {
public:
    static Result<NewDevice, v1::Error> of(const Call& call, const std::string& request_key) {
        if (!request_key.empty() && !is_request_key(request_key, min_secret_key_length)) return bad_secret_key();
        return NewDevice(call, request_key.empty() ? to_hex(call.services.world.random<32>()) : request_key);
    }

    /// The player is locked. A repeat of the request gets the same token.
    std::string admit(Database& db, const PlayerId& player, std::int64_t utc_ms) const {
        std::string token = keys_->token_for("sign-in " + key_ + " " + to_hex(player));
        add_token(db, player, token, utc_ms);
        return token;
    }

    void add_token(Database& db, const PlayerId& player, const std::string& token, std::int64_t utc_ms) const {
        if (!tokens::owner(db, token_hash(token))) tokens::add(db, player, token_hash(token), utc_ms, 0, kind_);
    }

private:
    NewDevice(const Call& call, std::string key)
        : keys_(&call.services.keys), key_(std::move(key)), kind_(kind_of_device(call.request)) {}

    const Keys* keys_;
    std::string key_;
    std::string kind_;
};

struct SigningIn {
    NewDevice device;
    std::string bearer;
    LinkRequest link;
    PlayerIdentity identity;
    Account newcomer;
    /// For the account that the identity leaves. It may be the only way into that, so a repeat must find it again.
    std::string other_token;

    Response operator()(Database& db) const {
        const auto linked = link_identity(db, link, identity, newcomer);
        if (!linked) return show_refusal(db, linked.error());
        v1::SignInResponse answer;
        answer.set_player_id(to_hex(linked->account.id));
        answer.set_token(linked->is_current ? bearer : device.admit(db, linked->account.id, link.utc_ms));
        if (linked->left) {
            // The same ID token may have moved the identity before.
            tokens::remove(db, token_hash(other_token));
            device.add_token(db, *linked->left, other_token, link.utc_ms);
        }
        if (link.keep == Keep::current && tokens::owner(db, token_hash(other_token)))
            answer.set_other_token(other_token);
        return json(answer);
    }
};

}  // namespace

Answer sign_in(const Call& call, const v1::SignInRequest& asked) {
    const auto device = NewDevice::of(call, asked.request_key());
    if (!device) return device.error();
    const auto keep = read_keep(asked.keep());
    if (!keep) return keep.error();
    const Services& services = call.services;
    SigningIn work{*device, std::string(bearer_token(call.request)), {.keep = *keep}};
    work.other_token = services.keys.token_for("left " + work.bearer + " " + asked.id_token());
    if (!call.request.authorization.empty()) work.link.token = token_hash(work.bearer);

    return Answer::deferred([&services, work, id_token = asked.id_token()](const Caller& caller, const Reply& reply) {
        const auto store = [&services, work, reply](const oidc::Outcome& identity) {
            if (!identity) return reply(show_failure(identity.error()));
            const bool on_trial = services.providers->find(Users::players, identity->provider)->trial;
            SigningIn whole = work;
            whole.link.utc_ms = services.world.utc_ms();
            whole.identity = {identity->provider, identity->issuer, identity->subject, whole.link.utc_ms};
            whole.newcomer = {.id = services.world.random<16>(),
                              .created_ms = whole.link.utc_ms,
                              .trial_games = on_trial ? services.limits.guest_trial_games : 0};
            reply_from_commit(services, reply, whole, "identity " + to_hex(whole.identity.id()));
        };
        services.providers->verify(Users::players, id_token, caller.utc_ms, store);
    });
}

Answer remove_identity(const Call& call) {
    return Answer::commit([id = call.id](Database& db, const Caller& caller) {
        if (!may_add_ways_in(db, caller.account, caller.token)) return failure(backend_only_error());
        if (unlink_identity(db, caller.account, id, caller.utc_ms)) return nothing();
        return failure(v1::ERROR_CODE_NOT_ALLOWED, "an account cannot unlink its last identity");
    });
}

Answer list_providers(const Call& call) {
    v1::ListSignInProvidersResponse list;
    for (const oidc::ProviderSettings* provider : call.services.providers->all(Users::players)) {
        if (provider->client_id.empty()) continue;
        v1::SignInProvider& shown = *list.add_providers();
        shown.set_name(provider->name);
        shown.set_label(provider->label);
    }
    return json(list);
}

Answer begin_sign_in(const Call& call, const v1::BeginSignInRequest& asked) {
    oidc::Providers& providers = *call.services.providers;
    const oidc::Attempt attempt{.provider = asked.provider(),
                                .browser_key = asked.browser_key(),
                                .server = asked.server(),
                                .page = asked.page(),
                                .popup = asked.popup()};
    if (const auto mistake = providers.check(attempt)) return malformed(*mistake);
    return Answer::deferred([&providers, attempt](const Caller& caller, const Reply& reply) {
        providers.begin(attempt, caller.utc_ms, [reply](const Result<std::string, oidc::Failure>& url) {
            if (!url) return reply(show_failure(url.error()));
            v1::BeginSignInResponse answer;
            answer.set_url(*url);
            reply(json(answer));
        });
    });
}

Answer hand_sign_in_back(const Call& call) {
    auto response = call.services.providers->hand_back(call.request, call.name);
    if (!response) return malformed("this is where a provider sends a browser back to, after the page has begun");
    return std::move(*response);
}

Answer finish_sign_in(const Call& call, const v1::FinishSignInRequest& asked) {
    return Answer::deferred([&providers = *call.services.providers, asked](const Caller& caller, const Reply& reply) {
        const auto show = [reply](const oidc::Outcome& identity) {
            if (!identity) return reply(show_failure(identity.error()));
            v1::FinishSignInResponse answer;
            answer.set_id_token(identity->id_token);
            reply(json(answer));
        };
        providers.finish(Users::players, asked.state(), asked.code(), asked.browser_key(), caller.utc_ms, show);
    });
}

Answer create_recovery_code(const Call& call) {
    const std::string code = make_code(call.services.world.random<recovery_code_length>());
    return Answer::commit([code](Database& db, const Caller& caller) {
        if (!may_add_ways_in(db, caller.account, caller.token)) return failure(backend_only_error());
        identities::set_recovery_code(db, caller.account.id, recovery_hash(code), caller.utc_ms);
        players::keep_for_ever(db, caller.account.id);
        v1::CreateRecoveryCodeResponse made;
        made.set_code(code);
        return json(made);
    });
}

Answer recover(const Call& call, const v1::RecoverRequest& asked) {
    const auto device = NewDevice::of(call, asked.request_key());
    if (!device) return device.error();
    return Answer::commit([device = *device, hash = recovery_hash(asked.code())](Database& db, const Caller& caller) {
        const auto seen = identities::find_recovery_code(db, hash);
        const auto account = seen ? players::find(db, *seen) : std::nullopt;
        // Another node may have ended the code before the player was locked.
        if (!account || identities::find_recovery_code(db, hash) != seen)
            return failure(v1::ERROR_CODE_BAD_CODE, "the code is unknown, or a newer one has ended it");
        if (account->banned) return failure(banned_error(account->id, account->ban));
        v1::SignInResponse answer;
        answer.set_player_id(to_hex(account->id));
        answer.set_token(device.admit(db, account->id, caller.utc_ms));
        return json(answer);
    });
}

}  // namespace match3::server::player_api
