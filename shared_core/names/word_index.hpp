#pragma once

#include <map>

#include "letters.hpp"
#include "match3/names/names.hpp"

namespace match3 {

/// Listed words in a trie, so that finding them in a name takes about as long however many there are.
class WordIndex {
public:
    /// A word, and the letters of the name that spell it.
    struct Hit {
        const ListedWord* word = nullptr;
        std::size_t begin = 0;
        std::size_t end = 0;
        /// The name has no look-alike there, and the word's own accents.
        bool literal = false;
    };

    explicit WordIndex(const std::vector<ListedWord>& words);

    [[nodiscard]] std::vector<Hit> find_in(const std::vector<Letter>& name) const;

private:
    struct Entry {
        ListedWord word;
        bool open_start = false;
        bool open_end = false;
        std::u32string accents;
        /// It is so short that a name and an initial may spell it.
        bool brief = false;
        int gaps = 0;
    };

    struct Node {
        char32_t letter = 0;
        /// Twice this letter is ordinary spelling, where the word has it once.
        bool doubles = false;
        std::map<char32_t, std::size_t> next;
        std::vector<Entry> entries;
    };

    /// One way to read the name's letters so far.
    struct Reading;

    void add(const ListedWord& word);
    [[nodiscard]] std::vector<Reading> extended(Reading reading, char32_t letter) const;
    void find_from(const std::vector<Letter>& name, std::size_t begin, std::vector<Hit>& hits) const;
    static bool fits(const Entry& entry, const Reading& reading, const std::vector<Letter>& name, const Hit& hit);

    std::vector<Node> nodes_{1};
};

}  // namespace match3
