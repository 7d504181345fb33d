// The keys of a theme, as mobile_client/shared_web/src/board/theme_file.ts reads them.

#include "themes.hpp"

#include <functional>

#include "game_files.hpp"
#include "json_text.hpp"
#include "match3/model/embedded_file.hpp"

namespace match3 {

std::span<const EmbeddedFile> base_theme_files();

namespace {

using Kind = JsonNode::Kind;
using Names = std::vector<std::string_view>;

constexpr std::size_t max_themes = 256;
constexpr std::size_t max_name_length = 32;
constexpr int max_tween_ms = 5000;
constexpr int max_tween_strength = 4;
constexpr std::size_t max_tile_colors = 8;
constexpr std::size_t max_map_props = 16;

const JsonNode& base() {
    static const JsonNode theme = parse_json(base_theme_files().front().bytes, "dusk.json");
    return theme;
}

/// Of one of a theme's tables, which may be missing.
Names keys_in(const JsonNode& theme, std::string_view table) {
    Names keys;
    const JsonNode* found = theme.find(table);
    if (found == nullptr || found->kind != Kind::object) return keys;
    for (const JsonNode& each : found->children) keys.emplace_back(each.key);
    return keys;
}

bool is_made_of(std::string_view text, std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
}

/// Only a browser knows every color, so this finds just what cannot be one.
bool may_be_color(std::string_view given) {
    const std::string text = lower_case(given);
    if (text.starts_with('#')) {
        return is_made_of(text.substr(1), "0123456789abcdef") &&
               (text.size() == 4 || text.size() == 5 || text.size() == 7 || text.size() == 9);
    }
    if (text.find('(') != std::string::npos) return true;
    return is_made_of(text, "abcdefghijklmnopqrstuvwxyz ") && !is_made_of(text, "abcdef ");
}

bool is_outline(std::string_view given) {
    const std::string text = lower_case(given);
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    return start != std::string::npos && text[start] == 'm' && text.find_first_of("0123456789") != std::string::npos &&
           is_made_of(text, "-+., \t\r\n0123456789emlhvcsqtaz");
}

class ThemeCheck {
public:
    /// The page shows a theme with a mistake as the base theme, so only a file that is missing can be a refusal.
    ThemeCheck(const GameFiles& files, std::string file, Severity for_missing_files, Findings& findings)
        : files_(files), file_(std::move(file)), for_missing_files_(for_missing_files), findings_(findings) {}

    void run(const JsonNode& theme) {
        const Rule color = text("a color, such as #ff8800", may_be_color);
        const Rule paint = list("three colors: light, middle and dark", 3, 3, color);
        const Rule outline = text("an SVG path", is_outline);
        const Rule picture = file(FileKind::picture);
        const Rule sound = file(FileKind::sound);
        fields({
            {"page", each_of(keys_in(base(), "page"), color)},
            {"buttons", each_of(keys_in(base(), "buttons"), paint)},
            {"board", each_of(keys_in(base(), "board"), color)},
            {"tiles", any_keys(fields({{"colors", list("a list of 1 to 8 colors", 1, max_tile_colors, color)},
                                       {"motif", outline},
                                       {"ink", color},
                                       {"image", picture}}))},
            {"colors",
             each_of(keys_in(base(), "colors"), fields({{"paint", paint}, {"outline", outline}, {"image", picture}}))},
            {"colorless", paint},
            {"fixtures", each_of(keys_in(base(), "fixtures"), paint)},
            {"floors", any_keys(fields({{"paint", paint}, {"image", picture}}))},
            {"covers", any_keys(fields({{"paint", paint}, {"image", picture}}))},
            {"tokens", any_keys(fields({{"picture", one_of({"piece", "stone", "crate", "growth", "ingredient"})},
                                        {"paint", paint},
                                        {"outline", outline},
                                        {"image", picture}}))},
            {"tweens", each_of(keys_in(base(), "tweens"),
                               fields({{"ms", number(1, max_tween_ms)},
                                       {"easing", one_of({"linear", "in", "out", "in_out", "back", "bounce"})},
                                       {"strength", number(0, max_tween_strength)}}))},
            {"images", each_of({"background",    "jelly",
                                "jelly2",        "lock",
                                "exit",          "row",
                                "column",        "blast",
                                "flyer",         "countdown",
                                "bomb",          "hammer",
                                "free_swap",     "shuffle",
                                "extra_moves",   "starting_specials",
                                "row_booster",   "column_booster",
                                "catching_exit", "wall",
                                "portal_in",     "portal_out",
                                "spawner",       "flow",
                                "treasure"},
                               picture)},
            {"sounds", each_of({"select",  "swap",    "refuse",  "clear",  "fire",   "make",   "crack",  "land",
                                "shuffle", "collect", "combine", "strike", "splash", "unlock", "grow",   "tick",
                                "deliver", "boost",   "bonus",   "reward", "praise", "win",    "lose",   "star",
                                "tap",     "uncover", "wear",    "spread", "find",   "emit",   "portal", "grant"},
                               sound)},
            {"music", sound},
            {"map", fields({{"ground", color},
                            {"patch", color},
                            {"edge", color},
                            {"road", color},
                            {"image", picture},
                            {"props", list("a list of up to 16 pictures", 0, max_map_props, picture)}})},
        })(theme, "");
    }

private:
    /// Checks a value, whose place is as in "colors.RED".
    using Rule = std::function<void(const JsonNode&, const std::string& place)>;
    using Fields = std::map<std::string_view, Rule>;

