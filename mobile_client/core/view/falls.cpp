#include "view/falls.hpp"

#include <array>

#include "view/fixtures.hpp"

namespace match3::client {
namespace {

using Leg = Fall::Leg;

// Gravity is never weaker than it takes for a fall of this many cells to fill a wave.
constexpr float gentlest_fall = 2;

template <class Item>
bool holds(const std::vector<Item>& list, const Item& item) {
    return std::find(list.begin(), list.end(), item) != list.end();
}

void add_leg(Fall& fall, Point& place, Position to, Leg::Kind kind = Leg::Kind::open) {
    fall.length += fall.legs.emplace_back(Leg{place, center(to), kind}).length();
    place = center(to);
}

/// From `place`, by way of the block's slides, to where it rests.
void add_rest_of_way(Fall& fall, Point place, const Terrain& terrain, const Wave& wave) {
    for (const auto& [rests_at, step] : wave.slides) {
        if (rests_at != fall.to) continue;
        add_leg(fall, place, step.from);
        add_leg(fall, place, step.to, holds(terrain.portals, step) ? Leg::Kind::portal : Leg::Kind::open);
    }
    add_leg(fall, place, fall.to);
}

/// The cell in which a new piece came onto the board.
Position entry_of(std::size_t piece, const Grid& grid, const Terrain& terrain, const Wave& wave) {
    if (piece < wave.sources.size() && grid.contains(wave.sources[piece])) return wave.sources[piece];
    const Position rests_at = wave.entered[piece].at;
    const auto first = std::find_if(wave.slides.begin(), wave.slides.end(),
                                    [rests_at](const Slide& slide) { return slide.rests_at == rests_at; });
    const Position in_lane = first == wave.slides.end() ? rests_at : first->step.from;
    return head_of_lane(grid, terrain.direction, lane_of(in_lane, terrain.direction)).value_or(rests_at);
}

void add_at(match3_sprite block, Point at, float size, Sprites& sprites) {
    block.x = at.x;
    block.y = at.y;
    block.width *= size;
    block.height *= size;
    if (size > 0) sprites.push_back(block);
}

}  // namespace

void Fall::draw(match3_sprite block, float part, Point down, Sprites& sprites) const {
    // A block at rest is found by its exact place.
    if (part == 1) return add_at(block, center(to), 1, sprites);
    float way = part * length;
    const Leg* leg = legs.data();
    for (; leg != &legs.back() && way >= leg->length(); ++leg) way -= leg->length();
    if (leg->kind == Leg::Kind::open) {
        return add_at(block, leg->from == leg->to ? leg->to : between(leg->from, leg->to, way / leg->length()), 1,
                      sprites);
    }
    // It shrinks into one edge as it grows out of the other, so that no host has to clip it.
    const float to_go = leg->length() - way;
    if (leg->kind == Leg::Kind::portal) add_at(block, leg->from + down * (way / 2), to_go, sprites);
    add_at(block, leg->to - down * (to_go / 2), 1 - to_go, sprites);
}

std::vector<Fall> falls(const Grid& grid, const Terrain& terrain, const Wave& wave) {
    std::vector<Fall> all(wave.moved.size() + wave.entered.size());
    std::array<std::uint8_t, max_cells> queued{};
    for (std::size_t i = 0; i < all.size(); ++i) {
        Fall& fall = all[i];
        Point place;
        if (i < wave.moved.size()) {
            fall.to = wave.moved[i].to;
            fall.source = wave.moved[i].from;
            place = center(wave.moved[i].from);
        } else {
            const std::size_t piece = i - wave.moved.size();
            const Position entry = entry_of(piece, grid, terrain, wave);
            fall.to = wave.entered[piece].at;
            place = center(entry) - along(terrain.direction) * static_cast<float>(++queued[grid.index(entry)]);
            add_leg(fall, place, entry, holds(terrain.spawners, entry) ? Leg::Kind::spawner : Leg::Kind::open);
        }
        add_rest_of_way(fall, place, terrain, wave);
    }
    return all;
}

float longest(const std::vector<Fall>& falls) {
    float most = gentlest_fall;
    for (const Fall& fall : falls) most = std::max(most, fall.length);
    return most;
}

void time_falls(std::vector<Fall>& falls, match3_time release, match3_time duration) {
    const float most = longest(falls);
    for (Fall& fall : falls)
        fall.lands = release + std::max<match3_time>(scaled(duration, std::sqrt(fall.length / most)), 1);
}

}  // namespace match3::client
