#include "tools/admin/admin_text.hpp"

#include <fmt/core.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <vector>

#include "tools/admin/table.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

using std::to_string;

std::string joined(const google::protobuf::RepeatedPtrField<std::string>& ids) {
    std::string text;
    for (const std::string& id : ids) text += (text.empty() ? "" : " ") + id;
    return text;
}

std::string state_of(const v1::Game& game) {
    if (game.state() == v1::GAME_STATE_FINISHED) return word(game.end_reason());
    if (game.state() == v1::GAME_STATE_VOID) return "void: " + word(game.void_reason());
    return word(game.state());
}

std::string result_of(const v1::GameSeat& seat) {
    if (!seat.has_result()) return "";
    const v1::SeatResult& result = seat.result();
    return fmt::format("{}, score {}, moves {}, stars {}", word(result.verdict()), result.score(), result.moves(),
                       result.stars());
}

std::string rating_change_of(const v1::Game& game, const v1::GameSeat& seat) {
    const bool counts = game.rated() && game.state() == v1::GAME_STATE_FINISHED;
    return counts ? fmt::format("{:+}", seat.rating_change()) : "";
}

std::string boosters_of(const v1::GameSeat& seat) {
    std::vector<const google::protobuf::FieldDescriptor*> kinds;
    const auto& reflection = *v1::Boosters::GetReflection();
    reflection.ListFields(seat.boosters_used(), &kinds);
    std::string text;
    for (const auto* kind : kinds) {
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", kind->name(),
                            reflection.GetUInt32(seat.boosters_used(), kind));
    }
    return text;
}

/// Everybody in the game but `player_id`.
std::string players_of(const v1::Game& game, const std::string& player_id = {}) {
    std::string text;
    for (const v1::GameSeat& seat : game.seats()) {
        if (seat.player_id() != player_id) text += (text.empty() ? "" : " ") + (seat.bot() ? "bot" : seat.player_id());
    }
    return text;
}

std::string standing_of(const v1::Player& player) {
    if (player.bot()) return "the server's bot";
    if (player.deleted()) return "deleted";
    if (player.banned()) return "banned";
    if (player.hidden()) return "may play, hidden";
    if (player.games_until_listed() == 0) return "may play";
    return fmt::format("may play, not listed yet: {} more to finish", player.games_until_listed());
}

std::string closing_of(const v1::Leaderboard& board) {
    return moment(board.closes()) + (board.final() ? " (final)" : "");
}

std::string deed_of(const v1::StaffAction& action) {
    return (action.undoes().empty() ? "" : "undo ") + word(action.kind());
}

std::string subject_of(const v1::StaffAction& action) {
    return action.version() != 0 ? fmt::format("version {}", action.version()) : action.player_id() + action.game_id();
}

std::string paths_of(const v1::ChangedFiles& changed) {
    constexpr std::uint32_t max_paths = 5;
    if (changed.count() <= max_paths) return joined(changed.paths());
    return fmt::format("{} files", changed.count());
}

