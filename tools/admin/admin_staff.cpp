#include <fmt/core.h>
#include <sodium.h>
#include <unistd.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "match3/replay/bytes.hpp"
#include "match3/toml_file/secrets.hpp"
#include "match3/v1/staff.pb.h"
#include "tools/admin/admin_client.hpp"
#include "tools/admin/staff_commands.hpp"
#include "tools/admin/table.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

using boost::json::object;

template <class Enum>
std::string words(const google::protobuf::RepeatedField<int>& values) {
    std::string text;
    for (const int value : values) text += (text.empty() ? "" : ",") + word(static_cast<Enum>(value));
    return text;
}

/// "support" gives "ROLE_SUPPORT".
template <class Enum>
boost::json::array schema_names(const std::vector<std::string>& typed, const char* flag) {
    const auto& known = *google::protobuf::GetEnumDescriptor<Enum>();
    const std::string prefix = boost::to_upper_copy(known.name()) + "_";
    boost::json::array names;
    for (const std::string& each : typed) {
        const std::string upper = boost::to_upper_copy(each);
        const auto* value = known.FindValueByName(upper.starts_with(prefix) ? upper : prefix + upper);
        if (value == nullptr || value->number() == 0) {
            std::string choices;
            for (int i = 1; i < known.value_count(); ++i) {
                choices += (i == 1 ? "" : ", ") + word(static_cast<Enum>(known.value(i)->number()));
            }
            throw std::runtime_error(fmt::format("{} must be one of {}, not \"{}\"", flag, choices, printable(each)));
        }
        names.emplace_back(value->name());
    }
    return names;
}

std::string ways_in(const v1::StaffMember& member) {
    const std::string password = member.password_is_given() ? "a given password" : "password";
    const std::string identity = member.subject() + " at " + member.issuer();
    if (member.subject().empty()) return member.has_password() ? password : "nothing";
    return member.has_password() ? password + ", or " + identity : identity;
}

void show_staff(const v1::StaffMember& member) {
    print_facts({{"Login", member.login()},
                 {"Roles", words<v1::Role>(member.roles())},
                 {"Signs in with", ways_in(member)},
                 {"Last sign-in", moment(member.last_sign_in())},
                 {"Sessions", std::to_string(member.sessions())}});
}

void show_staff(const v1::ListStaffResponse& list) {
    if (list.members().empty()) return fmt::print("No staff. \"match3 admin add-staff\" makes an account.\n");
    std::vector<Row> rows{{"LOGIN", "ROLES", "LAST SIGN-IN", "SESSIONS", "SIGNS IN WITH"}};
    for (const v1::StaffMember& member : list.members()) {
        rows.push_back({member.login(), words<v1::Role>(member.roles()), moment(member.last_sign_in()),
                        std::to_string(member.sessions()), ways_in(member)});
    }
    print_table(rows);
}

void show_staff(const v1::AdminCaller& caller) {
    print_facts({{"Actor", caller.actor()},
                 {"Roles", words<v1::Role>(caller.member().roles())},
                 {"Scopes", words<v1::Scope>(caller.scopes())}});
}

// These two print the token alone, for a variable or a file.

void show_staff(const v1::StaffSession& session) {
    fmt::print("{}\n", printable(session.token()));
    fmt::print(stderr, "match3: put this in MATCH3_ADMIN_TOKEN; it lasts until {}\n", moment(session.expires()));
}

void show_staff(const v1::ApiKey& key) {
    fmt::print("{}\n", printable(key.token()));
    fmt::print(stderr, "match3: keep this token, since it cannot be shown again\n");
}

void show_staff(const v1::ListApiKeysResponse& list) {
    if (list.keys().empty()) return fmt::print("No API keys. \"match3 admin add-api-key\" makes one.\n");
    std::vector<Row> rows{{"NAME", "CREATED", "BY", "LAST CHANGE", "SCOPES"}};
    for (const v1::ApiKey& key : list.keys()) {
        rows.push_back({key.name(), moment(key.created()), key.created_by(), moment(key.last_change()),
                        words<v1::Scope>(key.scopes())});
    }
    print_table(rows);
}

void show_staff(const v1::ListChangesResponse& list) {
    if (list.changes().empty()) return fmt::print("No changes.\n");
    std::vector<Row> rows{{"TIME", "ACTOR", "FROM", "REQUEST", "DETAILS"}};
    for (const v1::AdminChange& change : list.changes()) {
        const std::string id = change.player_id() + change.game_id();
        const bool in_sight = change.path().find(id) != std::string::npos;
        const std::string subject = in_sight ? "" : (change.game_id().empty() ? "player " : "game ") + id + " ";
        rows.push_back({moment(change.time()), change.actor(), change.address(), change.method() + " " + change.path(),
                        (change.unconfirmed() ? "(unconfirmed) " : "") + subject + change.details()});
    }
    print_table(rows);
    print_next("--before", list.next());
}

