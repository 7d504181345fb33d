#include <algorithm>

#include "tests/reference/levels.hpp"
#include "tests/reference/paths.hpp"
#include "tests/reference/targets.hpp"

namespace match3::reference {
namespace {

using enum Behavior;

class Enrichment {
public:
    Enrichment(LevelSpec& level, Dice& dice) : level_(level), terrain_(level.terrain), dice_(dice) {}

    void add_tap_specials() {
        level_.tap_specials = dice_.one_in(2);
        const std::vector<Profile> specials{{.token = "-", .behavior = line, .areas = {{-11, 0, 11, 0}}},
                                            {.token = "|", .behavior = line, .areas = {{0, -11, 0, 11}}},
                                            {.token = "*", .behavior = blast, .areas = {{-2, -2, 2, 2}}},
                                            {.token = "^", .behavior = flyer, .areas = {{-1, 0, 1, 0}, {0, -1, 0, 1}}},
                                            {.token = "@T", .behavior = bomb},
                                            {.token = "TAP", .falls = dice_.one_in(2), .areas = {{0, 0, 1, 2}}}};
        // In one corner of the board, so that they meet.
        const int reach = dice_.one_in(2) ? 3 : max_board_side;
        for (Profile special : specials) {
            special.taps = true;
            const Cell piece = add(special);
            for (int count = dice_.below(3); count > 0; --count) draw(piece, any_cell(reach));
        }
    }

    void add_blocker() {
        Profile block{.token = "Q" + std::string(1, static_cast<char>('A' + added_.size()))};
        const bool is_large = dice_.one_in(3);
        if (is_large) block.width = dice_.between(1, 3);
        if (is_large) block.height = dice_.between(1, 2);
        block.falls = !is_large && dice_.one_in(4);
        block.swaps = !is_large && dice_.one_in(4);
        block.layers = dice_.one_in(12) ? max_layers : dice_.between(1, 3);
        block.points = 10 * dice_.below(5);
        if (dice_.one_in(8)) block.multiplier = 2;
        if (dice_.one_in(2)) block.hit_by = static_cast<HitBy>(dice_.below(3));
        if (block.hit_by != HitBy::specials && dice_.one_in(3))
            block.only_color = static_cast<Color>(dice_.between(1, 3));
        if (dice_.one_in(2)) make_generator(block);
        if (is_large && dice_.one_in(8)) {
            block = {.token = block.token, .swaps = false, .falls = false, .indestructible = true, .width = 2};
        }
        const Cell piece = add(block);
        for (int count = dice_.between(1, 3); count > 0; --count) draw(piece, any_cell());
    }

    void add_floors() {
        for (int count = dice_.between(1, 3); count > 0; --count) {
            terrain_.floors.push_back({{'F', static_cast<char>('A' + count)}, static_cast<Spread>(dice_.below(3))});
        }
        for (int count = dice_.below(level_.board.size() / 2); count > 0; --count) {
            Floor& floor = level_.board[any_cell()].floor;
            const int kind = dice_.below(terrain_.floors.size() + 1);
            const int layers = terrain_.spread_of(kind) == Spread::with_matches ? 1 : dice_.between(1, 3);
            if (floor != Floor::hole) floor = floor_with(layers, is_exit(floor), kind);
        }
    }

    void add_treasures() {
        for (int count = dice_.between(1, 6); count > 0; --count) {
            const Position at = any_cell();
            const Treasure treasure{at, {at.x + dice_.below(2), at.y + dice_.below(2)}};
            if (level_.board.contains(treasure.bottom_right) && is_buried(field(), treasure)) {
                terrain_.treasures.push_back(treasure);
            }
        }
    }

    void add_covers() {
        for (int count = dice_.below(3); count > 0; --count) {
            terrain_.covers.push_back({{'C', static_cast<char>('A' + count)}, !dice_.one_in(3)});
        }
        const Field drawn = field();
        for (const Position at : drawn.where([&](Position cell) { return !is_hole(cell); })) {
            if (!dice_.one_in(drawn.is_empty(at) ? 12 : 4)) continue;
            const int kind = dice_.below(terrain_.covers.size() + 1);
            const Cover cover = cover_with(dice_.one_in(12) ? max_cover_layers : dice_.between(1, 2), kind);
            for (const Position cell : drawn.footprint(at)) level_.board[cell].cover = cover;
        }
    }

