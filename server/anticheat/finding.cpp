// A finding's bytes: the opponent, and then each count's three numbers, in two bytes each with the low one first.

#include "server/anticheat/finding.hpp"

namespace match3::anticheat {

std::string encode(const Finding& finding) {
    std::string bytes(view(finding.opponent));
    for (const Count& count : finding.counts) {
        for (const unsigned number : {count.hits, count.chances, count.detail}) {
            bytes += {static_cast<char>(number), static_cast<char>(number >> 8)};
        }
    }
    return bytes;
}

Finding decode_finding(std::string_view bytes) {
    constexpr std::size_t count_size = 6;
    Finding finding;
    const auto opponent = from_bytes<PlayerId>(bytes.substr(0, sizeof(PlayerId)));
    if (!opponent) return finding;
    finding.opponent = *opponent;
    bytes.remove_prefix(sizeof(PlayerId));
    const auto number = [&bytes](int at) {
        return static_cast<std::uint16_t>(static_cast<std::uint8_t>(bytes[at]) |
                                          static_cast<std::uint8_t>(bytes[at + 1]) << 8);
    };
    for (Count& count : finding.counts) {
        if (bytes.size() < count_size) break;
        count = {number(0), number(2), number(4)};
        bytes.remove_prefix(count_size);
    }
    return finding;
}

}  // namespace match3::anticheat
