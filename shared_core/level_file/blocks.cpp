#include "blocks.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "board_text.hpp"
#include "match3/model/embedded_file.hpp"
#include "profile_text.hpp"

namespace match3 {

std::span<const EmbeddedFile> built_in_block_files();

namespace {

using namespace toml_file;

struct BuiltInBlock {
    Profile profile;
    /// The token of a generator's piece.
    std::string piece;
};

std::vector<BuiltInBlock> read_built_in(std::string_view table) {
    const EmbeddedFile file = built_in_block_files().front();
    const toml::table document = parse(file.bytes, std::string(file.path));
    Problems problems;
    std::map<toml::source_index, BuiltInBlock> by_line;
    for (const auto& [name, node] : *document[table].as_table()) {
        const toml::node* piece = piece_of_generator(node);
        by_line[name.source().begin.line] = {read_profile(name.str(), node, true, problems),
                                             piece != nullptr ? as_text(*piece, "a piece") : ""};
    }
    MATCH3_CHECK(problems.empty());
    std::vector<BuiltInBlock> blocks;
    blocks.reserve(by_line.size());
    for (auto& [line, block] : by_line) blocks.push_back(std::move(block));
    return blocks;
}

/// The colors that the first board will have. The spawns' blocks must not have been renumbered.
std::vector<Color> colors_to_deal(const LevelSpec& spec) {
    std::vector<Color> colors = spec.deal_colors;
    for (int i = 1; i <= max_colors && spec.deal_colors.empty(); ++i) {
        const auto spawns_freely = [&](const Spawn& spawn) { return spawn.piece.block == i && spawn.most == 0; };
        if (spec.spawns.empty() ? i <= spec.colors
                                : std::any_of(spec.spawns.begin(), spec.spawns.end(), spawns_freely)) {
            colors.push_back(static_cast<Color>(i));
        }
    }
    return colors;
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
    for (Spawner& spawner : spec.terrain.spawners) {
        for (Spawn& spawn : spawner.spawns) visit(spawn.piece.block);
    }
    for (Profile& profile : spec.profiles) visit(profile.emits.block);
    for (Target& target : spec.goal.targets) {
        if (auto* block = std::get_if<BlockId>(&target.what)) visit(*block);
    }
}

}  // namespace

Blocks::Blocks(const toml::node* own, Problems& problems) {
    static const std::vector<BuiltInBlock> first = read_built_in("blocks");
    static const std::vector<BuiltInBlock> later = read_built_in("later_blocks");
    profiles_.reserve(first.size() + later.size());
    for (const BuiltInBlock& block : first) profiles_.push_back(block.profile);
    definitions_.resize(profiles_.size());
    if (own != nullptr && problems.attempt([&] { (void)as_table(*own, "blocks"); })) add_own(*own, problems);

    for (const auto& [profile, piece] : later) {
        if (profiles_.size() == max_profiles || (own != nullptr && find(profile.token))) continue;
        profiles_.push_back(profile);
        if (profile.is_generator()) profiles_.back().emits = find(piece).value_or(Cell{});
    }
    definitions_.resize(profiles_.size());
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
        if (definitions_[i] == nullptr || !profiles_[i].is_generator()) continue;
        const toml::node& piece = *piece_of_generator(*definitions_[i]);
        problems.attempt(
            [&] { profiles_[i].emits = read_cell(as_text(piece, "a generator's piece"), piece.source(), *this); });
    }
}

void Blocks::add_own(const toml::node& own, Problems& problems) {
    // In the order of their upper-case names, so that neither the file's order nor its letter case changes the hash.
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [name, node] : *own.as_table()) entries.emplace_back(&name, &node);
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

std::optional<Cell> Blocks::find_in_any_color(std::string_view token) const {
    const bool fits =
        token.size() >= 2 && token[0] == '?' && std::string_view("-|*^!").find(token[1]) != std::string_view::npos;
    const auto red = fits ? find("R" + std::string(token.substr(1))) : std::nullopt;
    return red && definitions_[red->block - 1] == nullptr ? red : std::nullopt;
}

std::array<bool, max_profiles + 1> Blocks::find_named(LevelSpec& spec) const {
    std::array<bool, max_profiles + 1> named{};
    // The built-in colors of one block stand in a row, from red on.
    const std::vector<Color> dealt = colors_to_deal(spec);
    for (const Position at : spec.random_color_cells) {
        const int red = spec.board[at].block;
        for (const Color color : dealt) {
            spec.board[at].block = static_cast<BlockId>(red + static_cast<int>(color) - 1);
            named[spec.board[at].block] = true;
        }
    }
    for (const Color color : dealt) named[plain(color)] = true;
    for_each_block(spec, [&](BlockId block) { named[block] = true; });
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
        const Profile& profile = profiles_[i];
        const bool random = profile.plain && spec.spawns.empty() && static_cast<int>(profile.color) <= spec.colors;
        named[i + 1] = named[i + 1] || definitions_[i] != nullptr || random;
    }
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
        if (named[i + 1]) named[profiles_[i].emits.block] = true;
    }
    return named;
}

void Blocks::resolve(LevelSpec& spec) {
    const std::array<bool, max_profiles + 1> named = find_named(spec);
    std::array<bool, max_colors + 1> color_in_play{true};
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
        if (named[i + 1]) color_in_play[static_cast<int>(profiles_[i].color)] = true;
    }

    std::array<BlockId, max_profiles + 1> renumbered{};
    for (std::size_t i = 0; i < profiles_.size(); ++i) {
        Profile& profile = profiles_[i];
        if (profile.behavior == Behavior::bomb && definitions_[i] == nullptr) profile.taps = spec.tap_specials;
        const bool made =
            color_in_play[static_cast<int>(profile.color)] && profile.taps == spec.tap_specials &&
            std::find(spec.specials.begin(), spec.specials.end(), profile.behavior) != spec.specials.end();
        if (!named[i + 1] && !made) continue;
        spec.profiles.push_back(profile);
        kept_.push_back(definitions_[i]);
        renumbered[i + 1] = static_cast<BlockId>(spec.profiles.size());
    }
    for_each_block(spec, [&](BlockId& block) { block = renumbered[block]; });
}

}  // namespace match3
