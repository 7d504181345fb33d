#include "wire/decode.hpp"

#include <algorithm>

#include "wire/fields.hpp"

namespace match3::client {
namespace {

/// One repeated field. None has more than two numbers for each cell.
class Numbers {
public:
    void append(const Fields& field) {
        field.each_uint32([this](std::uint32_t number) {
            require(size_ < numbers_.size());
            numbers_[size_++] = number;
        });
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    std::uint32_t operator[](std::size_t i) const { return numbers_[i]; }

private:
    std::array<std::uint32_t, 2 * max_cells> numbers_;
    std::size_t size_ = 0;
};

Position position(std::uint32_t index, int width) {
    require(index < max_cells);
    return {static_cast<int>(index) % width, static_cast<int>(index) / width};
}

template <class Item, class MakeSecond>
std::vector<Item> pairs(const Numbers& numbers, int width, MakeSecond make_second) {
    require(numbers.size() % 2 == 0);
    std::vector<Item> items;
    items.reserve(numbers.size() / 2);
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
        items.push_back({position(numbers[i], width), make_second(numbers[i + 1])});
    }
    return items;
}

Wave read_wave(std::string_view bytes, int width) {
    Wave wave;
    Numbers cleared, changed, made, moved, entered;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case varint(1):
            case delimited(1): cleared.append(field); break;
            case varint(2):
            case delimited(2): changed.append(field); break;
            case varint(3):
            case delimited(3): made.append(field); break;
            case varint(4):
            case delimited(4): moved.append(field); break;
            case varint(5):
            case delimited(5): entered.append(field); break;
            case varint(6): wave.points = field.uint32(); break;
        }
    }
    wave.cleared.reserve(cleared.size());
    for (std::size_t i = 0; i < cleared.size(); ++i) wave.cleared.push_back(position(cleared[i], width));
    wave.changed = pairs<Placement>(changed, width, unpack);
    wave.made = pairs<Placement>(made, width, unpack);
    wave.moved = pairs<Movement>(moved, width, [width](std::uint32_t to) { return position(to, width); });
    wave.entered = pairs<Placement>(entered, width, unpack);
    return wave;
}

Digest read_digest(std::string_view bytes) {
    Digest digest;
    require(bytes.size() == digest.size());
    std::copy(bytes.begin(), bytes.end(), digest.begin());
    return digest;
}

/// For messages of which the core needs one number.
std::uint32_t read_number(std::string_view bytes, std::uint32_t field_number) {
    std::uint32_t value = 0;
    for (Fields field(bytes); field.next();) {
        if (field.key() == varint(field_number)) value = field.uint32();
    }
    return value;
}

Swap read_swap(std::string_view bytes) {
    Swap swap;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case varint(1): swap.from.x = field.int32(); break;
            case varint(2): swap.from.y = field.int32(); break;
            case varint(3): swap.to.x = field.int32(); break;
            case varint(4): swap.to.y = field.int32(); break;
        }
    }
    return swap;
}

Ending read_ending(std::string_view bytes) {
    Ending ending;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case varint(1): ending.reason = field.uint32(); break;
            case delimited(2): ending.verdicts.push_back(read_number(field.bytes(), 1)); break;
        }
    }
    require(ending.reason != 0);
    return ending;
}

State read_state(std::string_view bytes) {
    State state;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case varint(1): state.number = field.uint32(); break;
            case fixed32(2): state.checksum = field.uint32(); break;
            case varint(3): state.score = field.uint32(); break;
            case varint(4): state.moves = field.uint32(); break;
            case varint(5): state.time_left_ms = field.uint32(); break;
            case delimited(6): state.hint = read_swap(field.bytes()); break;
            case delimited(7): state.ending = read_ending(field.bytes()); break;
            case delimited(8): state.secret = read_digest(field.bytes()); break;
        }
    }
    return state;
}

Update read_update(std::string_view bytes, int width) {
    Update update;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case delimited(1): update.diff.swap = read_swap(field.bytes()); break;
            case delimited(2):
                require(update.diff.waves.size() < max_waves);
                update.diff.waves.push_back(read_wave(field.bytes(), width));
                break;
            case delimited(3): update.diff.shuffle = read_wave(field.bytes(), width); break;
            case delimited(4): update.state = read_state(field.bytes()); break;
        }
    }
    return update;
}

match3_area read_area(std::string_view bytes) {
    match3_area area{};
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case varint(1): area.left = field.sint32(); break;
            case varint(2): area.top = field.sint32(); break;
            case varint(3): area.right = field.sint32(); break;
            case varint(4): area.bottom = field.sint32(); break;
        }
    }
    return area;
}