/// From the terminal, unseen.
std::string ask_for(const char* prompt) {
    const char* typed = getpass(prompt);
    if (typed == nullptr || *typed == '\0') throw std::runtime_error("no password was typed");
    return typed;
}

std::string random_password() {
    if (sodium_init() < 0) throw std::runtime_error("cannot start libsodium");
    Bytes<12> bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    return to_hex(bytes);
}

class StaffCommand {
public:
    using Action = AdminStaffOptions::Action;

    StaffCommand(const AdminStaffOptions& options, bool json)
        : options_(options),
          json_(json),
          client_(*options.access,
                  options.action == Action::sign_in ? AdminClient::As::nobody : AdminClient::As::token) {}

    void run() {
        const std::string name = percent_encoded(options_.name);
        switch (options_.action) {
            case Action::list: return print<v1::ListStaffResponse>("GET", "staff");
            case Action::add: return set_member("POST", "staff");
            case Action::change: return set_member("PUT", "staff/" + name);
            case Action::remove: return end("staff/" + name, "Removed, and signed out everywhere.");
            case Action::sign_in: return sign_in();
            case Action::sign_out:
                return end(name.empty() ? "me/session" : "staff/" + name + "/sessions", "Signed out.");
            case Action::who_am_i: return print<v1::AdminCaller>("GET", "me");
            case Action::password: return change_password();
            case Action::list_keys: return print<v1::ListApiKeysResponse>("GET", "api-keys");
            case Action::add_key:
                return print<v1::ApiKey>(
                    "POST", "api-keys",
                    {{"keyName", options_.name}, {"scopes", schema_names<v1::Scope>(options_.scopes, "--scope")}});
            case Action::revoke_key: return end("api-keys/" + name, "Revoked on every node.");
            case Action::changes:
                return print<v1::ListChangesResponse>(
                    "GET",
                    fmt::format("changes?actor={}&about={}&routine={}&before={}", percent_encoded(options_.actor),
                                percent_encoded(options_.about), options_.routine, percent_encoded(options_.before)));
        }
    }

private:
    template <class Answer>
    void print(const std::string& method, const std::string& path, const object& body = {}) {
        Answer answer;
        const std::string json = client_.ask(answer, method, path, body.empty() ? "" : boost::json::serialize(body));
        json_ ? fmt::print("{}", json) : show_staff(answer);
    }

    void end(const std::string& path, const char* outcome) {
        const std::string json = client_.call("DELETE", path);
        json_ ? fmt::print("{}", json) : fmt::print("{}\n", outcome);
    }

    void sign_in() {
        const std::string& file = options_.password_file;
        print<v1::StaffSession>(
            "POST", "sessions",
            {{"login", options_.name}, {"password", file.empty() ? ask_for("Password: ") : read_secret(file)}});
    }

    void change_password() {
        const std::string old = ask_for("Old password: ");
        const std::string fresh = ask_for("New password: ");
        if (ask_for("New password again: ") != fresh) throw std::runtime_error("the two new passwords differ");
        print<v1::StaffMember>("PUT", "me/password", {{"oldPassword", old}, {"newPassword", fresh}});
    }

    void set_member(const std::string& method, const std::string& path) {
        object body{{"login", options_.name},
                    {"roles", schema_names<v1::Role>(options_.roles, "--role")},
                    {"provider", options_.provider}};
        if (options_.subject) body["subject"] = *options_.subject;
        const bool lacks_a_way_in =
            options_.action == Action::add && !options_.subject && options_.password_file.empty();
        const std::string made = options_.new_password || lacks_a_way_in ? random_password() : "";
        if (!made.empty() || options_.no_password) body["password"] = made;
        if (!options_.password_file.empty()) {
            const std::string password = read_secret(options_.password_file);
            // The server would take that for "no password".
            if (password.empty()) throw std::runtime_error(printable(options_.password_file) + " is empty");
            body["password"] = password;
        }
        v1::StaffMember member;
        object answer = boost::json::parse(client_.ask(member, method, path, boost::json::serialize(body))).as_object();
        if (!made.empty()) answer["password"] = made;
        if (json_) return fmt::print("{}\n", boost::json::serialize(answer));
        show_staff(member);
        if (!made.empty()) fmt::print("\nTheir password, which cannot be shown again: {}\n", made);
    }

    const AdminStaffOptions& options_;
    bool json_;
    AdminClient client_;
};

}  // namespace

int admin_staff(const AdminStaffOptions& options, bool json) {
    return telling_refusal(json, [&] {
        StaffCommand(options, json).run();
        return 0;
    });
}

}  // namespace match3::tools
