#include "tests/reference/levels.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

namespace match3::reference {
namespace {

void make_blocker(Profile& profile, Dice& dice) {
    profile.behavior = static_cast<Behavior>(dice.between(5, 7));
    profile.areas.clear();
    profile.layers = profile.behavior == Behavior::growth ? dice.between(1, 3) : 0;
    if (profile.behavior == Behavior::countdown) return;
    profile.color = Color::none;
    profile.falls = profile.behavior == Behavior::ingredient;
    profile.swaps = profile.swaps && profile.falls;
}

Profile own_profile(int number, int colors, Dice& dice) {
    Profile profile{.token = {'K', static_cast<char>('A' + number)}};
    profile.swaps = !dice.one_in(3);
    profile.falls = !dice.one_in(3);
    if (!dice.one_in(3)) profile.color = static_cast<Color>(dice.between(1, colors));
    if (dice.one_in(2)) profile.points = dice.one_in(8) ? max_block_points : dice.below(40);
    if (dice.one_in(4)) profile.layers = dice.between(1, max_first_layers);
    if (dice.one_in(3)) profile.behavior = static_cast<Behavior>(dice.between(1, 4));
    for (int areas = dice.one_in(3) ? dice.between(1, 3) : 0; areas > 0; --areas) {
        const int reach = dice.one_in(4) ? max_board_side - 1 : 2;
        Area area{dice.between(-reach, reach), dice.between(-reach, reach)};
        area.right = dice.between(area.left, reach);
        area.bottom = dice.between(area.top, reach);
        profile.areas.push_back(area);
    }
    profile.indestructible =
        dice.one_in(8) && profile.color == Color::none && profile.layers == 0 && !profile.special();
    if (profile.indestructible) return profile;
    if (dice.one_in(4)) make_blocker(profile, dice);
    if (dice.one_in(4)) profile.multiplier = dice.between(2, max_block_multiplier);
    if (dice.one_in(5)) profile.extra_moves = dice.between(1, max_block_moves);
    if (dice.one_in(4)) profile.extra_seconds = dice.between(1, max_block_seconds);
    if (dice.one_in(8)) profile.attack = dice.between(1, max_block_attack);
    return profile;
}

/// A few kinds of block, so that those of one level meet each other often.
std::vector<BlockId> pick_kinds(const LevelSpec& level, Dice& dice) {
    std::vector<BlockId> kinds;
    for (std::size_t i = 0; i < level.profiles.size(); ++i) {
        const Profile& profile = level.profiles[i];
        const int odds = profile.token[0] == 'K' ? 1 : profile.color == Color::none ? 2 : 12;
        if (dice.one_in(odds)) kinds.push_back(static_cast<BlockId>(i + 1));
    }
    return kinds;
}

Cell any_of(const std::vector<BlockId>& kinds, const LevelSpec& level, Dice& dice) {
    const BlockId block = kinds[dice.below(kinds.size())];
    if (level.profiles[block - 1].behavior == Behavior::countdown) {
        return {block, static_cast<std::uint8_t>(dice.one_in(8) ? max_countdown : dice.between(2, 16))};
    }
    const int layers = static_cast<int>(level.profiles[block - 1].layers);
    return {block, static_cast<std::uint8_t>(layers > 0 ? dice.between(1, layers) : 0)};
}

void list_refills(LevelSpec& level, const std::vector<BlockId>& kinds, Dice& dice) {
    level.refills.resize(level.board.width());
    for (std::vector<Cell>& column : level.refills) {
        for (int tries = dice.below(12); tries > 0; --tries) {
            const Cell cell = any_of(kinds, level, dice);
            if (level.profiles[cell.block - 1].falls) column.push_back(cell);
        }
    }
}

void mark_cells(LevelSpec& level, Dice& dice) {
    const auto share = [&](int most) { return dice.one_in(2) ? dice.below(most) : 0; };
    const int jelly_in_100 = share(80);
    const int locks_in_100 = share(30);
    const int exits_in_100 = share(30);
    const bool exits_below = dice.one_in(2);
    for (int i = 0; i < level.board.size(); ++i) {
        Cell& cell = level.board[i];
        if (cell.floor == Floor::hole) continue;
        const Profile block = cell.block != no_block ? level.profiles[cell.block - 1] : Profile{};
        const bool is_ingredient = block.behavior == Behavior::ingredient;
        const bool is_lowest = level.board.position(i).y == level.board.height() - 1;
        const bool exit = !is_ingredient && ((exits_below && is_lowest) || dice.below(100) < exits_in_100);
        cell.floor = floor_with(dice.below(100) < jelly_in_100 ? dice.between(1, max_jelly) : 0, exit);
        const bool can_be_locked = !is_ingredient && !block.indestructible && block.layers == 0;
        if (can_be_locked && dice.below(100) < locks_in_100) cell.cover = Cover::lock;
    }
}

void add_spawns(LevelSpec& level, const std::vector<BlockId>& kinds, Dice& dice) {
    const int heaviest = dice.one_in(2) ? 30 : static_cast<int>(max_spawn_weight);
    const auto add = [&](Cell piece, int weight, int most) {
        const Spawn spawn{piece, static_cast<std::uint32_t>(weight), static_cast<std::uint32_t>(most)};
        level.spawns.insert(level.spawns.begin() + dice.below(level.spawns.size() + 1), spawn);
    };
    for (std::size_t i = 0; i < level.profiles.size(); ++i) {
        // The colors from the fourth on may be missing or limited, and so be no random colors.
        const bool is_needed = level.spawns.size() < min_colors;
        if (!level.profiles[i].plain || (!is_needed && dice.one_in(2))) continue;
        const int weight = dice.between(heaviest / 3, heaviest);
        add({static_cast<BlockId>(i + 1)}, weight, !is_needed && dice.one_in(4) ? dice.between(1, 9) : 0);
    }
    for (int tries = kinds.empty() ? 0 : dice.below(5); tries > 0; --tries) {
        const Cell piece = any_of(kinds, level, dice);
        const int weight = dice.between(1, heaviest / 3);
        if (level.profiles[piece.block - 1].falls) add(piece, weight, dice.below(4));
    }
}

Target any_target(const LevelSpec& level, const std::vector<BlockId>& kinds, Dice& dice) {
    Target target{Target::Jelly{}, static_cast<std::uint32_t>(dice.between(1, dice.one_in(2) ? 3 : 30))};
    const int kind = dice.below(4);
    if (kind == 0) target.what = static_cast<Color>(dice.between(1, level.colors));
    if (kind == 1 && !kinds.empty()) target.what = kinds[dice.below(kinds.size())];
    if (kind == 2) target.what = dice.one_in(3) ? Behavior::ingredient : static_cast<Behavior>(dice.between(1, 7));
    return target;
}

}  // namespace

Seed Dice::seed() {
    Seed bytes;
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(below(256));
    return bytes;
}

int rounds() {
    const char* asked = std::getenv("MATCH3_REFERENCE_ROUNDS");
    return asked != nullptr ? std::stoi(asked) : 1;
}

std::vector<Profile> built_in_profiles() {
    std::vector<Profile> profiles;
    const auto in_each_color = [&](const Profile& kind) {
        for (int place = 0; place < max_colors; ++place) {
            profiles.push_back(kind);
            profiles.back().token = std::string_view("RGBYPOCW")[place] + kind.token;
            profiles.back().color = static_cast<Color>(place + 1);
        }
    };
    in_each_color({.plain = true});
    in_each_color({.token = "-", .behavior = Behavior::line, .areas = {{-11, 0, 11, 0}}});
    in_each_color({.token = "|", .behavior = Behavior::line, .areas = {{0, -11, 0, 11}}});
    in_each_color({.token = "*", .behavior = Behavior::blast, .areas = {{-1, -1, 1, 1}}});
    in_each_color({.token = "^", .behavior = Behavior::flyer, .areas = {{-1, 0, 1, 0}, {0, -1, 0, 1}}});
    profiles.push_back({.token = "@", .behavior = Behavior::bomb});
    profiles.push_back({.token = "X", .swaps = false, .falls = false, .layers = 3});
    profiles.push_back({.token = "#", .swaps = false, .falls = false, .points = 0, .indestructible = true});
    profiles.push_back({.token = "%", .swaps = false, .falls = false, .layers = 1, .behavior = Behavior::growth});
    profiles.push_back({.token = "$", .points = 100, .behavior = Behavior::ingredient});
    in_each_color({.token = "!", .behavior = Behavior::countdown});
    return profiles;
}

LevelSpec open_level(int width, int height, int colors, int specials) {
    LevelSpec level{.board = Grid(width, height), .profiles = built_in_profiles(), .colors = colors};
    for (int bit = 0; bit < 4; ++bit) {
        if ((specials >> bit & 1) != 0) level.specials.push_back(static_cast<Behavior>(bit + 1));
    }
    // The core takes short cuts in a level without specials, layers or fixed blocks.
    if (specials == 0) level.profiles.resize(colors);
    return level;
}

Boosters any_boosters(Dice& dice) {
    Boosters boosters;
    for (const Booster booster : first_boosters) boosters[booster] = dice.below(4);
    return boosters;
}

void furnish(LevelSpec& level, Dice& dice) {
    if (!dice.one_in(4)) level.profiles = built_in_profiles();
    for (int number = dice.below(5); number > 0; --number) {
        // At the front, it may take a built-in block's role.
        const auto place = dice.one_in(4) ? level.profiles.begin() : level.profiles.end();
        level.profiles.insert(place, own_profile(number, level.colors, dice));
    }

    const std::vector<BlockId> kinds = pick_kinds(level, dice);
    const int holes_in_100 = dice.one_in(2) ? dice.below(30) : 0;
    const int drawn_in_100 = kinds.empty() ? 0 : dice.below(dice.one_in(4) ? 70 : 25);
    for (int i = 0; i < level.board.size(); ++i) {
        if (dice.below(100) < holes_in_100) {
            level.board[i].floor = Floor::hole;
        } else if (dice.below(100) < drawn_in_100) {
            level.board[i] = any_of(kinds, level, dice);
        }
    }
    if (!kinds.empty() && dice.one_in(2)) list_refills(level, kinds, dice);

    if (dice.one_in(3)) level.moves = dice.between(1, 15);
    if (dice.one_in(3)) level.seconds = dice.between(1, 20);
    if (dice.one_in(2)) level.goal.score = 10 * dice.between(1, 400);
}

void elaborate(LevelSpec& level, Dice& dice) {
    std::vector<BlockId> kinds = pick_kinds(level, dice);
    for (int i = 0; i < level.board.size(); ++i) {
        if (level.board[i].block != no_block) kinds.push_back(level.board[i].block);
    }
    mark_cells(level, dice);
    if (dice.one_in(2)) add_spawns(level, kinds, dice);
    if (dice.one_in(2)) level.gravity = Gravity::slide;
    if (dice.one_in(3)) level.boosters = any_boosters(dice);
    if (dice.one_in(3)) level.moves = dice.one_in(6) ? max_moves_per_game - dice.below(8) : dice.between(1, 6);
    if (dice.one_in(20)) level.seconds = max_level_seconds - dice.below(30);

    Goal& goal = level.goal;
    for (int count = dice.one_in(2) ? dice.below(2) : dice.below(max_targets + 1); count > 0; --count) {
        goal.targets.push_back(any_target(level, kinds, dice));
    }
    if (dice.one_in(2)) goal.move_bonus = dice.one_in(4) ? max_move_bonus : dice.below(200);
    if (dice.one_in(2)) {
        for (int star = 0; star < max_stars; ++star) goal.stars.push_back(10 * dice.below(200));
        std::ranges::sort(goal.stars);
    }
}

}  // namespace match3::reference