    void add_walls() {
        for (int count = dice_.below(level_.board.size() / 2); count > 0; --count) {
            const Position at = any_cell();
            const Position other = dice_.one_in(2) ? Position{at.x + 1, at.y} : Position{at.x, at.y + 1};
            if (level_.board.contains(other)) terrain_.walls.push_back({at, other});
        }
    }

    void add_portals() {
        for (int count = dice_.between(1, 4); count > 0; --count) {
            const Portal portal{any_cell(), any_cell()};
            if (portal.from == portal.to || is_hole(portal.from) || is_hole(portal.to)) continue;
            if (portal_from(level_, portal.from) || is_portals_end(portal.to)) continue;
            terrain_.portals.push_back(portal);
        }
    }

    void add_spawners() {
        for (int count = dice_.between(1, 4); count > 0; --count) {
            Spawner spawner{any_cell(), {}};
            if (is_hole(spawner.at) || is_portals_end(spawner.at) || spawner_at(level_, spawner.at) != nullptr)
                continue;
            for (int spawns = dice_.below(4); spawns > 0; --spawns) {
                spawner.spawns.push_back({falling_piece(), static_cast<std::uint32_t>(dice_.between(1, 200)),
                                          static_cast<std::uint32_t>(dice_.below(4))});
            }
            terrain_.spawners.push_back(spawner);
        }
    }

    void vary_the_deal() {
        const Field drawn = field();
        for (const Position at : drawn.reading_order()) {
            if (drawn.is_empty(at) && !drawn.is_locked(at) && dice_.one_in(8)) level_.empty_cells.push_back(at);
            // The built-in blocks are there in every color.
            const Profile* block = drawn.profile(at);
            if (block != nullptr && block->color != Color::none && block->token[0] != 'K' && dice_.one_in(2)) {
                level_.random_color_cells.push_back(at);
            }
        }
        for (int place = level_.colors; place > 0 && level_.deal_colors.size() < 4; --place) {
            if (dice_.one_in(2)) level_.deal_colors.push_back(static_cast<Color>(place));
        }
        if (std::ssize(level_.deal_colors) < min_deal_colors) level_.deal_colors.clear();
    }

    void add_targets() {
        std::vector<Target>& targets = level_.goal.targets;
        targets.resize(std::min<std::size_t>(targets.size(), dice_.below(3)));
        for (int count = dice_.between(1, 3); count > 0; --count) {
            Target target = any_target();
            const auto* block = std::get_if<BlockId>(&target.what);
            const bool is_endless = block != nullptr && (profile(*block).plain || is_special(profile(*block)));
            target.all = !is_endless && dice_.one_in(3);
            if (!target.all) target.count = dice_.between(1, dice_.one_in(2) ? 2 : 20);
            targets.push_back(target);
        }
    }

private:
    [[nodiscard]] Field field() const { return {&level_, level_.board}; }
    [[nodiscard]] const Profile& profile(BlockId block) const { return level_.profiles[block - 1]; }
    [[nodiscard]] bool is_hole(Position at) const { return level_.board[at].floor == Floor::hole; }
    [[nodiscard]] bool is_portals_end(Position at) const {
        return std::ranges::count(terrain_.portals, at, &Portal::to) > 0;
    }

    Position any_cell(int reach = max_board_side) {
        return {dice_.below(std::min(level_.board.width(), reach)),
                dice_.below(std::min(level_.board.height(), reach))};
    }

    Cell add(const Profile& block) {
        level_.profiles.push_back(block);
        added_.push_back(static_cast<BlockId>(level_.profiles.size()));
        return {added_.back(), static_cast<std::uint8_t>(block.layers)};
    }

