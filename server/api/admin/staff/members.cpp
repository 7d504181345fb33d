// Staff's accounts, as admins manage them.

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "server/api/admin/staff/handlers.hpp"
#include "server/api/admin/staff/passwords.hpp"
#include "server/db/together.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/store/staff.hpp"

namespace match3::server::staff_api {
namespace {

constexpr std::size_t max_name_length = 64;
// OpenID Connect's own limit.
constexpr std::size_t max_subject_bytes = 255;
// They are listed in one answer.
constexpr std::int64_t max_members = 2'000;

/// What is not set stays as it is.
struct MemberEdit {
    std::string login;
    bool is_new = false;
    std::optional<Roles> roles;
    std::optional<std::string> password_hash;
    std::string issuer;
    std::optional<std::string> subject;
};

Result<MemberEdit, v1::Error> read_edit(const Call& call, const v1::SetStaffRequest& asked, MemberEdit edit) {
    static_assert(int{v1::Role_MAX} == static_cast<int>(StaffRole::admin));
    Roles roles;
    for (const int role : asked.roles()) {
        if (role == v1::ROLE_UNSPECIFIED || !v1::Role_IsValid(role)) {
            return malformed("each of roles must be one of the schema's, such as ROLE_SUPPORT");
        }
        roles.add(static_cast<StaffRole>(role));
    }
    if (!asked.roles().empty()) edit.roles = roles;
    if (edit.is_new && !edit.roles) return malformed("a member needs at least one role");
    if (!asked.password().empty()) {
        if (const auto flaw = check_new_password(asked.password(), edit.login)) return *flaw;
    } else if (asked.has_password()) {
        edit.password_hash = "";
    }
    if (asked.has_subject()) edit.subject = asked.subject();
    if (asked.subject().empty()) {
        if (!asked.provider().empty()) return malformed("a provider needs the member's subject there");
        return edit;
    }
    if (asked.subject().size() > max_subject_bytes || !is_plain_text(asked.subject())) {
        return malformed("subject must be at most 255 bytes of UTF-8, with no control characters");
    }
    const auto issuer = issuer_of_provider(call.services, asked.provider());
    if (!issuer) return issuer.error();
    edit.issuer = *issuer;
    return edit;
}

Response apply_edit(Database& db, const MemberEdit& edit, const Caller& caller) {
    staff_accounts::lock_all(db);
    const auto old = staff_accounts::find(db, edit.login);
    if (!old && !edit.is_new) return failure(no_such("member of staff"));
    if (old && edit.is_new) return failure(v1::ERROR_CODE_CONFLICT, "a member of staff has this login already");
    if (edit.is_new && staff_accounts::count(db) >= max_members) {
        return failure(v1::ERROR_CODE_CONFLICT, "there may be " + std::to_string(max_members) + " members of staff");
    }
    const StaffMember before = old.value_or(StaffMember{.login = edit.login, .created_ms = caller.utc_ms});
    StaffMember member = before;
    member.roles = edit.roles.value_or(member.roles);
    if (edit.subject) {
        const auto other = staff_accounts::find_by_identity(db, edit.issuer, *edit.subject);
        if (other && other->login != edit.login) {
            return failure(v1::ERROR_CODE_CONFLICT, other->login + " signs in with this subject already");
        }
        member.issuer = edit.issuer;
        member.subject = *edit.subject;
    }
    if (edit.password_hash) {
        const bool is_own = caller.actor.kind == Actor::Kind::member && caller.actor.name == edit.login;
        member.password_hash = *edit.password_hash;
        member.password_is_given = !member.password_hash.empty() && !is_own;
        forget_tries(db, edit.login);
    }
    staff_accounts::put(db, member);
    if (std::tie(member.password_hash, member.issuer, member.subject) !=
        std::tie(before.password_hash, before.issuer, before.subject)) {
        staff_accounts::end_sessions(db, edit.login, caller.token);
    }
    return show_member(db, member, caller.utc_ms);
}

Answer edit_member(const Call& call, const v1::SetStaffRequest& asked, MemberEdit whom) {
    const auto read = read_edit(call, asked, std::move(whom));
    if (!read) return read.error();
    if (asked.password().empty()) {
        return Answer::commit(
            [edit = *read](Database& db, const Caller& caller) { return apply_edit(db, edit, caller); });
    }
    return Answer::deferred([&services = call.services, passwords = Passwords(call), edit = *read,
                             password = asked.password()](const Caller& caller, const Reply& reply) {
        passwords.hash(password, reply, [&services, edit, caller, reply](const std::string& hash) {
            MemberEdit whole = edit;
            whole.password_hash = hash;
            reply_from_commit(services, reply, [whole, caller](Database& db) { return apply_edit(db, whole, caller); });
        });
    });
}

}  // namespace

std::string plain_name(std::string_view typed) {
    return boost::to_lower_copy(boost::trim_copy(std::string(typed), std::locale::classic()), std::locale::classic());
}

Result<std::string, v1::Error> read_new_name(std::string_view typed, std::string_view field) {
    std::string name = plain_name(typed);
    constexpr std::string_view marks = ".-_";
    const auto allowed = [&](char c) {
        return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || marks.find(c) != std::string_view::npos;
    };
    if (!name.empty() && name.size() <= max_name_length && std::all_of(name.begin(), name.end(), allowed) &&
        marks.find(name.front()) == std::string_view::npos) {
        return name;
    }
    return malformed(
        std::string(field) +
        R"( must be 1 to 64 letters from a to z, digits, ".", "-" or "_", and begin with a letter or a digit)");
}

void write_member(Database& db, const StaffMember& member, std::int64_t utc_ms, v1::StaffMember& out) {
    out.set_login(member.login);
    for (int role = v1::ROLE_VIEWER; role <= v1::Role_MAX; ++role) {
        if (member.roles.has(static_cast<StaffRole>(role))) out.add_roles(static_cast<v1::Role>(role));
    }
    out.set_has_password(!member.password_hash.empty());
    out.set_password_is_given(member.password_is_given);
    out.set_issuer(member.issuer);
    out.set_subject(member.subject);
    write_time(member.created_ms, *out.mutable_created());
    if (member.last_sign_in_ms != 0) write_time(member.last_sign_in_ms, *out.mutable_last_sign_in());
    out.set_sessions(static_cast<std::uint32_t>(staff_accounts::count_sessions(db, member.login, utc_ms)));
}

Response show_member(Database& db, const StaffMember& member, std::int64_t utc_ms) {
    v1::StaffMember shown;
    write_member(db, member, utc_ms, shown);
    return json(shown);
}

Answer list_members(const Call& /*call*/) {
    return Answer::query([](Database& db, const Caller& caller) {
        v1::ListStaffResponse list;
        together_for(db, staff_accounts::all(db),
                     [&](const StaffMember& member) { write_member(db, member, caller.utc_ms, *list.add_members()); });
        return json(list);
    });
}

Answer add_member(const Call& call, const v1::SetStaffRequest& asked) {
    const auto login = read_new_name(asked.login(), "login");
    if (!login) return login.error();
    return edit_member(call, asked, {*login, true});
}

Answer change_member(const Call& call, const v1::SetStaffRequest& asked) {
    const auto login = read_new_name(call.name, "login");
    if (!login) return no_such("member of staff");
    if (!asked.login().empty() && plain_name(asked.login()) != *login) {
        return malformed("a login cannot change, since the log names people by it");
    }
    return edit_member(call, asked, {*login, false});
}

Answer remove_member(const Call& call) {
    const auto login = read_new_name(call.name, "login");
    if (!login) return no_such("member of staff");
    return Answer::commit([login = *login](Database& db, const Caller&) {
        if (!staff_accounts::find(db, login)) return failure(no_such("member of staff"));
        staff_accounts::remove(db, login);
        return nothing();
    });
}

Answer sign_member_out(const Call& call) {
    const auto login = read_new_name(call.name, "login");
    if (!login) return no_such("member of staff");
    return Answer::commit([login = *login](Database& db, const Caller& caller) {
        const auto member = staff_accounts::find(db, login);
        if (!member) return failure(no_such("member of staff"));
        staff_accounts::end_sessions(db, login);
        return show_member(db, *member, caller.utc_ms);
    });
}

}  // namespace match3::server::staff_api
