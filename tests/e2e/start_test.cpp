#include <csignal>

#include "tests/support/server.hpp"
#include "tests/support/sockets.hpp"

namespace match3::e2e {
namespace {

using testing::HasSubstr;

void expect_one_line(const Words& flags, const std::string& cause, const Words& variables = {}) {
    Words command{"match3-server", "--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0"};
    command.insert(command.end(), flags.begin(), flags.end());
    const Exit exit = run(command, variables);
    EXPECT_EQ(exit.status, 2) << cause;
    EXPECT_EQ(exit.out, "");
    EXPECT_THAT(exit.err, HasSubstr(cause));
    EXPECT_EQ(exit.err.find('\n'), exit.err.size() - 1) << exit.err;
}

TEST(Start, ATakenPortOrFolderStopsItAndLeavesTheFirstServerAlone) {
    const Server first;
    const std::string taken = "127.0.0.1:" + std::to_string(first.port);
    expect_one_line({"--listen", taken}, "cannot listen on " + taken + ": Address already in use");
    expect_one_line({"--admin-listen", taken}, "cannot listen on " + taken);
    expect_one_line({"--data", first.data.path()}, "another match3-server is using it");
    EXPECT_EQ(http(first.port, "POST", "/api/v1/guests").status, 200);
}

TEST(Start, AnUnusableDataFolderStopsIt) {
    const TempFolder folder;
    expect_one_line({"--data", folder.write("file", "") + "/data"}, "cannot use the data folder");
    // Not even root can make a file here.
    expect_one_line({"--data", "/proc/self"}, "cannot use the data folder /proc/self");

    const std::string foreign(5'000, 'x');
    const std::string database = folder.write("match3.db", foreign);
    expect_one_line({"--data", folder.path()}, "match3.db: file is not a database");
    EXPECT_EQ(contents_of(database), foreign);
}

TEST(Start, ABadSettingIsNamedWithWhereItCameFrom) {
    const TempFolder folder;
    const auto config = [&](const std::string& text) { return Words{"--config", folder.write("match3.toml", text)}; };
    expect_one_line(config("# ours\nlisen = '127.0.0.1:0'"),
                    R"(match3.toml:2: unknown key "lisen"; did you mean "listen"?)");
    expect_one_line(config("\n\nmax_connections = 0"),
                    "match3.toml:3: max_connections must be a whole number from 1 to");
    expect_one_line(config("listen = 8080"), "match3.toml:1: listen must be text");
    expect_one_line(config("data = 'unfinished"), "match3.toml:1: ");
    expect_one_line({"--config", folder.path("none.toml")}, "none.toml: No such file");
    expect_one_line({"--listen", "8080"}, "--listen must be HOST:PORT");
    expect_one_line({}, "MATCH3_DATABASE must be a URL like postgres://", {"MATCH3_DATABASE=mysql://127.0.0.1/games"});
    expect_one_line({"--limts", "off"}, R"(unknown flag "--limts"; did you mean "--limits"?)");
    expect_one_line({"--bakup=file"}, R"(unknown flag "--bakup"; did you mean "--backup"?)");
    expect_one_line({"--check-config", "--health-check"}, "at most 1");
    expect_one_line(config("guests = 0"), "match3.toml:1: guests must be one of on|off");
    expect_one_line({"--trusted-proxies", "caddy"}, "--trusted-proxies must be addresses");
    const std::string secret = folder.write("secret", "a secret with spaces in it");
    expect_one_line({"--admin-token-file", secret}, "--admin-token-file must name a file that holds at least 16");
    expect_one_line({"--admin-token-file", folder.path("none")}, "none: No such file");
    expect_one_line({}, "MATCH3_ADMIN_TOKEN_FILE is given beside",
                    {"MATCH3_ADMIN_TOKEN=a-long-enough-secret", "MATCH3_ADMIN_TOKEN_FILE=" + secret});
    expect_one_line({}, "MATCH3_LIMITS must be one of on|off", {"MATCH3_LIMITS=no"});
}

TEST(Start, AFlagBeatsAVariableWhichBeatsTheFile) {
    const TempFolder folder;
    const std::string config = folder.write("match3.toml", "data = '/proc/file'\nmax_connections = '2000'");
    expect_one_line({"--config", config}, "/proc/file");
    expect_one_line({}, "/proc/variable", {"MATCH3_CONFIG=" + config, "MATCH3_DATA=/proc/variable"});
    expect_one_line({"--config", config, "--data", "/proc/flag"}, "/proc/flag", {"MATCH3_DATA=/proc/variable"});
}

TEST(Start, AValueThatIsOneOfAFewWordsMayHaveAnyLetterCase) {
    const TempFolder folder;
    const std::string config =
        folder.write("match3.toml", "log_format = 'JSON'\nlog_level = 'Info'\ndetection = 'ALL'");
    Server server({"--config", config, "--guests", "False", "--limits", "OFF", "--trusted-proxies", "None"});
    EXPECT_EQ(http(server.port, "POST", "/api/v1/guests").status, 403);
    const Exit exported = run({"match3", "admin", "export", folder.path("duels"), "--mode", "Duel", "--url",
                               server.admin_url(), "--token", server.admin_token()});
    EXPECT_EQ(exported.status, 0) << exported.err;
    EXPECT_THAT(server.stop(SIGTERM).err, testing::StartsWith("{"));
    EXPECT_THAT(run({"match3", "level", "rate", "level-01", "--games", "1", "--bot", "GREEDY"}).out,
                HasSubstr("greedy"));
    EXPECT_EQ(run({"match3", "detection", "--players", "1", "--games", "1", "--group", "Casual"}).err, "");
}

TEST(Start, ABadLevelIsNamedWithItsLine) {
    const TempFolder folder;
    folder.write("mine.toml", "moves = 5\nboard = '''\n? ? ?\n? Q ?\n? ? ?\n'''");
    expect_one_line({"--levels", folder.path()}, R"(mine.toml:4: unknown block "Q")");
}

}  // namespace
}  // namespace match3::e2e
