// docs/protocol.md against a real server.

#include <boost/algorithm/string/replace.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "tests/support/guest.hpp"

namespace match3::e2e {
namespace {

namespace json = boost::json;
using testing::HasSubstr;

const std::string page = contents_of(MATCH3_SOURCE "/docs/protocol.md");

/// All of the page's blocks in this language, joined.
std::string fenced(const std::string& language) {
    std::istringstream lines(page);
    std::string blocks;
    for (std::string line; std::getline(lines, line);) {
        if (line != "```" + language) continue;
        while (std::getline(lines, line) && line != "```") blocks += line + "\n";
    }
    return blocks;
}

/// Each starts with its arrow. An indented line goes on with the message before it.
Words messages_in(const std::string& conversation) {
    std::istringstream lines(conversation);
    Words messages;
    for (std::string line; std::getline(lines, line);)
        (line.starts_with(' ') ? messages.back() : messages.emplace_back()) += line;
    return messages;
}

/// Holds what the page shows against what is real, with the real ids and secrets in place of the page's.
class Transcript {
public:
    [[nodiscard]] std::string made_real(std::string text) const {
        for (const auto& [shown, real] : random_values_) boost::replace_all(text, shown, real);
        return text;
    }

    /// The page may leave fields out.
    void expect(const json::value& shown, const json::value& real, std::string_view key = {}) {
        ASSERT_EQ(shown.kind(), real.kind()) << shown << " is really " << real;
        if (shown.is_object()) {
            for (const auto& [name, value] : shown.as_object()) {
                ASSERT_TRUE(real.as_object().contains(name)) << name << " is not in " << real;
                expect(value, real.at(name), name);
            }
        } else if (shown.is_array()) {
            ASSERT_EQ(shown.as_array().size(), real.as_array().size()) << real;
            for (std::size_t i = 0; i < shown.as_array().size(); ++i) expect(shown.at(i), real.at(i));
        } else if (shown.is_string() && is_random(key, shown.as_string())) {
            const auto known = random_values_.emplace(shown.as_string(), real.as_string()).first;
            EXPECT_EQ(known->second, std::string_view(real.as_string())) << key;
            EXPECT_EQ(known->first.size(), known->second.size()) << key;
        } else {
            EXPECT_EQ(shown, real) << key;
        }
    }

private:
    static bool is_random(std::string_view key, std::string_view value) {
        // A profile has a token too.
        return key == "playerId" || key == "gameId" || key == "commitment" || key == "secret" ||
               (key == "token" && value.size() > 1);
    }

    std::map<std::string, std::string> random_values_;
};

/// Runs the page's own code, with this after it.
Exit run_with_the_pages_code(const std::string& script) {
    const TempFolder folder;
    return run({"/usr/bin/env", "node", folder.write("client.cjs", fenced("js") + script)}, {search_path()});
}

TEST(ProtocolPage, ItsConversationIsWhatTheServerSays) {
    const TempFolder levels;
    levels.write("tiny.toml", fenced("toml"));
    const Server server({"--levels", levels.path()});
    Transcript transcript;
    const Exit signed_up =
        run({"/usr/bin/env", "bash", "-ec", fenced("sh")}, {search_path(), "MATCH3_URL=" + server.url()});
    transcript.expect(json::parse(fenced("json")), signed_up.json());

    JsonSocket socket(server.port);
    const Words messages = messages_in(fenced("text"));
    ASSERT_GE(messages.size(), 20U);
    for (const std::string& message : messages) {
        SCOPED_TRACE(message);
        if (message.starts_with("->")) {
            socket.send(transcript.made_real(message.substr(2)));
        } else {
            transcript.expect(json::parse(message.substr(2)), socket.receive());
        }
    }
    EXPECT_EQ(socket.close_code(), 4000);
}

TEST(ProtocolPage, ItsWorkedChecksumIsWhatItsCodeGives) {
    const Words messages = messages_in(fenced("text"));
    const auto snapshot =
        std::ranges::find_if(messages, [](auto& each) { return each.starts_with(R"(<- {"snapshot")"); });
    ASSERT_NE(snapshot, messages.end());
    const Exit table = run_with_the_pages_code("const { cells } = (" + snapshot->substr(2) + R"js().snapshot;
        cells.forEach((contents, i) => console.log("|", [i, contents, (checksum(cells.slice(0, i)) ^ contents) >>> 0,
                                                         checksum(cells.slice(0, i + 1))].join(" | "), "|"));)js");
    ASSERT_EQ(table.status, 0) << table.err;
    EXPECT_THAT(page, HasSubstr("| --- |\n" + table.out + "\n"));
}

TEST(ProtocolPage, ItsCodeFollowsEveryMechanic) {
    const TempFolder levels;
    const Words ids{"blocks", "combinations", "cramped", "ingredients", "jelly", "threats"};
    for (const std::string& id : ids) {
        levels.write(id + ".toml", contents_of(MATCH3_SOURCE "/tests/golden/levels/" + id + ".toml"));
    }
    const Server server({"--levels", levels.path(), "--limits", "off", "--commit-wait-ms", "0"});
    json::array games;
    for (const std::string& id : ids) {
        Guest guest(server, "MODE_SOLO", id);
        json::array updates;
        while (updates.size() < 60 && guest.state.as_object().contains("hint")) {
            const json::object move{{"onNumber", guest.state.at("number")}, {"swap", guest.state.at("hint")}};
            updates.push_back(guest.socket->ask(json::serialize(json::object{{"move", move}})).at("update"));
            guest.state = updates.back().at("state");
        }
        games.push_back(json::object{{"snapshot", guest.snapshot}, {"updates", updates}});
    }
    const std::string played = json::serialize(games);
    EXPECT_THAT(played, testing::AllOf(HasSubstr(R"("aftermath":)"), HasSubstr(R"("shuffle":{)")));

    const Exit followed = run_with_the_pages_code("const games = " + played + R"js(;
        for (const { snapshot: { cells, width }, updates } of games) {
          for (const update of updates) {
            applyUpdate(cells, width, update);
            require("node:assert").equal(checksum(cells), update.state.checksum);
          }
        })js");
    EXPECT_EQ(followed.status, 0) << followed.err.substr(0, 2'000);
}

}  // namespace
}  // namespace match3::e2e
