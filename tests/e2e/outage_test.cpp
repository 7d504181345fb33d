// The real server under failures of the real machine. MATCH3_KILL_ROUNDS sets how often the last test kills it.

#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <list>
#include <random>
#include <thread>

#include "tests/support/guest.hpp"

namespace match3::e2e {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr int timed_seconds = 6;
const Words outage_flags{"--timed-seconds", std::to_string(timed_seconds), "--max-stall-ms", "1500"};

int readiness(const Server& server) {
    return http(server.port, "GET", "/readyz").status;
}

/// Some players who keep moving, and one whose time would run out during the outage.
class Bystanders {
public:
    explicit Bystanders(Server& server)
        : server_(server),
          movers_({"match3", "bot", "--url", server.url(), "--mode", "solo", "--players", "8", "--json"}) {
        wait_until("play is under way", [&] { return server.metric("match3_moves_total") > 20; });
        timed_.emplace(server, "MODE_TIMED", "");
    }

    static void sit_it_out() { std::this_thread::sleep_for(std::chrono::seconds(timed_seconds + 1)); }

    void expect_told_to_come_back() {
        wait_until("it is not ready", [&] { return readiness(server_) == 503; });
        EXPECT_EQ(timed_->socket->close_code(), 4005);
    }

    void expect_nothing_lost() {
        wait_until("it is ready", [&] { return readiness(server_) == 200; });
        timed_->sign_in();
        const auto state = timed_->socket->ask(timed_->join()).at_pointer("/snapshot/state").as_object();
        EXPECT_FALSE(state.contains("ending"));
        const Exit exit = movers_.wait();
        ASSERT_EQ(exit.status, 0) << exit.out << exit.err;
        EXPECT_EQ(exit.json().at("moves"), 800);
    }

private:
    Server& server_;
    Process movers_;
    std::optional<Guest> timed_;
};

TEST(Outage, AFullDiskPausesPlayUntilThereIsRoom) {
    const Words own_disk{"/usr/bin/unshare",
                         "--map-root-user",
                         "--mount",
                         "/bin/sh",
                         "-c",
                         R"(mount -t tmpfs -o size=16m tmpfs "$7" && exec "$@")",
                         "sh"};
    const TempFolder trial;
    Words command = own_disk;
    command.insert(command.end(), {"true", "2", "3", "4", "5", "6", trial.path()});
    if (const Exit exit = run(command); exit.status != 0) GTEST_SKIP() << "cannot mount a small disk: " << exit.err;

    Server server(outage_flags, own_disk);
    Bystanders players(server);
    const std::string ballast = "/proc/" + std::to_string(server.pid()) + "/root" + server.data.path("ballast");
    std::ofstream(ballast) << std::string(16 << 20, 'x');
    players.expect_told_to_come_back();
    Bystanders::sit_it_out();
    fs::remove(ballast);
    players.expect_nothing_lost();
    EXPECT_THAT(server.stop(SIGTERM).err, HasSubstr("disk is full"));
}

TEST(Outage, ALimitOnFileSizeIsLikeAFullDisk) {
    Server server(outage_flags);
    Bystanders players(server);
    rlimit size{4096, RLIM_INFINITY};
    ASSERT_EQ(prlimit(server.pid(), RLIMIT_FSIZE, &size, nullptr), 0);
    players.expect_told_to_come_back();
    EXPECT_EQ(http(server.port, "POST", "/api/v1/guests").headers["Retry-After"], "1");
    size.rlim_cur = RLIM_INFINITY;
    ASSERT_EQ(prlimit(server.pid(), RLIMIT_FSIZE, &size, nullptr), 0);
    players.expect_nothing_lost();
}

int thread_named(const Server& server, const std::string& name) {
    for (const auto& task : fs::directory_iterator("/proc/" + std::to_string(server.pid()) + "/task")) {
        if (contents_of(task.path() / "comm") == name + "\n") return std::stoi(task.path().filename());
    }
    throw std::runtime_error("there is no thread " + name);
}

/// Lets a traced thread run until it asks for a sync, and leaves it there, as a disk that hangs would.
void hold_in_sync(int thread) {
    ptrace(PTRACE_INTERRUPT, thread, nullptr, nullptr);
    while (waitpid(thread, nullptr, __WALL) == thread) {
        __ptrace_syscall_info call{};
        ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof call, &call);
        if (call.op == PTRACE_SYSCALL_INFO_ENTRY && (call.entry.nr == SYS_fsync || call.entry.nr == SYS_fdatasync))
            return;
        ptrace(PTRACE_SYSCALL, thread, nullptr, nullptr);
    }
    throw std::runtime_error("the thread has gone");
}

TEST(Outage, ADiskThatHangsPausesPlayAndClocksAndPilesNothingUp) {
    Server server(outage_flags);
    Bystanders players(server);
    const int committer = thread_named(server, "match3-commit");
    if (ptrace(PTRACE_SEIZE, committer, nullptr, PTRACE_O_TRACESYSGOOD) != 0)
        GTEST_SKIP() << "ptrace is forbidden here";
    {
        const std::shared_ptr<void> release(nullptr,
                                            [&](void*) { ptrace(PTRACE_DETACH, committer, nullptr, nullptr); });
        hold_in_sync(committer);
        players.expect_told_to_come_back();
        Bystanders::sit_it_out();
        EXPECT_EQ(readiness(server), 503);
        EXPECT_EQ(http(server.port, "POST", "/api/v1/guests").status, 503);
        EXPECT_EQ(server.metric("match3_connections"), 0);
        EXPECT_EQ(server.metric(R"(match3_live_games{mode="solo"})"), 0);
        EXPECT_THAT(text_at(server.admin("GET", "status").json(), "/databaseProblem"), HasSubstr("1500 ms"));
    }
    players.expect_nothing_lost();
}

