#include "arm_economies.hpp"

#include "economy_toml.hpp"
#include "game_files.hpp"

namespace match3 {
namespace {

struct ChosenArm {
    const Experiment* experiment;
    const Arm* arm;
};

/// Values are moved, since a copy would forget its line. Below `depth` tables, a value replaces another whole.
void lay_over(toml::table& below, const toml::key& key, toml::node& value, int depth) {
    toml::table* inner = below.get_as<toml::table>(key.str());
    if (depth > 0 && inner != nullptr && value.is_table()) {
        for (auto&& entry : *value.as_table()) lay_over(*inner, entry.first, entry.second, depth - 1);
    } else {
        value.visit([&](auto& concrete) { below.insert_or_assign(key, std::move(concrete)); });
    }
}

Economy economy_with(std::span<const ChosenArm> chosen, const GameFiles& files, Findings& findings) {
    toml::table document = toml_file::parse(files.find(game_toml_path)->second, findings.name_of(game_toml_path));
    for (const ChosenArm& each : chosen) {
        for (auto&& entry : *document["experiments"][each.experiment->name]["arms"][each.arm->name].as_table()) {
            const auto* table = std::ranges::find(economy_tables, entry.first.str(), &EconomyTable::name);
            if (table != std::end(economy_tables))
                lay_over(document, entry.first, entry.second, table->has_named_tables ? 2 : 1);
        }
    }
    Section top(document, findings);
    return read_economy(top, files);
}

}  // namespace

std::vector<Economy> read_arm_economies(std::span<const Experiment> experiments, const Economy& usual,
                                        const GameFiles& files, Findings& findings) {
    const std::string file = findings.name_of(game_toml_path);
    std::vector<std::vector<ChosenArm>> combinations(1);
    for (const Experiment& experiment : experiments) {
        if (!experiment.varies_economy()) continue;
        if (combinations.size() * experiment.arms.size() > max_arm_combinations) {
            findings.refuse({file, experiment.line,
                             "the arms that set prices or rewards make more than " +
                                 std::to_string(max_arm_combinations) + " combinations; end an experiment first"});
            return {};
        }
        std::vector<std::vector<ChosenArm>> longer;
        for (const std::vector<ChosenArm>& start : combinations) {
            for (const Arm& arm : experiment.arms) longer.emplace_back(start).push_back({&experiment, &arm});
        }
        combinations = std::move(longer);
        // Each alone first, so that a mistake is named once.
        for (const Arm& arm : experiment.arms) {
            const ChosenArm alone{&experiment, &arm};
            if (!arm.sets.empty()) economy_with({&alone, 1}, files, findings);
        }
    }

    std::vector<Economy> economies;
    for (const std::vector<ChosenArm>& chosen : combinations) {
        if (chosen.empty() || findings.refuses(file)) return {};
        Economy& economy = economies.emplace_back(economy_with(chosen, files, findings));
        // Other tables, such as a tournament's prizes, may have added boosters.
        for (const ItemKind& kind : usual.items) {
            if (economy.find_item(kind.name) == nullptr) economy.items.push_back(kind);
        }
    }
    return economies;
}

}  // namespace match3
