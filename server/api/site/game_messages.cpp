#include "server/api/site/game_messages.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <set>

namespace match3::server {
namespace {

namespace json = boost::json;

constexpr std::string_view english = "en";

std::string file_name(std::string_view tag, std::string_view part) {
    return "languages/" + std::string(tag) + "." + std::string(part) + ".json";
}

Messages read_messages(const FileViews& page, const std::string& name) {
    Messages messages;
    const auto file = page.find(name);
    json::error_code error;
    const json::value parsed = json::parse(file != page.end() ? file->second : "", error);
    if (!parsed.is_object()) return messages;
    for (const auto& [key, text] : parsed.get_object()) {
        if (text.is_string()) messages.emplace(key, text.get_string());
    }
    return messages;
}

/// One step of the way from a language to English.
struct Source {
    Messages messages;
    /// Its plural forms are English's, and the player's language is another.
    bool foreign = false;
};

std::vector<Source> chain_for(std::string_view tag, std::string_view part, const GameFolder& game,
                              const FileViews& page) {
    std::vector<Source> chain;
    const auto add = [&](std::string_view each, bool foreign) {
        Messages own;
        if (const auto found = game.translations.find(each); found != game.translations.end()) {
            // There may be tens of thousands of these, which the page gets with its levels.
            std::ranges::copy_if(found->second, std::inserter(own, own.end()),
                                 [](const auto& text) { return !text.first.starts_with("level."); });
        }
        chain.push_back({std::move(own), foreign});
        chain.push_back({read_messages(page, file_name(each, part)), foreign});
    };
    for (std::string_view each = tag;; each = each.substr(0, each.rfind('-'))) {
        add(each, false);
        if (each == english) return chain;
        if (each.find('-') == std::string_view::npos) break;
    }
    add(english, true);
    return chain;
}

/// All its forms come from one source. Returns false if this one has none.
bool copy_message(const std::string& message, const Source& source, Messages& into) {
    bool found = false;
    for (const std::string_view form : {"", "_zero", "_one", "_two", "_few", "_many", "_other"}) {
        const auto text = source.messages.find(message + std::string(form));
        if (text == source.messages.end() || text->second.empty()) continue;
        // "one" means other numbers too in some languages, such as 0 in French and 21 in Russian.
        into[source.foreign && form == "_one" ? message + "_1" : text->first] = text->second;
        found = true;
    }
    return found;
}

Messages part_in(std::string_view tag, std::string_view part, const GameFolder& game, const FileViews& page) {
    const std::vector<Source> chain = chain_for(tag, part, game, page);
    std::set<std::string> wanted;
    for (const auto& [key, text] : read_messages(page, file_name(english, part))) {
        wanted.insert(key.substr(0, key.find('_')));
    }
    Messages messages;
    for (const Source& source : chain) {
        std::erase_if(wanted, [&](const std::string& message) { return copy_message(message, source, messages); });
        for (const auto& [key, text] : source.messages) {
            const std::string kind = key.substr(0, key.find('.'));
            const bool is_the_games = kind == "theme" || kind == "leaderboard" || kind == "tournament" ||
                                      kind == "league" || kind == "season";
            if (is_the_games && part == "later" && !text.empty()) messages.emplace(key, text);
        }
    }
    return messages;
}

}  // namespace

GameFiles messages_for(const GameFolder& game, const FileViews& page) {
    GameFiles files;
    for (const std::string_view part : {"first", "later", "viewer"}) {
        if (!page.contains(file_name(english, part))) continue;
        for (const std::string& tag : game.app.languages) {
            const std::string name = file_name(tag, part);
            const Messages messages = part_in(tag, part, game, page);
            if (page.contains(name) && messages == read_messages(page, name)) continue;
            json::object texts;
            for (const auto& [key, text] : messages) texts[key] = text;
            files[name] = serialize(texts);
        }
    }
    return files;
}

}  // namespace match3::server
