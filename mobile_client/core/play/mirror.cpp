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
      look_(std::move(snapshot.look)),
      targets_(std::move(snapshot.goal.targets)),
      grid_(snapshot.grid),
      terrain_(std::move(snapshot.terrain)),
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
             .goal_score = snapshot.goal.score,
             .move_limit = snapshot.move_limit,
             .time_limit_seconds = snapshot.time_limit_seconds,
             .width = static_cast<std::uint32_t>(grid_.width()),
             .height = static_cast<std::uint32_t>(grid_.height()),
             .cells = cells_.data(),
             .profile_count = static_cast<std::uint32_t>(profiles_.size()),
             .commitment = commitment_.data(),
             .target_count = static_cast<std::uint32_t>(targets_.size()),
             .move_bonus = snapshot.goal.move_bonus,
             .title = look_.title.c_str(),
             .tip = look_.tip.c_str(),
             .theme = look_.theme.c_str(),
             .tile = look_.tile.c_str(),
             .turn_moves = snapshot.turns.moves,
             .rounds = snapshot.turns.rounds,
             .turn_seconds = snapshot.turns.seconds,
             .watching = snapshot.watching,
             .rules_version = snapshot.rules_version};
    std::copy(snapshot.goal.star_scores.begin(), snapshot.goal.star_scores.end(), game_.star_scores);
    for (int kind = 0; kind < MATCH3_KIND_COUNT; ++kind) {
        game_.floor_tokens[kind] = terrain_.floor_tokens[kind].c_str();
        game_.cover_tokens[kind] = terrain_.cover_tokens[kind].c_str();
        game_.cover_hides[kind] = terrain_.cover_hides[kind];
    }
    game_.walls = terrain_.walls.data();
    game_.wall_count = static_cast<std::uint32_t>(terrain_.walls.size() / 2);
    find_corners();
    take(snapshot.state, now);
}

void Mirror::find_corners() {
    for (int i = 0; i < grid_.size(); ++i) corners_[i] = static_cast<std::uint8_t>(i);
    for (int i = 0; i < grid_.size(); ++i) {
        const match3_profile* traits = profile(grid_[i].block);
        if (!traits || corners_[i] != i) continue;
        const Position corner = grid_.position(i);
        for (int y = 0; y < static_cast<int>(traits->height); ++y) {
            for (int x = 0; x < static_cast<int>(traits->width); ++x) {
                const Position at{corner.x + x, corner.y + y};
                if (grid_.contains(at) && grid_[at].block == grid_[i].block) corners_[grid_.index(at)] = corners_[i];
            }
        }
    }
}

Position Mirror::corner_of(Position at, BlockId block) const {
    const match3_profile* traits = profile(block);
    const bool large = traits && traits->width * traits->height > 1 && grid_.contains(at);
    return large ? grid_.position(corners_[grid_.index(at)]) : at;
}

bool Mirror::apply(const Update& update, match3_time now) {
    const Diff& diff = update.diff;
    const auto known = [this](const Wave& wave) { return names_known_blocks(wave, profiles_.size()); };
    for (const auto* waves : {&diff.waves, &diff.finale}) {
        if (!std::all_of(waves->begin(), waves->end(), known)) return false;
    }
    if ((diff.aftermath && !known(*diff.aftermath)) || (diff.shuffle && !known(*diff.shuffle))) return false;
    Grid next = grid_;
    if (!match3::apply(next, diff) || checksum(next) != update.state.checksum) return false;
    grid_ = next;
    game_.bonus = diff.bonus;
    game_.finale = !diff.finale.empty();
    game_.mover = update.seat;
    take(update.state, now);
    return true;
}

const match3_profile* Mirror::profile(std::uint32_t block) const {
    return block >= 1 && block <= profiles_.size() ? &profiles_[block - 1].traits : nullptr;
}

std::uint32_t Mirror::boosters(std::uint32_t booster) const {
    return booster < boosters_.size() ? boosters_[booster] : 0;
}

std::uint32_t Mirror::time_left(match3_time now) const {
    const bool stands_still = over() || game_.finished || game_.continue_number != 0;
    return stands_still ? time_left_ms_ : run_down(time_left_ms_, now);
}

std::uint32_t Mirror::continue_time_left(match3_time now) const {
    return run_down(continue_time_left_ms_, now);
}

std::uint32_t Mirror::run_down(std::uint32_t told_ms, match3_time now) const {
    return told_ms - static_cast<std::uint32_t>(std::clamp<match3_time>(now - told_at_, 0, told_ms));
}

void Mirror::take(const State& state, match3_time now) {
    for (int i = 0; i < grid_.size(); ++i) cells_[i] = pack(grid_[i]);
    game_.number = state.number;
    game_.checksum = state.checksum;
    game_.score = state.score;
    game_.moves = state.moves;
    time_left_ms_ = state.time_left_ms;
    told_at_ = now;
    game_.moves_left = state.moves_left;
    game_.continue_number = state.continue_offer.number;
    game_.booster_only = state.continue_offer.booster_only;
    continue_time_left_ms_ = state.continue_offer.time_left_ms;
    boosters_ = state.boosters;
    game_.finished = state.finished;
    if (state.turn) {
        turn_ = *state.turn;
        game_.turn = &turn_;
    }
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        targets_[i].left = i < state.targets_left.size() ? state.targets_left[i] : 0;
    }

    game_.hint = nullptr;
    if (state.hint && grid_.contains(state.hint->from) && grid_.contains(state.hint->to)) {
        hint_ = {state.hint->from.x, state.hint->from.y, state.hint->to.x, state.hint->to.y};
        game_.hint = &hint_;
    }
    if (state.ending) {
        game_.end_reason = state.ending->reason;
        if (game_.seat < state.ending->seats.size()) {
            game_.verdict = state.ending->seats[game_.seat].verdict;
            game_.stars = state.ending->seats[game_.seat].stars;
            game_.place = state.ending->seats[game_.seat].place;
        }
    }
    if (state.secret) {
        secret_ = *state.secret;
        game_.secret = secret_.data();
    }
}

}  // namespace match3::client
