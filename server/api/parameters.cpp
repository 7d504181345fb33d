#include "server/api/parameters.hpp"

#include <algorithm>
#include <charconv>

#include "match3/toml_file/file_problem.hpp"
#include "server/api/answers.hpp"

namespace match3::server {
namespace {

std::optional<std::string> percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '%') {
            decoded += text[i] == '+' ? ' ' : text[i];
            continue;
        }
        const auto byte = from_hex<Bytes<1>>(text.substr(i + 1, 2));
        if (!byte) return std::nullopt;
        decoded += view(*byte);
        i += 2;
    }
    return decoded;
}

}  // namespace

std::optional<std::int64_t> natural_number(std::string_view text) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool valid = error == std::errc() && end == text.data() + text.size() && value >= 0;
    return valid ? std::optional(value) : std::nullopt;
}

Result<Parameters, Response> read_parameters(const Request& request, std::initializer_list<std::string_view> known) {
    Parameters parameters;
    for (std::string_view rest = request.query; !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find('&'));
        rest.remove_prefix(std::min(pair.size() + 1, rest.size()));
        const std::string name(pair.substr(0, pair.find('=')));
        if (std::find(known.begin(), known.end(), name) == known.end()) {
            return malformed(unknown("parameter", name, {known.begin(), known.size()}));
        }
        const auto value = percent_decoded(pair.substr(std::min(name.size() + 1, pair.size())));
        if (!value) return malformed(name + " has a % without two hexadecimal digits");
        if (!parameters.emplace(name, *value).second) return malformed(name + " is given twice");
    }
    return parameters;
}

Result<std::optional<GameId>, Response> read_page_start(const Request& request, std::string_view name) {
    const auto parameters = read_parameters(request, {name});
    if (!parameters) return parameters.error();
    const std::string text = parameters->empty() ? "" : parameters->begin()->second;
    const auto id = from_hex<GameId>(text);
    if (!id && !text.empty()) return malformed(std::string(name) + " must be a game's id");
    return id;
}

}  // namespace match3::server
