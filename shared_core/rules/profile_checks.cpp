#include <algorithm>

#include "level_checks.hpp"

namespace match3 {
namespace {

bool fits(const Area& area) {
    const auto near = [](int offset) { return offset > -max_board_side && offset < max_board_side; };
    return near(area.left) && near(area.right) && near(area.top) && near(area.bottom) && area.left <= area.right &&
           area.top <= area.bottom;
}

Fault range_fault(const Profile& profile) {
    if (profile.color > Color::white || profile.behavior > Behavior::ingredient) return "unknown color or behavior";
    if (profile.points > max_block_points) return at_most("points", max_block_points);
    if (profile.layers > max_layers) return at_most("layers", max_layers);
    if (profile.hit_by > HitBy::specials || profile.only_color > Color::white) return "unknown hit_by";
    if (profile.width < 1 || profile.width > max_board_side || profile.height < 1 || profile.height > max_board_side) {
        return "a block's width and height are from 1 to 12";
    }
    if (profile.emit_count > max_emit_count) return at_most("a generator's count", max_emit_count);
    if (profile.multiplier == 1 || profile.multiplier > max_block_multiplier) return "a multiplier is from 2 to 10";
    if (profile.extra_moves > max_block_moves) return at_most("extra_moves", max_block_moves);
    if (profile.extra_seconds > max_block_seconds) return at_most("extra_seconds", max_block_seconds);
    if (profile.attack > max_block_attack) return at_most("attack", max_block_attack);
    if (profile.areas.size() > max_areas_per_profile) return at_most("the number of areas", max_areas_per_profile);
    if (!std::all_of(profile.areas.begin(), profile.areas.end(), fits)) {
        return "an area is [left, top, right, bottom], each from -11 to 11, with left <= right and top <= bottom";
    }
    return std::nullopt;
}

/// Whether the profile's parts make sense together.
Fault mix_fault(const Profile& profile) {
    const bool colored = profile.color != Color::none;
    const bool layered = profile.layers != 0;
    const bool does_more = profile.behavior != Behavior::none || profile.special() || profile.has_effects();
    if (profile.indestructible && (colored || layered || does_more)) {
        return "an indestructible block cannot match, have layers or fire, and has no behavior or effects";
    }
    if (profile.plain && (!colored || !profile.swaps || !profile.falls || layered || does_more)) {
        return "a plain piece swaps, matches and falls, and does nothing else";
    }
    if (profile.behavior == Behavior::growth &&
        (colored || profile.swaps || profile.falls || !layered || profile.special())) {
        return "a growth has layers and rules = [], and no areas";
    }
    if (profile.behavior == Behavior::countdown && (layered || profile.special())) {
        return "a countdown has no layers or areas";
    }
    if (profile.behavior == Behavior::ingredient && (colored || !profile.falls || layered || profile.special())) {
        return "an ingredient falls, and has no color, layers or areas";
    }
    return std::nullopt;
}

/// The same for the parts that came with rules version 2.
Fault later_mix_fault(const Profile& profile) {
    const bool colored = profile.color != Color::none;
    const bool layered = profile.layers != 0;
    const bool acts = profile.behavior != Behavior::none;
    if (profile.taps && (!profile.special() || !profile.swaps || colored || layered)) {
        return "a block that fires by a tap is a special that swaps, and has no color or layers";
    }
    if (profile.is_large() && (profile.swaps || profile.falls || colored || acts || profile.special() ||
                               !(layered || profile.indestructible))) {
        return "a block of several cells has rules = [], has layers or is indestructible, and has no behavior or areas";
    }
    if ((profile.is_guarded() || profile.is_generator()) && (!layered || colored || profile.special())) {
        return std::string(profile.is_generator() ? "a generator" : "a block with hit_by") +
               " has layers and no color, and is no special";
    }
    if (profile.hit_by == HitBy::specials && profile.only_color != Color::none) {
        return "a block that only specials hit has no color of match that hits it";
    }
    if (!profile.is_generator() && (profile.emits != Cell{} || profile.delivers || profile.endless)) {
        return "a generator's count is at least 1";
    }
    if (profile.endless && (profile.layers != 1 || acts))
        return "a generator that never breaks has one layer and no behavior";
    return std::nullopt;
}

}  // namespace

Fault token_fault(const std::string& token) {
    const auto visible = [](char c) { return c > ' ' && c <= '~'; };
    if (!token.empty() && token.size() <= max_token_length && std::all_of(token.begin(), token.end(), visible)) {
        return std::nullopt;
    }
    return "name is 1 to " + std::to_string(max_token_length) + " ASCII characters with no space";
}

Fault profile_fault(const Profile& profile) {
    if (auto fault = token_fault(profile.token)) return "a block's " + *fault;
    if (auto fault = range_fault(profile)) return fault;
    if (auto fault = mix_fault(profile)) return fault;
    return later_mix_fault(profile);
}

}  // namespace match3
