#include "view/view.hpp"

#include <utility>

#include "view/fixtures.hpp"

namespace match3::client {
namespace {

constexpr float selected_growth = 0.15F;
constexpr float hint_nudges = 3;
constexpr float hint_nudge = 0.14F;

void shift(match3_sprite& block, Point offset) {
    block.x += offset.x;
    block.y += offset.y;
}

}  // namespace

View::View(Seat& seat, match3_time now) : seat_(seat), drawn_at_(now) {
    seat_.watch(this);
    if (seat_.mirror()) View::replaced(now);
}

void View::place(Point corner, Point cell_size) {
    // A finger that is down was measured against the old layout.
    if (corner != corner_ || cell_size != cell_size_) gestures_.let_go();
    corner_ = corner;
    cell_size_ = cell_size;
    out_of_date_ = true;
}

void View::place_target(std::uint32_t index, Point on_screen) {
    const Point at = in_cells(on_screen);
    if (index < max_targets)
        timeline_.target_places[index] = std::isfinite(length(at)) ? std::optional(at) : std::nullopt;
}

Point View::in_cells(Point on_screen) const {
    const Point offset = on_screen - corner_;
    return {offset.x / cell_size_.x, offset.y / cell_size_.y};
}

void View::set(std::uint32_t option, std::uint32_t value) {
    if (option == MATCH3_OPTION_REDUCED_MOTION) timeline_.reduced_motion = value != 0;
    if (option == MATCH3_OPTION_HINT_AFTER_MS) hint_after_ms_ = value;
    out_of_date_ = true;
}

void View::touch(match3_time now, std::uint32_t phase, std::int32_t finger, Point on_screen) {
    if (phase == MATCH3_TOUCH_DOWN) skip_finale(now);
    if (!unlocked(now)) return gestures_.let_go();
    const bool was_gripping = gestures_.grip().has_value();
    act(now, gestures_.touch(*seat_.mirror(), phase, finger, in_cells(on_screen)));
    if (was_gripping || gestures_.grip()) stir(now);
}

void View::key(match3_time now, std::uint32_t key) {
    skip_finale(now);
    if (key == MATCH3_KEY_CANCEL) {
        hold(no_booster);
        gestures_.let_go();
    } else if (unlocked(now)) {
        act(now, gestures_.key(*seat_.mirror(), key));
    }
    stir(now);
}

void View::skip_finale(match3_time now) {
    const Mirror* mirror = seat_.mirror();
    if (!mirror || !mirror->game().finale || timeline_.at_rest(now)) return;
    choreography_.cut_to(*mirror);
    stir(now);
}

bool View::arm(match3_time now, std::uint32_t booster) {
    const bool possible = seat_.can_move(booster) && seat_.may_have(booster);
    hold(possible ? booster : no_booster);
    stir(now);
    use_held(now);
    return possible || booster == no_booster;
}

void View::hold(std::uint32_t booster) {
    armed_ = booster;
    gestures_.hold(booster);
}

void View::use_held(match3_time now) {
    const bool needs_cells = is_aimed(armed_) || armed_ == MATCH3_BOOSTER_FREE_SWAP;
    if (armed_ != no_booster && !needs_cells && unlocked(now, armed_)) seat_.play(now, {armed_});
}

void View::act(match3_time now, const Intent& intent) {
    const Point at = center(intent.cells.from);
    switch (intent.kind) {
        case Intent::Kind::none: break;
        case Intent::Kind::select:
            selected_at_ = now;
            timeline_.cue(now, MATCH3_CUE_SELECT);
            break;
        case Intent::Kind::swap:
            lead_ = length(intent.pulled);
            seat_.play(now, {armed_ == MATCH3_BOOSTER_FREE_SWAP ? armed_ : no_booster, intent.cells});
            break;
        case Intent::Kind::strike: seat_.play(now, {armed_, intent.cells}); break;
        case Intent::Kind::shiver: {
            const Mirror& mirror = *seat_.mirror();
            const Position corner = mirror.corner_of(intent.cells.from, mirror.grid()[intent.cells.from].block);
            timeline_.add({Effect::Kind::shiver, now, center(corner)});
            timeline_.cue(now, MATCH3_CUE_REFUSE);
            break;
        }
        case Intent::Kind::spring_back:
            if (intent.pulled == Point{}) break;
            timeline_.add({Effect::Kind::spring_back, now, at, at + intent.pulled});
            if (const Point other = center(intent.cells.to); other != at) {
                timeline_.add({Effect::Kind::spring_back, now, other, other - intent.pulled});
            }
            break;
    }
}

void View::left() {
    has_board_ = false;
    out_of_date_ = true;
    gestures_ = {};
    hold(no_booster);
    timeline_.reset({});
    timeline_.target_places = {};
}

void View::replaced(match3_time now) {
    const Mirror& mirror = *seat_.mirror();
    gestures_.let_go();
    if (!seat_.can_move(armed_) || !seat_.may_have(armed_)) hold(no_booster);
    choreography_.cut_to(mirror, seat_.unanswered_swap());
    if (!std::exchange(has_board_, true) && mirror.game().number == 0) choreography_.deal(now, mirror.terrain());
    stir(now);
}

void View::moved(match3_time now, const Move& move) {
    gestures_.let_go();
    hold(no_booster);
    choreography_.begin(now, move, std::exchange(lead_, 0));
    stir(now);
}

void View::refused(match3_time now) {
    choreography_.refuse(now);
    stir(now);
}

void View::updated(match3_time now, const Update& update) {
    gestures_.let_go();
    if (!seat_.can_move(armed_)) hold(no_booster);
    choreography_.play(now, update, *seat_.mirror());
    stir(now);
}

void View::stir(match3_time now) {
    stirred_at_ = now;
    out_of_date_ = true;
}

match3_time View::hint_start() const {
    const bool idle = seat_.can_move() && armed_ == no_booster && !gestures_.grip() && !gestures_.selection();
    if (!idle || hint_after_ms_ == 0 || !seat_.mirror()->game().hint) return MATCH3_NEVER;
    return std::max(stirred_at_, timeline_.steps_end()) + hint_after_ms_;
}

match3_time View::deadline() const {
    const bool growing = gestures_.selection() && drawn_at_ < selected_at_ + timeline_.tweens[MATCH3_TWEEN_SELECT].ms;
    if (out_of_date_ || growing || timeline_.busy()) return drawn_at_;
    const match3_time hint = hint_start();
    if (drawn_at_ < hint) return hint;
    // The hint comes to a stop, so that an idle board needs no frames.
    return drawn_at_ < hint + timeline_.tweens[MATCH3_TWEEN_HINT].ms && !timeline_.reduced_motion ? drawn_at_
                                                                                                  : MATCH3_NEVER;
}

const match3_frame& View::frame(match3_time now) {
    use_held(now);
    drawn_at_ = now;
    out_of_date_ = false;
    sprites_.clear();
    cues_.clear();
    targets_left_.clear();
    timeline_.advance(now, cues_);

    frame_ = {.settled = has_board_ && timeline_.at_rest(now) && !seat_.awaits_answer(), .armed = armed_};
    if (const Mirror* mirror = seat_.mirror()) {
        timeline_.draw_board(now, mirror->terrain(), sprites_);
        draw_hint(now);
        draw_hands(now);
        const Point shake = timeline_.draw_effects(now, sprites_);
        join_large_blocks(*mirror, sprites_);
        frame_.shake_x = shake.x;
        frame_.shake_y = shake.y;
        count(now, *mirror);
    }
    frame_.sprites = sprites_.data();
    frame_.sprite_count = static_cast<std::uint32_t>(sprites_.size());
    frame_.cues = cues_.data();
    frame_.cue_count = static_cast<std::uint32_t>(cues_.size());
    frame_.targets_left = targets_left_.data();
    frame_.target_count = static_cast<std::uint32_t>(targets_left_.size());
    return frame_;
}

void View::count(match3_time now, const Mirror& mirror) {
    const match3_game& game = mirror.game();
    frame_.score = timeline_.shown(now, counter::score, game.score);
    frame_.rival_score = timeline_.shown(now, counter::rival_score, mirror.rival_score());
    // The bonus and the finale spend the moves that were left.
    frame_.moves_left = timeline_.shown(now, counter::moves, game.bonus > 0 || game.finale ? 0 : game.moves_left);
    for (std::uint32_t i = 0; i < game.target_count; ++i) {
        targets_left_.push_back(timeline_.shown(now, counter::first_target + i, mirror.targets()[i].left));
    }
}

void View::put_under_blocks(match3_sprite mark) {
    sprites_.insert(std::find_if_not(sprites_.begin(), sprites_.end(), lies_under_blocks), mark);
}

void View::draw_hint(match3_time now) {
    if (now < hint_start()) return;
    const match3_swap& hint = *seat_.mirror()->game().hint;
    const Point from = center({hint.from_x, hint.from_y});
    const Point to = center({hint.to_x, hint.to_y});
    const Tween& tween = timeline_.tweens[MATCH3_TWEEN_HINT];
    const float t = timeline_.reduced_motion ? 1 : progress(now, hint_start(), tween.ms);
    const float beat = t * hint_nudges - std::floor(t * hint_nudges);

    for (const auto& [own, other] : {std::pair(from, to), std::pair(to, from)}) {
        const float nudge = hint_nudge * tween.strength * tween.ease(hump(beat));
        if (match3_sprite* block = block_at(sprites_, own)) {
            shift(*block, (other - own) * nudge);
            if (from == to) block->width = block->height = 1 + nudge;
        }
        match3_sprite mark = sprite(MATCH3_SPRITE_HINT, own);
        mark.opacity = std::min(8 * t, 1.0F);
        put_under_blocks(mark);
        if (from == to) break;
    }
    if (t < 1) {
        match3_sprite& finger =
            sprites_.emplace_back(sprite(MATCH3_SPRITE_FINGER, between(from, to, ease_in_out(beat))));
        finger.opacity = std::min(2 * hump(beat), 1.0F);
        if (from == to) finger.width = finger.height = 1.3F - 0.3F * hump(beat);
    }
}

void View::draw_aim(Position at) {
    const Grid& grid = seat_.mirror()->grid();
    for (int i = 0; i < grid.size(); ++i) {
        const Position cell = grid.position(i);
        const bool in_line =
            armed_ == MATCH3_BOOSTER_ROW ? cell.y == at.y : armed_ == MATCH3_BOOSTER_COLUMN && cell.x == at.x;
        if (in_line && grid[i].floor != Floor::hole) put_under_blocks(sprite(MATCH3_SPRITE_SELECTION, center(cell)));
    }
    sprites_.push_back(sprite(MATCH3_SPRITE_AIM, center(at)));
}

void View::draw_hands(match3_time now) {
    const auto& grip = gestures_.grip();
    if (const auto& selection = gestures_.selection()) {
        if (match3_sprite* block = block_at(sprites_, center(*selection))) {
            const Tween& tween = timeline_.tweens[MATCH3_TWEEN_SELECT];
            const float grown = timeline_.reduced_motion ? 1 : tween.at(now, selected_at_);
            block->width = block->height = 1 + selected_growth * tween.strength * grown;
        }
        put_under_blocks(sprite(MATCH3_SPRITE_SELECTION, center(*selection)));
    }
    if (match3_sprite* block = grip ? block_at(sprites_, center(grip->cell)) : nullptr) {
        match3_sprite held = *block;
        shift(held, grip->pulled);
        sprites_.erase(sprites_.begin() + (block - sprites_.data()));
        if (match3_sprite* partner = block_at(sprites_, center(grip->partner))) shift(*partner, grip->pulled * -1);
        // Last, so that it passes over its neighbor.
        sprites_.push_back(held);
    }
    if (grip && is_aimed(armed_) && !grip->strayed) draw_aim(grip->cell);
    if (const auto& cursor = gestures_.cursor()) {
        if (is_aimed(armed_)) draw_aim(*cursor);
        sprites_.push_back(sprite(MATCH3_SPRITE_CURSOR, center(*cursor)));
    }
}

}  // namespace match3::client
