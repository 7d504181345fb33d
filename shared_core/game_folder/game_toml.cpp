#include "game_toml.hpp"

#include "competitions_toml.hpp"
#include "economy_toml.hpp"
#include "experiments_toml.hpp"
#include "game_files.hpp"
#include "match3/game_folder/client_version.hpp"
#include "match3/game_folder/translations.hpp"
#include "match3/replay/record.hpp"
#include "match3/toml_file/toml_file.hpp"
#include "social_toml.hpp"
#include "themes.hpp"
#include "translation_checks.hpp"

namespace match3 {
namespace {

using namespace toml_file;

constexpr std::size_t max_name_bytes = 120;
constexpr std::size_t max_description_bytes = 1'000;
constexpr std::size_t max_link_bytes = 2'000;
constexpr std::size_t max_version_bytes = 64;
constexpr std::int64_t max_gate = max_stars * max_game_files;

void read_line(Section& table, std::string_view key, std::size_t max_length, std::string& value) {
    table.read(key, [&](auto& node) { value = as_line(node, key, max_length); });
}

void read_color(Section& table, std::string_view key, std::string& value) {
    table.read(key, [&](auto& node) {
        const auto color = hex_color(as_line(node, key, max_name_bytes));
        if (!color) fail(node.source(), std::string(key) + R"( must be a color such as "#ff8800")");
        value = *color;
    });
}

/// The page makes a link of it, so it must not be script.
void read_link(Section& table, std::string_view key, std::string& value) {
    table.read(key, [&](auto& node) {
        const std::string link = as_line(node, key, max_link_bytes);
        const auto begins_with = [&](std::string_view scheme) {
            return link.size() > scheme.size() && lower_case(link).starts_with(scheme);
        };
        if (!(begins_with("https://") || begins_with("http://") || begins_with("mailto:")) ||
            link.find(' ') != std::string::npos)
            fail(node.source(), std::string(key) + " must begin with https://, http:// or mailto:, and have no spaces");
        value = link;
    });
}

std::string as_version(const toml::node& node, std::string_view key) {
    std::string version = as_line(node, key, max_version_bytes);
    if (!parse_client_version(version))
        fail(node.source(), std::string(key) + R"( must be up to four numbers with dots between them, as in "1.4.0")");
    return version;
}

class GameReader {
public:
    GameReader(const GameParts& parts, GameFolder& game, Findings& findings)
        : parts_(parts), game_(game), app_(game.app), findings_(findings) {}

    // A new table of game.toml is read here.
    void read(Section& top) {
        read_app(top);
        top.read_table("icons", [&](Section& table) { read_icons(table); });
        top.read_table("colors", [&](Section& table) {
            read_color(table, "theme", app_.theme_color);
            read_color(table, "background", app_.background_color);
        });
        top.read_table("links", [&](Section& table) {
            read_link(table, "privacy", app_.privacy);
            read_link(table, "terms", app_.terms);
            read_link(table, "support", app_.support);
        });
        top.read_table("client", [&](Section& table) { read_client(table); });
        read_chapters(top);
        *economy_ = read_economy(top, parts_.files);
        game_.economy = economy_;
        read_competitions(top, std::bind_front(&GameReader::as_level, this), *economy_, game_);
        top.read_table("practice", [&](Section& table) { read_levels(table, game_.practice); });
        game_.social = read_social(top, *economy_);
        top.read_table("daily", [&](Section& table) { read_levels(table, game_.daily); });
        for (const Mode mode : {Mode::timed, Mode::race, Mode::duel}) {
            top.read_table(name_of_mode(mode), [&](Section& table) {
                table.read("level", [&](auto& node) { game_.mode_levels[mode] = as_level(node); });
            });
        }
    }

    /// They vary what the other tables say, so they come last.
    void add_experiments(Section& top) {
        game_.experiments = read_experiments(top, parts_.files, game_, [&](auto& node) { return as_level(node); });
    }

private:
    void read_app(Section& top) {
        top.require("name", R"(the game needs a name, as in name = "Frog Pond", before the first line in [brackets])");
        read_line(top, "name", max_name_bytes, app_.name);
        app_.short_name = app_.name;
        read_line(top, "short_name", max_name_bytes, app_.short_name);
        read_line(top, "description", max_description_bytes, app_.description);
        top.read("theme", [&](auto& node) { app_.theme = as_theme(node); });
        app_.theme_color = app_.background_color = page_color(game_, "sky-top");
        top.read("logo", [&](auto& node) { app_.logo = as_picture(node, "logo", parts_.files); });

        const std::vector<std::string> available = available_languages(parts_.files);
        top.read_each("languages", [&](auto& node) {
            const std::string text = as_line(node, "a language", max_name_bytes);
            const auto tag = language_tag(text);
            if (!tag) fail(node.source(), in_quotes(text) + R"( is not a language's tag, such as "de" or "pt-BR")");
            const auto serves = [&](const std::string& each) { return (*tag + "-").starts_with(each + "-"); };
            if (std::ranges::none_of(available, serves)) fail(node.source(), "there is no languages/" + *tag + ".json");
            if (std::ranges::count(app_.languages, *tag) == 0) app_.languages.push_back(*tag);
        });
        if (app_.languages.empty()) app_.languages = available;
    }

    void read_icons(Section& table) {
        using enum Icon::Purpose;
        const auto add = [&](const toml::node& node, Icon::Purpose purpose) {
            const std::string path = as_picture(node, "an icon", parts_.files);
            const auto found = parts_.pictures.find(path);
            if (found == parts_.pictures.end()) return;
            const auto& [type, width, height] = found->second;
            if (type == "image/jpeg" || width != height)
                fail(node.source(), "an icon must be a square PNG, WebP or SVG");
            if (purpose == apple && type != "image/png") fail(node.source(), "iPhones take only a PNG as an icon");
            app_.icons.push_back({path, purpose, type, width, height});
        };
        const auto read = [&](std::string_view key, Icon::Purpose purpose) {
            table.read(key, [&](const toml::node& node) {
                if (!node.is_array()) return add(node, purpose);
                for (const toml::node& each : *node.as_array()) findings_.attempt([&] { add(each, purpose); });
            });
        };
        read("favicon", favicon);
        read("app", app);
        read("maskable", maskable);
        read("apple", apple);
    }

    void read_client(Section& table) {
        table.read("oldest", [&](auto& node) { app_.version = app_.oldest_version = as_version(node, "oldest"); });
        table.read("version", [&](auto& node) {
            app_.version = as_version(node, "version");
            if (is_older(app_.version, app_.oldest_version))
                fail(node.source(), "version is below oldest, so the game's own page could not play");
        });
        read_link(table, "app_store", app_.app_store);
        read_link(table, "play_store", app_.play_store);
    }

    void read_chapters(Section& top) {
        const std::string needs_one = "the game needs a chapter: a line [[chapters]], and below it a name and levels";
        top.require("chapters", needs_one);
        top.read("chapters", [&](const toml::node& node) {
            if (node.is_table()) fail(node.source(), "a chapter begins with [[chapters]], in double brackets");
            if (!node.is_array_of_tables()) fail(node.source(), needs_one);
            for (const toml::node& chapter : *node.as_array()) {
                Section table(*chapter.as_table(), findings_);
                read_chapter(table);
                table.finish();
            }
        });
    }

    void read_chapter(Section& table) {
        Chapter chapter{.theme = app_.theme};
        table.require("name", "the chapter needs a name");
        read_line(table, "name", max_name_bytes, chapter.name);
        table.read("theme", [&](auto& node) { chapter.theme = as_theme(node); });
        table.read("gate", [&](auto& node) {
            chapter.gate = static_cast<std::uint32_t>(as_integer(node, "gate", 0, max_gate));
            const std::size_t possible = max_stars * listed_;
            if (chapter.gate <= possible) return;
            fail(node.source(), "nobody could pass a gate of " + std::to_string(chapter.gate) +
                                    " stars, since the levels before it give at most " + std::to_string(possible));
        });
        const std::string needs_levels = R"(the chapter needs levels, as in levels = ["pond", "cave"])";
        table.require("levels", needs_levels);
        table.read("levels", [&](const toml::node& list) {
            if (as_list(list, "levels").empty()) fail(list.source(), needs_levels);
            for (const toml::node& node : *list.as_array()) {
                ++listed_;
                findings_.attempt([&] { add_once(node, campaign_lines_, chapter.levels); });
            }
        });
        game_.chapters.push_back(std::move(chapter));
    }

    void read_levels(Section& table, std::vector<std::string>& ids) {
        std::map<std::string, int> lines;
        table.read_each("levels", [&](auto& node) { add_once(node, lines, ids); });
    }

    void add_once(const toml::node& node, std::map<std::string, int>& lines, std::vector<std::string>& ids) const {
        const std::string id = as_level(node);
        const auto [first, is_new] = lines.emplace(id, node.source().begin.line);
        if (!is_new)
            fail(node.source(), in_quotes(id) + " is listed already, on line " + std::to_string(first->second));
        ids.push_back(id);
    }

    /// Its id, whether the text is that or its file's name, in any letter case.
    [[nodiscard]] std::string as_level(const toml::node& node) const {
        std::string name = as_line(node, "a level's id", max_name_bytes);
        if (extension_of(name) == ".toml") name = stem_of(name);
        if (parts_.levels.contains(name)) return name;
        if (findings_.is_full(*node.source().path)) fail(node.source(), "unknown level");
        std::vector<std::string_view> ids;
        std::vector<std::string> alike;
        const std::string lower = lower_case(name);
        for (const auto& [id, path] : parts_.levels) {
            ids.emplace_back(id);
            if (id.size() == lower.size() && lower_case(id) == lower) alike.push_back(id);
        }
        if (alike.size() == 1) return alike.front();
        fail(node.source(), "levels/ has no such file: " + unknown_among("level", name, ids));
    }

    [[nodiscard]] std::string as_theme(const toml::node& node) const {
        std::string name = lower_case(as_line(node, "theme", max_name_bytes));
        if (extension_of(name) == ".json") name = stem_of(name);
        if (name == base_theme || std::ranges::count(app_.themes, name) != 0) return name;
        const std::vector<std::string_view> names(app_.themes.begin(), app_.themes.end());
        fail(node.source(), "themes/ has no such file: " + unknown_among("theme", name, names));
    }

    const GameParts& parts_;
    GameFolder& game_;
    AppInfo& app_;
    Findings& findings_;
    /// A later table may add the boosters that it names.
    std::shared_ptr<Economy> economy_ = std::make_shared<Economy>();
    std::map<std::string, int> campaign_lines_;
    /// How many levels the chapters so far name, rightly or not.
    std::size_t listed_ = 0;
};

}  // namespace

bool read_game_toml(const GameParts& parts, GameFolder& game, Findings& findings) {
    const std::string file = findings.name_of(game_toml_path);
    return findings.attempt([&] {
        const auto text = parts.files.find(game_toml_path);
        if (text == parts.files.end())
            throw FileProblem(file, 0, "the file is missing. Every game has one, and match3 new writes an example");
        const toml::table document = parse(text->second, file);
        Section top(document, findings);
        GameReader reader(parts, game, findings);
        reader.read(top);
        reader.add_experiments(top);
        top.finish();
    });
}

}  // namespace match3
