#include <fmt/core.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <fstream>

#include "match3/model/check.hpp"
#include "match3/replay/replay.hpp"
#include "match3/v1/staff.pb.h"
#include "server/messages/json.hpp"
#include "tools/admin/admin_client.hpp"
#include "tools/admin/admin_text.hpp"
#include "tools/admin/social_text.hpp"
#include "tools/output_file.hpp"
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

/// For a player or a game, whose id staff may have only in its short form.
std::string checked_whole_id(const std::string& text, const char* what) {
    try {
        return checked_id(text, what);
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error(fmt::format(R"({}; "match3 admin search" finds those by a short id)", failure.what()));
    }
}

std::string checked_leaderboard(const std::string& id) {
    const auto allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_'; };
    if (!id.empty() && std::all_of(id.begin(), id.end(), allowed)) return id;
    throw std::runtime_error("ID must be a leaderboard's, such as timed.all");
}

google::protobuf::Timestamp checked_time(const std::string& text, const char* flag) {
    google::protobuf::Timestamp time;
    if (google::protobuf::util::TimeUtil::FromString(text, &time)) return time;
    throw std::runtime_error(fmt::format("{} must be a time such as 2027-01-31T18:00:00Z", flag));
}

using server::to_json;

class Command {
public:
    Command(const AdminOptions& options, bool json) : options_(options), json_(json), client_(options) {}

