#include "screen.hpp"

#include <cmath>

namespace match3::client {
namespace {

constexpr Spot corner = {13, 170};
constexpr Spot cell_size = {44, 60};

}  // namespace

Screen::Screen(const v1::ServerMessage& first) : view(match3_view_new(*this, now), match3_view_free) {
    match3_view_place(view.get(), corner.x, corner.y, cell_size.x, cell_size.y);
    sit_down(first);
    after(1000);
}

void Screen::touch(std::uint32_t phase, Spot at, std::int32_t finger) {
    match3_view_touch(view.get(), now, phase, finger, corner.x + at.x * cell_size.x, corner.y + at.y * cell_size.y);
}

void Screen::tap(Spot at) {
    touch(MATCH3_TOUCH_DOWN, at);
    touch(MATCH3_TOUCH_UP, at);
}

void Screen::swipe(Spot from, Spot to) {
    touch(MATCH3_TOUCH_DOWN, from);
    touch(MATCH3_TOUCH_MOVE, to);
    touch(MATCH3_TOUCH_UP, to);
}

const match3_frame& Screen::after(match3_time milliseconds) {
    now += milliseconds;
    frame_ = match3_view_frame(view.get(), now);
    for (std::uint32_t i = 0; i < frame_->cue_count; ++i) cues.push_back(frame_->cues[i].kind);
    return *frame_;
}

std::vector<match3_sprite> Screen::sprites(std::uint32_t kind) const {
    std::vector<match3_sprite> found;
    for (std::uint32_t i = 0; i < frame_->sprite_count; ++i) {
        if (frame_->sprites[i].kind == kind) found.push_back(frame_->sprites[i]);
    }
    return found;
}

Lines Screen::picture() const {
    Lines rows(game().height, std::string(game().width, '.'));
    for (const match3_sprite& block : sprites(MATCH3_SPRITE_BLOCK)) {
        const bool centered = block.x - std::floor(block.x) == 0.5F && block.y - std::floor(block.y) == 0.5F;
        if (centered && block.y > 0 && block.width == 1 && block.opacity == 1) {
            rows.at(static_cast<int>(block.y)).at(static_cast<int>(block.x)) = letters[block.block - 1];
        }
    }
    return rows;
}

}  // namespace match3::client
