// The field numbers are those of `Level` in replay.proto. Tests hold this against libprotobuf.

#include <algorithm>

#include "fields.hpp"
#include "match3/replay/record.hpp"
#include "terrain_codec.hpp"

namespace match3 {
namespace {

using protozero::pbf_writer;

void write_profile(pbf_writer& out, const Profile& profile) {
    write_bytes(out, 1, profile.token);
    write_number(out, 2, profile.color);
    write_number(out, 3, profile.swaps);
    write_number(out, 4, profile.falls);
    write_number(out, 5, profile.points);
    write_number(out, 6, profile.plain);
    write_number(out, 7, profile.indestructible);
    write_number(out, 8, profile.layers);
    write_number(out, 9, profile.behavior);
    for (const Area& area : profile.areas) {
        write_message(out, 10, [&](pbf_writer& edges) {
            std::uint32_t field = 0;
            for (const int edge : {area.left, area.top, area.right, area.bottom}) {
                write_number(edges, ++field, protozero::encode_zigzag32(edge));
            }
        });
    }
    write_number(out, 11, profile.multiplier);
    write_number(out, 12, profile.extra_moves);
    write_number(out, 13, profile.extra_seconds);
    write_number(out, 14, profile.attack);
    write_number(out, 15, profile.taps);
    write_number(out, 16, profile.is_large() ? profile.width : 0);
    write_number(out, 17, profile.is_large() ? profile.height : 0);
    write_number(out, 18, profile.hit_by);
    write_number(out, 19, profile.only_color);
    write_number(out, 20, pack(profile.emits));
    write_number(out, 21, profile.emit_count);
    write_number(out, 22, profile.delivers);
    write_number(out, 23, profile.endless);
}

void write_goal(pbf_writer& out, const Goal& goal) {
    write_number(out, 1, goal.score);
    for (const Target& target : goal.targets) {
        write_message(out, 2, [&](pbf_writer& inner) {
            write_number(inner, 1, target.count);
            if (const auto* color = std::get_if<Color>(&target.what)) write_number(inner, 2, *color);
            if (const auto* block = std::get_if<BlockId>(&target.what)) write_number(inner, 3, *block);
            if (const auto* behavior = std::get_if<Behavior>(&target.what)) write_number(inner, 4, *behavior);
            write_number(inner, 5, std::holds_alternative<Target::Jelly>(target.what));
            if (const auto* floors = std::get_if<Target::Floors>(&target.what)) write_number(inner, 6, floors->kinds);
            if (const auto* covers = std::get_if<Target::Covers>(&target.what)) write_number(inner, 7, covers->kinds);
            write_number(inner, 8, std::holds_alternative<Target::Treasures>(target.what));
            write_number(inner, 9, target.all);
        });
    }
    out.add_packed_uint32(3, goal.stars.begin(), goal.stars.end());
    write_number(out, 4, goal.move_bonus);
}

Area read_area(std::string_view bytes) {
    Area area;
    for (Fields in(bytes, "an area"); in.next();) {
        switch (in.number()) {
            case 1: area.left = in.sint32(); break;
            case 2: area.top = in.sint32(); break;
            case 3: area.right = in.sint32(); break;
            case 4: area.bottom = in.sint32(); break;
            default: in.unknown();
        }
    }
    return area;
}

Profile read_profile(std::string_view bytes) {
    Profile profile{.swaps = false, .falls = false, .points = 0};
    for (Fields in(bytes, "a profile", {10}); in.next();) {
        switch (in.number()) {
            case 1: profile.token = in.bytes(); break;
            case 2: profile.color = in.enumerator(Color::white); break;
            case 3: profile.swaps = in.flag(); break;
            case 4: profile.falls = in.flag(); break;
            case 5: profile.points = in.uint32(); break;
            case 6: profile.plain = in.flag(); break;
            case 7: profile.indestructible = in.flag(); break;
            case 8: profile.layers = in.uint32(); break;
            case 9: profile.behavior = in.enumerator(Behavior::ingredient); break;
            case 10: profile.areas.push_back(read_area(in.bytes())); break;
            case 11: profile.multiplier = in.uint32(); break;
            case 12: profile.extra_moves = in.uint32(); break;
            case 13: profile.extra_seconds = in.uint32(); break;
            case 14: profile.attack = in.uint32(); break;
            case 15: profile.taps = in.flag(); break;
            case 16: profile.width = std::max(in.integer<int>(max_board_side), 1); break;
            case 17: profile.height = std::max(in.integer<int>(max_board_side), 1); break;
            case 18: profile.hit_by = in.enumerator(HitBy::specials); break;
            case 19: profile.only_color = in.enumerator(Color::white); break;
            case 20: profile.emits = unpack(in.uint32()); break;
            case 21: profile.emit_count = in.uint32(); break;
            case 22: profile.delivers = in.flag(); break;
            case 23: profile.endless = in.flag(); break;
            default: in.unknown();
        }
    }
    return profile;
}

std::vector<Cell> read_refill(std::string_view bytes) {
    std::vector<Cell> pieces;
    for (Fields in(bytes, "a refill", {1}); in.next();) {
        if (in.number() != 1) in.unknown();
        in.packed([&](std::uint32_t piece) { pieces.push_back(unpack(piece)); });
    }
    return pieces;
}

Spawn read_spawn(std::string_view bytes) {
    Spawn spawn;
    for (Fields in(bytes, "a spawn"); in.next();) {
        switch (in.number()) {
            case 1: spawn.piece = unpack(in.uint32()); break;
            case 2: spawn.weight = in.uint32(); break;
            case 3: spawn.most = in.uint32(); break;
            default: in.unknown();
        }
    }
    return spawn;
}

void read_allowance(std::string_view bytes, LevelSpec& spec) {
    for (Fields in(bytes, "the allowance"); in.next();) {
        switch (in.number()) {
            case 1: spec.moves = in.uint32(); break;
            case 2: spec.seconds = in.uint32(); break;
            case 3: spec.boosters = read_boosters(in.bytes()); break;
            default: in.unknown();
        }
    }
}

Target read_target(std::string_view bytes) {
    Target target;
    for (Fields in(bytes, "a target"); in.next();) {
        switch (in.number()) {
            case 1: target.count = in.uint32(); break;
            case 2: target.what = in.enumerator(Color::white); break;
            case 3: target.what = in.integer<BlockId>(max_profiles); break;
            case 4: target.what = in.enumerator(Behavior::ingredient); break;
            case 5:
                if (!in.flag()) in.fail("is out of range");
                target.what = Target::Jelly{};
                break;
            case 6: target.what = Target::Floors{in.integer<std::uint8_t>(UINT8_MAX)}; break;
            case 7: target.what = Target::Covers{in.integer<std::uint8_t>(UINT8_MAX)}; break;
            case 8:
                if (!in.flag()) in.fail("is out of range");
                target.what = Target::Treasures{};
                break;
            case 9: target.all = in.flag(); break;
            default: in.unknown();
        }
    }
    return target;
}

Goal read_goal(std::string_view bytes) {
    Goal goal;
    for (Fields in(bytes, "the goal", {2, 3}); in.next();) {
        switch (in.number()) {
            case 1: goal.score = in.uint32(); break;
            case 2: goal.targets.push_back(read_target(in.bytes())); break;
            case 3: in.packed([&](std::uint32_t mark) { goal.stars.push_back(mark); }); break;
            case 4: goal.move_bonus = in.uint32(); break;
            default: in.unknown();
        }
        if (goal.targets.size() > max_targets) in.fail("comes too often");
    }
    return goal;
}

LevelSpec read_level(std::string_view bytes) {
    LevelSpec spec{.colors = 0};
    int width = 0;
    int height = 0;
    std::vector<Cell> cells;
    std::string_view terrain;
    std::vector<std::uint32_t> empty_cells;
    std::vector<std::uint32_t> random_color_cells;
    for (Fields in(bytes, "the level", {4, 5, 6, 9, 10, 14, 15, 16}); in.next();) {
        switch (in.number()) {
            case 1: width = in.integer<int>(max_board_side); break;
            case 2: height = in.integer<int>(max_board_side); break;
            case 3: spec.colors = in.integer<int>(max_colors); break;
            case 4: spec.profiles.push_back(read_profile(in.bytes())); break;
            case 5: in.packed([&](std::uint32_t cell) { cells.push_back(unpack(cell)); }); break;
            case 6: spec.refills.push_back(read_refill(in.bytes())); break;
            case 7: read_allowance(in.bytes(), spec); break;
            case 8: spec.goal = read_goal(in.bytes()); break;
            case 9:
                in.packed([&](std::uint32_t special) {
                    if (special > static_cast<std::uint32_t>(Behavior::flyer)) in.fail("is out of range");
                    spec.specials.push_back(static_cast<Behavior>(special));
                });
                break;
            case 10: spec.spawns.push_back(read_spawn(in.bytes())); break;
            case 11: spec.gravity = in.enumerator(Gravity::slide); break;
            case 12: spec.rules = std::max(in.uint32(), first_rules_version); break;
            case 13: terrain = in.bytes(); break;
            case 14: in.append_packed(empty_cells, max_cells); break;
            case 15: in.append_packed(random_color_cells, max_cells); break;
            case 16:
                in.packed([&](std::uint32_t color) {
                    if (color > max_colors || spec.deal_colors.size() == max_colors) in.fail("is out of range");
                    spec.deal_colors.push_back(static_cast<Color>(color));
                });
                break;
            case 17: spec.tap_specials = in.flag(); break;
            case 18: spec.finale = in.flag(); break;
            default: in.unknown();
        }
        if (spec.profiles.size() > max_profiles || spec.refills.size() > max_board_side ||
            spec.spawns.size() > max_spawns) {
            in.fail("comes too often");
        }
    }
    if (width < min_board_side || height < min_board_side || static_cast<int>(cells.size()) != width * height) {
        throw Malformed("the board's cells do not fit its size");
    }
    spec.board = Grid(width, height);
    for (int i = 0; i < spec.board.size(); ++i) spec.board[i] = cells[i];
    spec.terrain = read_terrain(terrain, spec.board);
    spec.empty_cells = cells_at(spec.board, empty_cells);
    spec.random_color_cells = cells_at(spec.board, random_color_cells);
    return spec;
}

}  // namespace

std::string encode_level(const LevelSpec& spec) {
    std::string bytes;
    pbf_writer out(bytes);
    write_number(out, 1, spec.board.width());
    write_number(out, 2, spec.board.height());
    write_number(out, 3, spec.colors);
    for (const Profile& profile : spec.profiles) {
        write_message(out, 4, [&](pbf_writer& inner) { write_profile(inner, profile); });
    }
    {
        protozero::packed_field_uint32 cells(out, 5);
        for (int i = 0; i < spec.board.size(); ++i) cells.add_element(pack(spec.board[i]));
    }
    for (const auto& column : spec.refills) {
        write_message(out, 6, [&](pbf_writer& inner) {
            protozero::packed_field_uint32 pieces(inner, 1);
            for (const Cell piece : column) pieces.add_element(pack(piece));
        });
    }
    write_message(out, 7, [&](pbf_writer& allowance) {
        write_number(allowance, 1, spec.moves);
        write_number(allowance, 2, spec.seconds);
        if (!spec.boosters.empty()) write_boosters(allowance, 3, spec.boosters);
    });
    write_message(out, 8, [&](pbf_writer& goal) { write_goal(goal, spec.goal); });
    {
        protozero::packed_field_uint32 specials(out, 9);
        for (const Behavior special : spec.specials) specials.add_element(static_cast<std::uint32_t>(special));
    }
    for (const Spawn& spawn : spec.spawns) {
        write_message(out, 10, [&](pbf_writer& inner) {
            write_number(inner, 1, pack(spawn.piece));
            write_number(inner, 2, spawn.weight);
            write_number(inner, 3, spawn.most);
        });
    }
    write_number(out, 11, spec.gravity);
    // Levels were stored and hashed before they had a version.
    if (spec.rules != first_rules_version) write_number(out, 12, spec.rules);
    if (spec.terrain != Terrain{})
        write_message(out, 13, [&](pbf_writer& inner) { write_terrain(inner, spec.board, spec.terrain); });
    write_cells(out, 14, spec.board, spec.empty_cells);
    write_cells(out, 15, spec.board, spec.random_color_cells);
    {
        protozero::packed_field_uint32 colors(out, 16);
        for (const Color color : spec.deal_colors) colors.add_element(static_cast<std::uint32_t>(color));
    }
    write_number(out, 17, spec.tap_specials);
    write_number(out, 18, spec.finale);
    return bytes;
}

Result<std::shared_ptr<const Level>, std::string> decode_level(std::string_view bytes) {
    auto spec = decoding([&] { return read_level(bytes); });
    if (!spec) return spec.error();
    const auto level = Level::make(std::move(*spec));
    if (!level) return level.error().front().message;
    return *level;
}

}  // namespace match3
