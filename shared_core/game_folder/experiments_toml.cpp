#include "experiments_toml.hpp"

#include <sstream>

#include "arm_economies.hpp"
#include "game_files.hpp"
#include "match3/replay/record.hpp"

namespace match3 {
namespace {

using namespace toml_file;

constexpr std::size_t max_experiment_name_length = 64;
constexpr std::int64_t max_arm_share = 1'000'000;
// Coming back means playing a day or more after joining.
constexpr std::int64_t least_followed_days = 2;
constexpr std::int64_t max_followed_days = 90;

int line_where(const toml::node& node) {
    return static_cast<int>(node.source().begin.line);
}

using KeyedNode = std::pair<std::string, const toml::node*>;

std::vector<KeyedNode> in_file_order(const toml::table& table) {
    std::vector<KeyedNode> entries;
    for (const auto& entry : table) entries.emplace_back(entry.first.str(), &entry.second);
    std::ranges::stable_sort(entries, [](const KeyedNode& a, const KeyedNode& b) {
        return a.second->source().begin < b.second->source().begin;
    });
    return entries;
}

/// It goes into URLs and reports as it is.
void check_experiment_name(const KeyedNode& named, const std::string& what) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    const std::string& text = named.first;
    if (!text.empty() && text.size() <= max_experiment_name_length &&
        text.find_first_not_of(allowed) == std::string::npos)
        return;
    fail(named.second->source(), "the name of " + what + " is 1 to " + std::to_string(max_experiment_name_length) +
                                     " letters, digits, - or _, which " + in_quotes(text) + " is not");
}

class ExperimentsReader {
public:
    ExperimentsReader(const GameFolder& game, const LevelReader& as_level, Findings& findings)
        : game_(game), as_level_(as_level), findings_(findings) {}

    std::vector<Experiment> read(const toml::node& node) && {
        if (node.is_array()) fail(node.source(), "an experiment begins with [experiments.NAME], in single brackets");
        const std::vector<KeyedNode> tables = in_file_order(as_table(node, "experiments"));
        if (tables.size() > max_experiments)
            fail(node.source(), "a game may have " + std::to_string(max_experiments) + " experiments at a time");
        for (const KeyedNode& named : tables) findings_.attempt([&] { read_experiment(named); });
        return std::move(all_);
    }

private:
    void read_experiment(const KeyedNode& named) {
        check_experiment_name(named, "an experiment");
        const toml::table& keys = as_table(*named.second, named.first);
        Section table(keys, findings_);
        Experiment experiment{.name = named.first, .line = line_where(keys)};
        table.read("level", [&](auto& node) { experiment.level = as_tested_level(node); });
        table.read("days", [&](auto& node) {
            experiment.days =
                static_cast<std::uint32_t>(as_integer(node, "days", least_followed_days, max_followed_days));
        });
        const std::string needs_arms = "an experiment needs 2 to " + std::to_string(max_arms) +
                                       " arms, each a table such as [experiments." + named.first + ".arms.control]";
        table.require("arms", needs_arms);
        table.read("arms", [&](const toml::node& node) {
            if (!node.is_table()) fail(node.source(), needs_arms);
            const std::vector<KeyedNode> arms = in_file_order(*node.as_table());
            if (arms.size() < 2 || arms.size() > max_arms) fail(node.source(), needs_arms);
            for (const KeyedNode& arm : arms)
                findings_.attempt(
                    [&] { experiment.arms.push_back(read_arm(arm, experiment, keys.contains("level"))); });
        });
        table.finish();
        all_.push_back(std::move(experiment));
    }

    [[nodiscard]] std::string as_tested_level(const toml::node& node) const {
        std::string id = as_level_(node);
        const auto lists_it = [&](const Chapter& chapter) { return std::ranges::count(chapter.levels, id) != 0; };
        if (std::ranges::none_of(game_.chapters, lists_it))
            fail(node.source(), "an experiment's level must be in a chapter, and " + in_quotes(id) + " is in none");
        if (const auto other = std::ranges::find(all_, id, &Experiment::level); other != all_.end())
            fail(node.source(), "the experiment on line " + std::to_string(other->line) + " tests this level already");
        return id;
    }

