#pragma once

#include "match3/v1/staff.pb.h"
#include "server/store/staff.hpp"
#include "tests/unit/server/backend_fixture.hpp"

namespace match3::server {

/// A node with members of staff and API keys.
class AccessFixture : public BackendFixture {
protected:
    Response as(const std::string& token, const std::string& method, const std::string& path,
                const std::string& body = "") {
        return http(method, "/admin/v1/" + path, token, body);
    }

    /// The token of a session, which is put straight into the database, since a password takes long.
    std::string session_of(const std::string& login) {
        std::string token = "m3s_" + to_hex(machine.random<32>());
        staff_accounts::add_session(machine.database, login, token_hash(token), machine.utc_ms(),
                                    machine.utc_ms() + day_ms);
        return token;
    }

    /// Makes them, and gives a session's token. The role is as in "VIEWER".
    std::string member(const std::string& login, const std::string& role) {
        EXPECT_EQ(admin("POST", "staff", R"({"login": ")" + login + R"(", "roles": ["ROLE_)" + role + "\"]}").status,
                  200);
        return session_of(login);
    }

    std::string api_key(const std::string& name, const std::string& scope) {
        const std::string body = R"({"keyName": ")" + name + R"(", "scopes": ["SCOPE_)" + scope + "\"]}";
        return parsed<v1::ApiKey>(admin("POST", "api-keys", body).body).token();
    }

    std::vector<v1::AdminChange> lines(const std::string& query = "") {
        settle();
        const auto page = get<v1::ListChangesResponse>("changes" + query);
        return {page.changes().begin(), page.changes().end()};
    }
};

}  // namespace match3::server