    int run() {
        switch (options_.action) {
            case AdminAction::status: return print<v1::GetStatusResponse>("GET", "status").ready() ? 0 : 1;
            case AdminAction::nodes: print<v1::ListNodesResponse>("GET", "nodes"); break;
            case AdminAction::drain: print<v1::ClusterNode>("PUT", drain_path()); break;
            case AdminAction::undrain: print<v1::ClusterNode>("DELETE", drain_path()); break;
            case AdminAction::move_webhook: move_webhook(); break;
            case AdminAction::reload_levels: print<v1::ReloadLevelsResponse>("POST", "levels/reload"); break;
            case AdminAction::games: live_games(); break;
            case AdminAction::game: print<v1::Game>("GET", "games/" + game_id()); break;
            case AdminAction::replay: replay(); break;
            case AdminAction::grant_continue:
                print<v1::Game>("POST", "games/" + game_id() + "/continues",
                                fmt::format(R"({{"number":{},"moves":{}}})", options_.number, options_.moves));
                break;
            case AdminAction::grant_boosters:
                print<v1::Game>("POST", "games/" + game_id() + "/boosters",
                                boost::json::serialize(boost::json::object{
                                    {"requestKey", options_.request_key},
                                    {"booster", "BOOSTER_" + boost::to_upper_copy(options_.booster)},
                                    {"count", options_.count}}));
                break;
            case AdminAction::end_game: end_game(); break;
            case AdminAction::cancel_game: print<v1::Game>("POST", "games/" + game_id() + "/cancel"); break;
            case AdminAction::search: return search() ? 0 : 1;
            case AdminAction::player: print<v1::Player>("GET", "players/" + player_id()); break;
            case AdminAction::history: history(); break;
            case AdminAction::ban: ban(); break;
            case AdminAction::clear_name:
                print<v1::Player>("DELETE", "players/" + player_id() + "/name", noted());
                break;
            case AdminAction::dismiss: decide("ACTION_KIND_DISMISS_REPORTS", "playerId", player_id()); break;
            case AdminAction::reports: reports(); break;
            case AdminAction::social: print<v1::SocialData>("GET", "players/" + player_id() + "/social"); break;
            case AdminAction::progress:
                print<v1::GetMapResponse>("GET",
                                          "players/" + player_id() + "/progress" +
                                              (options_.first == 0 ? "" : fmt::format("?first={}", options_.first)));
                break;
            case AdminAction::unban: print<v1::Player>("DELETE", "players/" + player_id() + "/ban", noted()); break;
            case AdminAction::clear: decide("ACTION_KIND_CLEAR", "playerId", player_id()); break;
            case AdminAction::hide: decide("ACTION_KIND_HIDE", "playerId", player_id()); break;
            case AdminAction::mark_test: decide("ACTION_KIND_MARK_TEST", "playerId", player_id()); break;
            case AdminAction::void_game: decide("ACTION_KIND_VOID", "gameId", game_id()); break;
            case AdminAction::hold: decide("ACTION_KIND_HOLD", "gameId", game_id()); break;
            case AdminAction::undo: act("actions/" + checked_id(options_.id, "ACTION") + "/undo"); break;
            case AdminAction::log: log(); break;
            case AdminAction::flagged:
                print<v1::ListFlaggedPlayersResponse>("GET", "flags?after=" + percent_encoded(options_.after));
                break;
            case AdminAction::evidence: print<v1::PlayerEvidence>("GET", "players/" + player_id() + "/evidence"); break;
            case AdminAction::leaderboards:
                print<v1::ListStoredLeaderboardsResponse>("GET",
                                                          "leaderboards?before=" + percent_encoded(options_.before));
                break;
            case AdminAction::leaderboard:
                print<v1::GetLeaderboardResponse>("GET", "leaderboards/" + checked_leaderboard(options_.id) +
                                                             "?after=" + percent_encoded(options_.after));
                break;
            case AdminAction::set_leaderboard: set_leaderboard(); break;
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

    [[nodiscard]] std::string game_id() const { return checked_whole_id(options_.id, "GAME"); }
    [[nodiscard]] std::string drain_path() const { return "nodes/" + checked_id(options_.id, "NODE") + "/drain"; }

    std::string player_id() { return player_id(options_.id); }

    std::string player_id(const std::string& given) {
        if (options_.studio_id.empty()) return checked_whole_id(given, "PLAYER, unless you pass --studio-id,");
        v1::Player player;
        client_.ask(player, "GET", "players?studioId=" + percent_encoded(options_.studio_id));
        return player.player_id();
    }

    /// The body, with who decides and why.
    [[nodiscard]] std::string noted(boost::json::object body = {}) const {
        body["by"] = decider(options_);
        body["reason"] = options_.reason;
        return boost::json::serialize(body);
    }

    void decide(const char* kind, const char* subject, const std::string& id) {
        act("actions", {{"kind", kind}, {subject, id}});
    }

    /// The server takes a repeat for a success, and answers with the line that it logged the first time.
    void act(const std::string& path, const boost::json::object& body = {}) {
        const auto logged = print<v1::StaffAction>("POST", path, noted(body));
        v1::AdminCaller caller;
        client_.ask(caller, "GET", "me");
        const std::string by = caller.has_member() ? caller.member().login() : decider(options_);
        if (logged.by() == by && logged.reason() == options_.reason) return;
        fmt::print(stderr, "match3: this had been done already, so nothing has changed\n");
    }

    void ban() {
        using google::protobuf::util::TimeUtil;
        boost::json::object terms{{"message", options_.message}};
        if (!options_.cause.empty()) terms["cause"] = "BAN_CAUSE_" + boost::to_upper_copy(options_.cause);
        if (!options_.ends.empty()) terms["ends"] = TimeUtil::ToString(checked_time(options_.ends, "--until"));
        if (const int hours = 24 * options_.days + options_.hours; hours != 0)
            terms["ends"] = TimeUtil::ToString(TimeUtil::GetCurrentTime() + TimeUtil::HoursToDuration(hours));
        print<v1::Player>("PUT", "players/" + player_id() + "/ban", noted({{"ban", terms}}));
    }

    void reports() {
        const std::string cursor = percent_encoded(options_.after);
        if (options_.id.empty() && options_.studio_id.empty()) {
            print<v1::ListReportedPlayersResponse>("GET", "reports?after=" + cursor);
        } else {
            print<v1::ListReportsResponse>("GET", "players/" + player_id() + "/reports?before=" + cursor);
        }
    }

    void end_game() {
        const std::string path = "games/" + game_id() + "/end";
        v1::EndGameRequest request;
        if (!options_.player.empty() || !options_.studio_id.empty()) request.set_player_id(player_id(options_.player));
        print<v1::Game>("POST", path, to_json(request));
    }

    bool search() {
        const auto found = print<v1::SearchResponse>("GET", "search?q=" + percent_encoded(options_.query));
        return !found.players().empty() || !found.games().empty();
    }

    /// The request that would leave the leaderboard as it is.
    v1::PutLeaderboardRequest present_settings(const std::string& path) {
        v1::GetLeaderboardResponse page;
        try {
            client_.ask(page, "GET", path + "?limit=1");
        } catch (const AdminRefusal& refusal) {
            if (refusal.code != v1::ERROR_CODE_NOT_FOUND) throw;
        }
        const v1::Leaderboard& board = page.leaderboard();
        v1::PutLeaderboardRequest request;
        request.set_title(board.title());
        request.set_tally(board.tally());
        if (board.has_starts()) *request.mutable_starts() = board.starts();
        if (board.has_ends()) *request.mutable_ends() = board.ends();
        request.set_grace_seconds(static_cast<std::uint32_t>(board.closes().seconds() - board.ends().seconds()));
        return request;
    }

    void move_webhook() {
        v1::MoveWebhookRequest request;
        request.set_after(options_.after);
        const std::string answer = client_.call("PUT", "webhook/cursor", to_json(request));
        json_ ? print_json(answer) : fmt::print("The webhook goes on after that cursor.\n");
    }

    void set_leaderboard() {
        const std::string path = "leaderboards/" + checked_leaderboard(options_.id);
        v1::PutLeaderboardRequest request = present_settings(path);
        if (!options_.title.empty()) request.set_title(options_.title);
        if (v1::Tally tally{}; v1::Tally_Parse("TALLY_" + boost::to_upper_copy(options_.tally), &tally)) {
            request.set_tally(tally);
        }
        if (!options_.starts.empty()) *request.mutable_starts() = checked_time(options_.starts, "--starts");
        if (!options_.ends.empty()) *request.mutable_ends() = checked_time(options_.ends, "--ends");
        if (options_.grace_seconds >= 0) {
            if (!request.has_ends()) throw std::runtime_error("--grace-seconds needs a leaderboard that has --ends");
            request.set_grace_seconds(static_cast<std::uint32_t>(options_.grace_seconds));
        }
        print<v1::Leaderboard>("PUT", path, to_json(request));
    }

    void log() {
        std::string path = "actions?before=" + percent_encoded(options_.before);
        if (!options_.game.empty()) path += "&game=" + checked_id(options_.game, "--game");
        if (!options_.id.empty() || !options_.studio_id.empty()) path += "&player=" + player_id();
        print<v1::ListActionsResponse>("GET", path);
    }

    void live_games() {
        v1::ListLiveGamesResponse all;
        for (std::string query;; query = "?after=" + percent_encoded(all.games().rbegin()->game_id())) {
            v1::ListLiveGamesResponse page;
            client_.ask(page, "GET", "live-games" + query);
            if (page.games().empty()) break;
            all.MergeFrom(page);
        }
        json_ ? print_json(to_json(all)) : show(all);
    }

    void history() {
        const std::string query = options_.before.empty() ? "" : "?before=" + checked_id(options_.before, "--before");
        const std::string id = player_id();
        v1::ListPlayerGamesResponse page;
        const std::string json = client_.ask(page, "GET", "players/" + id + "/games" + query);
        json_ ? print_json(json) : show(page, id);
    }

    void replay() {
        refuse_to_overwrite("--save", options_.save, client_.token_source());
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
    return telling_refusal(json, [&] { return Command(options, json).run(); });
}

}  // namespace match3::tools
