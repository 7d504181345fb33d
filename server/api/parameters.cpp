#include "server/api/parameters.hpp"

#include <algorithm>
#include <boost/url/pct_string_view.hpp>
#include <charconv>

#include "match3/toml_file/file_problem.hpp"
#include "server/messages/errors.hpp"

namespace match3::server {

Result<Parameters, v1::Error> read_parameters(std::string_view query, const std::vector<std::string>& known) {
    boost::urls::encoding_opts as_forms_do;
    as_forms_do.space_as_plus = true;
    Parameters parameters;
    while (!query.empty()) {
        const std::string_view pair = query.substr(0, query.find('&'));
        query.remove_prefix(std::min(pair.size() + 1, query.size()));
        const std::string name(pair.substr(0, pair.find('=')));
        if (std::find(known.begin(), known.end(), name) == known.end()) {
            return malformed(unknown("parameter", name, std::vector<std::string_view>(known.begin(), known.end())));
        }
        const auto value = boost::urls::make_pct_string_view(pair.substr(std::min(name.size() + 1, pair.size())));
        if (!value) return malformed(name + " has a % without two hexadecimal digits");
        if (!parameters.emplace(name, value->decode(as_forms_do)).second) return malformed(name + " is given twice");
    }
    return parameters;
}

std::string parameter(const Parameters& parameters, std::string_view name) {
    const auto found = parameters.find(name);
    return found != parameters.end() ? found->second : "";
}

std::optional<std::int64_t> natural_number(std::string_view text) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool valid = error == std::errc() && end == text.data() + text.size() && value >= 0;
    return valid ? std::optional(value) : std::nullopt;
}

Result<int, v1::Error> read_limit(const Parameters& parameters, int usual, int most) {
    const std::int64_t count =
        parameters.contains("limit") ? natural_number(parameters.at("limit")).value_or(0) : usual;
    if (count < 1 || count > most) return malformed("limit must be from 1 to " + std::to_string(most));
    return static_cast<int>(count);
}

Result<std::optional<GameId>, v1::Error> read_page_start(const Parameters& parameters, std::string_view name) {
    const std::string text = parameter(parameters, name);
    const auto id = from_hex<GameId>(text);
    if (!id && !text.empty()) return malformed(std::string(name) + " must be a game's id");
    return id;
}

}  // namespace match3::server