    /// Only where all of its cells are still random ones.
    void draw(Cell piece, Position at) {
        const Profile& block = profile(piece.block);
        const Cells cells = cells_over({at, {at.x + block.width - 1, at.y + block.height - 1}});
        const Field drawn = field();
        if (!std::ranges::all_of(cells, [&](Position cell) { return drawn.is_empty(cell); })) return;
        for (const Position cell : cells) level_.board[cell] = {piece.block, piece.counter, level_.board[cell].floor};
    }

    /// Plain pieces and ingredients more often than other blocks.
    Cell falling_piece() {
        const int sort = dice_.below(3);
        std::vector<Cell> pieces;
        for (int tries = 0; pieces.empty(); ++tries) {
            for (std::size_t i = 0; i < level_.profiles.size(); ++i) {
                const Profile& block = level_.profiles[i];
                const bool is_wanted =
                    tries > 0 || sort == 0 || (sort == 1 ? block.plain : block.behavior == ingredient);
                if (!is_wanted || !block.falls || block.emit_count > 0) continue;
                pieces.push_back({static_cast<BlockId>(i + 1),
                                  static_cast<std::uint8_t>(block.behavior == countdown ? 9 : block.layers)});
            }
        }
        return pieces[dice_.below(pieces.size())];
    }

    void make_generator(Profile& block) {
        block.emits = falling_piece();
        block.emit_count = dice_.one_in(4) ? max_emit_count : dice_.between(1, 2);
        block.delivers = dice_.one_in(3);
        block.endless = dice_.one_in(3);
        if (block.endless) block.layers = 1;
    }

    Target any_target() {
        const auto some_of = [&](std::size_t listed) {
            return static_cast<std::uint8_t>(dice_.between(1, (2 << listed) - 1));
        };
        const int sort = dice_.below(8);
        if (sort < 2) return {Target::Floors{some_of(terrain_.floors.size())}};
        if (sort == 2) return {Target::Covers{some_of(terrain_.covers.size())}};
        if (sort == 3) return terrain_.treasures.empty() ? Target{Target::Jelly{}} : Target{Target::Treasures{}};
        if (sort == 4 || added_.empty()) return {static_cast<Behavior>(dice_.between(5, 7))};
        const BlockId block = added_[added_.size() - 1 - dice_.below(std::min<std::size_t>(added_.size(), 3))];
        return {profile(block).emit_count > 0 && !dice_.one_in(3) ? profile(block).emits.block : block};
    }

    LevelSpec& level_;
    Terrain& terrain_;
    Dice& dice_;
    std::vector<BlockId> added_;
};

}  // namespace

void enrich(LevelSpec& level, Dice& dice) {
    level.rules = second_rules_version;
    Terrain& terrain = level.terrain;
    if (dice.one_in(2)) terrain.direction = static_cast<Direction>(dice.below(4));
    if (!level.refills.empty()) level.refills.resize(lanes(level));
    terrain.catching_exits = dice.one_in(2);
    while (dice.one_in(4) && terrain.dry_lanes.size() < 3) terrain.dry_lanes.push_back(dice.below(lanes(level)));

    Enrichment more(level, dice);
    if (dice.one_in(2)) more.add_tap_specials();
    for (int count = dice.below(4); count > 0; --count) more.add_blocker();
    if (dice.one_in(2)) more.add_floors();
    if (dice.one_in(2)) more.add_treasures();
    if (dice.one_in(2)) more.add_covers();
    if (dice.one_in(2)) more.add_walls();
    if (dice.one_in(2)) more.add_portals();
    if (dice.one_in(2)) more.add_spawners();
    if (dice.one_in(3)) more.vary_the_deal();
    if (!dice.one_in(4)) more.add_targets();
    if (dice.one_in(4)) level.boosters[Booster::row] = level.boosters[Booster::column] = 2;

    if (level.goal.targets.empty() || level.specials.empty() || !dice.one_in(3)) return;
    level.finale = true;
    level.goal.score = 0;
    if (level.moves == 0) level.moves = dice.between(1, 60);
}

}  // namespace match3::reference
