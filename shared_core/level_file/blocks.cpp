#include "blocks.hpp"

#include <algorithm>
#include <charconv>

#include "match3/model/embedded_file.hpp"
#include "profile_text.hpp"

namespace match3 {

std::span<const EmbeddedFile> built_in_block_files();

namespace {

using namespace toml_file;

std::vector<Profile> read_built_in() {
    const EmbeddedFile file = built_in_block_files().front();
    const toml::table document = parse(file.bytes, std::string(file.path));
    Problems problems;
    std::vector<std::pair<toml::source_index, Profile>> by_line;
    for (const auto& [name, node] : *document["blocks"].as_table()) {
        by_line.emplace_back(name.source().begin.line, read_profile(name.str(), node, true, problems));
    }
    MATCH3_CHECK(problems.empty());
    std::sort(by_line.begin(), by_line.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<Profile> profiles;
    profiles.reserve(by_line.size());
    for (auto& [line, profile] : by_line) profiles.push_back(std::move(profile));
    return profiles;
}

/// The counter that the token asks of the profile, or nothing if the token is another block's.
std::optional<std::uint32_t> counter_named(const Profile& profile, std::string_view token) {
    if (!token.starts_with(profile.token)) return std::nullopt;
    const std::string_view digits = token.substr(profile.token.size());
    if (digits.empty()) return profile.layers;
    std::uint32_t counter = 0;
    const bool is_number = std::from_chars(digits.begin(), digits.end(), counter).ptr == digits.end();
    const std::uint32_t most = profile.behavior == Behavior::countdown ? max_countdown : profile.layers;
    return is_number && counter >= 1 && counter <= most ? std::optional(counter) : std::nullopt;
}

template <class Visit>
void for_each_block(LevelSpec& spec, Visit visit) {
    for (int i = 0; i < spec.board.size(); ++i) visit(spec.board[i].block);
    for (auto& column : spec.refills) {
        for (Cell& piece : column) visit(piece.block);
    }
    for (Spawn& spawn : spec.spawns) visit(spawn.piece.block);
    for (Target& target : spec.goal.targets) {
        if (auto* block = std::get_if<BlockId>(&target.what)) visit(*block);
    }
}

}  // namespace

Blocks::Blocks(const toml::node* own, Problems& problems) {
    static const std::vector<Profile> built_in = read_built_in();
    profiles_ = built_in;
    definitions_.resize(profiles_.size());
    if (own == nullptr || !problems.attempt([&] { (void)as_table(*own, "blocks"); })) return;

    // In the order of their upper-case names, so that neither the file's order nor its letter case changes the hash.
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [name, node] : *own->as_table()) entries.emplace_back(&name, &node);
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
        return upper_case(a.first->str()) < upper_case(b.first->str());
    });
    for (const auto& [name, node] : entries) {
        if (profiles_.size() == max_profiles) {
            problems.add(name->source(), "the level has too many kinds of block");
            return;
        }
        add_own(*name, *node, problems);
    }
}

void Blocks::add_own(const toml::key& name, const toml::node& definition, Problems& problems) {
    // The tokens of a block with a counter are its name and a number. Shorter names sort first, so only a built-in
    // or an earlier block can already own this one.
    if (name.str() == "_" || find(name.str())) {
        return problems.add(name.source(), in_quotes(name.str()) + " already means another block; choose another name");
    }
    if (name.str().find_first_of("[]~=") != std::string_view::npos) {
        problems.add(name.source(), "a block's name cannot hold [, ], ~ or =, which draw locks, jelly and exits");
    }
    profiles_.push_back(read_profile(name.str(), definition, false, problems));
    definitions_.push_back(&definition);
}

std::optional<Cell> Blocks::find(std::string_view token) const {
    if (token == "?") return Cell{};
    if (token == ".") return Cell{.floor = Floor::hole};
    const std::string upper = upper_case(token);
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
        if (const auto counter = counter_named(profiles_[i], upper)) {
            return Cell{static_cast<BlockId>(i + 1), static_cast<std::uint8_t>(*counter)};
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
        const bool random = profiles_[i].plain && spec.spawns.empty() && color <= spec.colors;
        named[i + 1] = named[i + 1] || definitions_[i] != nullptr || random;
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