Profile read_profile(std::string_view bytes) {
    Profile profile;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case delimited(1): profile.token = field.bytes(); break;
            case varint(2): profile.traits.color = field.uint32(); break;
            case varint(3): profile.traits.swaps = field.boolean(); break;
            case varint(4): profile.traits.falls = field.boolean(); break;
            case varint(5): profile.traits.points = field.uint32(); break;
            case varint(6): profile.traits.plain = field.boolean(); break;
            case varint(7): profile.traits.indestructible = field.boolean(); break;
            case varint(8): profile.traits.layers = field.uint32(); break;
            case varint(9): profile.traits.behavior = field.uint32(); break;
            case delimited(10):
                require(profile.areas.size() < max_cells);
                profile.areas.push_back(read_area(field.bytes()));
                break;
        }
    }
    return profile;
}

Tolerances read_touch(std::string_view bytes) {
    // A field that is left out is 0, which a level may mean.
    Tolerances touch{0, 0, 0, 0};
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case fixed32(1): touch.swipe_distance = field.float32(); break;
            case fixed32(2): touch.swipe_diagonal = field.float32(); break;
            case fixed32(3): touch.swipe_straight = field.float32(); break;
            case fixed32(4): touch.tap_reach = field.float32(); break;
        }
    }
    // With no distance, every tap would be a swipe.
    return touch.swipe_distance > 0 ? touch : Tolerances{};
}

Tolerances read_look(std::string_view bytes) {
    Tolerances touch;
    for (Fields field(bytes); field.next();) {
        if (field.key() == delimited(4)) touch = read_touch(field.bytes());
    }
    return touch;
}

Grid make_grid(int width, int height, const Numbers& cells, std::size_t profile_count) {
    for (const int side : {width, height}) require(side >= min_board_side && side <= max_board_side);
    Grid grid(width, height);
    require(cells.size() == static_cast<std::size_t>(grid.size()));
    for (int i = 0; i < grid.size(); ++i) {
        grid[i] = unpack(cells[i]);
        require(grid[i].block <= profile_count);
    }
    return grid;
}

Snapshot read_snapshot(std::string_view bytes) {
    Snapshot snapshot{.body = bytes};
    int width = 0;
    int height = 0;
    Numbers cells;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case delimited(1): snapshot.game_id = field.bytes(); break;
            case varint(2): snapshot.mode = field.uint32(); break;
            case varint(3): snapshot.seat = field.uint32(); break;
            case delimited(4): snapshot.level = field.bytes(); break;
            case delimited(7): snapshot.commitment = read_digest(field.bytes()); break;
            case delimited(8): snapshot.tolerances = read_look(field.bytes()); break;
            case delimited(9): snapshot.goal_score = read_number(field.bytes(), 1); break;
            case delimited(10):
                snapshot.move_limit = read_number(field.bytes(), 1);
                snapshot.time_limit_seconds = read_number(field.bytes(), 2);
                break;
            case delimited(11):
                require(snapshot.profiles.size() < max_profiles);
                snapshot.profiles.push_back(read_profile(field.bytes()));
                break;
            case varint(12): width = field.int32(); break;
            case varint(13): height = field.int32(); break;
            case varint(14):
            case delimited(14): cells.append(field); break;
            case delimited(15): snapshot.state = read_state(field.bytes()); break;
        }
    }
    snapshot.grid = make_grid(width, height, cells, snapshot.profiles.size());
    require(checksum(snapshot.grid) == snapshot.state.checksum);
    return snapshot;
}

Offer read_offer(std::string_view bytes) {
    std::string_view game_id;
    std::string_view commitment;
    for (Fields field(bytes); field.next();) {
        if (field.key() == delimited(1)) game_id = field.bytes();
        if (field.key() == delimited(2)) commitment = field.bytes();
    }
    return {game_id, read_digest(commitment)};
}

Error read_error(std::string_view bytes) {
    return {read_number(bytes, 1), bytes};
}

JoinRefused read_join_refused(std::string_view bytes) {
    JoinRefused refused;
    for (Fields field(bytes); field.next();) {
        if (field.key() == delimited(1)) refused.game_id = field.bytes();
        if (field.key() == delimited(2)) refused.error = read_error(field.bytes());
    }
    return refused;
}

ServerMessage read_message(std::string_view frame, int board_width) {
    ServerMessage message;
    for (Fields field(frame); field.next();) {
        const std::string_view body = field.bytes();
        switch (field.key()) {
            case delimited(1): message = Welcome{body}; break;
            case delimited(3): message = read_offer(body); break;
            case delimited(4): message = read_snapshot(body); break;
            case delimited(5): message = read_update(body, board_width); break;
            case delimited(6): message = Refusal{read_number(body, 1), read_number(body, 2)}; break;
            case delimited(7): message = read_join_refused(body); break;
            case delimited(8): message = read_error(body); break;
            case delimited(15): message = LobbyEvent{body}; break;
        }
    }
    return message;
}

}  // namespace

std::optional<ServerMessage> decode(std::string_view frame, int board_width) {
    if (frame.size() > max_frame_bytes) return std::nullopt;
    try {
        return read_message(frame, board_width);
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

}  // namespace match3::client
