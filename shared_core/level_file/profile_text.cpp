#include "profile_text.hpp"

#include "match3/rules/level.hpp"

namespace match3 {
namespace {

using namespace toml_file;

Area read_area(const toml::node& node) {
    const toml::array& edges = as_list(node, "an area");
    if (edges.size() != 4) fail(node.source(), "an area is [left, top, right, bottom]");
    const auto edge = [&](std::size_t i) {
        return static_cast<int>(as_integer(edges[i], "an area's edge", 1 - max_board_side, max_board_side - 1));
    };
    return {edge(0), edge(1), edge(2), edge(3)};
}

/// Sets the color and the flags, which must agree.
void read_rules(const toml::table& table, Profile& profile) {
    std::array<bool, 3> rules{true, true, true};
    const auto has = [&](std::string_view key) { return table.contains(key); };
    if (!has("color") && profile.taps) rules = {true, false, true};
    if (!has("color") && (has("size") || has("hit_by") || has("emits") || has("gives"))) rules = {};
    if (const auto* node = table.get("rules")) {
        rules = {};
        for (const auto& rule : as_list(*node, "rules"))
            rules[as_choice(rule, "rule", {"swap", "match", "fall"})] = true;
    }
    profile.swaps = rules[0];
    profile.falls = rules[2];
    if (const auto* node = table.get("color")) {
        profile.color = read_color(*node);
        if (!rules[1]) fail(node->source(), profile.token + " has a color, so its rules must include \"match\"");
    } else if (rules[1]) {
        fail(table.source(), profile.token + " has the \"match\" rule, so it needs a color");
    }
}

void read_firing(const toml::table& table, Profile& profile) {
    if (const auto* node = table.get("behavior")) {
        profile.behavior = static_cast<Behavior>(
            1 + as_choice(*node, "behavior", {"line", "blast", "bomb", "flyer", "growth", "countdown", "ingredient"}));
    }
    if (const auto* node = table.get("areas")) {
        for (const auto& area : as_list(*node, "areas")) profile.areas.push_back(read_area(area));
    }
    if ((profile.behavior == Behavior::line || profile.behavior == Behavior::blast) && profile.areas.empty()) {
        fail(table.source(), profile.token + " would hit nothing: give it areas, as in [[-1, -1, 1, 1]]");
    }
}

void read_size(const toml::node& node, Profile& profile) {
    const toml::array& sides = as_list(node, "size");
    if (sides.size() != 2) fail(node.source(), "size is [width, height], as in [2, 2]");
    profile.width = static_cast<int>(as_integer(sides[0], "a block's width", 1, max_board_side));
    profile.height = static_cast<int>(as_integer(sides[1], "a block's height", 1, max_board_side));
}

void read_hit_by(const toml::node& node, Profile& profile) {
    int matches = 0;
    bool specials = false;
    const auto read_one = [&](const toml::node& word) {
        const int choice = as_choice(word, "hit_by", {"matches", "R", "G", "B", "Y", "P", "O", "C", "W", "specials"});
        specials = specials || choice > max_colors;
        if (choice > max_colors) return;
        profile.only_color = static_cast<Color>(choice);
        ++matches;
    };
    if (const toml::array* words = node.as_array()) {
        for (const toml::node& word : *words) read_one(word);
    } else {
        read_one(node);
    }
    if (matches > 1 || (matches == 0 && !specials)) {
        fail(node.source(), R"(hit_by is "specials", "matches" or one color, or a pair such as ["R", "specials"])");
    }
    profile.hit_by = !specials ? HitBy::matches : matches == 0 ? HitBy::specials : HitBy::anything;
}

/// After the layers.
void read_generator(const toml::table& table, Profile& profile) {
    profile.delivers = table.contains("gives");
    if (profile.delivers && table.contains("emits")) fail(table.source(), profile.token + " either emits or gives");
    const toml::node* count = table.get("count");
    if (piece_of_generator(table) == nullptr) {
        if (count != nullptr) fail(count->source(), "count goes with emits or gives");
        return;
    }
    profile.endless = profile.layers == 0;
    profile.emit_count = 1;
    if (count != nullptr)
        profile.emit_count = static_cast<std::uint32_t>(as_integer(*count, "count", 1, max_emit_count));
}

}  // namespace

const toml::node* piece_of_generator(const toml::node& definition) {
    const toml::table* table = definition.as_table();
    return table == nullptr ? nullptr : table->get(table->contains("gives") ? "gives" : "emits");
}

Color read_color(const toml::node& node) {
    return static_cast<Color>(1 + as_choice(node, "color", {"R", "G", "B", "Y", "P", "O", "C", "W"}));
}

Profile read_profile(std::string_view name, const toml::node& definition, bool built_in, Problems& problems) {
    Profile profile{.token = upper_case(name)};
    if (!problems.attempt([&] { (void)as_table(definition, "a block"); })) return profile;
    const toml::table& table = *definition.as_table();
    if (built_in) {
        profile.plain = table["plain"].value_or(false);
    } else {
        problems.allow_keys(
            table, {"color", "rules", "points", "layers", "indestructible", "behavior", "areas", "multiplier",
                    "extra_moves", "extra_seconds", "attack", "tap", "size", "hit_by", "emits", "gives", "count"});
    }
    problems.read_key(table, "tap", [&](auto& node) { profile.taps = as_flag(node, "tap"); });
    problems.attempt([&] { read_rules(table, profile); });
    problems.attempt([&] { read_firing(table, profile); });
    problems.read_key(table, "indestructible",
                      [&](auto& node) { profile.indestructible = as_flag(node, "indestructible"); });
    problems.read_number(table, "points", 0, max_block_points, profile.points);
    // If this is wrong, the board may still name any layer without a second complaint.
    if (table.contains("layers")) profile.layers = max_layers;
    problems.read_number(table, "layers", 1, max_layers, profile.layers);
    problems.read_number(table, "multiplier", 2, max_block_multiplier, profile.multiplier);
    problems.read_number(table, "extra_moves", 1, max_block_moves, profile.extra_moves);
    problems.read_number(table, "extra_seconds", 1, max_block_seconds, profile.extra_seconds);
    problems.read_number(table, "attack", 1, max_block_attack, profile.attack);
    problems.read_key(table, "size", [&](auto& node) { read_size(node, profile); });
    problems.read_key(table, "hit_by", [&](auto& node) { read_hit_by(node, profile); });
    problems.attempt([&] { read_generator(table, profile); });
    const bool needs_layers = profile.is_large() || profile.is_guarded() || profile.is_generator();
    if (needs_layers && profile.layers == 0 && !profile.indestructible) profile.layers = 1;
    return profile;
}

}  // namespace match3
