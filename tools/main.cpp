#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>
#include <iostream>
#include <sstream>
#include <type_traits>

#include "match3/rules/level.hpp"
#include "match3/toml_file/secrets.hpp"
#include "server/anticheat/evidence.hpp"
#include "tools/admin/competition_commands.hpp"
#include "tools/admin/staff_commands.hpp"
#include "tools/admin/stats_commands.hpp"
#include "tools/admin/tuning_commands.hpp"
#include "tools/admin/wallet_commands.hpp"
#include "tools/commands.hpp"
#include "tools/detection.hpp"
#include "tools/game_commands.hpp"
#include "tools/level_commands.hpp"
#include "tools/publish_commands.hpp"
#include "tools/replays/replay_commands.hpp"

namespace match3::tools {
namespace {

constexpr int max_players = 100'000;
constexpr int max_bot_games = 1'000'000;
constexpr int max_bot_continues = 100;
constexpr std::int64_t max_bench_moves = 100'000'000'000;
constexpr int max_bench_waiters = 10'000'000;
constexpr double max_load_seconds = 24 * 3600;
constexpr int max_bench_rounds = 100'000;
constexpr int max_events = 1'000;
constexpr int max_grace_seconds = 30 * 24 * 3600;
constexpr const char* level_help = "A level file, or a built-in level such as classic or modern";
constexpr const char* url_help = "The server, as in http://127.0.0.1:8080";

/// CLI11's own numbers take 010 for eight, and let "nan" and overflow through.
template <class Number>
CLI::Option* add_number(CLI::App& app, const std::string& flag, Number& target, const std::string& help,
                        std::type_identity_t<Number> least, std::type_identity_t<Number> most) {
    const auto read = [flag, &target, least, most](const std::string& text) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), target);
        if (error != std::errc() || *end != '\0' || !(target >= least && target <= most)) {
            throw CLI::ValidationError(fmt::format("{} must be a {} from {} to {}", flag,
                                                   std::is_integral_v<Number> ? "whole number" : "number", least,
                                                   most));
        }
    };
    return app.add_option_function<std::string>(flag, read, help)->type_name("N");
}

CLI::IsMember one_of_the_modes() {
    return CLI::IsMember({"campaign", "solo", "timed", "daily", "race", "duel"}, CLI::ignore_case);
}

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "match3 " MATCH3_VERSION);
        app_.footer("Exit status: 0 done, 1 the thing checked is wrong, 2 bad usage or unreadable input.");
        app_.require_subcommand(1);
        add_game();
        add_trace();
        add_bench();
        add_bot();
        add_load();
        add_replays();
        add_migrate();
        add_admin();
        add_export_web();
        add_level();
        add_detection();
    }

    int run(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            std::ostringstream complaint;
            const int status = app_.exit(error, std::cout, complaint);
            std::cerr << without_passwords(complaint.str());
            return status == 0 ? 0 : 2;
        }
        return chosen_();
    }

