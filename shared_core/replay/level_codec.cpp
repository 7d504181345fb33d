// The field numbers are those of `Level` in replay.proto. Tests hold this against libprotobuf.

#include "fields.hpp"
#include "match3/replay/record.hpp"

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
    for (Fields in(bytes, "a profile"); in.next();) {
        switch (in.number()) {
            case 1: profile.token = in.bytes(); break;
            case 2: profile.color = in.enumerator(Color::white); break;
            case 3: profile.swaps = in.flag(); break;
            case 4: profile.falls = in.flag(); break;
            case 5: profile.points = in.uint32(); break;
            case 6: profile.plain = in.flag(); break;
            case 7: profile.indestructible = in.flag(); break;
            case 8: profile.layers = in.uint32(); break;
            case 9: profile.behavior = in.enumerator(Behavior::flyer); break;
            case 10: profile.areas.push_back(read_area(in.bytes())); break;
            default: in.unknown();
        }
    }
    return profile;
}

std::vector<Cell> read_refill(std::string_view bytes) {
    std::vector<Cell> pieces;
    for (Fields in(bytes, "a refill"); in.next();) {
        if (in.number() != 1) in.unknown();
        in.packed([&](std::uint32_t piece) { pieces.push_back(unpack(piece)); });
    }
    return pieces;
}

/// For a message whose fields are numbers, from field 1 on.
void read_numbers(Fields in, std::initializer_list<std::uint32_t*> numbers) {
    while (in.next()) {
        if (in.number() > numbers.size()) in.unknown();
        std::uint32_t* number = numbers.begin()[in.number() - 1];
        *number = in.uint32();
    }
}

LevelSpec read_level(std::string_view bytes) {
    LevelSpec spec{.colors = 0};
    int width = 0;
    int height = 0;
    std::vector<Cell> cells;
    for (Fields in(bytes, "the level"); in.next();) {
        switch (in.number()) {
            case 1: width = in.integer<int>(max_board_side); break;
            case 2: height = in.integer<int>(max_board_side); break;
            case 3: spec.colors = in.integer<int>(max_colors); break;
            case 4: spec.profiles.push_back(read_profile(in.bytes())); break;
            case 5: in.packed([&](std::uint32_t cell) { cells.push_back(unpack(cell)); }); break;
            case 6: spec.refills.push_back(read_refill(in.bytes())); break;
            case 7: read_numbers({in.bytes(), "the allowance"}, {&spec.moves, &spec.seconds}); break;
            case 8: read_numbers({in.bytes(), "the goal"}, {&spec.goal_score}); break;
            case 9:
                in.packed([&](std::uint32_t special) {
                    if (special > static_cast<std::uint32_t>(Behavior::flyer)) in.fail("is out of range");
                    spec.specials.push_back(static_cast<Behavior>(special));
                });
                break;
            default: in.unknown();
        }
        if (spec.profiles.size() > max_profiles || spec.refills.size() > max_board_side) in.fail("comes too often");
    }
    if (width < min_board_side || height < min_board_side || static_cast<int>(cells.size()) != width * height) {
        throw Malformed("the board's cells do not fit its size");
    }
    spec.board = Grid(width, height);
    for (int i = 0; i < spec.board.size(); ++i) spec.board[i] = cells[i];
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
    });
    write_message(out, 8, [&](pbf_writer& goal) { write_number(goal, 1, spec.goal_score); });
    {
        protozero::packed_field_uint32 specials(out, 9);
        for (const Behavior special : spec.specials) specials.add_element(static_cast<std::uint32_t>(special));
    }
    return bytes;
}

Result<std::shared_ptr<const Level>, std::string> decode_level(std::string_view bytes) {
    auto spec = decoding([&] { return read_level(bytes); });
    if (!spec) return spec.error();
    const auto level = Level::make(std::move(*spec));
    if (!level) return level.error().message;
    return *level;
}

}  // namespace match3
