#include "server/net/origins.hpp"

#include <algorithm>

#include "server/log/text.hpp"

namespace match3::server {
namespace {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

/// HOST[:PORT], or empty if the text is no origin.
std::string_view authority_of(std::string_view origin) {
    const std::size_t end = origin.find("://");
    const std::string_view rest = end != std::string_view::npos && end != 0 ? origin.substr(end + 3) : "";
    return rest.find_first_of("/*?#@") == std::string_view::npos ? rest : "";
}

std::string_view without_port(std::string_view authority) {
    return authority.ends_with(']') ? authority : authority.substr(0, authority.rfind(':'));
}

/// As a browser writes it.
std::string normal(std::string_view origin) {
    if (origin.ends_with('/')) origin.remove_suffix(1);
    std::string text = lower_case(origin);
    if ((text.starts_with("https://") && text.ends_with(":443")) ||
        (text.starts_with("http://") && text.ends_with(":80"))) {
        text.erase(text.rfind(':'));
    }
    return text;
}

constexpr std::string_view any_subdomain = "://*.";

bool is_entry(std::string entry) {
    if (entry == "*" || entry == "null") return true;
    if (const std::size_t star = entry.find(any_subdomain); star != std::string::npos) {
        entry.replace(star, any_subdomain.size(), "://");
    }
    // An entry may become part of a header.
    return !authority_of(entry).empty() &&
           entry.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-._:/[]") == std::string::npos;
}

bool stands_for(std::string_view entry, std::string_view origin) {
    const std::size_t star = entry.find('*');
    if (star == std::string_view::npos) return entry == origin;
    return origin.starts_with(entry.substr(0, star)) && origin.ends_with(entry.substr(star + 1));
}

}  // namespace

std::optional<AllowedOrigins> AllowedOrigins::parse(std::string_view list) {
    AllowedOrigins allowed;
    for (const std::string& word : split_list(list)) {
        if (!is_entry(allowed.origins_.emplace_back(normal(word)))) return std::nullopt;
    }
    return allowed;
}

bool AllowedOrigins::contains(std::string_view origin) const {
    return std::any_of(origins_.begin(), origins_.end(),
                       [asked = lower_case(origin)](const std::string& each) { return stands_for(each, asked); });
}

bool is_same_site(std::string_view origin, std::string_view host) {
    const std::string page = lower_case(authority_of(origin));
    const std::string server = lower_case(host);
    return !page.empty() && (page == server || without_port(page) == server || page == without_port(server));
}

}  // namespace match3::server
