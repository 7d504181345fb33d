#pragma once

// What parses bytes from players and files. A target returns if all is well, whatever it made of them.

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace match3::fuzz {

struct Target {
    std::string_view name;
    void (*run)(std::string_view input);
    /// Valid inputs to start from.
    std::vector<std::string> (*samples)();
};

extern const Target frames;
extern const Target messages;
extern const Target http;
extern const Target client;
extern const Target session;
extern const Target level_file;
extern const Target replay;

inline const std::array all_targets{&frames, &messages, &http, &client, &session, &level_file, &replay};

/// An input that is a conversation is a run of these: a byte for the kind, two for the size, and the bytes.
struct Step {
    unsigned kind = 0;
    std::string_view bytes;
};

inline std::string step(unsigned kind, std::string_view bytes = {}) {
    return std::string{static_cast<char>(kind), static_cast<char>(bytes.size()), static_cast<char>(bytes.size() >> 8)}
        .append(bytes);
}

inline std::vector<Step> steps_of(std::string_view input) {
    constexpr std::size_t max_steps = 64;
    std::vector<Step> steps;
    const auto byte = [&](std::size_t at) { return unsigned{static_cast<unsigned char>(input[at])}; };
    while (input.size() >= 3 && steps.size() < max_steps) {
        steps.push_back({byte(0), input.substr(3, byte(1) | byte(2) << 8)});
        input.remove_prefix(3 + steps.back().bytes.size());
    }
    return steps;
}

}  // namespace match3::fuzz
