#include "translation_checks.hpp"

#include "game_files.hpp"
#include "match3/game_folder/economy.hpp"
#include "match3/game_folder/translations.hpp"
#include "page_messages.hpp"
#include "shared_core/competitions/terms.hpp"

namespace match3 {
namespace {

using Kind = JsonNode::Kind;

// A tip has 400 bytes in English, and a letter of another script may take three.
constexpr std::size_t max_message_bytes = 2'000;

/// The keys of a game's own texts.
class OwnKeys {
public:
    OwnKeys(const GameFiles& files, const GameFolder& game) {
        const auto add_level = [&](const std::string& id) { keys_.insert({title_key(id), tip_key(id)}); };
        for (const LevelFile& level : game.levels) add_level(level.id);
        // A level that was refused has its own findings.
        for (const auto& [path, bytes] : files) {
            if (kind_of(path) == FileKind::level) add_level(stem_of(path));
        }
        for (const Chapter& chapter : game.chapters) keys_.insert(name_key(chapter));
        for (const auto& series : game.competitions) {
            for (const auto& [key, text] : texts_of(*series)) keys_.insert(key);
        }
        if (game.economy) {
            for (const ItemKind& kind : game.economy->items) keys_.insert(translation_key(kind));
            for (const ShopOffer& offer : game.economy->offers) keys_.insert(translation_key(offer));
        }
        for (const std::string& theme : game.app.themes) keys_.insert(theme_key(theme));
    }

    /// Only the database knows the named leaderboards.
    [[nodiscard]] bool contains(const std::string& key) const {
        return keys_.contains(key) || key.starts_with("leaderboard.");
    }

    [[nodiscard]] std::string describe_unknown(const std::string& key) const {
        std::vector<std::string_view> known(keys_.begin(), keys_.end());
        for (const auto& [each, text] : page_messages().at("en")) known.emplace_back(each);
        return unknown_among("message", key, known);
    }

private:
    std::set<std::string> keys_;
};

class TranslationReader {
public:
    /// With no `own_keys`, any key may be right.
    TranslationReader(std::string file, const std::string& tag, const OwnKeys* own_keys, Findings& findings)
        : file_(std::move(file)), forms_(plural_forms(tag)), own_keys_(own_keys), findings_(findings) {
        forms_.emplace_back("zero");
    }

    Messages read(std::string_view text) && {
        const JsonNode top = parse_json(text, file_);
        if (top.kind != Kind::object) throw FileProblem(file_, 1, "a translation is one JSON object, in { and }");
        add_object(top, "");
        for (const auto& [key, message] : messages_) {
            if (own_keys_ != nullptr && !own_keys_->contains(key) && !findings_.is_full(file_)) check(key, message);
        }
        return std::move(messages_);
    }

private:
    // NOLINTNEXTLINE(misc-no-recursion)
    void add_object(const JsonNode& object, const std::string& prefix) {
        for (const JsonNode& node : object.children) {
            const std::string key = prefix + node.key;
            const auto refuse = [&](const std::string& cause) {
                findings_.refuse({file_, node.line, in_quotes(key) + cause});
            };
            if (node.kind == Kind::object) {
                add_object(node, key + ".");
            } else if (node.kind != Kind::text) {
                refuse(" must be text in quotes");
            } else if (node.text.size() > max_message_bytes) {
                refuse(" is over " + std::to_string(max_message_bytes) + " bytes");
            } else if (const auto [first, is_new] = lines_.emplace(key, node.line); !is_new) {
                refuse(" is also on line " + std::to_string(first->second));
            } else if (!node.text.empty()) {
                messages_[key] = node.text;
            }
        }
    }

    void check(const std::string& key, const std::string& text) {
        const Messages& english = page_messages().at("en");
        const MessageKey parts(key);
        const std::string other = parts.message + "_other";
        if (english.contains(parts.message)) {
            if (!parts.form.empty()) return add(key, in_quotes(parts.message) + " has no plural forms");
            return check_placeholders(key, text, english.at(key));
        }
        // Retiring a level or renaming a chapter is no mistake.
        if (key.starts_with("item.") || key.starts_with("shop.") || key.starts_with("level.") ||
            key.starts_with("chapter.") || key.starts_with("theme."))
            return findings_.add(Severity::warning, {file_, lines_.at(key), own_keys_->describe_unknown(key)});
        if (key.starts_with("tournament.") || key.starts_with("league.") || key.starts_with("season."))
            return findings_.add(Severity::warning, {file_, lines_.at(key), own_keys_->describe_unknown(key)});
        if (!english.contains(other)) return add(key, own_keys_->describe_unknown(key));
        if (parts.form.empty()) return add(key, in_quotes(key) + " needs plural forms, such as " + in_quotes(other));
        if (std::ranges::count(forms_, parts.form) == 0) add(key, "this language has no plural form _" + parts.form);
        if (!messages_.contains(other)) add(key, "a plural also needs " + in_quotes(other));
        check_placeholders(key, text, english.at(other));
    }

    void check_placeholders(const std::string& key, const std::string& text, const std::string& english) {
        const std::set<std::string> given = placeholders_in(text);
        const std::set<std::string> known = placeholders_in(english);
        for (const std::string& name : given) {
            const bool counts = name == "count" && !MessageKey(key).form.empty();
            if (known.contains(name) || counts) continue;
            add(key, in_quotes(key) + ": " +
                         unknown("placeholder", name, std::vector<std::string_view>(known.begin(), known.end())));
        }
        for (const std::string& name : known) {
            if (name != "count" && !given.contains(name)) add(key, in_quotes(key) + " leaves out {{" + name + "}}");
        }
    }

    void add(const std::string& key, const std::string& message) {
        findings_.add(Severity::mistake, {file_, lines_.at(key), message});
    }

    std::string file_;
    std::vector<std::string> forms_;
    const OwnKeys* own_keys_;
    Findings& findings_;
    Messages messages_;
    std::map<std::string, int> lines_;
};

}  // namespace

std::vector<std::string> available_languages(const GameFiles& files) {
    std::set<std::string> others;
    for (const auto& [tag, messages] : page_messages()) others.insert(tag);
    for (const auto& [path, text] : files) {
        if (kind_of(path) == FileKind::translation) others.insert(language_tag(stem_of(path)).value_or("en"));
    }
    others.erase("en");
    std::vector<std::string> tags{"en"};
    tags.insert(tags.end(), others.begin(), others.end());
    return tags;
}

void add_translations(const GameFiles& files, const GameOptions& options, GameFolder& game, Findings& findings) {
    const OwnKeys own_keys(files, game);
    for (const auto& named : files) {
        if (kind_of(named.first) != FileKind::translation) continue;
        findings.attempt([&] {
            const auto& [path, text] = named;
            const std::string file = findings.name_of(path);
            const auto tag = language_tag(stem_of(path));
            if (!tag)
                throw FileProblem(file, 0, "a translation is named by its language's tag, as in de.json or pt-BR.json");
            if (game.translations.contains(*tag)) throw FileProblem(file, 0, "another file is also for " + *tag);
            game.translations[*tag] =
                TranslationReader(file, *tag, options.own_client ? nullptr : &own_keys, findings).read(text);
            game.public_files["languages/" + *tag + ".json"] = without_byte_order_mark(text);
        });
    }
}

}  // namespace match3
