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
    if (const auto* node = table.get("rules")) {
        rules = {};
        for (const auto& rule : as_list(*node, "rules"))
            rules[as_choice(rule, "rule", {"swap", "match", "fall"})] = true;
    }
    profile.swaps = rules[0];
    profile.falls = rules[2];
    if (const auto* node = table.get("color")) {
        profile.color = static_cast<Color>(1 + as_choice(*node, "color", {"R", "G", "B", "Y", "P", "O", "C", "W"}));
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

}  // namespace

Profile read_profile(std::string_view name, const toml::node& definition, bool built_in, Problems& problems) {
    Profile profile{.token = upper_case(name)};
    if (!problems.attempt([&] { (void)as_table(definition, "a block"); })) return profile;
    const toml::table& table = *definition.as_table();
    if (built_in) {
        profile.plain = table["plain"].value_or(false);
    } else {
        problems.allow_keys(table, {"color", "rules", "points", "layers", "indestructible", "behavior", "areas",
                                    "multiplier", "extra_moves", "extra_seconds", "attack"});
    }
    problems.attempt([&] { read_rules(table, profile); });
    problems.attempt([&] { read_firing(table, profile); });
    problems.read_key(table, "indestructible",
                      [&](auto& node) { profile.indestructible = as_flag(node, "indestructible"); });
    problems.read_number(table, "points", 0, max_block_points, profile.points);
    // If this is wrong, the board may still name any layer without a second complaint.
    if (table.contains("layers")) profile.layers = max_first_layers;
    problems.read_number(table, "layers", 1, max_first_layers, profile.layers);
    problems.read_number(table, "multiplier", 2, max_block_multiplier, profile.multiplier);
    problems.read_number(table, "extra_moves", 1, max_block_moves, profile.extra_moves);
    problems.read_number(table, "extra_seconds", 1, max_block_seconds, profile.extra_seconds);
    problems.read_number(table, "attack", 1, max_block_attack, profile.attack);
    return profile;
}

}  // namespace match3
