#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <future>
#include <mutex>

#include "tools/file_walk.hpp"
#include "tools/replays/findings.hpp"

namespace match3::tools {
namespace {

constexpr std::size_t max_signers_listed = 8;

struct Findings {
    std::int64_t valid = 0;
    std::int64_t under_revoked_keys = 0;
    std::int64_t moves = 0;
    std::set<PublicKey> signers;
    std::optional<VerifiedGame> last;

    void add(VerifiedGame game) {
        ++valid;
        for (const SeatResult& seat : game.ending.seats) moves += seat.moves;
        if (signers.size() < max_signers_listed) signers.insert(game.signer);
        last = std::move(game);
    }
};

Result<VerifiedGame, std::string> verify_file(const std::string& path, const Trust& trust) {
    try {
        return trust.verify(read_file(path, max_replay_bytes));
    } catch (const UnreadableFile& problem) {
        return "cannot be read: " + problem.message();
    } catch (const FileProblem& too_large) {
        return too_large.message() + ", which no replay is";
    }
}

/// The next file. `unlisted` is told of each folder on the way that cannot be read.
template <class Unlisted>
std::optional<std::string> next_file(FileWalk& walk, Unlisted unlisted) {
    for (;;) {
        try {
            return walk.next();
        } catch (const UnreadableFile& problem) {
            unlisted(problem);
        }
    }
}

/// Only the progress bar needs it.
std::int64_t count_files(const std::vector<std::string>& paths) {
    std::int64_t total = 0;
    if (isatty(STDERR_FILENO) == 0) return total;
    for (FileWalk walk(paths); next_file(walk, [&](const FileProblem&) { ++total; });) ++total;
    return total;
}

Findings verify_all(const std::vector<std::string>& paths, const Trust& trust, ProblemList& problems) {
    Findings findings;
    FileWalk walk(paths);
    const auto total = static_cast<double>(count_files(paths));
    ProgressBar bar("Verifying");
    std::mutex mutex;
    const auto unlisted = [&](const FileProblem& problem) { problems.add("file", problem.file(), problem.message()); };
    const auto work = [&] {
        std::unique_lock lock(mutex);
        while (const auto path = next_file(walk, unlisted)) {
            lock.unlock();
            auto game = verify_file(*path, trust);
            lock.lock();
            if (game && trust.is_revoked(game->signer)) ++findings.under_revoked_keys;
            game ? findings.add(std::move(*game)) : problems.add("file", *path, game.error());
            bar.show(static_cast<double>(findings.valid + problems.count()), total);
        }
    };
    std::vector<std::future<void>> workers;
    while (workers.size() < std::max(std::thread::hardware_concurrency(), 1U)) {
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
    const Trust trust(options);
    ProblemList problems(json);
    const auto start = std::chrono::steady_clock::now();
    const Findings findings = verify_all(options.paths, trust, problems);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    if (findings.valid + problems.count() == 0) throw std::runtime_error("found no file to verify");

    if (!json && findings.valid == 1 && problems.count() == 0) print_game(findings.last.value());
    Report report;
    report.add("valid", "Valid", findings.valid);
    if (json || findings.under_revoked_keys != 0) {
        report.add("under_revoked_keys", "  signed by a revoked key", findings.under_revoked_keys);
    }
    report.add("invalid", "Invalid", problems.count());
    report.add("moves_per_s", "Moves checked a second", static_cast<double>(findings.moves) / took.count(), 0);
    report.add_json("signer_checked", trust.checks_signer() ? "true" : "false");
    if (!trust.checks_signer()) report.add_json("warning", json_string(signer_not_checked));
    problems.finish(report);
    if (!json && findings.under_revoked_keys != 0) fmt::print("{}\n", revoked_but_held);
    if (!json && !trust.checks_signer()) {
        fmt::print("{}\n", signer_not_checked);
        for (const PublicKey& signer : findings.signers) fmt::print("Signed by {}\n", to_hex(signer));
    }
    return problems.count() == 0 ? 0 : 1;
}

}  // namespace match3::tools