    void add(const JsonNode& node, const std::string& message) {
        findings_.add(Severity::mistake, {file_, node.line, message});
    }

    Rule rule(const std::string& wanted, const std::function<bool(const JsonNode&)>& holds) {
        return [=, this](const JsonNode& node, const std::string& place) {
            if (!holds(node)) add(node, place + " must be " + wanted);
        };
    }

    Rule text(const std::string& wanted, const std::function<bool(std::string_view)>& holds) {
        return rule(wanted, [=](const JsonNode& node) { return node.kind == Kind::text && holds(node.text); });
    }

    Rule one_of(const Names& names) {
        std::string listed;
        for (const std::string_view name : names) listed.append(listed.empty() ? "one of " : ", ").append(name);
        return text(listed, [=](std::string_view name) { return std::ranges::count(names, name) != 0; });
    }

    Rule number(int least, int most) {
        return rule("a number from " + std::to_string(least) + " to " + std::to_string(most),
                    [=](const JsonNode& node) {
                        return node.kind == Kind::number && node.number >= least && node.number <= most;
                    });
    }

    Rule list(const std::string& wanted, std::size_t least, std::size_t most, const Rule& item) {
        return [=, this](const JsonNode& node, const std::string& place) {
            if (node.kind != Kind::list || node.children.size() < least || node.children.size() > most)
                return add(node, place + " must be " + wanted);
            for (const JsonNode& each : node.children) item(each, "each of " + place);
        };
    }

    Rule file(FileKind kind) {
        return [=, this](const JsonNode& node, const std::string& place) {
            if (node.kind != Kind::text) return add(node, place + " must be the path of a file, in quotes");
            if (node.text.empty() || (kind == FileKind::picture && node.text.starts_with("data:image/"))) return;
            if (findings_.is_full(file_)) return;
            if (const auto cause = check_reference(files_, node.text, kind))
                findings_.add(for_missing_files_, {file_, node.line, place + ": " + *cause});
        };
    }

    Rule any_keys(const Rule& member) {
        return [=, this](const JsonNode& node, const std::string& place) {
            if (node.kind != Kind::object) return add(node, place + " must be an object, in { and }");
            for (const JsonNode& each : node.children) {
                const std::string inner = (place.empty() ? "" : place + ".") + each.key;
                if (node.find(each.key) != &each) add(each, inner + " is given again further down");
                member(each, inner);
            }
        };
    }

    Rule fields(const Fields& known) {
        return any_keys([=, this](const JsonNode& node, const std::string& place) {
            if (const auto found = known.find(node.key); found != known.end()) return found->second(node, place);
            Names names;
            for (const auto& [name, unused] : known) names.push_back(name);
            const std::string table = place.substr(0, place.size() - node.key.size());
            add(node,
                (table.empty() ? "" : table.substr(0, table.size() - 1) + ": ") + unknown("key", node.key, names));
        });
    }

