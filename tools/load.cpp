#include <algorithm>
#include <cmath>
#include <csignal>
#include <ctime>
#include <deque>
#include <fstream>
#include <iostream>
#include <optional>
#include <random>

#include "tools/commands.hpp"
#include "tools/player/player.hpp"
#include "tools/player/remote.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

using namespace std::chrono_literals;

// Every player is ticked this often, a few at a time, so that ticking delays no answer.
constexpr double seconds_per_tick_round = 0.02;
constexpr double max_seconds_without_a_join = 30;
// A client waits up to 4 s between tries.
constexpr double max_seconds_to_settle = 10;

volatile std::sig_atomic_t interrupted = 0;

double clock_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Counts in steps of half a percent, from a microsecond to hours, in memory that does not grow.
class Latencies {
public:
    void add(double seconds) {
        const double step = std::log(std::max(seconds, least) / least) / growth;
        ++counts_[std::min(static_cast<std::size_t>(step), counts_.size() - 1)];
        ++total_;
        longest_ms = std::max(longest_ms, seconds * 1e3);
    }

    [[nodiscard]] double percentile_ms(int percent) const {
        std::int64_t below = 0;
        for (std::size_t step = 0; total_ != 0; ++step) {
            below += counts_[step];
            if (below > total_ * percent / 100)
                return least * std::exp((static_cast<double>(step) + 0.5) * growth) * 1e3;
        }
        return 0;
    }

    double longest_ms = 0;

private:
    static constexpr double least = 1e-6;
    static constexpr double growth = 0.005;
    std::vector<std::int64_t> counts_ = std::vector<std::int64_t>(5'000);
    std::int64_t total_ = 0;
};

struct Window {
    /// 0: flat out.
    double period = 0;
    bool open = false;
    std::int64_t moves = 0;
    Latencies latencies;
};

/// Moves fall due on a schedule that never waits for the server, and each one's latency counts from then.
class Loader final : public Player {
public:
    Loader(Remote& remote, Tally& tally, Window& window, const std::string& level)
        : Player(remote, tally, Mode::solo, level), window_(window) {}

    void owe_move(double due) {
        if (owed_++ == 0) due_ = due;
        if (can_move()) on_turn();
    }

    /// A move that is still unanswered has taken at least this long, and leaving it out would hide a stall.
    void stop_moving(double now) {
        for (int i = 0; i < owed_; ++i) window_.latencies.add(now - due_ - i * window_.period);
        owed_ = 0;
    }

private:
    void on_turn() override {
        if (owed_ == 0) return;
        if (game()->hint == nullptr) return fail("the server gave no hint to play");
        play(*game()->hint);
    }

    void on_answer() override {
        const double now = clock_seconds();
        if (window_.open) {
            ++window_.moves;
            window_.latencies.add(now - due_);
        }
        due_ = window_.period == 0 ? now : due_ + window_.period;
        if (window_.period != 0 && owed_ > 0) --owed_;
    }

    void on_game_over() override { ask_for_game(); }

    Window& window_;
    int owed_ = 0;
    double due_ = 0;
};

struct Usage {
    double cpu_seconds = 0;
    double rss_kb = 0;
};

/// Nothing if there is no such process.
std::optional<Usage> usage_of(int pid) {
    clockid_t clock{};
    timespec cpu{};
    if (pid == 0 || clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &cpu) != 0) return std::nullopt;
    std::ifstream status("/proc/" + std::to_string(pid) + "/status");
    std::string word;
    while (status >> word && word != "VmRSS:") continue;
    Usage usage{static_cast<double>(cpu.tv_sec) + static_cast<double>(cpu.tv_nsec) / 1e9};
    return status >> usage.rss_kb ? std::optional(usage) : std::nullopt;
}

class Run {
public:
    explicit Run(const LoadOptions& options) : remote_(options.url), patience_(options.sleep ? 1ms : 0ms) {
        window.period = options.rate == 0 ? 0 : 1 / options.rate;
        std::mt19937 random(1);
        for (int i = 0; i < options.players; ++i) {
            players_.emplace_back(remote_, tally, window, options.level);
            phases_.push_back(std::uniform_real_distribution<>()(random));
        }
        std::sort(phases_.begin(), phases_.end());
    }

    void join() {
        for (Loader& player : players_) player.start();
        ProgressBar bar("Joining");
        double joined_at = clock_seconds();
        for (std::size_t joined = 0; joined < players_.size();) {
            step(1ms);
            for (; joined < players_.size() && players_[joined].game() != nullptr; ++joined)
                joined_at = clock_seconds();
            if (tally.failures != 0) throw std::runtime_error(printable(tally.first_failure));
            if (clock_seconds() - joined_at > max_seconds_without_a_join) {
                throw std::runtime_error("only " + std::to_string(joined) +
                                         " players could join; check the limits of "
                                         "the server and of open files");
            }
            bar.show(static_cast<double>(joined), static_cast<double>(players_.size()));
        }
        origin_ = clock_seconds();
        for (Loader& player : players_) {
            if (window.period == 0) player.owe_move(origin_);
        }
    }

