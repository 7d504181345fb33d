#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace match3::server {

/// Of a setting or a header whose entries are parted by commas or spaces.
inline std::vector<std::string> split_list(std::string_view list) {
    std::vector<std::string> words;
    while (!list.empty()) {
        const std::string_view word = list.substr(0, list.find_first_of(", \t"));
        if (!word.empty()) words.emplace_back(word);
        list.remove_prefix(std::min(word.size() + 1, list.size()));
    }
    return words;
}

}  // namespace match3::server
