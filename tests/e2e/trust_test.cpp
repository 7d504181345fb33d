// Whom the commands that call a replay good take for its rightful signer.

#include <filesystem>

#include "tests/support/server.hpp"

namespace match3::e2e {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// It follows the rules, and no server has its key.
constexpr const char* made_up = MATCH3_SOURCE "/tests/golden/games/classic-1.m3replay";

std::string play_a_game(const Server& server, const TempFolder& folder) {
    run({"match3", "bot", "--url", server.url(), "--mode", "solo", "--resign-after", "1", "--save", folder.path()});
    return std::filesystem::directory_iterator(folder.path())->path();
}

TEST(Trust, NoReplayIsGoodUntilTheCommandIsToldWhomToTrust) {
    for (Words command : {Words{"match3", "verify", made_up}, Words{"match3", "replay", "show", made_up}}) {
        const Exit untold = run(command);
        EXPECT_EQ(untold.status, 2);
        EXPECT_EQ(untold.out, "");
        EXPECT_THAT(untold.err, AllOf(HasSubstr("--url"), HasSubstr("--key"), HasSubstr("--any-signer")));
        command.emplace_back("--any-signer");
        const Exit any = run(command);
        EXPECT_EQ(any.status, 0);
        EXPECT_THAT(any.out, HasSubstr("The signer was not checked"));
        command.insert(command.end(), {"--key", std::string(64, '0')});
        EXPECT_EQ(run(command).status, 2);
    }
    // As from a script whose variable is not set.
    EXPECT_EQ(run({"match3", "verify", made_up, "--url", ""}).status, 2);
}

TEST(Trust, AServersUrlStandsForAllOfItsKeys) {
    const Server server;
    const TempFolder folder;
    const std::string real = play_a_game(server, folder);
    ASSERT_EQ(
        run({"match3", "admin", "rotate-key", "--url", server.admin_url(), "--token", server.admin_token()}).status, 0);
    play_a_game(server, folder);

    const Exit verified = run({"match3", "verify", folder.path(), made_up, "--url", server.url() + "/", "--json"});
    EXPECT_EQ(verified.status, 1);
    EXPECT_EQ(verified.json().at("valid"), 2);
    EXPECT_EQ(verified.json().at("signer_checked"), true);
    EXPECT_THAT(verified.out, HasSubstr("not a trusted key"));
    EXPECT_THAT(run({"match3", "replay", "show", real, "--url", server.url()}).out,
                AllOf(HasSubstr("\nValid, and signed by "), Not(HasSubstr("not checked"))));
    EXPECT_EQ(run({"match3", "replay", "show", made_up, "--url", server.url()}).status, 1);
}

void expect_no_keys(const std::string& url, const char* cause, const Words& variables = {}) {
    const Exit exit = run({"match3", "verify", made_up, "--url", url}, variables);
    EXPECT_EQ(exit.status, 2) << url;
    EXPECT_THAT(exit.err, HasSubstr(cause));
}

TEST(Trust, AUrlThatGivesNoKeysIsAnError) {
    Server server;
    const std::string port = std::to_string(server.port);
    expect_no_keys(server.admin_url(), "is it the public port?");
    expect_no_keys(server.url() + "/api/v1/keys", "is it the public port?");
    expect_no_keys("127.0.0.1:" + port, "as in https://");
    expect_no_keys("http://127.0.0.1:99999", "from 1 to 65535");
    // It is no loopback address, though it would lead to the same server.
    expect_no_keys("http://0.0.0.0:" + port, "use https");
    expect_no_keys("https://127.0.0.1:" + port, "cannot get the keys");
}

TEST(Trust, OverHttpsTheCertificateMustBeGoodAndForThatHost) {
    const Server server;
    const TempFolder replays;
    const TempFolder secrets;
    const Process proxy({"/usr/bin/env", "python3", std::string(MATCH3_SOURCE) + "/tests/e2e/tls_proxy.py",
                         secrets.path(), std::to_string(server.port)},
                        {search_path()});
    const std::string real = play_a_game(server, replays);
    wait_until("the proxy listens", [&] { return proxy.output().ends_with('\n'); });
    const std::string port = std::to_string(std::stoi(proxy.output()));
    const Words authority{"SSL_CERT_FILE=" + secrets.path("cert.pem")};

    const Exit good = run({"match3", "verify", real, "--url", "https://localhost:" + port}, authority);
    EXPECT_EQ(good.status, 0) << good.err;
    expect_no_keys("https://localhost:" + port, "its certificate is not trusted");
    expect_no_keys("https://127.0.0.1:" + port, "target host name", authority);
}

}  // namespace
}  // namespace match3::e2e
