#pragma once

// The kinds of value that a setting can have.

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/api/webhook_messages.hpp"
#include "server/net/network.hpp"

namespace match3::server {

struct Setting {
    /// As a flag has it; a key in the file has "_" for "-", and a variable is that in capitals after MATCH3_.
    std::string name;
    std::string kind;
    std::string help;
    /// Returns what the value should have been, if it is not valid.
    std::function<std::optional<std::string>(const std::string&)> set;
    /// The default, and then the last value given.
    std::string value;
    /// Its value is never printed, and may come from the file that NAME-file names.
    bool secret = false;
    /// Where `value` came from.
    std::string source = "default";

    // Each keeps a reference to its target, whose present value is the default.
    static Setting number(std::string name, std::string help, int& target, int least, int most);
    /// This and a choice take their words in any letter case.
    static Setting on_off(std::string name, std::string help, bool& target);
    static Setting address(std::string name, std::string help, Address& target);
    static Setting text(std::string name, std::string kind, std::string help, std::string& target);
    static Setting choice(std::string name, std::string help, std::string& target,
                          const std::vector<std::string>& words);
    static Setting origins(std::string name, std::string help, AllowedOrigins& target);
    /// It gets a slash before it and none after, however it is given.
    static Setting path_prefix(std::string name, std::string help, std::string& target);
    /// A secret that must fit in an HTTP header.
    static Setting token(std::string name, std::string help, std::string& target, std::size_t least_length);
    /// http or https. It counts as a secret, since it may hold one.
    static Setting secret_url(std::string name, std::string help, std::string& target);
    static Setting webhook_secrets(std::string name, std::string help, WebhookSecrets& target);
    static Setting public_key(std::string name, std::string help, std::optional<PublicKey>& target);
    static Setting public_keys(std::string name, std::string help, std::set<PublicKey>& target);

    static constexpr std::string_view number_kind = "N";
    static constexpr std::string_view on_off_kind = "on|off";
};

}  // namespace match3::server
