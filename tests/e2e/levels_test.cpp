// A server's start, a reload, `level check` and `level play` judge a level alike.

#include <csignal>
#include <filesystem>

#include "tests/support/guest.hpp"
#include "tests/support/server.hpp"

namespace match3::e2e {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

Words joined(Words first, const Words& rest) {
    first.insert(first.end(), rest.begin(), rest.end());
    return first;
}

/// `level play`, and what its page is told.
class Preview {
public:
    explicit Preview(const std::string& file, const Words& flags = {})
        : tool(joined({"match3", "level", "play", file, "--no-browser"}, flags)) {
        const std::string start = "Play at http://127.0.0.1:";
        wait_until("it serves", [&] { return tool.output().starts_with(start) || tool.has_ended(); });
        port_ = std::stoi(tool.output().substr(start.size()));
    }

    /// Waits for there to be one, or none.
    std::string problem(bool expected = true) const {
        std::string text;
        wait_until("the banner changes", [&] {
            text = text_at(http(port_, "GET", "/api/v1/levels").json(), "/problem");
            return text.empty() != expected;
        });
        return text;
    }

    Process tool;

private:
    int port_ = 0;
};

void expect_start_and_reload_refuse(const Server& server, const Words& flags, const std::string& cause) {
    const auto offered = http(server.port, "GET", "/api/v1/levels").json();
    const HttpAnswer reload = server.admin("POST", "levels/reload");
    ASSERT_EQ(reload.status, 422);
    EXPECT_THAT(text_at(reload.json(), "/error/message"), HasSubstr(cause));
    EXPECT_EQ(http(server.port, "GET", "/api/v1/levels").json(), offered);

    const TempFolder data;
    const Exit start = run(joined(
        {"match3-server", "--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0", "--data", data.path()}, flags));
    EXPECT_EQ(start.status, 2);
    EXPECT_THAT(start.err, HasSubstr(cause));
}

void expect_all_refuse(const std::string& name, const std::string& good, const std::string& bad,
                       const std::string& cause) {
    const TempFolder folder;
    fs::create_directory(folder.path("campaign"));
    const std::string file = folder.write(name, good);
    const Server server({"--levels", folder.path()});
    const Preview preview(file);
    folder.write(name, bad);

    expect_start_and_reload_refuse(server, {"--levels", folder.path()}, name + cause);
    EXPECT_THAT(preview.problem(), HasSubstr(name + cause));
    for (const Words& command : {Words{"check", file}, {"check", folder.path()}, {"play", file, "--no-browser"}}) {
        const Exit exit = run(joined({"match3", "level"}, command));
        EXPECT_EQ(exit.status, 1) << command[0];
        EXPECT_THAT(exit.out + exit.err, HasSubstr(name + cause));
    }
}

TEST(BadLevel, ThatBreaksTheDuelIsRefusedByAll) {
    expect_all_refuse("modern.toml", "", "colors = 6\nmoves = 20", R"(:2: duel-level cannot be "modern")");
}

TEST(BadLevel, ThatLocksTheCampaignIsRefusedByAll) {
    expect_all_refuse("campaign/pond.toml", "moves = 5", "", ": the file is empty, so this campaign level has no end");
}

TEST(BadLevel, TheLevelOfAModeCannotBeRemoved) {
    const TempFolder folder;
    const TempFolder settings;
    folder.write("other.toml", "");
    const std::string table = folder.write("table.toml", "");
    const std::string config = settings.write("match3.toml", "duel_level = 'table'\nguests = 'on'");
    const Words flags{"--levels", folder.path(), "--config", config};
    const Server server(flags);
    fs::remove(table);

    const std::string cause = R"(table.toml: duel-level cannot be "table": there is no such level)";
    expect_start_and_reload_refuse(server, flags, cause);
    const Words check{"match3", "level", "check", folder.path()};
    EXPECT_THAT(run(joined(check, {"--config", config})).out, HasSubstr(cause));
    EXPECT_THAT(run(check, {"MATCH3_DUEL_LEVEL=table"}).out, HasSubstr(cause));
    EXPECT_EQ(run(joined(check, {"--config", config, "--duel-level", "other"})).status, 0);
}

TEST(BadLevel, ThatCanBePlayedLoadsWithAWarningAndFailsTheCheck) {
    const TempFolder folder;
    fs::create_directory(folder.path("world-2"));
    folder.write("world-2/cave.toml", "moves = 5");
    folder.write("dash.toml", "goal.score = 1000");
    const std::string looks = folder.write("looks.toml", "moves = 20\ntheme = 'medow'\ntile = 'chekcer'");
    const auto names_the_looks = AllOf(HasSubstr("looks.toml:2: unknown theme"), HasSubstr("meadow"),
                                       HasSubstr("looks.toml:3: unknown tile"), HasSubstr("checker"));
    const auto names_all = AllOf(names_the_looks, HasSubstr("dash.toml:1: race-level is"), HasSubstr("cave.toml"));

    Server server({"--levels", folder.path(), "--race-level", "dash"});
    EXPECT_EQ(Guest(server, "MODE_SOLO", "looks").state.at("movesLeft"), 20);
    folder.write("late.toml", "theme = 'dsuk'");
    EXPECT_EQ(server.admin("POST", "levels/reload").status, 200);
    EXPECT_THAT(server.stop(SIGTERM).err, AllOf(names_all, HasSubstr("late.toml:1: unknown theme")));

    const Exit check = run({"match3", "level", "check", folder.path(), "--race-level", "dash"});
    EXPECT_EQ(check.status, 1);
    EXPECT_THAT(check.out, names_all);
    EXPECT_EQ(run({"match3", "level", "check", looks, "--json"}).json().at_pointer("/problems/0/refused"), false);
    EXPECT_THAT(Preview(looks).tool.end_with(SIGINT).err, names_the_looks);
}

TEST(LevelCheck, KnowsAnOperatorsThemesAndTheirTiles) {
    const TempFolder folder;
    const TempFolder themes;
    themes.write("Ember.json", R"({"tiles": {"ash": {"colors": ["#222222"]}}})");
    folder.write("a.toml", "theme = 'ember'\ntile = 'ash'");
    folder.write("b.toml", "theme = 'ember'\ntile = 'pattern'");
    EXPECT_EQ(run({"match3", "level", "check", folder.path()}).status, 1);
    EXPECT_EQ(run({"match3", "level", "check", folder.path(), "--themes", themes.path()}).status, 0);
    EXPECT_EQ(run({"match3-server", "--check-config", "--levels", folder.path(), "--themes", themes.path()}).err, "");
}

TEST(LevelCheck, PassesALevelThatOnlyHasAWarning) {
    const TempFolder folder;
    const std::string file =
        folder.write("a.toml", "goal.collect.'%' = 3\nboard = '''\n? ? ? ?\n? ? ? ?\n? ? ? ?\n% % ? ?'''");
    const Exit exit = run({"match3", "level", "check", file});
    EXPECT_EQ(exit.status, 0);
    EXPECT_THAT(exit.out, AllOf(HasSubstr("a.toml:1: warning: "), HasSubstr("out of reach")));
    EXPECT_EQ(run({"match3", "level", "check", file, "--json"}).json().at_pointer("/warnings/0/line"), 1);
}

TEST(LevelPlay, SaysWhenTheFileIsGoneUntilItIsBack) {
    const TempFolder folder;
    // The built-in level of this id must not take its place.
    const std::string file = folder.write("modern.toml", "moves = 3");
    const Preview preview(file, {"--duel-level", "table"});
    fs::remove(file);
    EXPECT_THAT(preview.problem(), HasSubstr("modern.toml: the file is gone"));
    folder.write("modern.toml", "moves = 3");
    EXPECT_EQ(preview.problem(false), "");
}

TEST(OutputFile, IsNeverALevelThatIsRated) {
    const TempFolder folder;
    const std::string level = folder.write("a.toml", "moves = 3");
    const std::string other = folder.write("b.toml", "moves = 3");
    fs::create_symlink(level, folder.path("link.html"));
    for (const auto& [rated, report] :
         {std::pair(level, level), {folder.path(), folder.path("link.html")}, {level, other}}) {
        const Exit exit = run({"match3", "level", "rate", rated, "--games", "1", "--html", report});
        EXPECT_EQ(exit.status, 2);
        EXPECT_THAT(exit.err, HasSubstr("--html"));
        EXPECT_EQ(contents_of(report), "moves = 3");
    }
}

TEST(OutputFile, IsNeverTheFileOfTheAdminToken) {
    const Server server;
    const std::string token = contents_of(server.data.path("admin-token"));
    const Exit exit = run({"match3", "admin", "replay", std::string(32, '0'), "--url", server.admin_url(), "--data",
                           server.data.path(), "--save", server.data.path("admin-token")});
    EXPECT_THAT(exit.err, HasSubstr("--save would overwrite"));
    EXPECT_EQ(contents_of(server.data.path("admin-token")), token);
}

}  // namespace
}  // namespace match3::e2e
