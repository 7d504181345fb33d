#include "server/stats/sums.hpp"

#include <numeric>

#include "server/stats/varints.hpp"

namespace match3::server::stats {

void Sums::add(Figure figure, std::size_t index, std::int64_t amount) {
    if (amount == 0) return;
    std::vector<std::int64_t>& counts = lists_[static_cast<std::size_t>(figure)];
    index = std::min(index, max_sums_index);
    if (index >= counts.size()) counts.resize(index + 1);
    counts[index] += amount;
    while (!counts.empty() && counts.back() == 0) counts.pop_back();
}

void Sums::add(const Sums& other) {
    for (std::size_t figure = 0; figure < figure_count; ++figure) {
        const std::vector<std::int64_t>& counts = other.lists_[figure];
        for (std::size_t index = 0; index < counts.size(); ++index)
            add(static_cast<Figure>(figure), index, counts[index]);
    }
}

std::span<const std::int64_t> Sums::list(Figure figure) const {
    return lists_[static_cast<std::size_t>(figure)];
}

std::int64_t Sums::at(Figure figure, std::size_t index) const {
    const auto counts = list(figure);
    return index < counts.size() ? counts[index] : 0;
}

std::int64_t Sums::total(Figure figure) const {
    const auto counts = list(figure);
    return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

std::string Sums::encode() const {
    std::vector<std::int64_t> numbers;
    for (const std::vector<std::int64_t>& counts : lists_) {
        numbers.push_back(std::ssize(counts));
        numbers.insert(numbers.end(), counts.begin(), counts.end());
    }
    return to_varints(numbers);
}

Sums Sums::decode(std::string_view bytes) {
    const std::vector<std::int64_t> numbers = from_varints(bytes);
    Sums sums;
    sums.lists_.clear();
    for (auto next = numbers.begin(); next != numbers.end();) {
        const auto first = next + 1;
        next = first + std::clamp<std::int64_t>(*next, 0, numbers.end() - first);
        sums.lists_.emplace_back(first, next);
    }
    sums.lists_.resize(std::max(sums.lists_.size(), figure_count));
    return sums;
}

}  // namespace match3::server::stats
