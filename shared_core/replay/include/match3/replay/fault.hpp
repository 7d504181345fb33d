#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "match3/replay/replay.hpp"

namespace match3 {

/// Why a file is no valid replay.
struct ReplayFault {
    /// The viewer has a message for each, in this order.
    enum class Kind : std::uint8_t {
        not_a_replay,
        too_large,
        cut_short,
        unknown_version,
        bad_signature,
        bad_record,
        breaks_rules,
        unfinished,
    };

    Kind kind;
    /// In English, with the details.
    std::string reason;
};

/// As `verify_replay`, with the kind of fault beside its reason.
Result<VerifiedGame, ReplayFault> judge_replay(std::string_view file);

}  // namespace match3
