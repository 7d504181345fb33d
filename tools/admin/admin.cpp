#include <fmt/core.h>
#include <google/protobuf/util/json_util.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <fstream>

#include "match3/model/check.hpp"
#include "match3/replay/replay.hpp"
#include "tools/admin/admin_client.hpp"
#include "tools/admin/admin_text.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

void print_json(std::string_view json) {
    fmt::print("{}\n", json.substr(0, json.rfind('}') + 1));
}

/// Ids are checked here, so that none can make a path into another route.
std::string checked_id(const std::string& text, const char* what) {
    const auto id = from_hex<GameId>(text);
    if (id) return to_hex(*id);
    throw std::runtime_error(fmt::format("{} must be {} hexadecimal digits", what, 2 * sizeof(GameId)));
}

class Command {
public:
    Command(const AdminOptions& options, bool json) : options_(options), json_(json), client_(options) {}

    int run() {
        switch (options_.action) {
            case AdminAction::status: return print<v1::GetStatusResponse>("GET", "status").ready() ? 0 : 1;
            case AdminAction::reload_levels: print<v1::ReloadLevelsResponse>("POST", "levels/reload"); break;
            case AdminAction::games: live_games(); break;
            case AdminAction::game: print<v1::Game>("GET", "games/" + game_id()); break;
            case AdminAction::replay: replay(); break;
            case AdminAction::grant_continue:
                print<v1::Game>("POST", "games/" + game_id() + "/continues",
                                fmt::format(R"({{"number":{},"moves":{}}})", options_.number, options_.moves));
                break;
            case AdminAction::player: print<v1::Player>("GET", "players/" + player_id()); break;
            case AdminAction::history: history(); break;
            case AdminAction::ban: print<v1::Player>("PUT", "players/" + player_id() + "/ban"); break;
            case AdminAction::unban: print<v1::Player>("DELETE", "players/" + player_id() + "/ban"); break;
            case AdminAction::events:
                print<v1::ListEventsResponse>(
                    "GET", fmt::format("events?limit={}{}", options_.limit,
                                       options_.after.empty() ? "" : "&after=" + percent_encoded(options_.after)));
                break;
        }
        return 0;
    }

private:
    template <class Answer>
    Answer print(const std::string& method, const std::string& path, const std::string& body = {}) {
        Answer answer;
        const std::string json = client_.ask(answer, method, path, body);
        json_ ? print_json(json) : show(answer);
        return answer;
    }

    [[nodiscard]] std::string game_id() const { return checked_id(options_.id, "GAME"); }

    std::string player_id() {
        if (options_.studio_id.empty()) return checked_id(options_.id, "PLAYER, unless you pass --studio-id,");
        v1::Player player;
        client_.ask(player, "GET", "players?studioId=" + percent_encoded(options_.studio_id));
        return player.player_id();
    }

    void live_games() {
        v1::ListLiveGamesResponse all;
        for (std::string query;; query = "?after=" + percent_encoded(all.games().rbegin()->game_id())) {
            v1::ListLiveGamesResponse page;
            client_.ask(page, "GET", "live-games" + query);
            if (page.games().empty()) break;
            all.MergeFrom(page);
        }
        if (!json_) return show(all);
        google::protobuf::util::JsonPrintOptions like_the_server;
        like_the_server.always_print_primitive_fields = true;
        std::string json;
        MATCH3_CHECK(google::protobuf::util::MessageToJsonString(all, &json, like_the_server).ok());
        print_json(json);
    }

    void history() {
        const std::string query = options_.before.empty() ? "" : "?before=" + checked_id(options_.before, "--before");
        const std::string id = player_id();
        v1::ListPlayerGamesResponse page;
        const std::string json = client_.ask(page, "GET", "players/" + id + "/games" + query);
        json_ ? print_json(json) : show(page, id);
    }

    void replay() {
        const std::string bytes = client_.call("GET", "games/" + game_id() + "/replay");
        if (options_.save == "-") {
            if (json_) throw std::runtime_error("--json and --save - cannot share standard output");
            const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size();
            if (!written || std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
            return;
        }
        const std::string path = options_.save.empty() ? game_id() + std::string(replay_extension) : options_.save;
        if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) {
            throw std::runtime_error("cannot write " + path);
        }
        if (!json_) return fmt::print("Saved {}\n", printable(path));
        print_json(boost::json::serialize(boost::json::object{{"file", printable(path)}, {"bytes", bytes.size()}}));
    }

    const AdminOptions& options_;
    bool json_;
    AdminClient client_;
};

}  // namespace

int admin(const AdminOptions& options, bool json) {
    try {
        return Command(options, json).run();
    } catch (const AdminRefusal& refusal) {
        fmt::print(stderr, "match3: {}\n", refusal.what());
        if (json) print_json(refusal.json);
        return 1;
    }
}

}  // namespace match3::tools
