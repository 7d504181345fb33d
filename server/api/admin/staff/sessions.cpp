// Signing in by password, and what a caller may do about themselves.

#include "server/api/admin/staff/handlers.hpp"
#include "server/api/admin/staff/passwords.hpp"
#include "server/log/log.hpp"
#include "server/messages/errors.hpp"
#include "server/store/changes.hpp"
#include "server/store/staff.hpp"

namespace match3::server::staff_api {
namespace {

constexpr std::int64_t hour_ms = 3'600'000;

Response wrong_password() {
    return failure(v1::ERROR_CODE_UNAUTHENTICATED, "the login or the password is wrong");
}

// Not 401, which would tell a client that its session has ended.
Response wrong_old_password() {
    return failure(v1::ERROR_CODE_NOT_ALLOWED, "the old password is wrong");
}

v1::Error not_a_member() {
    return make_error(v1::ERROR_CODE_CONFLICT, "this is for a member of staff, not for a key or the admin token");
}

/// An admin may have changed the password or removed the member while it was being checked.
std::optional<StaffMember> member_if_unchanged(Database& db, const std::string& login, const std::string& hash) {
    auto member = staff_accounts::find(db, login);
    if (!member || member->password_hash != hash) return std::nullopt;
    forget_tries(db, login);
    return member;
}

void replace_password(const Services& services, const Caller& caller, const std::string& old_hash,
                      const std::string& new_hash, const Reply& reply) {
    reply_from_commit(services, reply, [caller, old_hash, new_hash](Database& db) {
        auto member = member_if_unchanged(db, caller.actor.name, old_hash);
        if (!member) return wrong_old_password();
        member->password_hash = new_hash;
        member->password_is_given = false;
        staff_accounts::put(db, *member);
        staff_accounts::end_sessions(db, member->login, caller.token);
        return show_member(db, *member, caller.utc_ms);
    });
}

}  // namespace

NewSession::NewSession(const Call& call)
    : token_(std::string(session_prefix) + to_hex(call.services.world.random<32>())),
      expires_ms_(call.services.world.utc_ms() + call.services.limits.staff_session_hours * hour_ms),
      line_{.utc_ms = call.services.world.utc_ms(),
            .address = call.request.address,
            .method = call.request.method,
            .path = call.request.path} {}

Response NewSession::begin(Database& db, const std::string& login) const {
    staff_accounts::add_session(db, login, token_hash(token_), line_.utc_ms, expires_ms_);
    AdminChange line = line_;
    line.actor = Actor{Actor::Kind::member, login}.label();
    changes::add(db, line);
    v1::StaffSession session;
    session.set_token(token_);
    write_time(expires_ms_, *session.mutable_expires());
    return json(session);
}

Answer sign_in_by_password(const Call& call, const v1::StaffSignInRequest& asked) {
    return Answer::deferred([&services = call.services, passwords = Passwords(call), session = NewSession(call),
                             login = plain_name(asked.login()),
                             password = asked.password()](const Caller& caller, const Reply& reply) {
        const auto then = [&services, session, login, from = caller.address,
                           reply](const std::optional<std::string>& hash) {
            if (!hash) {
                // Without the login, which may be a password in the wrong field.
                log::warn("a staff sign-in was refused", {{"from", from}});
                return reply(wrong_password());
            }
            reply_from_commit(services, reply, [session, login, hash = *hash](Database& db) {
                return member_if_unchanged(db, login, hash) ? session.begin(db, login) : wrong_password();
            });
        };
        passwords.verify(login, password, reply, then);
    });
}

Answer describe_caller(const Call& call) {
    v1::AdminCaller shown;
    shown.set_actor(call.actor.label());
    write_scopes(call.actor.scopes, *shown.mutable_scopes());
    if (call.actor.kind != Actor::Kind::member) return json(shown);
    return Answer::query([shown](Database& db, const Caller& caller) {
        v1::AdminCaller whole = shown;
        if (const auto member = staff_accounts::find(db, caller.actor.name)) {
            write_member(db, *member, caller.utc_ms, *whole.mutable_member());
        }
        return json(whole);
    });
}

Answer end_own_session(const Call& call) {
    if (call.actor.kind != Actor::Kind::member) return not_a_member();
    return Answer::commit([](Database& db, const Caller& caller) {
        staff_accounts::end_session(db, caller.token);
        return nothing();
    });
}

Answer change_password(const Call& call, const v1::ChangePasswordRequest& asked) {
    if (call.actor.kind != Actor::Kind::member) return not_a_member();
    if (const auto flaw = check_new_password(asked.new_password(), call.actor.name)) return *flaw;
    if (asked.new_password() == asked.old_password()) return malformed("the new password is the old one");
    return Answer::deferred([&services = call.services, passwords = Passwords(call), asked](const Caller& caller,
                                                                                            const Reply& reply) {
        const auto then = [&services, passwords, fresh = asked.new_password(), caller,
                           reply](const std::optional<std::string>& old_hash) {
            if (!old_hash) return reply(wrong_old_password());
            passwords.hash(fresh, reply, [&services, caller, old_hash = *old_hash, reply](const std::string& new_hash) {
                replace_password(services, caller, old_hash, new_hash, reply);
            });
        };
        passwords.verify(caller.actor.name, asked.old_password(), reply, then);
    });
}

}  // namespace match3::server::staff_api