TEST(Outage, AFrozenServerChargesNobody) {
    Server server(outage_flags);
    Bystanders players(server);
    kill(server.pid(), SIGSTOP);
    Bystanders::sit_it_out();
    kill(server.pid(), SIGCONT);
    wait_until("it has noticed", [&] { return server.metric("match3_stalls_total") > 0; });
    players.expect_nothing_lost();
}

TEST(Outage, AGameWhoseLogIsDamagedIsSetAsideAndTheOthersGoOn) {
    Server server;
    Guest spared(server, "MODE_SOLO", "classic");
    Guest struck(server, "MODE_SOLO", "classic");
    spared.play_hint();
    struck.play_hint();
    server.stop(SIGKILL);
    const Exit damage =
        run({"/usr/bin/env", "python3", "-c",
             "import sqlite3, sys\n"
             "with sqlite3.connect(sys.argv[1]) as db:\n"
             "  at, row = db.execute('SELECT position, entries FROM log ORDER BY position DESC').fetchone()\n"
             "  row = bytearray(row)\n"
             "  row[-5] ^= 1\n"
             "  db.execute('UPDATE log SET entries = ? WHERE position = ?', (bytes(row), at))",
             server.data.path("match3.db")},
            {search_path()});
    ASSERT_EQ(damage.status, 0) << damage.err;
    server.start();
    struck.sign_in();
    EXPECT_EQ(struck.socket->ask(struck.join()).at_pointer("/joinRefused/error/code"), "ERROR_CODE_GAME_DAMAGED");
    spared.sign_in();
    EXPECT_EQ(spared.socket->ask(spared.join()).at_pointer("/snapshot/state"), spared.state);
    spared.play_hint();
    wait_until("the alert's metric shows it", [&] { return server.metric("match3_games_set_aside") == 1; });
}

/// Players of one mode, who are followed by new ones when they have finished.
struct Crowd {
    std::string mode;
    int players;
    std::optional<Process> process;
    std::int64_t games = 0;
    std::int64_t moves = 0;
    std::int64_t reconnects = 0;

    void count_in() {
        const Exit exit = process->wait();
        process.reset();
        // A kill may come before its first request, and then it gives up at once.
        if (exit.err.find("cannot reach") != std::string::npos) return;
        ASSERT_EQ(exit.status, 0) << mode << ": " << exit.out << exit.err;
        ASSERT_EQ(exit.json().at("refusals"), 0) << mode;
        games += exit.json().at("games").as_int64();
        moves += exit.json().at("moves").as_int64();
        reconnects += exit.json().at("reconnects").as_int64();
    }
};

TEST(Outage, KillsUnderLoadInEveryModeLoseAndDoubleNoMove) {
    const char* asked = std::getenv("MATCH3_KILL_ROUNDS");
    const int rounds = asked != nullptr ? std::stoi(asked) : 4;
    Server server({"--max-guests-per-minute", "100000", "--timed-seconds", "5", "--race-seconds", "5", "--duel-rounds",
                   "2", "--bot-wait-seconds", "3", "--log-level", "warn"});
    const TempFolder replays;
    std::list<Crowd> crowds;
    long players = 0;
    for (const auto& [mode, count] :
         {std::pair("solo", 100), {"campaign", 10}, {"timed", 10}, {"daily", 10}, {"race", 20}, {"duel", 20}}) {
        crowds.emplace_back().mode = mode;
        players += crowds.back().players = count;
    }
    std::mt19937 random(1);
    for (int round = 0; round < rounds; ++round) {
        wait_until("half of all players are at it", [&] {
            for (Crowd& crowd : crowds) {
                if (crowd.process && crowd.process->has_ended()) crowd.count_in();
                if (crowd.process) continue;
                crowd.process.emplace(Words{"match3", "bot", "--url", server.url(), "--mode", crowd.mode, "--players",
                                            std::to_string(crowd.players), "--save", replays.path(), "--json"});
            }
            std::this_thread::sleep_for(50ms);
            return server.metric("match3_connections") >= players / 2 && server.metric("match3_moves_total") >= 100;
        });
        ASSERT_FALSE(HasFailure()) << "in round " << round;
        std::this_thread::sleep_for(std::chrono::milliseconds(random() % 1000));
        server.stop(SIGKILL);
        server.start();
    }
    for (Crowd& crowd : crowds) {
        crowd.count_in();
        std::cout << crowd.mode << ": " << crowd.games << " games, " << crowd.moves << " moves, " << crowd.reconnects
                  << " reconnects\n";
        EXPECT_GT(crowd.moves, 0) << crowd.mode;
    }
    EXPECT_GT(crowds.front().reconnects, 0);
    for (const Exit& exit : {run({"match3", "verify", "--any-signer", replays.path()}),
                             run({"match3", "audit", "--data", server.data.path()})}) {
        EXPECT_EQ(exit.status, 0) << exit.out << exit.err;
    }
}

}  // namespace
}  // namespace match3::e2e