Row describe(const v1::Event& event) {
    const std::string time = moment(event.time());
    const auto about = [&](const char* what, const v1::Game& game) {
        return Row{time, what, game.game_id(), state_of(game), game.reference()};
    };
    switch (event.kind_case()) {
        case v1::Event::kGameStarted: return about("game started", event.game_started());
        case v1::Event::kGameFinished: return about("game finished", event.game_finished());
        case v1::Event::kGameVoided: return about("game voided", event.game_voided());
        case v1::Event::kGameSetAside: return about("game set aside", event.game_set_aside());
        case v1::Event::kBoostersGranted: return about("boosters granted", event.boosters_granted().game());
        case v1::Event::kContinueOffered: return about("continue offered", event.continue_offered().game());
        case v1::Event::kContinueRequested: return about("continue requested", event.continue_requested().game());
        case v1::Event::kLeaderboardFinal:
            return {time, "leaderboard final", event.leaderboard_final().id(), "", event.leaderboard_final().title()};
        case v1::Event::kCompetitionEnded: {
            const v1::CompetitionEnded& ended = event.competition_ended();
            return {time, "competition ended", ended.competition(), ended.cancelled() ? "cancelled" : "paid",
                    ended.name()};
        }
        case v1::Event::kPrizeChanged: {
            const v1::PrizeChanged& prize = event.prize_changed();
            return {time, "prize changed", prize.player_id(), word(prize.result().prize_state()),
                    prize.result().competition()};
        }
        case v1::Event::kBanChanged:
            return {time, event.ban_changed().banned() ? "ban" : "ban lifted", event.ban_changed().player_id(), "",
                    event.ban_changed().studio_id()};
        case v1::Event::kActionLogged: {
            const v1::StaffAction& action = event.action_logged().action();
            return {time, "staff: " + deed_of(action), subject_of(action), "", action.by()};
        }
        case v1::Event::kPlayerFlagged:
            return {time, "player flagged", event.player_flagged().player_id(), word(event.player_flagged().signal()),
                    event.player_flagged().studio_id()};
        case v1::Event::kPlayerReported:
            return {time, "player reported", event.player_reported().player_id(), word(event.player_reported().kind()),
                    event.player_reported().studio_id()};
        case v1::Event::kChallengeSent:
            return {time, "challenge sent", event.challenge_sent().player_id(), "", event.challenge_sent().studio_id()};
        case v1::Event::kChallengePlayed:
            return {time, "challenge played", event.challenge_played().player_id(), "",
                    event.challenge_played().studio_id()};
        case v1::Event::kFriendNews:
            return {time, "news of a friend", event.friend_news().player_id(), word(event.friend_news().kind()),
                    event.friend_news().studio_id()};
        case v1::Event::kRestored: return {time, "restored", "back to " + moment(event.restored().backup_taken())};
        case v1::Event::kWalletChanged:
            return {time, "wallet changed", event.wallet_changed().player_id(),
                    word(event.wallet_changed().entry().cause()), event.wallet_changed().studio_id()};
        case v1::Event::kLinksChanged:
            return {time, "links changed", event.links_changed().player_id(), "", event.links_changed().studio_id()};
        case v1::Event::kPlayerDeleted:
            return {time, "player deleted", event.player_deleted().player_id(), "", event.player_deleted().studio_id()};
        case v1::Event::KIND_NOT_SET: break;
    }
    return {time, "of a later release"};
}

std::string describe(const v1::WebhookStatus& webhook) {
    if (webhook.waiting() == 0) return "up to date";
    return fmt::format("events waiting {}, the oldest from {}", webhook.waiting(), moment(webhook.oldest()));
}

}  // namespace

void show(const v1::GetStatusResponse& status) {
    std::string expiries;
    std::string certificate_problem;
    for (const v1::CertificateStatus& each : status.certificates()) {
        expiries += fmt::format("{}{} ({})", expiries.empty() ? "" : ", ", moment(each.expires()), each.port());
        if (certificate_problem.empty()) certificate_problem = each.problem();
    }
    const v1::WebhookStatus& webhook = status.webhook();
    const bool embedded = status.database_bytes() != 0;
    print_facts({
        {"State", status.ready() ? "ready" : "NOT READY"},
        {"Database problem", status.database_problem()},
        {"Replication", status.replication_problem()},
        {"Levels problem", status.levels_problem()},
        {"Certificate problem", certificate_problem},
        {"Certificate expires", expiries},
        {"Webhook", status.has_webhook() ? describe(webhook) : ""},
        {"Webhook problem", webhook.problem()},
        {"Failing event", webhook.problem().empty() ? "" : webhook.oldest_cursor()},
        {"Version", status.version()},
        {"Started", moment(status.started())},
        {"Connections", to_string(status.connections())},
        {"Live games", to_string(status.live_games())},
        {"Since the start", fmt::format("moves {}, games created {}, games ended {}", status.moves(),
                                        status.games_created(), status.games_ended())},
        {"Published version", status.game_version() != 0 ? to_string(status.game_version()) : ""},
        {"Levels", to_string(status.levels())},
        {"Database",
         embedded ? fmt::format("{:.1f} MB", static_cast<double>(status.database_bytes()) / 1e6) : "PostgreSQL"},
        {"Last backup", status.has_last_backup() ? moment(status.last_backup())
                        : embedded               ? "never"
                                                 : ""},
    });
}

void show(const v1::ClusterNode& node) {
    print_table({{node.node_id(), node.draining() ? "is to drain" : "is to take players"}});
}

void show(const v1::ListNodesResponse& list) {
    if (list.nodes().empty()) return print_table({{"This server has the embedded database, and so no other nodes."}});
    std::vector<Row> rows{{"Node", "Address", "Version", "Started", "State", "Connections", "Live games"}};
    for (const v1::ClusterNode& node : list.nodes()) {
        const char* state = !node.reachable() ? "UNREACHABLE"
                            : node.draining() ? "draining"
                            : node.leads()    ? "leads"
                                              : "serves";
        rows.push_back({node.node_id(), node.address(), node.version(), moment(node.started()), state,
                        to_string(node.connections()), to_string(node.live_games())});
    }
    print_table(rows);
}

