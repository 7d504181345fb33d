#include "word_lists.hpp"

#include "game_files.hpp"

namespace match3 {
namespace {

// Several times the largest public lists.
constexpr std::size_t max_words = 50'000;

/// What this game's staff and its bot are called.
std::vector<ListedWord> own_titles(const GameFolder& game) {
    std::vector<ListedWord> words;
    for (const std::string& name : {game.app.name, game.app.short_name}) {
        if (searchable_name(name).empty()) continue;
        for (const std::string team : {"team", "equipo", "equipo de", "チーム", "فريق"}) {
            words.push_back({ListKind::reserved, std::string(name).append(" ").append(team), "the game's name"});
            words.push_back({ListKind::reserved, std::string(team).append(" ").append(name), "the game's name"});
        }
    }
    for (const auto& [language, messages] : game.translations) {
        if (const auto bot = messages.find("person.bot"); bot != messages.end())
            words.push_back({ListKind::reserved, bot->second, "person.bot in " + language});
    }
    return words;
}

}  // namespace

void add_word_lists(const GameFiles& files, GameFolder& game, Findings& findings) {
    std::vector<ListedWord> words = own_titles(game);
    for (const auto& [path, bytes] : files) {
        if (kind_of(path) != FileKind::word_list) continue;
        const WordList list = read_word_list(bytes, findings.name_of(path));
        for (const FileProblem& problem : list.problems) findings.refuse(problem);
        words.insert(words.end(), list.words.begin(), list.words.end());
        if (words.size() <= max_words) continue;
        return findings.refuse(
            {findings.name_of(path), 0, "the word lists may have " + std::to_string(max_words) + " words in all"});
    }
    game.names = NameFilter(words);
}

}  // namespace match3
