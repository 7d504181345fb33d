#include <fmt/core.h>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/json/serialize.hpp>
#include <filesystem>

#include "match3/game_folder/translations.hpp"
#include "tools/game_commands.hpp"
#include "tools/output_file.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

namespace fs = std::filesystem;

// BCP 47's tag for no language in particular. Nobody has a file for it, so it lacks every text.
constexpr const char* no_language = "und";

/// A key on each line, as translators' tools write it.
std::string to_json(const Messages& messages) {
    const auto quoted = [](const std::string& text) { return boost::json::serialize(boost::json::string_view(text)); };
    std::string lines;
    for (const auto& [key, text] : messages) {
        lines += (lines.empty() ? "\n  " : ",\n  ") + quoted(key) + ": " + quoted(text);
    }
    return "{" + lines + "\n}\n";
}

/// The language's file, however its name is spelled, or else the name for a new one.
fs::path file_for(const fs::path& folder, const std::string& tag) {
    std::error_code missing;
    for (const fs::path& path : fs::directory_iterator(folder / "languages", missing)) {
        if (language_tag(path.stem().string()) == tag && boost::iequals(path.extension().string(), ".json"))
            return path;
    }
    return folder / "languages" / (tag + ".json");
}

int list_texts(const TranslateOptions& options, const GameFolder& game, const std::string& tag, bool json) {
    const Messages texts = untranslated(game, tag);
    if (options.out.empty()) {
        fmt::print("{}", to_json(texts));
        return 0;
    }
    // It may hold a translator's work.
    if (fs::exists(options.out)) throw std::runtime_error(printable(options.out) + " exists already");
    replace_file(options.out, to_json(texts));
    Report report;
    report.add("texts", "Texts to translate", std::ssize(texts));
    report.print(json);
    return 0;
}

/// The translator's file is read as if it were the game's only one, so that its mistakes have their own lines.
Messages read_translated(const TranslateOptions& options, const std::string& tag) {
    GameFiles files = read_game_files(options.folder).files;
    const std::string path = "languages/" + tag + ".json";
    std::erase_if(files, [](const auto& file) { return file.first.starts_with("languages/"); });
    files[path] = read_file(options.add, max_game_bytes);
    CheckedGame checked = check_game(std::move(files));
    for (const auto& [severity, problem] : checked.findings) {
        if (severity == Severity::refusal && problem.file() == path)
            throw FileProblem(options.add, problem.line(), problem.message());
    }
    return std::move(checked.game.translations[tag]);
}

int add_texts(const TranslateOptions& options, GameFolder game, const std::string& tag, bool json) {
    Messages texts = read_translated(options, tag);
    if (texts.empty()) throw std::runtime_error(printable(options.add) + " holds no texts");
    texts.merge(game.translations[tag]);
    replace_file(file_for(options.folder, tag), to_json(texts));
    return report_game(check_game_folder(options.folder), json);
}

}  // namespace

int game_translate(const TranslateOptions& options, bool json) {
    if (options.folder.empty()) throw std::runtime_error("DIR must not be empty");
    const auto tag = language_tag(options.language.empty() ? no_language : options.language);
    if (!tag) throw std::runtime_error(printable(options.language) + " is not a language's tag, such as de or pt-BR");
    CheckedGame checked = check_game_folder(options.folder);
    if (checked.refusal) throw FileProblem(*checked.refusal);
    if (options.add.empty()) return list_texts(options, checked.game, *tag, json);
    return add_texts(options, std::move(checked.game), *tag, json);
}

}  // namespace match3::tools