void show(const v1::ReloadLevelsResponse& reload) {
    const bool same = reload.added().empty() && reload.changed().empty() && reload.removed().empty();
    print_facts({
        {"Levels", to_string(reload.levels()) + (same ? ", as before" : "")},
        {"Added", joined(reload.added())},
        {"Changed", joined(reload.changed())},
        {"Removed", joined(reload.removed())},
    });
}

void show(const v1::Player& player) {
    // Deletion erases the studio id, so its absence no longer tells a guest from a studio's player.
    const bool guest = player.studio_id().empty() && player.identities().empty() && !player.deleted() && !player.bot();
    std::string identities;
    for (const v1::Identity& each : player.identities())
        identities += (identities.empty() ? "" : ", ") + each.provider() + " " + each.subject();
    print_facts({
        {"Player", player.player_id()},
        {"Name", player.name()},
        {"Deleted", player.deleted() ? "yes" : ""},
        {"Studio id", guest ? "none: a guest" : player.studio_id()},
        {"Signs in with", identities},
        {"Created", moment(player.created())},
        {"Standing", standing_of(player)},
        {"Banned", player.banned() ? "yes" : "no"},
        {"Ban ends", moment(player.ban().ends())},
        {"Cause told", player.ban().cause() != v1::BAN_CAUSE_UNSPECIFIED ? word(player.ban().cause()) : ""},
        {"Message told", player.ban().message()},
        {"Hidden", player.hidden() ? "yes" : ""},
        {"Test account", player.test() ? "yes" : ""},
    });
}

void show(const v1::Game& game) {
    std::vector<Row> facts{
        {"Game", game.game_id()},        {"Mode", word(game.mode())},        {"Level", game.level()},
        {"Reference", game.reference()}, {"State", state_of(game)},          {"Created", moment(game.created())},
        {"Ended", moment(game.ended())}, {"Held", game.held() ? "yes" : ""},
    };
    for (const v1::GameSeat& seat : game.seats()) {
        facts.push_back({"Player", seat.player_id()});
        facts.push_back({"  Name", seat.name()});
        facts.push_back({"  Studio id", seat.studio_id()});
        facts.push_back({"  Result", result_of(seat)});
        for (const v1::GoalLeft& part : seat.goals_left()) {
            facts.push_back({"  Goal left", fmt::format("{} of {} {}", part.left(), part.asked(), part.what())});
        }
        facts.push_back({"  Rating change", rating_change_of(game, seat)});
        facts.push_back({"  Boosters used", boosters_of(seat)});
        facts.push_back({"  Continues used", seat.continues_used() != 0 ? to_string(seat.continues_used()) : ""});
        facts.push_back({"  Counted for", joined(seat.leaderboards())});
    }
    print_facts(facts);
}

void show(const v1::SearchResponse& found) {
    if (found.players().empty() && found.games().empty()) return fmt::print("No player or game matches.\n");
    std::vector<Row> players{{"PLAYER", "CREATED", "STANDING", "STUDIO ID", "NAME"}};
    for (const v1::Player& player : found.players()) {
        players.push_back(
            {player.player_id(), moment(player.created()), standing_of(player), player.studio_id(), player.name()});
    }
    std::vector<Row> games{{"GAME", "CREATED", "MODE", "STATE", "PLAYERS"}};
    for (const v1::Game& game : found.games()) {
        games.push_back({game.game_id(), moment(game.created()), word(game.mode()), state_of(game), players_of(game)});
    }
    if (!found.players().empty()) print_table(players);
    if (!found.games().empty()) print_table(games);
}

void show(const v1::ListLiveGamesResponse& list) {
    if (list.games().empty()) return fmt::print("No game is in play.\n");
    std::vector<Row> rows{{"GAME", "MODE", "LEVEL", "PLAYER", "LINK", "MOVES", "SCORE", "STARTED"}};
    for (const v1::LiveGame& game : list.games()) {
        const std::string note =
            game.awaited_continue() != 0 ? "awaits continue " + to_string(game.awaited_continue()) : "";
        for (const v1::LiveSeat& seat : game.seats()) {
            rows.push_back({game.game_id(), word(game.mode()), game.level(), seat.player_id(),
                            seat.connected() ? "on" : "away", to_string(seat.moves()), to_string(seat.score()),
                            game.has_started() ? moment(game.started()) : "not yet", note});
        }
    }
    print_table(rows);
}

