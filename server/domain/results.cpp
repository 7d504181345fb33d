#include "server/domain/results.hpp"

#include "match3/replay/replay.hpp"

namespace match3::server {

bool had_help(const Opening& opening, std::string_view record_bytes, std::string_view level_bytes) {
    const bool may_have_grants = opening.rules >= second_rules_version;
    if (opening.terms.boosters.empty() && opening.terms.continue_seconds == 0 && !may_have_grants) return false;
    const auto record = decode_record(record_bytes);
    const auto level = decode_level(level_bytes);
    if (!record || !level) return true;
    Boosters left = (*level)->spec().boosters;
    for (const Input& input : record->inputs) {
        if (std::holds_alternative<Continue>(input.what)) return true;
        const auto* boost = std::get_if<Boost>(&input.what);
        if (boost != nullptr && left[boost->booster()]-- == 0) return true;
    }
    return false;
}

std::string_view record_in(std::string_view replay) {
    return replay.substr(replay_header_size, replay.size() - replay_header_size - sizeof(Signature));
}

std::vector<HelpUsed> help_used_in(std::string_view replay) {
    if (replay.size() < replay_header_size + sizeof(Signature)) return {};
    const auto record = decode_record(record_in(replay));
    if (!record) return {};
    std::vector<HelpUsed> used(record->opening.players.size());
    for (const Input& input : record->inputs) {
        if (input.seat < 0 || input.seat >= std::ssize(used)) return {};
        if (const auto* boost = std::get_if<Boost>(&input.what)) ++used[input.seat].boosters[boost->booster()];
        if (std::holds_alternative<Continue>(input.what)) ++used[input.seat].continues;
        if (const auto* grant = std::get_if<Grant>(&input.what))
            used[input.seat].granted[grant->booster] += grant->count;
    }
    return used;
}

std::vector<Leaderboard> leaderboards_for(const Opening& opening, const SeatResult& result, std::int64_t created_ms,
                                          std::string_view record, std::string_view level_bytes) {
    std::vector<Leaderboard> boards = spec_of(opening.mode).leaderboards(opening, result, created_ms);
    if (!boards.empty() && had_help(opening, record, level_bytes)) boards.clear();
    for (Leaderboard& board : boards) {
        if (board.kind != LeaderboardKind::level) continue;
        if (const auto level = decode_level(level_bytes)) board.version = play_version((*level)->spec());
    }
    return boards;
}

double outcome_of(Verdict verdict) {
    return verdict == Verdict::won ? 1 : verdict == Verdict::drawn ? 0.5 : 0;
}

}  // namespace match3::server
