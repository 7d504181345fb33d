#include "match3/game_folder/game_folder.hpp"

#include <filesystem>

#include "competitions_toml.hpp"
#include "experiments_toml.hpp"
#include "game_files.hpp"
#include "game_toml.hpp"
#include "themes.hpp"
#include "translation_checks.hpp"
#include "word_lists.hpp"

namespace match3 {
namespace {

/// For a mode that game.toml gives no level. It has nothing of any game's.
const std::string plain_level_id = "_plain";

GameParts check_parts(const GameFiles& files, Findings& findings) {
    GameParts parts{files};
    for (const auto& named : files) {
        findings.attempt([&] {
            const auto& [path, bytes] = named;
            const std::string file = findings.name_of(path);
            const auto kind = kind_of(path);
            if (kind == FileKind::picture) parts.pictures[path] = check_picture(bytes, file);
            if (kind == FileKind::sound) check_sound(bytes, file);
            if (kind != FileKind::level) return;
            if (const auto problem = check_level_name(file)) throw FileProblem(*problem);
            const auto [first, is_new] = parts.levels.emplace(stem_of(path), path);
            if (!is_new) throw FileProblem(file, 0, first->second + " has the id " + first->first + " too");
        });
    }
    return parts;
}

std::string or_base(const std::string& theme) {
    return theme.empty() ? std::string(base_theme) : theme;
}

std::vector<LevelText> level_texts(const GameParts& parts, const GameFolder& game, const Findings& findings) {
    std::map<std::string_view, const Chapter*> chapters;
    for (const Chapter& chapter : game.chapters) {
        for (const std::string& id : chapter.levels) chapters[id] = &chapter;
    }
    for (const Experiment& experiment : experiments_of(game)) {
        for (const Arm& arm : experiment.arms) chapters.emplace(arm.level_file, chapters[experiment.level]);
    }
    std::vector<LevelText> texts;
    for (const auto& [id, path] : parts.levels) {
        const Chapter* chapter = chapters[id];
        texts.push_back({findings.name_of(path), findings.name_of(path), parts.files.at(path), chapter != nullptr,
                         or_base(chapter != nullptr ? chapter->theme : game.app.theme)});
    }
    return texts;
}

/// Each comes before the first of the game's levels whose id is greater, so ids that are in order stay so.
void insert_by_id(std::vector<Chapter>& chapters, const std::vector<std::string>& sorted_ids) {
    auto next = sorted_ids.begin();
    for (Chapter& chapter : chapters) {
        std::vector<std::string> merged;
        for (std::string& id : chapter.levels) {
            for (; next != sorted_ids.end() && *next < id; ++next) merged.push_back(*next);
            merged.push_back(std::move(id));
        }
        if (&chapter == &chapters.back()) merged.insert(merged.end(), next, sorted_ids.end());
        chapter.levels = std::move(merged);
    }
}

/// With the versions that experiments give some players.
std::set<std::string> campaign_ids(const GameFolder& game) {
    std::set<std::string> ids;
    for (const Chapter& chapter : game.chapters) ids.insert(chapter.levels.begin(), chapter.levels.end());
    for (const Experiment& experiment : experiments_of(game)) {
        for (const Arm& arm : experiment.arms) ids.insert(arm.level_file);
    }
    return ids;
}

/// Gives the files of a server's folder of levels their places.
void place_added_levels(const std::vector<std::string>& paths, GameFolder& game) {
    std::set<std::string> added;
    for (const std::string& path : paths) added.insert(stem_of(path));
    const std::set<std::string> campaign = campaign_ids(game);
    const std::set<std::string> practice(game.practice.begin(), game.practice.end());
    std::vector<std::string> joining;
    for (const LevelFile& level : game.levels) {
        if (!added.contains(level.id) || campaign.contains(level.id)) continue;
        if (level.in_campaign) {
            joining.push_back(level.id);
        } else if (!practice.contains(level.id)) {
            game.practice.push_back(level.id);
        }
    }
    insert_by_id(game.chapters, joining);
}

void check_lists(const GameParts& parts, const GameFolder& game, Findings& findings) {
    std::set<std::string> listed = campaign_ids(game);
    listed.insert(game.practice.begin(), game.practice.end());
    listed.insert(game.daily.begin(), game.daily.end());
    for (const auto& [mode, id] : game.mode_levels) listed.insert(id);
    for (const auto& series : game.competitions) {
        for (const TryLevel& level : series->terms.levels) listed.insert(level.id);
    }
    for (const LevelFile& level : game.levels) {
        const auto path = parts.levels.find(level.id);
        if (path == parts.levels.end()) continue;
        const std::string file = findings.name_of(path->second);
        if (!listed.contains(level.id)) {
            findings.add(Severity::warning,
                         {file, 0, "game.toml does not list this level, so only a backend can start a game on it"});
        }
        const LevelSpec& spec = level.level->spec();
        if (spec.moves == 0 && spec.seconds == 0 && std::ranges::count(game.daily, level.id) != 0)
            findings.refuse({file, 0, "a daily level needs moves or seconds, so that scores can be compared"});
    }
}

void add_levels(const GameParts& parts, const GameOptions& options, GameFolder& game, Findings& findings) {
    std::vector<LevelText> texts = level_texts(parts, game, findings);
    LevelSettings settings{options.mode_levels, options.own_client ? ThemeTiles() : theme_tiles(game),
                           or_base(game.app.theme)};
    bool needs_plain = false;
    for (const Mode mode : {Mode::timed, Mode::race, Mode::duel}) {
        const std::string& id = game.mode_levels.emplace(mode, plain_level_id).first->second;
        settings.mode_levels.emplace(mode, id);
        needs_plain = needs_plain || (id == plain_level_id && !parts.levels.contains(id));
    }
    if (needs_plain) texts.push_back({plain_level_id + ".toml", plain_level_id, "", false, settings.theme});

    CheckedLevels checked = check_levels(texts, options.levels, settings);
    if (checked.refusal) findings.blame(*checked.refusal);
    for (const auto& [severity, problem] : checked.findings) findings.add(severity, problem);
    game.levels = std::move(checked.levels);
    for (LevelFile& level : game.levels) {
        if (needs_plain && level.id == plain_level_id) level.look.title = game.app.name;
    }
    place_added_levels(checked.files, game);
}

CheckedGame check(FolderReading reading, const GameOptions& options) {
    Findings findings(options.label);
    for (const auto& [severity, problem] : reading.findings) findings.add(severity, problem);
    GameFiles& files = reading.files;
    keep_allowed(files, findings);

    GameFolder game;
    const GameParts parts = check_parts(files, findings);
    add_themes(files, options, game, findings);
    const bool described = read_game_toml(parts, game, findings);
    const bool lists_are_whole = described && !findings.has_any(findings.name_of(game_toml_path));
    add_levels(parts, options, game, findings);
    if (lists_are_whole) check_competition_levels(game, !options.levels.empty(), findings);
    if (lists_are_whole) check_lists(parts, game, findings);
    if (lists_are_whole) check_arms_differ(game, findings);
    if (described) add_translations(files, options, game, findings);
    add_word_lists(files, game, findings);
    for (auto& [path, bytes] : files) {
        if (kind_of(path) == FileKind::picture || kind_of(path) == FileKind::sound)
            game.public_files[path] = std::move(bytes);
    }
    return std::move(findings).conclude(std::move(game));
}

}  // namespace

CheckedGame check_game(GameFiles files, const GameOptions& options) {
    return check({std::move(files)}, options);
}

CheckedGame check_game_folder(const std::string& folder, GameOptions options) {
    options.label = folder.empty() ? "built-in " : (std::filesystem::path(folder) / "").string();
    return check(folder.empty() ? FolderReading{built_in_game_files()} : read_game_files(folder), options);
}

}  // namespace match3
