#include "spawn_text.hpp"

#include <map>

#include "board_text.hpp"

namespace match3 {
namespace {

using namespace toml_file;

constexpr std::uint32_t default_weight = 100;

Spawn read_spawn(const toml::key& key, const toml::node& value, const Blocks& blocks, Problems& problems) {
    Spawn spawn{read_cell(key.str(), key.source(), blocks), default_weight};
    if (const toml::table* table = value.as_table()) {
        problems.allow_keys(*table, {"weight", "most"});
        problems.read_number(*table, "weight", 0, max_spawn_weight, spawn.weight);
        problems.read_number(*table, "most", 1, max_cells, spawn.most);
    } else {
        spawn.weight = static_cast<std::uint32_t>(as_integer(value, "a spawn's weight", 0, max_spawn_weight));
    }
    return spawn;
}

/// By block and counter, so that neither the file's order nor its letter case changes the draws. Each has its line.
using SortedSpawns = std::map<std::pair<BlockId, std::uint32_t>, std::pair<Spawn, int>>;

bool add_spawn(SortedSpawns& sorted, const Spawn& spawn, const toml::node& source) {
    const auto line = static_cast<int>(source.source().begin.line);
    return sorted.try_emplace({spawn.piece.block, pack(spawn.piece)}, spawn, line).second;
}

SortedSpawns read_listed(const toml::node& node, const std::string& label, const Blocks& blocks, Problems& problems) {
    SortedSpawns sorted;
    for (const auto& entry : as_table(node, label)) {
        problems.attempt([&] {
            if (add_spawn(sorted, read_spawn(entry.first, entry.second, blocks, problems), entry.second)) return;
            fail(entry.first.source(), label + " names " + in_quotes(entry.first.str()) + " twice");
        });
    }
    return sorted;
}

}  // namespace

std::vector<Spawn> read_spawner(const toml::node& node, const Blocks& blocks, Problems& problems) {
    std::vector<Spawn> spawns;
    for (const auto& [order, entry] : read_listed(node, "a spawner", blocks, problems)) {
        if (entry.first.weight != 0) spawns.push_back(entry.first);
    }
    return spawns;
}

std::vector<int> read_spawns(const toml::node& node, const Blocks& blocks, LevelSpec& spec, Problems& problems) {
    SortedSpawns sorted = read_listed(node, "spawn", blocks, problems);
    for (int color = 1; color <= spec.colors; ++color) {
        add_spawn(sorted, {{Blocks::plain(static_cast<Color>(color))}, default_weight}, node);
    }

    std::vector<int> lines;
    for (const auto& [order, entry] : sorted) {
        if (entry.first.weight == 0) continue;
        spec.spawns.push_back(entry.first);
        lines.push_back(entry.second);
    }
    if (spec.spawns.empty()) fail(node.source(), "at least 3 colors of plain piece must spawn with no limit");
    if (spec.spawns.size() > max_spawns) fail(node.source(), "at most 64 kinds of piece may spawn");
    return lines;
}

}  // namespace match3
