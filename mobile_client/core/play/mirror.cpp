#include "play/mirror.hpp"

#include <algorithm>

namespace match3::client {
namespace {

bool names_known_blocks(const Wave& wave, std::size_t profile_count) {
    for (const auto* placements : {&wave.changed, &wave.made, &wave.entered}) {
        for (const Placement& placement : *placements) {
            if (placement.cell.block > profile_count) return false;
        }
    }
    return true;
}

}  // namespace

Mirror::Mirror(Snapshot snapshot, match3_time now)
    : id_(snapshot.game_id),
      level_(snapshot.level),
      profiles_(std::move(snapshot.profiles)),
      tolerances_(snapshot.tolerances),
      grid_(snapshot.grid),
      cells_(grid_.size()),
      commitment_(snapshot.commitment) {
    for (Profile& profile : profiles_) {
        profile.traits.token = profile.token.c_str();
        profile.traits.areas = profile.areas.data();
        profile.traits.area_count = static_cast<std::uint32_t>(profile.areas.size());
    }
    game_ = {.id = id_.c_str(),
             .level = level_.c_str(),
             .mode = snapshot.mode,
             .seat = snapshot.seat,
             .goal_score = snapshot.goal_score,
             .move_limit = snapshot.move_limit,
             .time_limit_seconds = snapshot.time_limit_seconds,
             .width = static_cast<std::uint32_t>(grid_.width()),
             .height = static_cast<std::uint32_t>(grid_.height()),
             .cells = cells_.data(),
             .profile_count = static_cast<std::uint32_t>(profiles_.size()),
             .commitment = commitment_.data()};
    take(snapshot.state, now);
}

bool Mirror::apply(const Update& update, match3_time now) {
    const Diff& diff = update.diff;
    const auto known = [this](const Wave& wave) { return names_known_blocks(wave, profiles_.size()); };
    if (!std::all_of(diff.waves.begin(), diff.waves.end(), known) || (diff.shuffle && !known(*diff.shuffle))) {
        return false;
    }
    Grid next = grid_;
    if (!match3::apply(next, diff) || checksum(next) != update.state.checksum) return false;
    grid_ = next;
    take(update.state, now);
    return true;
}

const match3_profile* Mirror::profile(std::uint32_t block) const {
    return block >= 1 && block <= profiles_.size() ? &profiles_[block - 1].traits : nullptr;
}

std::uint32_t Mirror::time_left(match3_time now) const {
    if (over()) return time_left_ms_;
    return time_left_ms_ - static_cast<std::uint32_t>(std::clamp<match3_time>(now - told_at_, 0, time_left_ms_));
}

void Mirror::take(const State& state, match3_time now) {
    for (int i = 0; i < grid_.size(); ++i) cells_[i] = pack(grid_[i]);
    game_.number = state.number;
    game_.checksum = state.checksum;
    game_.score = state.score;
    game_.moves = state.moves;
    time_left_ms_ = state.time_left_ms;
    told_at_ = now;

    game_.hint = nullptr;
    if (state.hint && grid_.contains(state.hint->from) && grid_.contains(state.hint->to)) {
        hint_ = {state.hint->from.x, state.hint->from.y, state.hint->to.x, state.hint->to.y};
        game_.hint = &hint_;
    }
    if (state.ending) {
        game_.end_reason = state.ending->reason;
        if (game_.seat < state.ending->verdicts.size()) game_.verdict = state.ending->verdicts[game_.seat];
    }
    if (state.secret) {
        secret_ = *state.secret;
        game_.secret = secret_.data();
    }
}

}  // namespace match3::client