    Rule each_of(const Names& names, const Rule& member) {
        Fields known;
        for (const std::string_view name : names) known[name] = member;
        return fields(known);
    }

    const GameFiles& files_;
    std::string file_;
    Severity for_missing_files_;
    Findings& findings_;
};

/// In lower case, as a level's `theme` is.
std::string name_of(const std::string& file) {
    std::string name = lower_case(stem_of(file));
    if (name.size() > max_name_length || !is_made_of(name, "abcdefghijklmnopqrstuvwxyz0123456789-_")) {
        throw FileProblem(
            file, 0,
            "a theme's name is at most " + std::to_string(max_name_length) + R"( letters, digits, "-" or "_")");
    }
    return name;
}

std::string path_of(std::string_view name) {
    return "themes/" + std::string(name) + ".json";
}

/// Empty if the game has no such theme.
JsonNode theme_of(const GameFolder& game, std::string_view name) {
    const auto file = game.public_files.find(path_of(name));
    return file != game.public_files.end() ? parse_json(file->second, file->first) : JsonNode();
}

}  // namespace

void add_themes(const GameFiles& files, const GameOptions& options, GameFolder& game, Findings& findings) {
    std::set<std::string> all;
    const auto add = [&](const GameFiles& themes, Severity for_missing_files) {
        std::set<std::string> names;
        for (const auto& named : themes) {
            findings.attempt([&] {
                const auto& [file, text] = named;
                const std::string name = name_of(file);
                if (!names.insert(name).second)
                    throw FileProblem(file, 0, "another theme is also named " + in_quotes(name));
                if (names.size() == max_themes + 1)
                    throw FileProblem(file, 0, "there are more than " + std::to_string(max_themes) + " themes");
                const JsonNode theme = parse_json(text, file);
                if (theme.kind != Kind::object) throw FileProblem(file, 1, "a theme is one JSON object, in { and }");
                if (!options.own_client) ThemeCheck(files, file, for_missing_files, findings).run(theme);
                game.public_files[path_of(name)] = without_byte_order_mark(text);
            });
        }
        all.merge(names);
    };
    GameFiles own;
    for (const auto& [path, text] : files) {
        if (kind_of(path) == FileKind::theme) own[findings.name_of(path)] = text;
    }
    add(own, Severity::refusal);
    if (!all.empty()) game.app.theme = all.contains(std::string(base_theme)) ? base_theme : *all.begin();
    if (!options.themes.empty()) add(read_theme_folder(options.themes, findings), Severity::mistake);
    game.app.themes.assign(all.begin(), all.end());
}

ThemeTiles theme_tiles(const GameFolder& game) {
    std::set<std::string> inherited;
    for (const std::string_view tile : keys_in(base(), "tiles")) inherited.emplace(tile);
    ThemeTiles tiles{{std::string(base_theme), inherited}};
    const JsonNode main = game.app.theme != base_theme ? theme_of(game, game.app.theme) : JsonNode();
    for (const std::string_view tile : keys_in(main, "tiles")) inherited.emplace(tile);
    for (const std::string& name : game.app.themes) {
        const JsonNode theme = theme_of(game, name);
        std::set<std::string>& known = tiles[name] = inherited;
        for (const std::string_view tile : keys_in(theme, "tiles")) known.emplace(tile);
    }
    return tiles;
}

std::string page_color(const GameFolder& game, std::string_view key) {
    const JsonNode main = theme_of(game, game.app.theme);
    const JsonNode* page = main.find("page");
    const JsonNode* color = page != nullptr ? page->find(key) : nullptr;
    return hex_color(color != nullptr ? color->text : "").value_or(base().find("page")->find(key)->text);
}

std::optional<std::string> hex_color(std::string_view text) {
    const std::string hex = lower_case(text);
    if (!hex.starts_with('#') || !may_be_color(hex)) return std::nullopt;
    if (hex.size() == 4) return std::string{'#', hex[1], hex[1], hex[2], hex[2], hex[3], hex[3]};
    return hex.size() == 7 ? std::optional(hex) : std::nullopt;
}

}  // namespace match3
