#pragma once

#include <cstdint>
#include <string>

#include "match3/model/result.hpp"

namespace match3::server::oidc {

/// Whom a provider vouches for. The issuer and the subject say who it is.
struct Identity {
    std::string issuer;
    std::string subject;
    /// The name of the provider in the settings.
    std::string provider;
    /// Only if the provider says that it has verified it. An address can pass to somebody else.
    std::string email;
    /// The token that says so.
    std::string id_token;
};

/// The cause goes to the operator's log, and not to whoever asked.
enum class Failure : std::uint8_t {
    refused,
    /// The provider is down or slow, so nobody can tell.
    unavailable,
};

using Outcome = Result<Identity, Failure>;

}  // namespace match3::server::oidc
