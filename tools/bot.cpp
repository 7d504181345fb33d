#include <algorithm>
#include <deque>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>

#include "match3/replay/replay.hpp"
#include "match3/toml_file/secrets.hpp"
#include "tools/commands.hpp"
#include "tools/player/player.hpp"
#include "tools/player/remote.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

using namespace std::chrono_literals;

constexpr auto between_ticks = 2ms;
// Playing one out to the rules' limit would take minutes.
constexpr std::uint32_t moves_in_endless_game = 100;
// Long enough to sit out a restart.
constexpr std::int64_t max_ms_without_progress = 60'000;

/// A file stands for the level of that name that the server has loaded.
std::string level_id(const BotOptions& options) {
    return std::filesystem::path(options.level).stem();
}

Mode mode_of(const BotOptions& options) {
    static const std::map<std::string, Mode> modes{{"campaign", Mode::campaign}, {"solo", Mode::solo},
                                                   {"timed", Mode::timed},       {"daily", Mode::daily},
                                                   {"race", Mode::race},         {"duel", Mode::duel}};
    return modes.at(options.mode);
}

/// Plays some legal swap, and uses up any boosters that it has.
class Bot final : public Player {
public:
    Bot(Remote& remote, Tally& tally, const BotOptions& options, const Studio* studio)
        : Player(remote, tally, mode_of(options), level_id(options), studio), options_(options) {}

    [[nodiscard]] bool done() const { return failed() || (finished_ == options_.games && !has_requests_open()); }
    [[nodiscard]] bool has_had_game() const { return finished_ > 0 || game() != nullptr; }
    using Player::ask_for_game;

private:
    void on_signed_up() override {
        if (!options_.together) ask_for_game();
    }

    void on_turn() override {
        const bool endless = game()->move_limit == 0 && game()->time_limit_seconds == 0 && game()->goal_score == 0 &&
                             game()->target_count == 0 && game()->turn == nullptr;
        const std::uint32_t enough =
            options_.resign_after == 0 && endless ? moves_in_endless_game : options_.resign_after;
        if (enough != 0 && game()->moves >= enough) return resign();
        const auto swap = legal_swap();
        if (!swap) return fail("the board has no legal swap");
        const std::uint32_t booster = std::exchange(boosted_, false) ? 0 : booster_for_now();
        boosted_ = booster != 0;
        boosted_ ? boost(booster, *swap) : play(*swap);
    }

    /// 0: none.
    [[nodiscard]] std::uint32_t booster_for_now() const {
        const auto if_any = [this](std::uint32_t booster) { return boosters_left(booster) != 0 ? booster : 0; };
        if (game()->number == 0) return if_any(MATCH3_BOOSTER_STARTING_SPECIALS);
        if (game()->moves_left == 1) return if_any(MATCH3_BOOSTER_EXTRA_MOVES);
        return if_any(MATCH3_BOOSTER_HAMMER + game()->moves % 3);
    }

    void on_game_over() override {
        if (options_.save.empty()) return go_on();
        const std::string id = game()->id;
        if (!from_hex<GameId>(id)) return fail("the server gave a malformed game id");
        fetch({"GET", "/api/v1/games/" + id + "/replay", token()}, [this, id](const std::string& replay) {
            const std::string path = options_.save + "/" + id + std::string(replay_extension);
            if (!(std::ofstream(path, std::ios::binary) << replay << std::flush)) return fail("cannot write " + path);
            go_on();
        });
    }

    void go_on() {
        if (++finished_ < options_.games) ask_for_game();
    }

    const BotOptions& options_;
    int finished_ = 0;
    /// A swap follows each booster, so one that is refused cannot hold the game up.
    bool boosted_ = false;
};

/// Players would go on asking for a minute, as they do through a restart.
void require_answer(Remote& admin, const std::string& url) {
    std::optional<std::string> problem;
    admin.request({"GET", "/readyz"}, [&](int status, const std::string& body) { problem = status == 0 ? body : ""; });
    while (!problem) admin.poll(1s);
    if (!problem->empty()) throw std::runtime_error("cannot reach " + url + ": " + *problem);
}

