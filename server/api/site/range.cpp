#include "server/api/site/range.hpp"

#include <algorithm>
#include <optional>

#include "server/api/parameters.hpp"

namespace match3::server {
namespace {

/// Empty if it lies beyond the file.
struct Span {
    std::int64_t start;
    std::int64_t end;
};

/// Of "bytes=FIRST-LAST", "bytes=FIRST-" or "bytes=-COUNT".
std::optional<Span> read_range(std::string_view range, std::int64_t size) {
    constexpr std::string_view unit = "bytes=";
    const std::size_t dash = range.find('-');
    if (!range.starts_with(unit) || dash == std::string_view::npos) return std::nullopt;
    const std::string_view before = range.substr(unit.size(), dash - unit.size());
    const std::string_view after = range.substr(dash + 1);
    const auto first = natural_number(before);
    const auto last = natural_number(after);
    if (before.empty() && last) return Span{size - std::min(*last, size), size};
    if (first && after.empty()) return Span{*first, size};
    if (first && last && *first <= *last) return Span{*first, std::min(*last, size - 1) + 1};
    return std::nullopt;
}

}  // namespace

void put_range(Response& response, std::string_view range) {
    const std::string_view file = response.lent;
    const auto span = read_range(range, std::ssize(file));
    if (!span) return;
    const bool exists = span->start < span->end;
    const std::string part = exists ? std::to_string(span->start) + "-" + std::to_string(span->end - 1) : "*";
    response.status = exists ? 206 : 416;
    response.headers.emplace_back("Content-Range", "bytes " + part + "/" + std::to_string(file.size()));
    response.lent = exists ? file.substr(span->start, span->end - span->start) : "";
}

}  // namespace match3::server
