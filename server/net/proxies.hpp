#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace match3::server {

/// The peers whose X-Forwarded-For header is believed.
class TrustedProxies {
public:
    /// Addresses and CIDR ranges, parted by commas or spaces. Nothing if one is neither.
    [[nodiscard]] static std::optional<TrustedProxies> parse(std::string_view list);

    [[nodiscard]] bool trusts(const std::string& address) const;

    /// The nearest hop that is not a trusted proxy, without any port. All to its left in the header is the client's own
    /// word.
    [[nodiscard]] std::string client_of(std::string peer, std::string_view forwarded_for) const;

private:
    /// Hidden, so that those who include this need not compile Asio. Null if there are none.
    struct Networks;
    std::shared_ptr<const Networks> networks_;
};

/// What a limit for each address counts by: an IPv4 address, or the first 64 bits of an IPv6 one, since a home or a
/// phone can choose the rest freely.
[[nodiscard]] std::string subscriber_of(const std::string& address);

/// Whether only this machine can reach a port on this host.
[[nodiscard]] bool is_loopback(const std::string& host);

}  // namespace match3::server
