#include "page_messages.hpp"

#include "game_files.hpp"
#include "match3/model/embedded_file.hpp"

namespace match3 {

std::span<const EmbeddedFile> page_message_files();
std::span<const EmbeddedFile> plural_rule_files();

const std::map<std::string, Messages, std::less<>>& page_messages() {
    static const auto languages = [] {
        std::map<std::string, Messages, std::less<>> all;
        for (const EmbeddedFile& file : page_message_files()) {
            Messages& messages = all[stem_of(file.path)];
            const JsonNode parsed = parse_json(file.bytes, std::string(file.path));
            for (const JsonNode& each : parsed.children) messages[each.key] = each.text;
        }
        return all;
    }();
    return languages;
}

std::vector<std::string> plural_forms(std::string_view tag) {
    static const JsonNode rules = parse_json(plural_rule_files().front().bytes, "plurals.json");
    const JsonNode* listed = rules.find(tag.substr(0, tag.find('-')));
    if (listed == nullptr) return {"one", "other"};
    std::vector<std::string> forms;
    forms.reserve(listed->children.size());
    for (const JsonNode& form : listed->children) forms.push_back(form.text);
    return forms;
}

MessageKey::MessageKey(std::string_view key) : message(key) {
    for (const std::string_view ending : {"_zero", "_one", "_two", "_few", "_many", "_other"}) {
        if (!key.ends_with(ending)) continue;
        message = key.substr(0, key.size() - ending.size());
        form = ending.substr(1);
    }
}

std::set<std::string> placeholders_in(std::string_view text) {
    std::set<std::string> names;
    for (std::size_t start = text.find("{{"); start != std::string_view::npos; start = text.find("{{")) {
        const std::size_t end = text.find("}}", start);
        if (end == std::string_view::npos) break;
        std::string name(text.substr(start + 2, end - start - 2));
        std::erase(name, ' ');
        names.insert(std::move(name));
        text.remove_prefix(end);
    }
    return names;
}

}  // namespace match3