void show(const v1::ListEventsResponse& list) {
    std::vector<Row> rows;
    for (const v1::Event& event : list.events()) rows.push_back(describe(event));
    print_table(rows);
    print_table({{(rows.empty() ? "No events. " : "") + ("Read on with --after " + list.cursor())}});
}

void show(const v1::ListPlayerGamesResponse& list, const std::string& player_id) {
    if (list.games().empty()) return fmt::print("No games.\n");
    std::vector<Row> rows{{"GAME", "CREATED", "MODE", "LEVEL", "STATE", "RESULT", "RATING", "RIVALS"}};
    for (const v1::Game& game : list.games()) {
        rows.push_back({game.game_id(), moment(game.created()), word(game.mode()), game.level(), state_of(game)});
        for (const v1::GameSeat& seat : game.seats()) {
            if (seat.player_id() != player_id) continue;
            rows.back().insert(rows.back().end(),
                               {result_of(seat), rating_change_of(game, seat), players_of(game, player_id)});
        }
    }
    print_table(rows);
}

void show(const v1::ListStoredLeaderboardsResponse& list) {
    if (list.leaderboards().empty()) return fmt::print("No leaderboard has an entry yet.\n");
    std::vector<Row> rows{{"ID", "TALLY", "PLAYERS", "CLOSES", "TITLE"}};
    for (const v1::Leaderboard& board : list.leaderboards()) {
        rows.push_back({board.id(), word(board.tally()), to_string(board.players()), closing_of(board), board.title()});
    }
    print_table(rows);
    print_next("--before", list.next());
}

void show(const v1::Leaderboard& board) {
    print_facts({
        {"Leaderboard", board.id()},
        {"Title", board.title()},
        {"Tally", word(board.tally())},
        {"Starts", moment(board.starts())},
        {"Ends", moment(board.ends())},
        {"Closes", closing_of(board)},
        {"Players", to_string(board.players())},
    });
}

void show(const v1::GetLeaderboardResponse& page) {
    print_facts({{"Closes", closing_of(page.leaderboard())}});
    if (page.entries().empty()) return fmt::print("No entries.\n");
    std::vector<Row> rows{{"RANK", "SCORE", "PLAYER", "GAME", "FLAGGED", "NAME"}};
    for (const v1::LeaderboardEntry& entry : page.entries()) {
        rows.push_back({to_string(entry.rank()), to_string(entry.score()), entry.person().player_id(), entry.game_id(),
                        entry.flagged() ? "yes" : "", entry.person().name()});
    }
    print_table(rows);
    print_next("--after", page.next());
}

void show(const v1::ListFlaggedPlayersResponse& list) {
    if (list.players().empty()) return fmt::print("Nobody is flagged.\n");
    std::vector<Row> rows{{"PLAYER", "SIGNAL", "STRENGTH", "FLAGGED", "STANDING", "NAME"}};
    for (const v1::FlaggedPlayer& player : list.players()) {
        const char* standing = player.banned() ? "banned" : player.hidden() ? "hidden" : "undecided";
        for (const v1::Flag& flag : player.flags()) {
            rows.push_back({player.player_id(), word(flag.signal()), fmt::format("{:.1f}", flag.strength()),
                            moment(flag.time()), standing, player.name()});
        }
    }
    print_table(rows);
    print_next("--after", list.next());
}

void show(const v1::ListReportedPlayersResponse& list) {
    if (list.players().empty()) return fmt::print("No report is open.\n");
    std::vector<Row> rows{{"PLAYER", "REPORTERS", "REPORTS", "LATEST", "OF", "GAME", "NAME"}};
    for (const v1::ReportedPlayer& player : list.players()) {
        const v1::Report latest = player.latest().empty() ? v1::Report() : player.latest(0);
        rows.push_back({player.player_id(), to_string(player.reporters()), to_string(player.open_reports()),
                        moment(latest.time()), word(latest.kind()), latest.game_id(), player.name()});
    }
    print_table(rows);
    print_next("--after", list.next());
}