    Arm read_arm(const KeyedNode& named, const Experiment& experiment, bool tests_level) {
        check_experiment_name(named, "an arm");
        Section table(as_table(*named.second, "an arm"), findings_);
        Arm arm{.name = named.first, .level_file = experiment.level, .line = line_where(*named.second)};
        table.read("share", [&](auto& node) {
            arm.share = static_cast<std::uint32_t>(as_integer(node, "share", 1, max_arm_share));
        });
        table.read("level", [&](const toml::node& node) {
            if (!tests_level) {
                fail(node.source(), "say which level this one stands in for, as level = \"...\" below [experiments." +
                                        experiment.name + "]");
            }
            arm.level_file = as_level_(node);
        });
        for (const EconomyTable& kind : economy_tables) {
            table.read(kind.name, [&](const toml::node& node) {
                if (tests_level)
                    fail(node.source(), "an experiment tests either a level or prices and rewards; make this one two");
                read_settings(kind, node, arm);
            });
        }
        table.finish();
        return arm;
    }

    void read_settings(const EconomyTable& kind, const toml::node& node, Arm& arm) const {
        const std::string path(kind.name);
        if (!kind.has_named_tables) return read_keys(path, node, arm);
        for (const KeyedNode& named : in_file_order(as_table(node, path))) {
            if (path == "items" && game_.economy->find_item(named.first) == nullptr && !booster_named(named.first))
                fail(named.second->source(), "an arm cannot add an item, and [items] has no " + in_quotes(named.first));
            read_keys(path + "." + named.first, *named.second, arm);
        }
    }

    void read_keys(const std::string& path, const toml::node& node, Arm& arm) const {
        if (as_table(node, path).empty()) fail(node.source(), "the arm sets nothing in " + in_quotes(path));
        for (const KeyedNode& named : in_file_order(*node.as_table())) {
            const std::string key = path + "." + named.first;
            for (const Experiment& other : all_) {
                if (std::ranges::none_of(other.arms, [&](const Arm& each) { return each.sets.contains(key); }))
                    continue;
                fail(named.second->source(),
                     "the experiment on line " + std::to_string(other.line) + " sets " + in_quotes(key) + " already");
            }
            std::ostringstream text;
            named.second->visit([&](const auto& value) { text << value; });
            arm.sets[key] = text.str();
        }
    }

    const GameFolder& game_;
    const LevelReader& as_level_;
    Findings& findings_;
    std::vector<Experiment> all_;
};

/// All of a level that bears on a score. Empty if its file could not be read.
std::string play_of(const GameFolder& game, const std::string& id) {
    const auto file = std::ranges::find(game.levels, id, &LevelFile::id);
    if (file == game.levels.end()) return {};
    LevelSpec spec = file->level->spec();
    spec.goal.stars.clear();
    return encode_level(spec);
}

}  // namespace

std::shared_ptr<const Experiments> read_experiments(Section& top, const GameFiles& files, const GameFolder& game,
                                                    const LevelReader& as_level) {
    Findings& findings = top.findings();
    Experiments read{findings.name_of(game_toml_path)};
    top.read("experiments", [&](auto& node) { read.all = ExperimentsReader(game, as_level, findings).read(node); });
    if (read.all.empty()) return nullptr;
    if (!findings.refuses(read.file)) read.economies = read_arm_economies(read.all, *game.economy, files, findings);
    return std::make_shared<Experiments>(std::move(read));
}

// Each version of a level has a leaderboard of its own, so arms that play differently never share one.
void check_arms_differ(const GameFolder& game, Findings& findings) {
    for (const Experiment& experiment : experiments_of(game)) {
        std::map<std::string, std::string> arm_by_play;
        for (const Arm& arm : experiment.arms) {
            const std::string play = play_of(game, arm.level_file);
            if (play.empty()) continue;
            const auto [first, is_new] = arm_by_play.emplace(play, arm.name);
            if (is_new) continue;
            findings.refuse({game.experiments->file, arm.line,
                             "this arm's level plays the same as that of " + in_quotes(first->second) +
                                 ", so they would share a leaderboard. Give it a level file that differs in more "
                                 "than its stars, texts and look"});
        }
    }
}

}  // namespace match3