    /// By default it polls without sleeping: moves leave on time, and the server never pays to wake this process.
    /// Returns how long it has played.
    double play(double seconds, std::string_view label) {
        ProgressBar bar(label);
        const double start = clock_seconds();
        while (interrupted == 0) {
            const double now = clock_seconds();
            if (now >= start + seconds) break;
            for (; window.period != 0; ++turn_) {
                const std::size_t round = turn_ / players_.size();
                const double due =
                    origin_ + (static_cast<double>(round) + phases_[turn_ % players_.size()]) * window.period;
                if (due > now) break;
                players_[turn_ % players_.size()].owe_move(due);
            }
            step(patience_);
            bar.show(now - start, seconds);
        }
        return clock_seconds() - start;
    }

    void close_window() {
        window.open = false;
        for (Loader& player : players_) player.stop_moving(clock_seconds());
    }

    /// Waits for the players that are cut off, whose moves nobody has checked yet. Returns how many never came back.
    std::int64_t settle() {
        const auto unsettled = [this] {
            return std::count_if(players_.begin(), players_.end(),
                                 [](const Loader& p) { return !p.failed() && !p.settled(); });
        };
        for (const double end = clock_seconds() + max_seconds_to_settle; unsettled() != 0 && clock_seconds() < end;)
            step(1ms);
        return unsettled();
    }

    Tally tally;
    Window window;

private:
    void step(std::chrono::milliseconds patience) {
        remote_.poll(patience);
        const double now = clock_seconds();
        const double seconds_between_ticks = seconds_per_tick_round / static_cast<double>(players_.size());
        for (next_tick_ = std::max(next_tick_, now - seconds_per_tick_round); next_tick_ < now;
             next_tick_ += seconds_between_ticks) {
            players_[ticks_++ % players_.size()].tick();
        }
    }

    Remote remote_;
    std::chrono::milliseconds patience_;
    std::deque<Loader> players_;
    std::vector<double> phases_;
    double origin_ = 0;
    std::size_t turn_ = 0;
    double next_tick_ = 0;
    std::size_t ticks_ = 0;
};

}  // namespace

int load(const LoadOptions& options, bool json) {
    const auto idle = usage_of(options.server_pid);
    if (options.server_pid != 0 && !idle)
        throw std::runtime_error("no process has the id " + std::to_string(options.server_pid));

    Run run(options);
    run.join();
    run.play(options.warm_up, "Warming up");
    const auto before = usage_of(options.server_pid);
    run.window.open = true;
    const auto usual = std::signal(SIGINT, [](int) { interrupted = 1; });
    const double seconds = run.play(options.seconds, "Measuring");
    std::signal(SIGINT, usual);
    run.close_window();
    const auto after = usage_of(options.server_pid);
    const std::int64_t cut_off = run.settle();

    const Tally& tally = run.tally;
    const std::int64_t errors = cut_off + tally.failures + tally.refusals + tally.desyncs;
    const auto moves = static_cast<double>(run.window.moves);
    Report report;
    report.add("players", "Players", options.players);
    report.add("moves", "Moves", run.window.moves);
    report.add("games", "Games finished", tally.games);
    report.add("moves_per_s", "Moves a second", moves / seconds, 0);
    report.add("p50_ms", "Median answer, ms", run.window.latencies.percentile_ms(50), 3);
    report.add("p99_ms", "99th percentile, ms", run.window.latencies.percentile_ms(99), 3);
    report.add("max_ms", "Longest, ms", run.window.latencies.longest_ms, 3);
    report.add("errors", "Errors", errors);
    report.add("reconnects", "Reconnects", tally.reconnects);
    report.add("lost_moves", "Lost moves", tally.lost_moves);
    report.add("doubled_moves", "Doubled moves", tally.doubled_moves);
    if (idle && before && after && moves > 0) {
        report.add("cpu_us_per_move", "Server CPU a move, us", (after->cpu_seconds - before->cpu_seconds) * 1e6 / moves,
                   2);
        report.add("rss_kb_per_player", "Server memory a player, KB", (after->rss_kb - idle->rss_kb) / options.players,
                   2);
    } else if (idle) {
        std::cerr << "match3: the server's CPU and memory are left out: its process ended, or it answered no move\n";
    }
    report.print(json);
    if (cut_off != 0)
        std::cerr << "match3: " << cut_off << " players were still cut off, so their moves are unchecked\n";
    if (tally.failures != 0) std::cerr << "match3: " << printable(tally.first_failure) << "\n";
    return errors + tally.lost_moves + tally.doubled_moves == 0 && moves > 0 ? 0 : 1;
}

}  // namespace match3::tools
