#include "wire/readers.hpp"

namespace match3::client {
namespace {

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

std::optional<Shot> read_shot(std::string_view bytes, int width) {
    Shot shot;
    bool known = false;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case varint(1): shot.at = position(field.uint32(), width); continue;
            case delimited(2): {
                // Any farther is off the board, and would only put sums at risk of overflow.
                const auto near = [](int offset) { return std::clamp(offset, -max_board_side, max_board_side); };
                const match3_area area = read_area(field.bytes());
                shot.what = Area{near(area.left), near(area.top), near(area.right), near(area.bottom)};
                break;
            }
            case varint(3): shot.what = static_cast<Color>(field.uint32()); break;
            case varint(4): shot.what = position(field.uint32(), width); break;
            default: continue;
        }
        known = true;
    }
    return known ? std::optional(shot) : std::nullopt;
}

std::vector<Slide> triples(const std::vector<std::uint32_t>& numbers, int width) {
    require(numbers.size() % 3 == 0);
    std::vector<Slide> slides;
    for (std::size_t i = 0; i < numbers.size(); i += 3) {
        slides.push_back(
            {position(numbers[i], width), {position(numbers[i + 1], width), position(numbers[i + 2], width)}});
    }
    return slides;
}

void append(const Fields& field, std::size_t limit, std::vector<std::uint32_t>& numbers) {
    field.each_uint32([&](std::uint32_t number) {
        require(numbers.size() < limit);
        numbers.push_back(number);
    });
}

Wave read_wave(std::string_view bytes, int width) {
    Wave wave;
    Numbers cleared, changed, made, moved, entered;
    std::vector<std::uint32_t> slides;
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
            case delimited(7):
                require(wave.shots.size() < max_shots);
                if (const auto shot = read_shot(field.bytes(), width)) wave.shots.push_back(*shot);
                break;
            case varint(8):
            case delimited(8): append(field, 3 * max_slides, slides); break;
            case varint(9):
            case delimited(9): append(field, max_targets, wave.collected); break;
        }
    }
    wave.cleared.reserve(cleared.size());
    for (std::size_t i = 0; i < cleared.size(); ++i) wave.cleared.push_back(position(cleared[i], width));
    wave.changed = pairs<Placement>(changed, width, unpack);
    wave.made = pairs<Placement>(made, width, unpack);
    wave.moved = pairs<Movement>(moved, width, [width](std::uint32_t to) { return position(to, width); });
    wave.entered = pairs<Placement>(entered, width, unpack);
    wave.slides = triples(slides, width);
    return wave;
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

Move read_boost(std::string_view bytes) {
    Move boost;
    for (Fields field(bytes); field.next();) {
        if (field.key() == varint(1)) boost.booster = field.uint32();
        if (field.key() == delimited(2)) boost.cells = read_swap(field.bytes());
    }
    return boost;
}

Boosters read_boosters(std::string_view bytes) {
    Boosters boosters{};
    for (std::uint32_t booster = 1; booster < boosters.size(); ++booster)
        boosters[booster] = read_number(bytes, booster);
    return boosters;
}

match3_turn read_turn(std::string_view bytes) {
    match3_turn turn{};
    std::size_t seats = 0;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case varint(1): turn.seat = field.uint32(); break;
            case varint(2): turn.round = field.uint32(); break;
            case varint(3): turn.moves_left = field.uint32(); break;
            case varint(4): turn.extra_move_earned = field.boolean(); break;
            case varint(5):
            case delimited(5):
                field.each_uint32([&](std::uint32_t score) {
                    require(seats < std::size(turn.scores));
                    turn.scores[seats++] = score;
                });
                break;
        }
    }
    // A host may use it as an index.
    require(turn.seat < std::size(turn.scores));
    return turn;
}

Ending read_ending(std::string_view bytes) {
    Ending ending;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case varint(1): ending.reason = field.uint32(); break;
            case delimited(2):
                ending.seats.push_back(
                    {read_number(field.bytes(), 1), read_number(field.bytes(), 4), read_number(field.bytes(), 5)});
                break;
        }
    }
    require(ending.reason != 0);
    return ending;
}

}  // namespace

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
            case varint(9): state.moves_left = field.uint32(); break;
            case varint(10):
            case delimited(10): append(field, max_targets, state.targets_left); break;
            case delimited(11): state.boosters = read_boosters(field.bytes()); break;
            case delimited(12):
                state.continue_offer = {read_number(field.bytes(), 1), read_number(field.bytes(), 2)};
                break;
            case delimited(13): state.turn = read_turn(field.bytes()); break;
            case varint(14): state.finished = field.boolean(); break;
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
            case delimited(5): update.diff.aftermath = read_wave(field.bytes(), width); break;
            case delimited(6): update.boost = read_boost(field.bytes()); break;
            case varint(7): update.diff.bonus = field.uint32(); break;
            case varint(8): update.seat = field.uint32(); break;
        }
    }
    return update;
}

}  // namespace match3::client
