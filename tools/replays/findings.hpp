#pragma once

// What the commands that check replays share: whom to trust, and how problems are told.

#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "match3/replay/replay.hpp"
#include "tools/replays/replay_commands.hpp"
#include "tools/replays/server_keys.hpp"
#include "tools/report.hpp"

namespace match3::tools {

inline constexpr const char* signer_not_checked =
    "The signer was not checked against a trusted key, and anybody can sign a made-up game. Pass --key or --url to "
    "check it.";

/// Of --key.
[[nodiscard]] std::set<PublicKey> read_keys(const std::vector<std::string>& texts);

inline constexpr const char* revoked_but_held =
    "A revoked key's signature proves nothing. Such a replay is valid only because the server holds the same bytes.";

/// Whose replays count.
class Trust {
public:
    /// Throws `std::runtime_error` if the options do not say whom to trust.
    explicit Trust(const TrustOptions& options);

    /// False for --any-signer.
    [[nodiscard]] bool checks_signer() const { return !keys_.empty(); }
    /// By the server's word, which goes before --key.
    [[nodiscard]] bool is_revoked(const PublicKey& key) const { return server_ && server_->revoked.contains(key); }

    /// Any thread may call.
    Result<VerifiedGame, std::string> verify(std::string_view file) const;

private:
    std::set<PublicKey> keys_;
    std::unique_ptr<ServerKeys> server_;
};

/// Prints problems while the work goes on, so that memory does not grow with them. In JSON, they open the object.
class ProblemList {
public:
    explicit ProblemList(bool json) : json_(json) {}

    /// `subject` is the name of the JSON field that holds `id`.
    void add(std::string_view subject, std::string_view id, std::string_view reason);
    [[nodiscard]] std::int64_t count() const { return count_; }
    /// Prints those that still wait, and the report.
    void finish(const Report& report);

private:
    void flush();

    bool json_;
    std::int64_t count_ = 0;
    bool opened_ = false;
    std::vector<std::string> waiting_;
};

}  // namespace match3::tools