void show(const v1::ListReportsResponse& list) {
    if (list.reports().empty()) return fmt::print("No reports.\n");
    std::vector<Row> rows{{"TIME", "OF", "STATE", "GAME", "REPORTER", "NAME THEN"}};
    for (const v1::Report& report : list.reports()) {
        rows.push_back({moment(report.time()), word(report.kind()), report.closed_by().empty() ? "open" : "closed",
                        report.game_id(), report.reporter().player_id(), report.name()});
    }
    print_table(rows);
    print_next("--after", list.next());
}

void show(const v1::GetMapResponse& map) {
    fmt::print("At level {} of {}. Stars: {}\n", map.current(), map.total(), map.stars());
    std::vector<Row> rows{{"NUMBER", "LEVEL", "STATE", "STARS", "BEST"}};
    for (const v1::CampaignLevel& level : map.levels()) {
        rows.push_back({to_string(level.number()), level.level().id(), level.unlocked() ? "unlocked" : "locked"});
        if (level.won())
            rows.back() = {rows.back()[0], rows.back()[1], "won", to_string(level.stars()),
                           to_string(level.best_score())};
    }
    print_table(rows);
    const std::uint32_t last = map.levels().empty() ? map.total() : map.levels().rbegin()->number();
    print_next("--first", last < map.total() ? to_string(last + 1) : "");
}

void show(const v1::PlayerEvidence& evidence) {
    std::vector<Row> facts{{"Player", evidence.player_id()},
                           {"Flagged", evidence.flagged() ? "yes" : "no"},
                           {"Games examined", to_string(evidence.games())}};
    for (const v1::SignalEvidence& signal : evidence.signals()) {
        const v1::Flag& flag = signal.flag();
        facts.push_back({word(signal.signal()),
                         fmt::format("strength {:.1f}, flags at {:.1f}", signal.strength(), signal.threshold())});
        facts.push_back({"  Now", signal.sentence()});
        facts.push_back({"  Opponent", signal.opponent_id()});
        facts.push_back({"  Flagged", signal.has_flag() ? moment(flag.time()) + " by game " + flag.game_id() : ""});
        facts.push_back({"  Then", flag.sentence() == signal.sentence() ? "" : flag.sentence()});
    }
    print_facts(facts);
}

void show(const v1::GameVersion& version) {
    const v1::VersionChanges& changes = version.changes();
    print_facts({
        {"Version", to_string(version.number())},
        {"Game", version.name()},
        {"Levels", to_string(version.levels())},
        {"Added", paths_of(changes.added())},
        {"Edited", paths_of(changes.edited())},
        {"Removed", paths_of(changes.removed())},
        {"To go back",
         changes.since() != 0 ? fmt::format("match3 admin rollback {}", changes.since()) : "match3 admin unpublish"},
    });
}

void show(const v1::ListVersionsResponse& list) {
    std::vector<Row> rows{{"VERSION", "TIME", "GAME", "LEVELS", "ADDED", "EDITED", "REMOVED", "BY", "REASON"}};
    for (const v1::GameVersion& version : list.versions()) {
        const v1::VersionChanges& changes = version.changes();
        rows.push_back({to_string(version.number()) + (version.number() == list.current() ? " (current)" : ""),
                        moment(version.time()), version.name(), to_string(version.levels()),
                        to_string(changes.added().count()), to_string(changes.edited().count()),
                        to_string(changes.removed().count()), version.by(), version.reason()});
    }
    if (!list.versions().empty()) print_table(rows);
    if (list.current() == 0) fmt::print("No published version is current, so each node serves its own game.\n");
}

void show(const v1::StaffAction& action) {
    const bool stands = action.undoes().empty() && action.undone_by().empty();
    print_facts({
        {"Action", deed_of(action)},
        {"Player", action.player_id()},
        {"Game", action.game_id()},
        {"By", action.by()},
        {"Token", action.actor()},
        {"Reason", action.reason()},
        {"Time", moment(action.time())},
        {"To undo it", stands ? "match3 admin undo " + action.action_id() : ""},
    });
}

void show(const v1::ListActionsResponse& list) {
    if (list.actions().empty()) return fmt::print("No actions.\n");
    std::vector<Row> rows{{"ACTION", "TIME", "KIND", "SUBJECT", "BY", "REASON", "TOKEN"}};
    for (const v1::StaffAction& action : list.actions()) {
        rows.push_back({action.action_id(), moment(action.time()),
                        deed_of(action) + (action.undone_by().empty() ? "" : " (undone)"), subject_of(action),
                        action.by(), action.reason(), action.actor()});
    }
    print_table(rows);
    print_next("--before", list.next());
}

}  // namespace match3::tools