/// Holds the bots back until all are connected, and times how long the last one then waits for its game.
class JointStart {
public:
    void tick(std::deque<Bot>& bots, std::int64_t now) {
        const auto all = [&](auto has) {
            return std::ranges::all_of(bots, [&](const Bot& bot) { return bot.failed() || std::invoke(has, bot); });
        };
        if (!asked_at_ && all(&Bot::has_connected)) {
            asked_at_ = now;
            for (Bot& bot : bots) {
                if (!bot.failed()) bot.ask_for_game();
            }
        }
        if (asked_at_ && !longest_wait_ms && all(&Bot::has_had_game)) longest_wait_ms = now - *asked_at_;
    }

    std::optional<std::int64_t> longest_wait_ms;

private:
    std::optional<std::int64_t> asked_at_;
};

void play_all(const BotOptions& options, Tally& tally, JointStart& joint_start) {
    Remote remote(options.url);
    std::optional<Remote> admin;
    std::optional<Studio> studio;
    if (!options.admin_url.empty()) {
        studio.emplace(Studio{admin.emplace(options.admin_url, Remote::Port::admin),
                              read_secret(options.admin_token_file), options.boosters, options.continues});
        require_answer(*admin, options.admin_url);
    }
    std::deque<Bot> bots;
    for (int i = 0; i < options.players; ++i)
        bots.emplace_back(remote, tally, options, studio ? &*studio : nullptr).start();

    ProgressBar bar("Playing");
    std::int64_t progress = -1;
    std::int64_t progressed_at = 0;
    std::int64_t ticked_at = 0;
    for (bool done = false; !done;) {
        remote.poll(between_ticks);
        if (admin) admin->poll(0ms);
        const std::int64_t now = remote.now_ms();
        if (now - ticked_at < between_ticks.count()) continue;
        ticked_at = now;
        for (Bot& bot : bots) bot.tick();
        if (options.together) joint_start.tick(bots, now);
        done = std::all_of(bots.begin(), bots.end(), [](const Bot& bot) { return bot.done(); });
        if (tally.moves + tally.games != progress) progressed_at = now;
        progress = tally.moves + tally.games;
        if (now - progressed_at > max_ms_without_progress)
            throw std::runtime_error("the server has not answered for 60 s");
        bar.show(static_cast<double>(tally.games), 1.0 * options.players * options.games);
    }
}

}  // namespace

int bot(const BotOptions& options, bool json) {
    const Mode mode = mode_of(options);
    if (!options.level.empty() && mode != Mode::campaign && mode != Mode::solo) {
        throw std::runtime_error("--level is for campaign and solo; the server chooses the level of " + options.mode);
    }
    if (!options.admin_url.empty() && seats_in(mode) > 1) {
        throw std::runtime_error("--admin-url is for modes with one seat; in a " + options.mode +
                                 ", players use the queue");
    }
    std::error_code error;
    if (!options.save.empty()) std::filesystem::create_directories(options.save, error);
    if (error) throw std::runtime_error("cannot make the folder " + options.save + ": " + error.message());

    Tally tally;
    JointStart joint_start;
    play_all(options, tally, joint_start);
    if (tally.failures != 0) throw std::runtime_error(printable(tally.first_failure));

    Report report;
    report.add("games", "Games", tally.games);
    report.add("moves", "Moves", tally.moves);
    report.add("boosters", "Boosters among them", tally.boosters);
    report.add("continues", "Continues", tally.continues);
    report.add("void_games", "Void games", tally.void_games);
    report.add("refusals", "Refusals", tally.refusals);
    report.add("desyncs", "Desyncs", tally.desyncs);
    report.add("reconnects", "Reconnects", tally.reconnects);
    report.add("lost_moves", "Lost moves", tally.lost_moves);
    report.add("doubled_moves", "Doubled moves", tally.doubled_moves);
    if (const auto wait_ms = joint_start.longest_wait_ms) report.add("wait_ms", "Until all had a game, ms", *wait_ms);
    report.print(json);
    return tally.desyncs + tally.lost_moves + tally.doubled_moves == 0 ? 0 : 1;
}

}  // namespace match3::tools
