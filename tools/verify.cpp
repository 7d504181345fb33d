#include <fmt/core.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <future>
#include <map>
#include <mutex>
#include <set>

#include "match3/replay/replay.hpp"
#include "tools/commands.hpp"
#include "tools/file_walk.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

constexpr std::size_t max_signers_listed = 8;

struct Findings {
    std::int64_t valid = 0;
    std::int64_t moves = 0;
    /// The reason for each file that is invalid.
    std::multimap<std::string, std::string> problems;
    std::set<PublicKey> signers;
    std::optional<VerifiedGame> last;
};

Result<VerifiedGame, std::string> verify_file(const std::string& path, const std::set<PublicKey>& trusted) {
    try {
        auto game = verify_replay(read_file(path, max_replay_bytes));
        if (game && !trusted.empty() && !trusted.contains(game->signer)) {
            return "signed by " + to_hex(game->signer) + ", which is not a trusted key";
        }
        return game;
    } catch (const FileProblem& problem) {
        return problem.message();
    }
}

Findings verify_all(const std::vector<std::string>& paths, const std::set<PublicKey>& trusted) {
    std::size_t total = 0;
    for (FileWalk counting(paths); counting.next();) ++total;
    if (total == 0) throw std::runtime_error("found no file to verify");

    Findings findings;
    FileWalk walk(paths);
    ProgressBar bar("Verifying");
    std::mutex mutex;
    const auto work = [&] {
        std::unique_lock lock(mutex);
        while (const auto path = walk.next()) {
            lock.unlock();
            auto game = verify_file(*path, trusted);
            lock.lock();
            if (game) {
                ++findings.valid;
                for (const SeatResult& seat : game->ending.seats) findings.moves += seat.moves;
                if (findings.signers.size() < max_signers_listed) findings.signers.insert(game->signer);
                findings.last = std::move(*game);
            } else {
                findings.problems.emplace(printable(*path), printable(game.error()));
            }
            bar.show(static_cast<double>(findings.valid + findings.problems.size()), static_cast<double>(total));
        }
    };
    std::vector<std::future<void>> workers;
    while (workers.size() < std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, total)) {
        workers.push_back(std::async(std::launch::async, work));
    }
    for (auto& worker : workers) worker.get();
    return findings;
}

void print_game(const VerifiedGame& game) {
    fmt::print("Game {} on {}: {}\n", to_hex(game.opening.game), in_quotes(printable(game.opening.level_id)),
               name(game.ending.reason));
    for (std::size_t seat = 0; seat < game.ending.seats.size(); ++seat) {
        const SeatResult& result = game.ending.seats[seat];
        fmt::print("Player {} {} with {} points in {} moves\n", to_hex(game.opening.players[seat]),
                   result.verdict == Verdict::drawn ? "drew" : name(result.verdict), result.score, result.moves);
    }
}

}  // namespace

int verify(const VerifyOptions& options, bool json) {
    std::set<PublicKey> trusted;
    for (const std::string& text : options.keys) {
        const auto key = from_hex<PublicKey>(text);
        if (!key) throw std::runtime_error("--key must be 64 hexadecimal digits, as /api/v1/keys gives them");
        trusted.insert(*key);
    }
    const auto start = std::chrono::steady_clock::now();
    const Findings findings = verify_all(options.paths, trusted);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

    boost::json::array problems;
    for (const auto& [file, reason] : findings.problems) {
        problems.push_back(boost::json::object{{"file", file}, {"reason", reason}});
        if (!json) fmt::print("{}: {}\n", file, reason);
    }
    if (!json && findings.valid == 1) print_game(*findings.last);
    Report report;
    report.add("valid", "Valid", findings.valid);
    report.add("invalid", "Invalid", static_cast<std::int64_t>(problems.size()));
    report.add("moves_per_s", "Moves checked a second", static_cast<double>(findings.moves) / took.count(), 0);
    report.add_json("signer_checked", trusted.empty() ? "false" : "true");
    report.add_json("problems", boost::json::serialize(problems));
    report.print(json);
    if (!json && trusted.empty() && findings.valid > 0) {
        fmt::print("The signer was not checked against a trusted key: pass --key for that. Signed by:\n");
        for (const PublicKey& signer : findings.signers) fmt::print("  {}\n", to_hex(signer));
    }
    return problems.empty() ? 0 : 1;
}

}  // namespace match3::tools
