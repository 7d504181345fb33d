#include "session/waves.hpp"

#include <functional>
#include <tuple>

namespace match3::sdk {
namespace {

match3_swap step_of(Movement movement) {
    return {movement.from.x, movement.from.y, movement.to.x, movement.to.y};
}

match3_cell cell_of(Placement placement) {
    return {placement.at.x, placement.at.y, pack(placement.cell)};
}

match3_shot shot_of(const Shot& shot) {
    match3_shot shown{.x = shot.at.x, .y = shot.at.y};
    if (const auto* area = std::get_if<Area>(&shot.what)) {
        shown.kind = MATCH3_SHOT_AREA;
        shown.area = {area->left, area->top, area->right, area->bottom};
    } else if (const auto* color = std::get_if<Color>(&shot.what)) {
        shown.kind = MATCH3_SHOT_COLOR;
        shown.color = static_cast<std::uint32_t>(*color);
    } else if (const auto* landing = std::get_if<Position>(&shot.what)) {
        shown.kind = MATCH3_SHOT_FLYER;
        shown.to_x = landing->x;
        shown.to_y = landing->y;
    }
    return shown;
}

/// Turns one wave into the C interface's, and applies it to the grid.
class WaveWriter {
public:
    WaveWriter(const Wave& wave, Grid& grid, Arena& arena) : wave_(wave), grid_(grid), arena_(arena) {}

    match3_wave write() {
        match3_wave shown{.points = wave_.points};
        const Grid before = grid_;
        if (!apply(grid_, wave_)) throw Malformed("a wave does not fit the board");
        const auto cleared = [&](Position at) { return cell_of({at, before[at]}); };
        // The checksum does not cover what only says what to show, and an app may use these as indexes.
        const auto shot_fits = [this](const Shot& shot) {
            const auto* landing = std::get_if<Position>(&shot.what);
            return grid_.contains(shot.at) && (landing == nullptr || grid_.contains(*landing));
        };
        std::vector<Shot> shots = wave_.shots;
        std::erase_if(shots, [&](const Shot& shot) { return !shot_fits(shot); });
        std::vector<Movement> emitted = wave_.emitted;
        std::erase_if(emitted, [this](Movement step) { return !fits(step); });

        std::tie(shown.shots, shown.shot_count) = list(shots, shot_of);
        std::tie(shown.cleared, shown.cleared_count) = list(wave_.cleared, cleared);
        std::tie(shown.changed, shown.changed_count) = list(wave_.changed, cell_of);
        std::tie(shown.made, shown.made_count) = list(wave_.made, cell_of);
        std::tie(shown.emitted, shown.emitted_count) = list(emitted, step_of);
        std::tie(shown.found, shown.found_count) = list(wave_.found, std::identity());
        std::tie(shown.collected, shown.collected_count) = list(wave_.collected, std::identity());
        std::tie(shown.moved, shown.moved_count) = list(wave_.moved, [this](Movement way) { return fall(way); });
        std::tie(shown.entered, shown.entered_count) = list(entries(), [this](Movement way) { return fall(way); });
        return shown;
    }

private:
    template <class Item, class Convert, class Shown = std::decay_t<std::invoke_result_t<Convert, const Item&>>>
    std::pair<const Shown*, std::uint32_t> list(const std::vector<Item>& items, Convert convert) {
        std::vector<Shown> shown;
        shown.reserve(items.size());
        for (const Item& item : items) shown.push_back(convert(item));
        return {arena_.keep_all(shown), static_cast<std::uint32_t>(shown.size())};
    }

    [[nodiscard]] bool fits(Movement step) const { return grid_.contains(step.from) && grid_.contains(step.to); }

    [[nodiscard]] std::vector<Movement> entries() const {
        std::vector<Movement> ways;
        for (std::size_t i = 0; i < wave_.entered.size(); ++i) {
            const Position to = wave_.entered[i].at;
            const bool has_source = i < wave_.sources.size() && grid_.contains(wave_.sources[i]);
            ways.push_back({has_source ? wave_.sources[i] : Position{to.x, -1}, to});
        }
        return ways;
    }

    match3_fall fall(Movement way) {
        std::vector<match3_swap> slides;
        for (const Slide& slide : wave_.slides) {
            if (slide.rests_at == way.to && fits(slide.step)) slides.push_back(step_of(slide.step));
        }
        return {way.from.x,
                way.from.y,
                way.to.x,
                way.to.y,
                pack(grid_[way.to]),
                static_cast<std::uint32_t>(slides.size()),
                arena_.keep_all(slides)};
    }

    const Wave& wave_;
    Grid& grid_;
    Arena& arena_;
};

}  // namespace

void show_grid(Event& event, const Grid& grid) {
    std::vector<std::uint32_t> cells(grid.size());
    for (int i = 0; i < grid.size(); ++i) cells[i] = pack(grid[i]);
    event.shown.width = static_cast<std::uint32_t>(grid.width());
    event.shown.height = static_cast<std::uint32_t>(grid.height());
    event.shown.cells = event.arena->keep_all(cells);
}

void tell_waves(Events& events, Event move, Grid grid, const Diff& diff) {
    if (diff.swap && !apply(grid, *diff.swap)) throw Malformed("a swap does not fit the board");
    show_grid(move, grid);
    events.push(move);

    const auto tell = [&](std::uint32_t kind, std::span<const Wave> waves) {
        std::uint32_t number = 0;
        for (const Wave& wave : waves) {
            match3_wave shown = WaveWriter(wave, grid, *move.arena).write();
            shown.kind = kind;
            shown.number = ++number;
            Event event = move;
            event.shown.kind = MATCH3_ON_WAVE;
            event.shown.wave = move.arena->keep(shown);
            show_grid(event, grid);
            events.push(std::move(event));
        }
    };
    tell(MATCH3_WAVE_CASCADE, diff.waves);
    tell(MATCH3_WAVE_FINALE, diff.finale);
    if (diff.aftermath) tell(MATCH3_WAVE_AFTERMATH, {&*diff.aftermath, 1});
    if (diff.shuffle) tell(MATCH3_WAVE_SHUFFLE, {&*diff.shuffle, 1});
}

}  // namespace match3::sdk
