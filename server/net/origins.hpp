#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace match3::server {

/// The other sites whose pages may use the server.
class AllowedOrigins {
public:
    /// Each is SCHEME://HOST[:PORT], where HOST may begin with "*.", or else "*" or "null". They are parted by commas
    /// or spaces. Nothing if one is none of these.
    [[nodiscard]] static std::optional<AllowedOrigins> parse(std::string_view list);

    [[nodiscard]] bool contains(std::string_view origin) const;
    [[nodiscard]] bool empty() const { return origins_.empty(); }
    [[nodiscard]] const std::vector<std::string>& entries() const { return origins_; }

private:
    /// In lower case.
    std::vector<std::string> origins_;
};

/// Whether an Origin header names the site that a Host header does. Proxies often drop the port from the latter, and
/// the scheme is unknown behind one, so those count only where both have them.
[[nodiscard]] bool is_same_site(std::string_view origin, std::string_view host);

}  // namespace match3::server
