#include "match3/game_folder/translations.hpp"

#include <boost/algorithm/string.hpp>

#include "game_files.hpp"
#include "match3/game_folder/economy.hpp"
#include "page_messages.hpp"
#include "shared_core/competitions/terms.hpp"

namespace match3 {
namespace {

using Languages = std::map<std::string, Messages, std::less<>>;

constexpr std::size_t max_tag_length = 35;
constexpr std::size_t max_subtag_length = 8;

/// Adds those of "es-MX" and then of "es".
void add_chain(const Languages& languages, std::string_view tag, std::vector<const Messages*>& chain) {
    for (; !tag.empty(); tag = tag.substr(0, tag.find('-') != std::string_view::npos ? tag.rfind('-') : 0)) {
        if (const auto found = languages.find(tag); found != languages.end()) chain.push_back(&found->second);
    }
}

const Messages* first_with(const std::vector<const Messages*>& chain, const std::string& key) {
    const auto found = std::ranges::find_if(chain, [&](const Messages* messages) { return messages->contains(key); });
    return found == chain.end() ? nullptr : *found;
}

bool is_same_language(std::string_view one, std::string_view other) {
    return one.substr(0, one.find('-')) == other.substr(0, other.find('-'));
}

/// The one in which its levels and its game.toml are written.
std::string own_language(const GameFolder& game) {
    return game.app.languages.empty() ? "en" : game.app.languages.front();
}

/// Those of the page's messages that no file of the `chain` has.
Messages missing_messages(const GameFolder& game, const std::string& tag, const std::vector<const Messages*>& chain) {
    Messages english = page_messages().at("en");
    if (const auto own = game.translations.find("en"); own != game.translations.end()) {
        for (auto& [key, text] : english) {
            if (own->second.contains(key)) text = own->second.at(key);
        }
    }
    Messages missing;
    for (const auto& [key, text] : english) {
        const MessageKey parts(key);
        // All of a plural's forms come from one file.
        const Messages* source = first_with(chain, key);
        if (parts.form.empty() && source == nullptr) missing[key] = text;
        if (parts.form != "other") continue;
        for (const std::string& form : plural_forms(tag)) {
            const std::string each = parts.message + "_" + form;
            if (source == nullptr || !source->contains(each))
                missing[each] = english.contains(each) ? english.at(each) : text;
        }
    }
    return missing;
}

}  // namespace

std::optional<std::string> language_tag(std::string_view text) {
    if (text.size() > max_tag_length) return std::nullopt;
    std::vector<std::string> subtags;
    boost::split(subtags, lower_case(text), boost::is_any_of("-_"));
    const std::string letters = "abcdefghijklmnopqrstuvwxyz";
    if (subtags[0].size() > 3 || subtags[0].find_first_not_of(letters) != std::string::npos) return std::nullopt;
    for (std::string& subtag : subtags) {
        if (subtag.size() < 2 || subtag.size() > max_subtag_length ||
            subtag.find_first_not_of(letters + "0123456789") != std::string::npos) {
            return std::nullopt;
        }
        if (&subtag == subtags.data()) continue;
        // A region is in capitals, and a script begins with one.
        const std::size_t capitals = subtag.size() == 2 ? 2 : subtag.size() == 4 ? 1 : 0;
        subtag.replace(0, capitals, boost::to_upper_copy(subtag.substr(0, capitals), std::locale::classic()));
    }
    return boost::join(subtags, "-");
}

Translator::Translator(const GameFolder& game, std::string_view language) {
    const std::string tag = language_tag(language).value_or(own_language(game));
    add_chain(game.translations, tag, chain_);
    if (!is_same_language(tag, own_language(game))) add_chain(game.translations, "en", chain_);
}

std::string Translator::title(const std::string& level_id, const Look& look) const {
    return text(title_key(level_id), look.title);
}

std::string Translator::tip(const std::string& level_id, const Look& look) const {
    return text(tip_key(level_id), look.tip);
}

std::string Translator::name(const Chapter& chapter) const {
    return text(name_key(chapter), chapter.name);
}

std::string Translator::text(const std::string& key, const std::string& otherwise) const {
    const Messages* source = first_with(chain_, key);
    return source != nullptr ? source->at(key) : otherwise;
}

Messages untranslated(const GameFolder& game, const std::string& tag) {
    std::vector<const Messages*> chain;
    add_chain(game.translations, tag, chain);
    add_chain(page_messages(), tag, chain);
    Messages missing = missing_messages(game, tag, chain);
    if (is_same_language(tag, own_language(game))) return missing;

    const auto need = [&](const std::string& key, const std::string& text) {
        if (!text.empty() && first_with(chain, key) == nullptr) missing[key] = text;
    };
    for (const std::string& theme : game.app.themes) {
        // As Settings shows it.
        need(theme_key(theme), boost::to_upper_copy(theme.substr(0, 1), std::locale::classic()) + theme.substr(1));
    }
    const Translator in_english(game, "en");
    for (const LevelFile& level : game.levels) {
        if (level.look.title != game.app.name) need(title_key(level.id), in_english.title(level.id, level.look));
        need(tip_key(level.id), in_english.tip(level.id, level.look));
    }
    if (game.economy) {
        const auto need_title = [&](const auto& named) {
            const std::string key = translation_key(named);
            // The page's own words for coins and lives are no translation of another name.
            if (named.title.empty() || !Translator(game, tag).text(key, "").empty()) return;
            missing[key] = in_english.text(key, named.title);
        };
        std::ranges::for_each(game.economy->items, need_title);
        std::ranges::for_each(game.economy->offers, need_title);
    }
    for (const Chapter& chapter : game.chapters) need(name_key(chapter), in_english.name(chapter));
    for (const auto& series : game.competitions) {
        for (const auto& [key, text] : texts_of(*series)) need(key, in_english.text(key, text));
    }
    return missing;
}

}  // namespace match3