private:
    template <class Options>
    CLI::App& command(CLI::App& parent, const char* name, const char* help, int (*action)(const Options&, bool),
                      const Options& options) {
        CLI::App& app = *parent.add_subcommand(name, help);
        app.add_flag("--json", json_, "Print one JSON object");
        app.callback(
            [this, action, &options] { chosen_ = [this, action, &options] { return action(options, json_); }; });
        return app;
    }

    void add_game() {
        command(app_, "new", "Write a small game, to make your own", game_new, game_)
            .add_option("DIR", game_.folder, "A folder that is new or empty")
            ->required();
        command(app_, "check", "Find the mistakes in a game", game_check, game_)
            .add_option("DIR", game_.folder, "The folder with game.toml")
            ->required();
        CLI::App& names =
            command(app_, "check-names", "Try players' names against the word lists", check_names, names_);
        names.add_option("NAME", names_.names, "Names to try");
        names.add_option("--file", names_.file, "A file with one on each line")->type_name("FILE");
        names.add_option("--game", names_.game, "The game's folder [the built-in game]")->type_name("DIR");
        CLI::App& app = command(app_, "translate", "List the texts that a language lacks, or add their translations",
                                game_translate, translate_);
        app.add_option("DIR", translate_.folder, "The folder with game.toml")->required();
        auto* tag = app.add_option("TAG", translate_.language, "A language, such as de or pt-BR [list every text]");
        auto* out = app.add_option("--out", translate_.out, "Write the list to a new file")->type_name("FILE");
        app.add_option("--add", translate_.add, "Merge this translated list into DIR/languages/TAG.json")
            ->type_name("FILE")
            ->needs(tag)
            ->excludes(out);
    }

    void add_trace() {
        CLI::App& app = command(app_, "trace", "Play swaps on a level, and show every wave", trace, trace_);
        app.add_option("LEVEL", trace_.level, level_help)->required();
        add_number(app, "--seed", trace_.seed, "Decides the random pieces [0]", 0, UINT64_MAX);
        app.add_option("--swap", trace_.swaps, "Two cells; repeat for more")
            ->type_name("X,Y:X,Y")
            ->allow_extra_args(false);
    }

    void add_bench() {
        CLI::App& group = *app_.add_subcommand("bench", "Measure speed")->require_subcommand(1);
        CLI::App& app = command(group, "core", "Play random legal swaps on one thread", bench_core, bench_);
        app.add_option("--level", bench_.level, level_help)->capture_default_str();
        add_number(app, "--moves", bench_.moves, "How many [1000000]", 1, max_bench_moves);
        app.add_flag("--diff", bench_.diff, "Record each move's diff, as the server does");
        CLI::App& pairing = command(group, "pairing", "Pair waiting players by rating", bench_pairing, bench_pairing_);
        add_number(pairing, "--players", bench_pairing_.players, "How many [10000]", 2, max_bench_waiters);
        CLI::App& replays =
            command(group, "verify", "Verify replays beside their signatures alone", bench_verify, bench_verify_);
        add_number(replays, "--rounds", bench_verify_.rounds, "Of 200 replays [100]", 1, max_bench_rounds);
    }

    void add_bot() {
        CLI::App& app = command(app_, "bot", "Play games on a server as new players", bot, bot_);
        app.add_option("--url", bot_.url, url_help)->required();
        app.add_option("--mode", bot_.mode, "How to play")->required()->transform(one_of_the_modes());
        app.add_option("--level", bot_.level,
                       "For campaign or solo: one of the server's levels [the next, or the first for practice]");
        add_number(app, "--players", bot_.players, "How many at once [1]", 1, max_players);
        add_number(app, "--games", bot_.games, "For each player [1]", 1, max_bot_games);
        add_number(app, "--resign-after", bot_.resign_after,
                   "Give up each game after this many moves [100 if it is endless]", 1, max_moves_per_game);
        app.add_flag("--together", bot_.together, "All connect first, and then ask for a game at the same moment");
        app.add_option("--save", bot_.save, "Write each game's replay into this folder")->type_name("DIR");
        CLI::Option* admin =
            app.add_option("--admin-url", bot_.admin_url, "Sign up and start games as a studio's backend does")
                ->type_name("URL");
        admin->needs(app.add_option("--admin-token-file", bot_.admin_token_file, "Holds the admin token")
                         ->type_name("FILE")
                         ->needs(admin));
        add_number(app, "--boosters", bot_.boosters, "Grant each game this many of each [0]", 0, max_boosters)
            ->needs(admin);
        add_number(app, "--continues", bot_.continues, "Grant each game up to this many [0]", 0, max_bot_continues)
            ->needs(admin);
    }

    void add_load() {
        CLI::App& app = command(app_, "load", "Measure a server under many players", load, load_);
        app.add_option("--url", load_.url, url_help)->required();
        add_number(app, "--players", load_.players, "How many", 1, max_players)->required();
        app.add_option("--level", load_.level, "One of the server's, played solo")->capture_default_str();
        CLI::App& pace = *app.add_option_group("pace")->require_option(1);
        add_number(pace, "--rate", load_.rate, "Moves per player per second", 0.001, 1000);
        pace.add_flag("--flat-out")->description("Move again as soon as answered");
        add_number(app, "--seconds", load_.seconds, "To measure for; Ctrl-C ends it sooner", 0.1, max_load_seconds)
            ->required();
        add_number(app, "--warm-up", load_.warm_up, "Seconds of play before that [1]", 0, max_load_seconds);
        add_number(app, "--server-pid", load_.server_pid, "Also measure this process's CPU and memory", 1, INT32_MAX);
        app.add_flag("--sleep", load_.sleep, "Sleep between moves, which spares a core and adds up to 1 ms to each");
    }

    void add_replays() {
        const auto with_keys = [](CLI::App& app, std::vector<std::string>& keys) -> CLI::App& {
            app.add_option("--key", keys, "Accept only this signer; repeat for more")
                ->type_name("HEX")
                ->allow_extra_args(false);
            return app;
        };
        const auto with_trust = [&](CLI::App& app, TrustOptions& trust) -> CLI::App& {
            with_keys(app, trust.keys)
                .add_option("--url", trust.url, "Accept this server's keys, as in https://play.example.com")
                ->type_name("URL");
            app.add_flag("--any-signer", trust.any_signer, "Check only the rules; a made-up game passes too")
                ->excludes("--key", "--url");
            return app;
        };
        with_trust(command(app_, "verify", "Check replays, and who signed them", verify, verify_), verify_)
            .add_option("PATH", verify_.paths, "Files or folders")
            ->required();
        CLI::App& group = *app_.add_subcommand("replay", "Look into a replay")->require_subcommand(1);
        with_trust(command(group, "show", "Print a game move by move", replay_show, show_), show_)
            .add_option("FILE", show_.file, "The replay")
            ->required();
        CLI::App& app = with_keys(
            command(app_, "audit", "Check a database's results against its replays", audit, audit_), audit_.keys);
        CLI::Option* data =
            app.add_option("--data", audit_.data, "The data folder [MATCH3_DATA, ./data, /var/lib/match3]");
        app.add_option("--database", audit_.database,
                       "A PostgreSQL URL or a database's file, instead [MATCH3_DATABASE]")
            ->type_name("URL|FILE")
            ->excludes(data->type_name("DIR"));
    }

    void add_migrate() {
        CLI::App& app =
            command(app_, "migrate", "Copy a stopped server's embedded database into PostgreSQL", migrate, migrate_);
        app.add_option("--data", migrate_.data, "The data folder [MATCH3_DATA, ./data, /var/lib/match3]")
            ->type_name("DIR");
        app.add_option("--database", migrate_.database, "An empty PostgreSQL database [MATCH3_DATABASE]")
            ->type_name("URL");
    }

    void add_admin_replays(CLI::App& group, const std::function<void(CLI::App&)>& add_access) {
        using enum AdminReplayOptions::Action;
        AdminReplayOptions& options = admin_replays_;
        const auto add = [&](const char* name, AdminReplayOptions::Action action, const char* help) -> CLI::App& {
            CLI::App& app = command(group, name, help, admin_replays, options);
            add_access(*app.preparse_callback([&options, action](std::size_t) { options.action = action; }));
            return app;
        };
        add("keys", keys, "List the keys that sign replays");
        add("rotate-key", rotate_key, "Sign replays with a new key from now on")
            .add_option("KEY", options.key, "The one to replace, which makes it safe to repeat [the one that signs]");
        add("revoke-key", revoke_key, "Stop trusting a key that may have been stolen; this cannot be undone")
            .add_option("KEY", options.key, "If it is the one that signs, a new one takes its place")
            ->required();
        CLI::App& app = add("export", export_replays, "Save finished games' replays into a folder");
        app.add_option("DIR", options.folder, "It is made if missing")->required();
        CLI::Option* player = app.add_option("--player", options.player, "Only this player's")->type_name("PLAYER");
        app.add_option("--studio-id", options.studio_id, "The studio's id for them, instead")->excludes(player);
        app.add_option("--mode", options.mode, "Only of this mode")->transform(one_of_the_modes());
        app.add_option("--from", options.from, "The first day in UTC, as 2027-01-31, or a time")->type_name("DAY");
        app.add_option("--until", options.until, "The last day, or a time, as 2027-01-31T18:00:00Z")->type_name("DAY");
    }

    void add_admin_stats(CLI::App& group, const std::function<void(CLI::App&)>& add_access) {
        constexpr int max_days = 366;
        AdminStatsOptions& options = admin_stats_;
        const auto add = [&](const char* name, const char* help, auto action) -> CLI::App& {
            CLI::App& app = command(group, name, help, action, options);
            add_access(app);
            return app;
        };
        CLI::App& levels = add("level-stats", "Show how players do on the campaign's levels", admin_level_stats);
        CLI::Option* level = levels.add_option("LEVEL", options.level, "Only this one, with more detail");
        levels.add_option("--version", options.version, "Of the level [the current one]")->needs(level);
        levels.add_flag("--csv", options.csv, "Print all levels and versions as CSV")->excludes("--json", "LEVEL");
        CLI::App& days = add("daily-stats", "Show each day's players, and how many came back", admin_daily_stats);
        add_number(days, "--days", options.days, "How many [14]", 1, max_days);
        days.add_option("--until", options.until, "The last day in UTC, as 2027-01-31 [today]")->type_name("DAY");
        days.add_flag("--csv", options.csv, "Print CSV")->excludes("--json");
        CLI::App& files =
            add("export-games", "Write games and moves as CSV files, a pair for each day", admin_export_games);
        files.add_option("DIR", options.folder, "It is made if missing")->required();
        files.add_option("--from", options.from, "The first day in UTC, as 2027-01-31 [the latest in DIR]")
            ->type_name("DAY");
        files.add_option("--until", options.until, "The last day [today]")->type_name("DAY");
    }

    void add_admin_competitions(CLI::App& group, const std::function<void(CLI::App&)>& add_access) {
        using enum AdminCompetitionOptions::Action;
        AdminCompetitionOptions& options = admin_competitions_;
        const auto add = [&](const char* name, AdminCompetitionOptions::Action action, const char* help) -> CLI::App& {
            CLI::App& app = command(group, name, help, admin_competitions, options);
            add_access(*app.preparse_callback([&options, action](std::size_t) { options.action = action; }));
            if (action != list && action != held && action != results)
                app.add_option("ID", options.id, "As in tournament.weekend-cup.3")->required();
            if (action == results || action == release || action == withhold)
                app.add_option("PLAYER_ID", options.player, "The player's id")->required();
            if (action >= end_now) {
                app.add_option("--reason", options.reason, "Why, for the log of changes")->type_name("TEXT");
            } else {
                app.add_option(action == list ? "--before" : "--after", options.cursor, "Where the last page ended")
                    ->type_name("CURSOR");
            }
            return app;
        };
        add("competitions", list, "List the tournaments, leagues and seasons, newest first");
        add("competition", standings, "Show one of them, with a group's standings")
            .add_option("--around", options.player, "This player's group [the first]")
            ->type_name("PLAYER_ID");
        add("results", results, "List a player's tournaments, leagues and seasons");
        add("held-prizes", held, "List the prizes of flagged players, which wait for staff");
        add("release-prize", release, "Pay a prize that was held or withheld");
        add("withhold-prize", withhold, "Decide against a prize, and take it back if it was paid");
        add("end-competition", end_now, "End one now, with its payout");
        add("cancel-competition", cancel, "Call one off, and give the costs back");
    }

    void add_admin_wallet(CLI::App& group, const std::function<void(CLI::App&)>& add_access,
                          const std::function<CLI::App&(CLI::App&)>& of_player) {
        using Action = AdminWalletOptions::Action;
        const auto add = [&](const char* name, Action action, const char* help) -> CLI::App& {
            CLI::App& app = command(group, name, help, admin_wallet, admin_wallet_);
            add_access(*app.preparse_callback([this, action](std::size_t) { admin_wallet_.action = action; }));
            return of_player(app);
        };
        const auto keyed = [this](CLI::App& app, const char* key_help) -> CLI::App& {
            app.add_option("--key", admin_.request_key, key_help)->required();
            app.add_option("--reason", admin_.reason, "Why, for the ledger")->required();
            return app;
        };
        add("wallet", Action::show, "Show a player's items");
        add("ledger", Action::ledger, "List every change of a player's items, newest first")
            .add_option("--before", admin_.before, "Where the last page ended")
            ->type_name("CURSOR");
        keyed(add("grant", Action::grant, "Grant items to a player"),
              "Names the grant, so that a repeat grants nothing; 16 to 64 characters")
            .add_option("--items", admin_wallet_.items, "Such as coins=100,hammer=3")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->type_name("LIST")
            ->required();
        keyed(add("refund", Action::refund, "Take a grant back"), "The grant's key, as the ledger shows it");
    }

    void add_admin_staff(CLI::App& group, const std::function<void(CLI::App&)>& add_access) {
        using Action = AdminStaffOptions::Action;
        AdminStaffOptions& options = admin_staff_;
        const auto add = [&](const char* name, Action action, const char* help,
                             const char* whom = nullptr) -> CLI::App& {
            CLI::App& app = command(group, name, help, admin_staff, options);
            add_access(*app.preparse_callback([&options, action](std::size_t) { options.action = action; }));
            if (whom != nullptr) app.add_option(whom, options.name, "Letters, digits, dots, - and _")->required();
            return app;
        };
        const auto add_list = [](CLI::App& app, const char* flag, std::vector<std::string>& list, const char* help) {
            return app.add_option(flag, list, help)->delimiter(',')->allow_extra_args(false)->type_name("LIST");
        };
        const auto add_password_file = [&](CLI::App& app, const char* help) {
            return app.add_option("--password-file", options.password_file, help)->type_name("FILE");
        };
        const auto of_member = [&](CLI::App& app) -> CLI::App& {
            add_list(app, "--role", options.roles, "Some of viewer, support, moderator, designer and admin");
            add_password_file(app, "Holds their password");
            app.add_option("--provider", options.provider, "An OpenID Connect provider of the settings")
                ->type_name("NAME");
            app.add_option_function<std::string>(
                "--subject", [&options](const std::string& text) { options.subject = text; },
                "Who they are there; an empty one takes that away");
            return app;
        };
        add("staff", Action::list, "List the members of staff");
        of_member(add("add-staff", Action::add, "Make an account, by default with a random password", "LOGIN"))
            .get_option("--role")
            ->required();
        CLI::App& change = of_member(add("set-staff", Action::change, "Change what is given of an account", "LOGIN"));
        change.add_flag("--new-password", options.new_password, "Give them a random one")->excludes("--password-file");
        change.add_flag("--no-password", options.no_password, "Take theirs away")
            ->excludes("--password-file", "--new-password");
        add("remove-staff", Action::remove, "Remove an account", "LOGIN");
        add_password_file(add("sign-in", Action::sign_in, "Print the token of a new session", "LOGIN"),
                          "Holds your password [ask]");
        add("sign-out", Action::sign_out, "End this session, or all of a member's")
            .add_option("LOGIN", options.name, "Whose [only the session of this token]");
        add("whoami", Action::who_am_i, "Show whose token this is, and its scopes");
        add("password", Action::password, "Change your own password");
        add("api-keys", Action::list_keys, "List the API keys");
        add_list(add("add-api-key", Action::add_key, "Make an API key, and print its token", "NAME"), "--scope",
                 options.scopes,
                 "Some of read, accounts, names, erase, games, grants, moderate, leaderboards, design, operate and log")
            ->required();
        add("revoke-api-key", Action::revoke_key, "Have every node refuse an API key", "NAME");
        CLI::App& log = add("changes", Action::changes, "List what was changed through the admin API, newest first");
        log.add_option("--actor", options.actor, "Only by staff:LOGIN, key:NAME or admin-token")->type_name("ACTOR");
        log.add_option("--about", options.about, "Only about this player or game")->type_name("ID");
        log.add_flag("--routine", options.routine, "Only backends' everyday calls");
        log.add_option("--before", options.before, "Where the last page ended")->type_name("CURSOR");
    }

    void add_admin_versions(CLI::App& group, const std::function<void(CLI::App&)>& add_access,
                            const std::function<void(CLI::App&)>& add_note) {
        using enum AdminVersionOptions::Action;
        AdminVersionOptions& options = admin_versions_;
        const auto add = [&](const char* name, AdminVersionOptions::Action action, const char* help) -> CLI::App& {
            CLI::App& app = command(group, name, help, admin_versions, options);
            add_access(*app.preparse_callback([&options, action](std::size_t) { options.action = action; }));
            if (action != list && action != pull) add_note(app);
            return app;
        };
        add("publish", publish, "Store a game's folder in the database, for all nodes to serve")
            .add_option("DIR", options.folder, "The folder with game.toml")
            ->required();
        add("versions", list, "List the published versions");
        add_number(add("rollback", roll_back, "Make another published version the current one"), "VERSION",
                   options.version, "Its number", 1, UINT32_MAX)
            ->required();
        add("unpublish", unpublish, "Have each node serve its own --game again");
        CLI::App& app = add("pull", pull, "Write a published version out as a game's folder");
        app.add_option("DIR", options.folder, "It is made if missing")->required();
        add_number(app, "--version", options.version, "Its number [the current one]", 1, UINT32_MAX);
        app.add_flag("--force", options.force, "Overwrite files that differ");
    }

    void add_admin_tuning(CLI::App& group, const std::function<void(CLI::App&)>& add_access,
                          const std::function<void(CLI::App&)>& add_player) {
        using Action = AdminTuningOptions::Action;
        AdminTuningOptions& options = admin_tuning_;
        const auto add = [&](const char* name, Action action, const char* help) -> CLI::App& {
            CLI::App& app = command(group, name, help, admin_tuning, options);
            add_access(*app.preparse_callback([&options, action](std::size_t) { options.action = action; }));
            return app;
        };
        add("experiments", Action::list, "List the experiments");
        add("experiment", Action::report, "Show the differences between an experiment's arms")
            .add_option("NAME", options.name, "As in game.toml")
            ->required();
        add_player(add("arms", Action::arms, "Show a player's arm in each experiment"));
        CLI::App& app = add("what-if", Action::what_if, "Estimate a level's win rate at other move limits");
        app.add_option("LEVEL", options.name, "A campaign level's id")->required();
        add_number(app, "--moves", options.moves, "Only at this limit", 1, max_moves_per_game);
        app.add_option("--version", options.version, "Of the level [the present one]")->type_name("VERSION");
    }

    void add_export_web() {
        CLI::App& app =
            command(app_, "export-web", "Write the game's page as static files, for any host", export_web, export_web_);
        app.add_option("OUT", export_web_.out, "A folder, which is made if missing")->required();
        app.add_option("--server", export_web_.server, "As players reach it, as in https://play.example.com")
            ->type_name("URL")
            ->required();
        app.add_option("--game", export_web_.game, "The game's folder [the built-in game]")->type_name("DIR");
        app.add_option("--link-url", export_web_.link_url, "Where links to rooms and replays lead [the page itself]")
            ->type_name("URL");
        app.add_flag("--force", export_web_.force, "Overwrite files that are not those of an earlier export");
    }

    void add_leaderboard_settings(CLI::App& app) {
        app.footer("What is not given stays as it is.");
        app.add_option("ID", admin_.id, "Such as named.spring-cup")->required();
        app.add_option("--title", admin_.title, "What players see");
        app.add_option("--tally", admin_.tally, "What it ranks by [best_score]")
            ->transform(CLI::IsMember({"best_score", "total_score", "wins"}, CLI::ignore_case));
        app.add_option("--starts", admin_.starts, "When games can first be made for it")->type_name("TIME");
        app.add_option("--ends", admin_.ends, "When no more can, as 2027-01-31T18:00:00Z")->type_name("TIME");
        add_number(app, "--grace-seconds", admin_.grace_seconds,
                   "How long after that a game may still end and count; then it is final", 0, max_grace_seconds);
    }

    CLI::App& add_ban_terms(CLI::App& app) {
        constexpr int max_days = 3'650;
        app.footer("The player is told the cause, the message and the end, and never the reason.");
        app.add_option("--cause", admin_.cause, "What it is for")
            ->transform(CLI::IsMember({"cheating", "name", "conduct"}, CLI::ignore_case));
        app.add_option("--message", admin_.message, "Your words to the player");
        CLI::Option* until = app.add_option("--until", admin_.ends, "When it ends, as 2027-01-31T18:00:00Z [never]");
        CLI::Option* days = add_number(app, "--days", admin_.days, "How long it lasts, instead", 1, max_days);
        add_number(app, "--hours", admin_.hours, "The same in hours", 1, 24 * max_days)
            ->excludes(until->type_name("TIME"), days->excludes(until));
        return app;
    }

    void add_admin() {
        using enum AdminAction;
        CLI::App& group = *app_.add_subcommand("admin", "See and steer a running server")->require_subcommand(1);
        group.footer(
            "With no flags, the port comes from MATCH3_ADMIN_URL or MATCH3_ADMIN_LISTEN, and the token from\n"
            "MATCH3_ADMIN_TOKEN, MATCH3_ADMIN_TOKEN_FILE, or the data folder: MATCH3_DATA, ./data, /var/lib/match3.");
        // These may stand before or after the command's name.
        const auto add_access = [this](CLI::App& app) {
            app.add_option("--url", admin_.url, "The admin port [http://127.0.0.1:9090]")->type_name("URL");
            app.add_option("--token", admin_.token,
                           "A session's, an API key's or the admin token; other users can see it here")
                ->type_name("TOKEN");
            app.add_option("--token-file", admin_.token_file, "A file that holds it")->type_name("FILE");
            app.add_option("--data", admin_.data, "The server's data folder, which holds it")->type_name("DIR");
        };
        add_access(group);
        group.add_flag("--json", json_, "Print one JSON object");
        const auto add = [&](const char* name, AdminAction action, const char* help) -> CLI::App& {
            CLI::App& app = command(group, name, help, admin, admin_);
            app.preparse_callback([this, action](std::size_t) { admin_.action = action; });
            add_access(app);
            return app;
        };
        const auto of_game = [this](CLI::App& app) -> CLI::App& {
            app.add_option("GAME", admin_.id, "A game's id")->required();
            return app;
        };
        const auto of_player = [this](CLI::App& app) -> CLI::App& {
            CLI::Option* id = app.add_option("PLAYER", admin_.id, "A player's id");
            app.add_option("--studio-id", admin_.studio_id, "The studio's id for them, instead")->excludes(id);
            return app;
        };
        add("status", status, "Show how the server is; exit with 1 unless it is ready");
        add("nodes", nodes, "List the nodes that share the database");
        const auto of_node = [this](CLI::App& app) { app.add_option("NODE", admin_.id, "A node's id")->required(); };
        of_node(add("drain", drain, "Have a node hand its games over, and take no players"));
        of_node(add("undrain", undrain, "Have it take players again"));
        add("reload-levels", reload_levels, "Read the folder of levels again");
        add("games", games, "List the live games");
        of_game(add("game", game, "Show a game"));
        of_game(add("replay", replay, "Save a finished game's replay"))
            .add_option("--save", admin_.save, "Where; - is standard output [GAME.m3replay]")
            ->type_name("FILE");
        CLI::App& grant = of_game(add("continue", grant_continue, "Grant the continue that a game waits for"));
        add_number(grant, "--number", admin_.number, "Which one, as the list of games shows it", 1, INT32_MAX)
            ->required();
        add_number(grant, "--moves", admin_.moves, "How many more", 1, max_moves_per_game)->required();
        CLI::App& gift = of_game(add("grant-boosters", grant_boosters, "Grant boosters to a game in play"));
        gift.add_option("--booster", admin_.booster, "Which, such as hammer or extra_moves")->required();
        add_number(gift, "--count", admin_.count, "How many [1]", 1, int{max_boosters});
        gift.add_option("--key", admin_.request_key,
                        "Names the grant, so that a repeat grants nothing; 16 to 64 characters")
            ->required();
        CLI::App& ending = of_game(add("end", end_game, "End an unfinished game; its player forfeits"));
        CLI::Option* loser = ending.add_option("--player", admin_.player, "Who forfeits a race or a duel");
        ending.add_option("--studio-id", admin_.studio_id, "The studio's id for them, instead")
            ->excludes(loser->type_name("PLAYER"));
        of_game(add("cancel", cancel_game, "Stop an unfinished game, so that it counts for nothing"));
        add("search", search, "Find players and games; exit with 1 if there are none")
            .add_option("TEXT", admin_.query, "A short or whole id, a part of a name, a studio id, or a link to a game")
            ->required();
        of_player(add("player", player, "Show a player"));
        add_number(of_player(add("progress", progress, "Show how far a player is in the campaign")), "--first",
                   admin_.first, "The number of the first level to list [around their own]", 1, INT32_MAX);
        of_player(add("history", history, "List a player's latest 50 games"))
            .add_option("--before", admin_.before, "Those older than this one")
            ->type_name("GAME");
        const auto logged = [this](CLI::App& app) {
            app.add_option("--by", admin_.by, "Who decides, unless you have signed in [your user name]")
                ->type_name("NAME");
            return app.add_option("--reason", admin_.reason, "Why, for the log");
        };
        const auto paged = [](CLI::App& app, const char* flag, std::string& cursor) -> CLI::App& {
            app.add_option(flag, cursor, "Where the last page ended")->type_name("CURSOR");
            return app;
        };
        paged(add("leaderboards", leaderboards, "List the leaderboards, newest first"), "--before", admin_.before);
        paged(add("leaderboard", leaderboard, "List a leaderboard's entries"), "--after", admin_.after)
            .add_option("ID", admin_.id, "Such as timed.all")
            ->required();
        add_leaderboard_settings(add("set-leaderboard", set_leaderboard, "Make a named leaderboard, or change it"));
        paged(add("flagged", flagged, "List the players whom detection has flagged"), "--after", admin_.after);
        of_player(add("evidence", evidence, "Show what detection has found in a player's games"));
        logged(of_player(add("clear", clear, "Take a player off the list of flagged ones")));
        logged(of_player(add("hide", hide, "Keep a player off the leaderboards")));
        logged(of_player(add("mark-test", mark_test, "Leave an account and its earlier games out of the statistics")));
        paged(of_player(add("reports", reports, "List the reported players, or the reports about one")), "--after",
              admin_.after);
        of_player(add("social", social, "Show a player's friends, challenges and inbox"));
        logged(of_player(add("dismiss", dismiss, "Close the open reports about a player")));
        logged(of_player(add("clear-name", clear_name, "Take a player's name away, and bar it")));
        logged(add_ban_terms(of_player(add("ban", ban, "Ban a player, and end their connection"))));
        logged(of_player(add("unban", unban, "Lift a ban")));
        logged(of_game(add("void", void_game, "Make a game count for nothing")))->required();
        logged(of_game(add("hold", hold, "Keep a game from retention and the deletion of accounts")));
        CLI::App& undoing = add("undo", undo, "Undo a decision about a player or a game");
        undoing.add_option("ACTION", admin_.id, "Its id, as the log shows it")->required();
        logged(undoing);
        paged(of_player(add("log", AdminAction::log, "List what staff did, newest first")), "--before", admin_.before)
            .add_option("--game", admin_.game, "Only about this game")
            ->type_name("GAME")
            ->excludes("PLAYER", "--studio-id");
        CLI::App& feed = add("events", events, "Read the feed, oldest first");
        feed.add_option("--after", admin_.after, "Where the last reading ended")->type_name("CURSOR");
        add_number(feed, "--limit", admin_.limit, "How many [100]", 1, max_events);
        add_admin_tuning(group, add_access, of_player);
        add_admin_competitions(group, add_access);
        add_admin_wallet(group, add_access, of_player);
        add_admin_staff(group, add_access);
        add("move-webhook", move_webhook, "Have the webhook skip events, or send them again")
            .add_option("--after", admin_.after, "It goes on after this cursor of the feed")
            ->type_name("CURSOR")
            ->required();
        add_admin_replays(group, add_access);
        add_admin_stats(group, add_access);
        add_admin_versions(group, add_access, logged);
    }

    static void add_level_settings(CLI::App& app, LevelSettingOptions& server) {
        app.add_option("--game", server.game, "The game's folder [the one that the file is in, or MATCH3_GAME]")
            ->type_name("DIR");
        app.add_option("--themes", server.themes, "More themes, as for the server [MATCH3_THEMES]")->type_name("DIR");
        app.add_option("--timed-level", server.timed_level, "As for the server [MATCH3_TIMED_LEVEL]")->type_name("ID");
        app.add_option("--race-level", server.race_level, "As for the server [MATCH3_RACE_LEVEL]")->type_name("ID");
        app.add_option("--duel-level", server.duel_level, "As for the server [MATCH3_DUEL_LEVEL]")->type_name("ID");
        app.add_option("--config", server.config, "The server's settings file, for those five")->type_name("FILE");
    }

    void add_level() {
        CLI::App& group = *app_.add_subcommand("level", "Work on level files")->require_subcommand(1);
        CLI::App& app = command(group, "check", "Find the mistakes in level files, and goals that cannot be met",
                                level_check, check_);
        app.add_option("PATH", check_.paths, "Files or folders")->required();
        add_level_settings(app, check_.server);

        CLI::App& rate = command(group, "rate", "Measure how hard levels are, by letting bots play", level_rate, rate_);
        rate.add_option("LEVEL", rate_.level, "A level file, a folder of them, a game, a built-in level, or campaign")
            ->required();
        add_number(rate, "--games", rate_.games, "For each bot and level [1000]", 1, max_bot_games);
        rate.add_option("--bot", rate_.bots, "Only this one; repeat for more")
            ->transform(CLI::IsMember({"random", "greedy", "planner"}, CLI::ignore_case))
            ->allow_extra_args(false);
        rate.add_option("--html", rate_.html, "Also write a report with plots")->type_name("FILE");
        rate.add_option("--boosters", rate_.boosters,
                        "Let the bots use these and the level's own, as in hammer=2,row; or level, for only its own")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->type_name("LIST");
        CLI::Option* like = rate.add_option("--like", rate_.like,
                                            "Also predict the win rate of the players of this admin port's server")
                                ->type_name("URL");
        rate.add_option("--token", rate_.token, "For that port, as for match3 admin")->type_name("TOKEN")->needs(like);
        rate.add_option("--token-file", rate_.token_file, "A file that holds it")->type_name("FILE")->needs(like);
        rate.add_option("--data", rate_.data, "The server's data folder, which holds it")
            ->type_name("DIR")
            ->needs(like);
        add_level_play(group);
        add_level_edit(group);
        add_level_import(group);
    }

    void add_level_edit(CLI::App& group) {
        CLI::App& app = command(group, "edit", "Draw, play and rate levels in the browser", level_edit, edit_);
        app.add_option("PATH", edit_.path, "A level, a new .toml file, a folder of levels, or a game's folder")
            ->required();
        app.add_option("--listen", edit_.listen, "0.0.0.0:8080 lets a tablet in [a free port on this machine]")
            ->type_name("HOST:PORT");
        app.add_option("--game", edit_.game, "Whose art to draw with [the game that PATH is in, or MATCH3_GAME]")
            ->type_name("DIR");
        app.add_flag("--no-browser", edit_.no_browser, "Only print the address");
    }

    void add_level_import(CLI::App& group) {
        CLI::App& app =
            command(group, "import", "Make a level of a Tiled map or a spreadsheet's grid", level_import, import_);
        app.add_option("FILE", import_.file, "TMX, Tiled's JSON, CSV or text; - is standard input")->required();
        app.add_option("--out", import_.out, "The level to write [print it]")->type_name("LEVEL.toml");
        app.add_option("--blank", import_.blank, "What an empty cell stands for; ? is a random piece [. for a hole]")
            ->type_name("SYMBOL");
        app.add_option("--property", import_.property, "The property of a tile that holds its symbol [token]")
            ->type_name("NAME");
        app.add_flag("--force", import_.force, "Overwrite a level that is there");
    }

    void add_level_play(CLI::App& group) {
        CLI::App& app = command(group, "play", "Play a level in the browser, with each saved edit", level_play, play_);
        app.add_option("FILE", play_.file, "The level")->required();
        app.add_option("--listen", play_.listen, "0.0.0.0:8080 lets a phone in [a free port on this machine]")
            ->type_name("HOST:PORT");
        add_level_settings(app, play_.server);
        app.add_flag("--no-browser", play_.no_browser, "Only print the address");
    }

    void add_detection() {
        CLI::App& app = command(app_, "detection", "Measure the detection of cheats, on simulated players",
                                evaluate_detection, detection_);
        add_number(app, "--players", detection_.players, "Honest ones; other groups are in proportion [10000]", 1,
                   max_players);
        add_number(app, "--games", detection_.games, "For each player [100]", 1, anticheat::max_weighed_games);
        add_number(app, "--seed", detection_.seed, "Decides the players and their games [1]", 0, UINT32_MAX);
        app.add_option("--group", detection_.groups, "Only this one; repeat for more")
            ->transform([](const std::string& id) { return boost::algorithm::to_lower_copy(id); })
            ->allow_extra_args(false);
        add_number(app, "--other-best-percent", detection_.other_best_percent,
                   "Also weigh the games with this as honest-best-percent [80]", 1, 99);
    }

    CLI::App app_{"Tools for the match3 game server.", "match3"};
    std::function<int()> chosen_;
    bool json_ = false;
    GameFolderOptions game_;
    TranslateOptions translate_;
    CheckNamesOptions names_;
    TraceOptions trace_;
    BenchCoreOptions bench_;
    BenchPairingOptions bench_pairing_;
    BotOptions bot_;
    LoadOptions load_;
    VerifyOptions verify_;
    ReplayShowOptions show_;
    AuditOptions audit_;
    DatabaseOptions migrate_;
    BenchVerifyOptions bench_verify_;
    AdminOptions admin_;
    AdminCompetitionOptions admin_competitions_{&admin_};
    AdminStaffOptions admin_staff_{&admin_};
    AdminWalletOptions admin_wallet_{&admin_};
    AdminReplayOptions admin_replays_{&admin_};
    AdminStatsOptions admin_stats_{&admin_};
    AdminVersionOptions admin_versions_{&admin_};
    AdminTuningOptions admin_tuning_{&admin_};
    ExportWebOptions export_web_;
    LevelCheckOptions check_;
    LevelRateOptions rate_;
    LevelPlayOptions play_;
    LevelEditOptions edit_;
    LevelImportOptions import_;
    DetectionOptions detection_;
};

}  // namespace
}  // namespace match3::tools

int main(int argc, char** argv) {
    try {
        return match3::tools::CommandLine().run(argc, argv);
    } catch (const std::exception& failure) {
        std::cerr << "match3: " << match3::without_passwords(failure.what()) << "\n";
        return 2;
    }
}
