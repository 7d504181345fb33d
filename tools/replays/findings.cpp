#include "tools/replays/findings.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

namespace match3::tools {
namespace {

// Up to this many are sorted, so that threads and the order within a folder do not show in a usual run.
constexpr std::size_t max_waiting_problems = 1'000;

}  // namespace

std::set<PublicKey> read_keys(const std::vector<std::string>& texts) {
    std::set<PublicKey> keys;
    for (const std::string& text : texts) {
        const auto key = from_hex<PublicKey>(text);
        if (!key) throw std::runtime_error("--key must be 64 hexadecimal digits, as /api/v1/keys gives them");
        keys.insert(*key);
    }
    return keys;
}

Trust::Trust(const TrustOptions& options) : keys_(read_keys(options.keys)) {
    if (!options.url.empty()) {
        server_ = std::make_unique<ServerKeys>(options.url);
        keys_.insert(server_->trusted.begin(), server_->trusted.end());
    }
    if (keys_.empty() && !options.any_signer) {
        throw std::runtime_error(
            "anybody can sign a made-up game, so say whom you trust: --url with the server's address, --key with its "
            "public key, or --any-signer to check only the rules");
    }
}

Result<VerifiedGame, std::string> Trust::verify(std::string_view file) const {
    auto game = verify_replay(file);
    if (!checks_signer()) return game;
    // Who signed comes before what they claim.
    std::optional<PublicKey> signer;
    if (game) {
        signer = game->signer;
    } else if (const auto parts = open_replay(file)) {
        signer = parts->signer;
    }
    if (game && is_revoked(game->signer)) {
        const auto held = server_->holds(game->opening.game, file);
        if (held && *held) return game;
        return "signed by " + to_hex(game->signer) + ", which is revoked, and the server " +
               (held ? "does not hold this replay"
                     : "could not be asked whether it holds this replay: " + held.error());
    }
    if (!signer || keys_.contains(*signer)) return game;
    return "signed by " + to_hex(*signer) + ", which is not a trusted key";
}

void ProblemList::add(std::string_view subject, std::string_view id, std::string_view reason) {
    ++count_;
    if (json_) {
        waiting_.push_back(fmt::format(R"({{"{}":{},"reason":{}}})", subject, json_string(id), json_string(reason)));
    } else {
        const std::string label = subject == "file" ? "" : std::string(subject) + " ";
        waiting_.push_back(fmt::format("{}{}: {}\n", label, printable(id), printable(reason)));
    }
    if (waiting_.size() == max_waiting_problems) flush();
}

void ProblemList::flush() {
    // A progress bar may be on this line.
    if (!waiting_.empty() && isatty(STDERR_FILENO) != 0) std::fputs("\r\033[K", stderr);
    std::sort(waiting_.begin(), waiting_.end());
    for (const std::string& problem : waiting_) {
        if (json_) fmt::print("{}", std::exchange(opened_, true) ? "," : R"({"problems":[)");
        fmt::print("{}", problem);
    }
    waiting_.clear();
}

void ProblemList::finish(const Report& report) {
    flush();
    if (!json_) return report.print(false);
    fmt::print("{}],{}\n", opened_ ? "" : R"({"problems":[)", report.json().substr(1));
}

}  // namespace match3::tools
