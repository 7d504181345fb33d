#include <algorithm>
#include <span>

#include "match3/model/check.hpp"
#include "match3/model/embedded_file.hpp"
#include "word_index.hpp"

namespace match3 {

std::span<const EmbeddedFile> built_in_word_lists();

namespace {

using Hit = WordIndex::Hit;

const WordIndex& built_in_index() {
    static const WordIndex index = [] {
        std::vector<ListedWord> words;
        for (const EmbeddedFile& file : built_in_word_lists()) {
            const WordList list = read_word_list(file.bytes, "built-in names/" + std::string(file.path));
            MATCH3_CHECK(list.problems.empty());
            words.insert(words.end(), list.words.begin(), list.words.end());
        }
        return WordIndex(words);
    }();
    return index;
}

/// An allowed word excuses what is inside it. If it `outranks` the other, it also excuses the very same letters.
bool is_excused(const Hit& hit, const std::vector<Hit>& others, bool outranks) {
    return std::ranges::any_of(others, [&](const Hit& other) {
        if (other.word->kind != ListKind::allowed || other.begin > hit.begin || other.end < hit.end) return false;
        return other.end - other.begin > hit.end - hit.begin || (outranks && other.literal);
    });
}

}  // namespace

NameFilter::NameFilter(const std::vector<ListedWord>& games_own) : own_(std::make_shared<WordIndex>(games_own)) {}

std::optional<ListedWord> NameFilter::objection_to(std::string_view name) const {
    const std::vector<Letter> letters = letters_of(name);
    const std::vector<Hit> own = own_ ? own_->find_in(letters) : std::vector<Hit>();
    const std::vector<Hit> built_in = built_in_index().find_in(letters);
    for (const std::vector<Hit>* hits : {&own, &built_in}) {
        for (const Hit& hit : *hits) {
            if (hit.word->kind == ListKind::allowed) continue;
            if (!is_excused(hit, own, true) && !is_excused(hit, built_in, hits == &built_in)) return *hit.word;
        }
    }
    return std::nullopt;
}

}  // namespace match3
