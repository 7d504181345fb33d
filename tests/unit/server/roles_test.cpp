// Every admin route, with every role and every scope. Who may call each is written out here, apart from the server's
// tables, so a new route fails until somebody has decided that twice.

#include <boost/algorithm/string/case_conv.hpp>
#include <set>

#include "server/log/text.hpp"
#include "tests/unit/server/access_fixture.hpp"

namespace match3::server {
namespace {

const std::string roles = "viewer support moderator designer admin";
const std::string scopes = "status read accounts names erase games grants moderate leaderboards design operate log";

// Roles, and the scopes of keys. The admin token may call all.
const std::string no_token = "nobody " + roles + " " + scopes;
const std::string any_token = roles + " " + scopes;
const std::string readers = roles + " read";
const std::string moderators = "admin moderator moderate";
const std::string designers = "admin designer design";
const std::string operators = "admin operate";

const std::map<std::string, std::string> allowed{
    {"GET /readyz", no_token},
    {"GET /metrics", no_token},
    {"GET sign-in", no_token},
    {"POST sessions", no_token},
    {"POST provider-sign-ins", no_token},
    {"GET /sign-in/*", no_token},
    {"POST /sign-in/*", no_token},
    {"POST provider-sessions", no_token},

    {"GET status", any_token},
    {"GET nodes", any_token},
    {"GET keys", any_token},
    {"GET versions", any_token},
    {"GET me", any_token},
    {"PUT me/password", any_token},
    {"DELETE me/session", any_token},

    {"GET events", readers},
    {"GET search", readers},
    {"GET players", readers},
    {"GET players/*", readers},
    {"GET players/*/games", readers},
    {"GET players/*/evidence", readers},
    {"GET games/*", readers},
    {"GET games/*/replay", readers},
    {"GET live-games", readers},
    {"GET leaderboards", readers},
    {"GET leaderboards/*", readers},
    {"GET competitions", readers},
    {"GET competitions/*", readers},
    {"GET held-prizes", readers},
    {"GET players/*/competitions", readers},
    {"GET replays", readers},
    {"GET level-stats", readers},
    {"GET level-stats.csv", readers},
    {"GET level-stats/*", readers},
    {"GET daily-stats", readers},
    {"GET daily-stats.csv", readers},
    {"GET flags", readers},
    {"GET experiments", readers},
    {"GET experiments/*", readers},
    {"GET players/*/experiments", readers},
    {"GET level-stats/*/what-if", readers},
    {"GET level-results", readers},
    {"GET actions", readers},
    {"GET reports", readers},
    {"GET players/*/reports", readers},
    {"GET players/*/social", readers},
    {"GET players/*/progress", readers},
    {"GET players/*/wallet", readers},
    {"GET players/*/ledger", readers},

    {"POST players", "admin accounts"},
    {"POST players/*/tokens", "admin accounts"},
    {"PUT players/*/name", "admin support moderator names"},
    {"DELETE players/*/name", "admin support moderator names"},
    {"DELETE players/*", "admin support erase"},
    {"POST games", "admin support games"},
    {"POST games/*/end", "admin support games"},
    {"POST games/*/cancel", "admin support games"},
    {"POST games/*/boosters", "admin support grants"},
    {"POST games/*/continues", "admin support grants"},
    {"POST players/*/grants", "admin support grants"},
    {"POST players/*/refunds", "admin support grants"},

    {"POST actions", moderators},
    {"POST actions/*/undo", moderators},
    {"PUT players/*/prize", moderators},
    {"PUT players/*/ban", moderators},
    {"DELETE players/*/ban", moderators},

    {"PUT leaderboards/*", "admin designer leaderboards"},
    {"POST competitions/*/end", "admin designer leaderboards"},
    {"POST competitions/*/cancel", "admin designer leaderboards"},
    {"POST levels/reload", designers},
    {"POST versions", designers},
    {"GET source-files", designers},
    {"POST source-files", designers},
    {"PUT current-version", designers},
    {"DELETE current-version", designers},
    {"POST parts", designers},
    {"POST parts/missing", designers},
    {"POST parts/read", designers},

    {"PUT nodes/*/drain", operators},
    {"DELETE nodes/*/drain", operators},
    {"POST keys/rotate", operators},
    {"POST keys/revoke", operators},
    {"PUT webhook/cursor", operators},

    {"GET changes", "admin log"},
    {"GET staff", "admin"},
    {"POST staff", "admin"},
    {"PUT staff/*", "admin"},
    {"DELETE staff/*", "admin"},
    {"DELETE staff/*/sessions", "admin"},
    {"GET api-keys", "admin"},
    {"POST api-keys", "admin"},
    {"DELETE api-keys/*", "admin"},
};

std::string short_name(const Route& route) {
    constexpr std::string_view prefix = "/admin/v1/";
    return std::string(route.method) + " " +
           pattern_of(route).substr(route.path.starts_with(prefix) ? prefix.size() : 0);
}

class RoleTable : public AccessFixture {
protected:
    /// With a body that no route takes, so that whoever gets in is told only that.
    Response knock(const Route& route, const std::string& token) {
        std::string path = pattern_of(route);
        if (const std::size_t star = path.find('*'); star != std::string::npos)
            path.replace(star, 1, std::string(32, 'a'));
        return http(std::string(route.method), path, token, "[");
    }
};

TEST_F(RoleTable, EveryRouteLetsInExactlyThoseWhoAreListed) {
    std::map<std::string, std::string> tokens{{"nobody", ""}};
    for (const std::string& role : split_list(roles)) tokens[role] = member(role, boost::to_upper_copy(role));
    for (const std::string& scope : split_list(scopes)) tokens[scope] = api_key(scope, boost::to_upper_copy(scope));
    // All of them, but the scope that no key can have.
    ASSERT_EQ(tokens.size(), 1U + v1::Role_MAX + v1::Scope_MAX - 1);

    std::set<std::string> served;
    for (const Route& route : admin_routes()) {
        const std::string name = short_name(route);
        served.insert(name);
        if (!allowed.contains(name)) {
            ADD_FAILURE() << "say here who may call " << name;
            continue;
        }
        std::vector<std::string> let_in;
        for (auto& [who, token] : tokens) {
            const Response answer = knock(route, token);
            if (answer.status != (who == "nobody" ? 401 : 403)) let_in.push_back(who);
            EXPECT_TRUE(who == "nobody" || answer.status != 401) << who << " at " << name;
            if (name == "DELETE me/session" && answer.status == 200) token = session_of(who);
        }
        EXPECT_THAT(let_in, testing::UnorderedElementsAreArray(split_list(allowed.at(name)))) << name;
        EXPECT_THAT(knock(route, Machine::admin_token).status, testing::Not(testing::AnyOf(401, 403))) << name;
    }
    for (const auto& [name, whom] : allowed) EXPECT_TRUE(served.contains(name)) << name << " is no route";
}

}  // namespace
}  // namespace match3::server
