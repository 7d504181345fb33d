#include "match3/game_folder/client_version.hpp"

#include <charconv>

namespace match3 {

std::optional<ClientVersion> parse_client_version(std::string_view text) {
    text = text.substr(0, text.find_first_of("-+"));
    ClientVersion version{};
    for (std::uint32_t& number : version) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        text.remove_prefix(end - text.data());
        if (error != std::errc() || (!text.empty() && text.front() != '.')) return std::nullopt;
        if (text.empty()) return version;
        text.remove_prefix(1);
    }
    return std::nullopt;
}

bool is_older(std::string_view version, std::string_view than) {
    return parse_client_version(version).value_or(ClientVersion{}) <
           parse_client_version(than).value_or(ClientVersion{});
}

}  // namespace match3
