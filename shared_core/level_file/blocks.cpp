#include "blocks.hpp"

#include <algorithm>

#include "match3/model/embedded_file.hpp"

namespace match3 {

std::span<const EmbeddedFile> built_in_block_files();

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

Profile read_profile(std::string_view name, const toml::table& table) {
    Profile profile{.token = upper_case(name)};
    read_rules(table, profile);
    if (const auto* node = table.get("points")) {
        profile.points = static_cast<std::uint32_t>(as_integer(*node, "points", 0, max_block_points));
    }
    if (const auto* node = table.get("layers")) {
        profile.layers = static_cast<std::uint32_t>(as_integer(*node, "layers", 1, max_layers));
    }
    if (const auto* node = table.get("plain")) profile.plain = as_flag(*node, "plain");
    if (const auto* node = table.get("indestructible")) profile.indestructible = as_flag(*node, "indestructible");
    if (const auto* node = table.get("behavior")) profile.behavior = as_behavior(*node, "behavior");
    if (const auto* node = table.get("areas")) {
        for (const auto& area : as_list(*node, "areas")) profile.areas.push_back(read_area(area));
    }
    if ((profile.behavior == Behavior::line || profile.behavior == Behavior::blast) && profile.areas.empty()) {
        fail(table.source(), profile.token + " would hit nothing: give it areas, as in [[-1, -1, 1, 1]]");
    }
    return profile;
}

std::vector<Profile> read_built_in() {
    const EmbeddedFile file = built_in_block_files().front();
    const toml::table document = parse(file.bytes, std::string(file.path));
    std::vector<std::pair<toml::source_index, Profile>> by_line;
    for (const auto& [name, node] : *document["blocks"].as_table()) {
        by_line.emplace_back(name.source().begin.line, read_profile(name.str(), as_table(node, "a block")));
    }
    std::sort(by_line.begin(), by_line.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<Profile> profiles;
    profiles.reserve(by_line.size());
    for (auto& [line, profile] : by_line) profiles.push_back(std::move(profile));
    return profiles;
}

/// The layers that the token asks of the profile: 0 if it has none, nothing if the token is another block's.
std::optional<std::uint32_t> layers_named(const Profile& profile, std::string_view token) {
    if (token == profile.token) return profile.layers;
    if (token.size() != profile.token.size() + 1 || !token.starts_with(profile.token)) return std::nullopt;
    const auto digit = static_cast<std::uint32_t>(token.back() - '0');
    return digit >= 1 && digit <= profile.layers ? std::optional(digit) : std::nullopt;
}

template <class Visit>
void for_each_block(LevelSpec& spec, Visit visit) {
    for (int i = 0; i < spec.board.size(); ++i) visit(spec.board[i].block);
    for (auto& column : spec.refills) {
        for (Cell& piece : column) visit(piece.block);
    }
}

}  // namespace

Behavior as_behavior(const toml::node& node, std::string_view name) {
    return static_cast<Behavior>(1 + as_choice(node, name, {"line", "blast", "bomb", "flyer"}));
}

Blocks::Blocks(const toml::node* own) {
    static const std::vector<Profile> built_in = read_built_in();
    profiles_ = built_in;
    definitions_.resize(profiles_.size());
    if (own == nullptr) return;

    // In the order of their upper-case names, so that neither the file's order nor its letter case changes the hash.
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [name, node] : as_table(*own, "blocks")) entries.emplace_back(&name, &node);
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
        return upper_case(a.first->str()) < upper_case(b.first->str());
    });
    for (const auto& [name, node] : entries) add_own(*name, *node);
}

void Blocks::add_own(const toml::key& name, const toml::node& definition) {
    if (profiles_.size() == max_profiles) fail(name.source(), "the level has too many kinds of block");
    // A layered block's tokens are its name and a digit. Shorter names sort first, so only a built-in or an
    // earlier block can already own this one.
    if (name.str() == "_" || find(name.str())) {
        fail(name.source(), in_quotes(name.str()) + " already means another block; choose another name");
    }
    const toml::table& table = as_table(definition, "a block");
    allow_keys(table, {"color", "rules", "points", "layers", "indestructible", "behavior", "areas"});
    profiles_.push_back(read_profile(name.str(), table));
    definitions_.push_back(&definition);
}

std::optional<Cell> Blocks::find(std::string_view token) const {
    if (token == "?") return Cell{};
    if (token == ".") return Cell{.floor = Floor::hole};
    const std::string upper = upper_case(token);
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
        if (const auto layers = layers_named(profiles_[i], upper)) {
            return Cell{static_cast<BlockId>(i + 1), static_cast<std::uint8_t>(*layers)};
        }
    }
    return std::nullopt;
}

void Blocks::resolve(LevelSpec& spec) {
    std::array<bool, max_profiles + 1> named{};
    for_each_block(spec, [&](BlockId block) { named[block] = true; });

    std::array<bool, max_colors + 1> color_in_play{true};
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
        const int color = static_cast<int>(profiles_[i].color);
        named[i + 1] = named[i + 1] || definitions_[i] != nullptr || (profiles_[i].plain && color <= spec.colors);
        color_in_play[color] = color_in_play[color] || named[i + 1];
    }

    std::array<BlockId, max_profiles + 1> renumbered{};
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
        const Profile& profile = profiles_[i];
        const bool made =
            color_in_play[static_cast<int>(profile.color)] &&
            std::find(spec.specials.begin(), spec.specials.end(), profile.behavior) != spec.specials.end();
        if (!named[i + 1] && !made) continue;
        spec.profiles.push_back(profile);
        kept_.push_back(definitions_[i]);
        renumbered[i + 1] = static_cast<BlockId>(spec.profiles.size());
    }
    for_each_block(spec, [&](BlockId& block) { block = renumbered[block]; });
}

}  // namespace match3
