#include "view/gestures.hpp"

#include <utility>

namespace match3::client {
namespace {

// A block that went any farther on a swipe that cannot count would look as if it had been swapped.
constexpr float max_futile_pull = 0.45F;
// From here on, the neighbor's cell is the nearest.
constexpr float half_way = 0.5F;

const match3_profile* profile_at(const Mirror& mirror, Position at) {
    return mirror.grid().contains(at) ? mirror.profile(mirror.grid()[at].block) : nullptr;
}

bool swappable(const Mirror& mirror, Position at) {
    const match3_profile* profile = profile_at(mirror, at);
    return profile && profile->swaps && mirror.grid()[at].cover == Cover::none;
}

bool walled_off(const Mirror& mirror, Position a, Position b) {
    const std::vector<std::uint32_t>& walls = mirror.terrain().walls;
    for (std::size_t i = 0; i < walls.size(); ++i) {
        const auto side = [&](std::size_t place) { return mirror.grid().position(static_cast<int>(walls[place])); };
        // The other of its pair.
        if (side(i) == a && side(i ^ 1) == b) return true;
    }
    return false;
}

Point along_larger_axis(Point offset) {
    return std::abs(offset.x) >= std::abs(offset.y) ? Point{offset.x, 0} : Point{0, offset.y};
}

Position neighbor_towards(Position at, Point offset) {
    const Point way = along_larger_axis(offset);
    return {at.x + (way.x > 0) - (way.x < 0), at.y + (way.y > 0) - (way.y < 0)};
}

Point arrow(std::uint32_t key) {
    switch (key) {
        case MATCH3_KEY_LEFT: return {-1, 0};
        case MATCH3_KEY_RIGHT: return {1, 0};
        case MATCH3_KEY_UP: return {0, -1};
        case MATCH3_KEY_DOWN: return {0, 1};
        default: return {};
    }
}

}  // namespace

Intent Gestures::touch(const Mirror& mirror, std::uint32_t phase, std::int32_t finger, Point at) {
    if (grip_ && grip_->finger != finger) return {};
    if (phase == MATCH3_TOUCH_DOWN) press(mirror, finger, at);
    if (!grip_) return {};

    if (phase == MATCH3_TOUCH_MOVE || phase == MATCH3_TOUCH_UP) {
        const Intent swipe = pull(mirror, at, phase == MATCH3_TOUCH_UP);
        if (!grip_) return swipe;
    }
    if (phase != MATCH3_TOUCH_UP && phase != MATCH3_TOUCH_CANCEL) return {};

    const Grip grip = *std::exchange(grip_, std::nullopt);
    if (phase == MATCH3_TOUCH_UP && !grip.strayed) return tap(mirror, grip.cell, grip.start);
    return {Intent::Kind::spring_back, {grip.cell, grip.partner}, grip.pulled};
}

Intent Gestures::key(const Mirror& mirror, std::uint32_t key) {
    const Grid& grid = mirror.grid();
    if (grip_) return {};
    if (!cursor_) {
        cursor_ = selection_.value_or(Position{grid.width() / 2, grid.height() / 2});
        return {};
    }
    if (!grid.contains(*cursor_)) cursor_ = Position{};
    if (key == MATCH3_KEY_SELECT) return tap(mirror, *cursor_, center(*cursor_), true);

    const Position next = neighbor_towards(*cursor_, arrow(key));
    if (next == *cursor_ || !grid.contains(next)) return {};
    cursor_ = next;
    return selection_ ? push(mirror, {*selection_, next}, {}) : Intent{};
}

void Gestures::let_go() {
    grip_.reset();
    selection_.reset();
}

void Gestures::hold(std::uint32_t booster) {
    if (is_aimed(booster) != is_aimed(std::exchange(booster_, booster))) let_go();
}

void Gestures::press(const Mirror& mirror, std::int32_t finger, Point at) {
    grip_.reset();
    const Grid& grid = mirror.grid();
    // Put this way round, a coordinate that is not a number is off the board too.
    const bool on_board =
        at.x >= 0 && at.x < static_cast<float>(grid.width()) && at.y >= 0 && at.y < static_cast<float>(grid.height());
    if (!on_board) return;
    cursor_.reset();
    const Position cell{static_cast<int>(at.x), static_cast<int>(at.y)};
    grip_ = Grip{.finger = finger, .start = at, .cell = cell, .partner = cell};
}

Intent Gestures::pull(const Mirror& mirror, Point at, bool lifted) {
    const Tolerances& limits = mirror.tolerances();
    const Point offset = at - grip_->start;
    if (!std::isfinite(length(offset))) return {};
    const float larger = std::max(std::abs(offset.x), std::abs(offset.y));
    const float smaller = std::min(std::abs(offset.x), std::abs(offset.y));

    if (is_aimed(booster_)) {
        // A booster is dear, so sliding off the cell is the way to think again.
        grip_->strayed =
            std::floor(at.x) != std::floor(grip_->start.x) || std::floor(at.y) != std::floor(grip_->start.y);
        return {};
    }
    if (larger >= limits.swipe_distance / 2) grip_->strayed = true;
    // A diagonal swipe keeps its grip, so that a thumb which arcs into line still counts.
    const bool diagonal = smaller > limits.swipe_diagonal * larger;
    const bool straight = smaller < limits.swipe_straight * larger;
    const Position neighbor = neighbor_towards(grip_->cell, offset);
    if (swappable(mirror, grip_->cell)) {
        const bool gives_way = swappable(mirror, neighbor) && !walled_off(mirror, grip_->cell, neighbor);
        const float most = gives_way && !diagonal ? 1 : max_futile_pull;
        grip_->pulled = along_larger_axis(offset) * (larger > most ? most / larger : 1);
        grip_->partner = gives_way ? neighbor : grip_->cell;
    }

    const bool far_enough =
        larger >= limits.swipe_distance / (straight ? 2.0F : 1.0F) || (lifted && larger >= half_way);
    return far_enough && !diagonal ? push(mirror, {grip_->cell, neighbor}, grip_->pulled) : Intent{};
}

Intent Gestures::strike(const Mirror& mirror, Position cell) const {
    const Cell contents = mirror.grid()[cell];
    const match3_profile* profile = profile_at(mirror, cell);
    const bool one_cell = booster_ == MATCH3_BOOSTER_HAMMER;
    if (contents.floor == Floor::hole || (one_cell && !profile && layers_of(contents.floor) == 0)) return {};
    const bool futile = one_cell && profile && profile->indestructible && contents.cover == Cover::none;
    return {futile ? Intent::Kind::shiver : Intent::Kind::strike, {cell, cell}};
}

Intent Gestures::tap(const Mirror& mirror, Position cell, Point at, bool by_key) {
    if (is_aimed(booster_)) return strike(mirror, cell);
    const bool fires = booster_ == no_booster && swappable(mirror, cell) && profile_at(mirror, cell)->taps;
    if (fires && (selection_ ? selection_ == cell : !by_key)) return {Intent::Kind::swap, {cell, cell}};
    if (const auto selected = std::exchange(selection_, std::nullopt)) {
        const bool in_line = (cell.x == selected->x) != (cell.y == selected->y);
        const Point offset = along_larger_axis(at - center(*selected));
        // The neighbor's far edge is a cell and a half from the middle of the selected one.
        const bool in_reach = length(offset) <= 1.5F + mirror.tolerances().tap_reach;
        return in_line && in_reach ? push(mirror, {*selected, neighbor_towards(*selected, offset)}, {}) : Intent{};
    }
    if (!profile_at(mirror, cell)) return {};
    if (!swappable(mirror, cell)) return {Intent::Kind::shiver, {cell}};
    selection_ = cell;
    return {Intent::Kind::select, {cell}};
}

Intent Gestures::push(const Mirror& mirror, Swap swap, Point pulled) {
    let_go();
    if (!profile_at(mirror, swap.from)) return {};
    if (!swappable(mirror, swap.from) || walled_off(mirror, swap.from, swap.to)) return {Intent::Kind::shiver, swap};
    if (swappable(mirror, swap.to)) return {Intent::Kind::swap, swap, pulled};
    // The block in the way is the one to shiver. At an edge or a hole there is none.
    return {Intent::Kind::shiver, {profile_at(mirror, swap.to) ? swap.to : swap.from}};
}

}  // namespace match3::client
