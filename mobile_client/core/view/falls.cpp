#include "view/falls.hpp"

#include <array>

namespace match3::client {
namespace {

// Gravity is never weaker than it takes for a fall of this many cells to fill a wave.
constexpr float gentlest_fall = 2;

std::vector<Movement> slides_of(Position rests_at, const Wave& wave) {
    std::vector<Movement> slides;
    for (const Slide& slide : wave.slides) {
        if (slide.rests_at == rests_at) slides.push_back(slide.step);
    }
    return slides;
}

int top_of_column(const Grid& grid, int x) {
    int y = 0;
    while (y + 1 < grid.height() && grid[{x, y}].floor == Floor::hole) ++y;
    return y;
}

}  // namespace

Point Fall::at(float part) const {
    Point place = between(from, center(to), part);
    if (slides.empty() || part == 1) return place;
    place.x = from.x;
    for (const Movement& slide : slides) {
        place.x +=
            static_cast<float>(slide.to.x - slide.from.x) * std::clamp(place.y - center(slide.from).y, 0.0F, 1.0F);
    }
    return place;
}

std::vector<Fall> falls(const Grid& grid, const Wave& wave) {
    std::vector<Fall> all;
    all.reserve(wave.moved.size() + wave.entered.size());
    for (const Movement& movement : wave.moved) {
        all.push_back({center(movement.from), movement.to, movement.from, slides_of(movement.to, wave)});
    }
    std::array<int, max_board_side> stacked{};
    for (const Placement& piece : wave.entered) {
        std::vector<Movement> slides = slides_of(piece.at, wave);
        const int x = slides.empty() ? piece.at.x : slides.front().from.x;
        all.push_back({center({x, top_of_column(grid, x) - ++stacked[x]}), piece.at, std::nullopt, std::move(slides)});
    }
    return all;
}

float longest(const std::vector<Fall>& falls) {
    float height = gentlest_fall;
    for (const Fall& fall : falls) height = std::max(height, fall.height());
    return height;
}

void time_falls(std::vector<Fall>& falls, match3_time release, match3_time duration) {
    const float most = longest(falls);
    for (Fall& fall : falls)
        fall.lands = release + std::max<match3_time>(scaled(duration, std::sqrt(fall.height() / most)), 1);
}

}  // namespace match3::client
