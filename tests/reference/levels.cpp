#include "tests/reference/levels.hpp"

#include <string>
#include <string_view>
#include <utility>

namespace match3::reference {
namespace {

Profile own_profile(int number, int colors, Dice& dice) {
    Profile profile{.token = {'K', static_cast<char>('A' + number)}};
    profile.swaps = !dice.one_in(3);
    profile.falls = !dice.one_in(3);
    if (!dice.one_in(3)) profile.color = static_cast<Color>(dice.between(1, colors));
    if (dice.one_in(2)) profile.points = dice.one_in(8) ? max_block_points : dice.below(40);
    if (dice.one_in(4)) profile.layers = dice.between(1, max_layers);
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
    return profile;
}

/// A few kinds of block, so that those of one level meet each other often.
std::vector<BlockId> pick_kinds(const LevelSpec& level, Dice& dice) {
    std::vector<BlockId> kinds;
    for (std::size_t i = 0; i < level.profiles.size(); ++i) {
        const Profile& profile = level.profiles[i];
        const int odds = profile.token[0] == 'K' ? 1 : profile.color == Color::none ? 2 : 10;
        if (dice.one_in(odds)) kinds.push_back(static_cast<BlockId>(i + 1));
    }
    return kinds;
}

Cell any_of(const std::vector<BlockId>& kinds, const LevelSpec& level, Dice& dice) {
    const BlockId block = kinds[dice.below(kinds.size())];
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

}  // namespace

Seed Dice::seed() {
    Seed bytes;
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(below(256));
    return bytes;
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

}  // namespace match3::reference
