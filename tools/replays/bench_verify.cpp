#include <sodium.h>

#include <algorithm>
#include <ctime>

#include "match3/bots/bots.hpp"
#include "match3/level_file/level_file.hpp"
#include "match3/replay/replay.hpp"
#include "tools/replays/replay_commands.hpp"
#include "tools/report.hpp"
#include "tools/seeds.hpp"

namespace match3::tools {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t moves_per_game = 20;
// The processor's branch predictor would learn a single game by heart.
constexpr int games = 200;

/// As the server writes it. The level is endless, so the player resigns.
std::string classic_replay(const LevelFile& file, const SigningKey& key, std::uint64_t number) {
    const std::string level = encode_level(file.level->spec());
    Opening opening{.game = {1}, .level_id = file.id, .level_hash = sha256({level}), .players = {{2}}};
    opening.rules = file.level->spec().rules;
    opening.secret = seed_from(number);
    opening.commitment = commitment_of(opening);
    const Nonce nonce{0, {3}, 1'800'000'000'000};
    std::string record;
    append(record, opening);
    append(record, nonce);
    Game game = start_game(opening, {nonce}, file.level);
    for (RandomBot bot(number); !game.ending();) {
        Input input{0, game.time() + 2'500ms, Action::resign};
        if (game.standing(0).moves < moves_per_game) input.what = bot.choose(game.legal(0));
        MATCH3_CHECK(static_cast<bool>(game.play(input)));
        append(record, input);
    }
    append(record, game.ending().value());
    return make_replay(level, record, key);
}

/// Of this thread's processor time.
template <class Check>
double microseconds_each(const std::vector<std::string>& files, Check check) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
    };
    const double start = now();
    for (const std::string& file : files) MATCH3_CHECK(check(file));
    return (now() - start) / static_cast<double>(files.size());
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

}  // namespace

int bench_verify(const BenchVerifyOptions& options, bool json) {
    const LevelFile classic = find_level("classic");
    const SigningKey key(seed_from(1));
    std::vector<std::string> files;
    while (files.size() < games) files.push_back(classic_replay(classic, key, files.size()));

    const auto signature_alone = [&](const std::string& file) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
        const std::size_t signed_size = file.size() - crypto_sign_BYTES;
        return crypto_sign_verify_detached(bytes + signed_size, bytes, signed_size, key.public_key().data()) == 0;
    };
    const auto whole = [](const std::string& file) {
        const auto game = verify_replay(file);
        return game && game->ending.seats[0].moves == moves_per_game;
    };
    std::vector<double> signature_us;
    std::vector<double> verify_us;
    std::vector<double> ratios;
    // They take turns, because a machine's speed drifts.
    for (ProgressBar bar("Verifying"); std::ssize(ratios) < options.rounds;) {
        signature_us.push_back(microseconds_each(files, signature_alone));
        verify_us.push_back(microseconds_each(files, whole));
        ratios.push_back(verify_us.back() / signature_us.back());
        bar.show(static_cast<double>(ratios.size()), options.rounds);
    }

    Report report;
    report.add("replays", "Replays of 20 moves", std::int64_t{games} * options.rounds);
    report.add("bytes", "Bytes in one", static_cast<std::int64_t>(files[0].size()));
    report.add("signature_us", "Microseconds, signature", median(signature_us), 2);
    report.add("verify_us", "Microseconds, whole replay", median(verify_us), 2);
    report.add("ratio", "Ratio", median(ratios), 3);
    report.add("moves_per_s", "Moves checked a second", moves_per_game * 1e6 / median(verify_us), 0);
    report.print(json);
    return 0;
}

}  // namespace match3::tools
