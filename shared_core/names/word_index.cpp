#include "word_index.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace match3 {
namespace {

constexpr std::size_t max_brief_letters = 4;
constexpr std::u32string_view seldom_doubled = U"ahijkquvwxy";
// More are not told apart, which keeps the readings of a name few.
constexpr int many = 2;

bool is_edge(const std::vector<Letter>& name, std::size_t at, std::size_t inner) {
    if (at == name.size() || name[at].edge == Letter::Edge::strong) return true;
    return name[at].edge == Letter::Edge::weak && name[inner].kind == Letter::Kind::letter;
}

}  // namespace

struct WordIndex::Reading {
    std::size_t node = 0;
    /// 1 for one repeat that may be ordinary spelling, and `many` for any others.
    int repeats = 0;
    int gaps = 0;
    bool disguised = false;
    /// Digits and symbols alone spell no word.
    bool has_letter = false;

    friend auto operator<=>(const Reading&, const Reading&) = default;
};

WordIndex::WordIndex(const std::vector<ListedWord>& words) {
    for (const ListedWord& word : words) add(word);
}

void WordIndex::add(const ListedWord& word) {
    Entry entry{word, word.text.starts_with('*'), word.text.ends_with('*')};
    std::vector<Letter> letters = letters_of(word.text);
    std::erase_if(letters, [](const Letter& letter) { return letter.plain == U'*'; });
    if (letters.empty()) return;
    entry.brief = letters.size() <= max_brief_letters;
    std::size_t node = 0;
    for (const Letter& letter : letters) {
        entry.accents += letter.accents;
        entry.gaps += node != 0 && letter.after_gap ? 1 : 0;
        const bool doubles =
            nodes_[node].letter != letter.plain && seldom_doubled.find(letter.plain) == std::u32string_view::npos;
        node = nodes_[node].next.try_emplace(letter.plain, nodes_.size()).first->second;
        if (node == nodes_.size()) nodes_.push_back({letter.plain, doubles});
    }
    nodes_[node].entries.push_back(std::move(entry));
}

std::vector<WordIndex::Reading> WordIndex::extended(Reading reading, char32_t letter) const {
    std::vector<Reading> longer;
    const Node& node = nodes_[reading.node];
    if (const auto next = node.next.find(letter); next != node.next.end()) {
        longer.push_back(reading);
        longer.back().node = next->second;
    }
    if (node.letter == letter) {
        reading.repeats = node.doubles && reading.repeats == 0 ? 1 : many;
        longer.push_back(reading);
    }
    return longer;
}

bool WordIndex::fits(const Entry& entry, const Reading& reading, const std::vector<Letter>& name, const Hit& hit) {
    if (!reading.has_letter) return false;
    const bool is_split = reading.gaps > entry.gaps;
    if (entry.word.kind == ListKind::allowed && (is_split || reading.repeats != 0)) return false;
    // "Boot" is not "bot", and "Bo T." is a name and an initial.
    const bool has_initial = entry.brief && is_split && reading.gaps == 1 && name[hit.end - 1].after_gap;
    if (!entry.open_start && !entry.open_end && (reading.repeats == 1 || has_initial)) return false;
    // The end of one word and the start of the next may spell anything.
    const bool by_chance = is_split && reading.gaps == 1;
    return ((entry.open_start && !by_chance) || is_edge(name, hit.begin, hit.begin)) &&
           ((entry.open_end && !by_chance) || is_edge(name, hit.end, hit.end - 1));
}

void WordIndex::find_from(const std::vector<Letter>& name, std::size_t begin, std::vector<Hit>& hits) const {
    // Those that have come to this letter, to the next and to the one after.
    std::set<Reading> here{Reading{}};
    std::set<Reading> next;
    std::set<Reading> later;
    std::u32string accents;
    for (std::size_t at = begin; at < name.size() && !(here.empty() && next.empty()); ++at) {
        const Letter& letter = name[at];
        accents += letter.accents;
        const auto read_as = [&](Reading reading, char32_t meant, std::size_t end) {
            reading.disguised = reading.disguised || meant != letter.plain;
            reading.has_letter = reading.has_letter || meant == letter.plain || letter.kind == Letter::Kind::letter;
            for (const Reading& longer : extended(reading, meant)) {
                (end == at + 1 ? next : later).insert(longer);
                for (const Entry& entry : nodes_[longer.node].entries) {
                    const Hit hit{&entry.word, begin, end, !longer.disguised && accents == entry.accents};
                    if (fits(entry, longer, name, hit)) hits.push_back(hit);
                }
            }
        };
        const char32_t with_next = at + 1 < name.size() ? joined(letter, name[at + 1]) : 0;
        for (Reading reading : here) {
            if (at != begin && letter.after_gap) reading.gaps = std::min(reading.gaps + 1, many);
            read_as(reading, letter.plain, at + 1);
            for (const char32_t meant : letter.looks_like) read_as(reading, meant, at + 1);
            if (with_next != 0) read_as(reading, with_next, at + 2);
            if (at == begin || letter.kind != Letter::Kind::symbol) continue;
            reading.gaps = std::min(reading.gaps + 1, many);
            next.insert(reading);
        }
        here = std::exchange(next, std::exchange(later, {}));
    }
}

std::vector<WordIndex::Hit> WordIndex::find_in(const std::vector<Letter>& name) const {
    std::vector<Hit> hits;
    for (std::size_t begin = 0; begin < name.size(); ++begin) find_from(name, begin, hits);
    return hits;
}

}  // namespace match3
