#pragma once

// The replay file: a finished game's level and record, signed.

#include <string>
#include <string_view>

#include "match3/replay/record.hpp"

namespace match3 {

inline constexpr std::uint32_t replay_version = 1;
inline constexpr std::string_view replay_extension = ".m3replay";
// The magic, the version and the signer's key.
inline constexpr std::size_t replay_header_size = 8 + sizeof(PublicKey);
// Several times the longest game on the largest level.
inline constexpr std::size_t max_replay_bytes = 4 * 1024 * 1024;

[[nodiscard]] std::string make_replay(std::string_view level_bytes, std::string_view record, const SigningKey& key);

/// A replay file's parts, which point into it.
struct SignedRecord {
    PublicKey signer{};
    std::string_view record;
};

/// Checks the header and the signature.
Result<SignedRecord, std::string> open_replay(std::string_view file);

struct VerifiedGame {
    PublicKey signer{};
    Opening opening;
    Ending ending;
};

/// Checks the signature, the level's hash, the commitment, every input and the ending. Whether to trust the signer is
/// the caller's to decide. The error names the first thing that disagrees.
Result<VerifiedGame, std::string> verify_replay(std::string_view file);

}  // namespace match3
