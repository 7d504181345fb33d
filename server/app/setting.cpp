#include "server/app/setting.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/url/parse.hpp>
#include <charconv>

#include "server/log/text.hpp"

namespace match3::server {
namespace {

using boost::algorithm::iequals;
using Expected = std::optional<std::string>;

std::optional<int> whole_number(std::string_view text, int least, int most) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool valid = error == std::errc() && end == text.data() + text.size() && value >= least && value <= most;
    return valid ? std::optional(value) : std::nullopt;
}

}  // namespace

Setting Setting::number(std::string name, std::string help, int& target, int least, int most) {
    const auto set = [&target, least, most](const std::string& text) -> Expected {
        const auto given = whole_number(text, least, most);
        if (!given) return "a whole number from " + std::to_string(least) + " to " + std::to_string(most);
        target = *given;
        return std::nullopt;
    };
    return {std::move(name), std::string(number_kind), std::move(help), set, std::to_string(target)};
}

Setting Setting::on_off(std::string name, std::string help, bool& target) {
    const auto set = [&target](const std::string& text) -> Expected {
        // YAML turns a bare on or off into true or false on its way to a variable.
        const bool on = iequals(text, "on") || iequals(text, "true");
        if (!on && !iequals(text, "off") && !iequals(text, "false")) return "one of on|off";
        target = on;
        return std::nullopt;
    };
    return {std::move(name), std::string(on_off_kind), std::move(help), set, target ? "on" : "off"};
}

Setting Setting::address(std::string name, std::string help, Address& target) {
    const auto set = [&target](const std::string& text) -> Expected {
        const auto given = parse_address(text);
        if (!given) return "HOST:PORT, as in 127.0.0.1:8080";
        target = *given;
        return std::nullopt;
    };
    return {std::move(name), "HOST:PORT", std::move(help), set, target.host.empty() ? "" : to_string(target)};
}

Setting Setting::text(std::string name, std::string kind, std::string help, std::string& target) {
    const auto set = [&target](const std::string& text) -> Expected {
        if (text.empty()) return "at least one character long";
        target = text;
        return std::nullopt;
    };
    return {std::move(name), std::move(kind), std::move(help), set, target};
}

Setting Setting::choice(std::string name, std::string help, std::string& target,
                        const std::vector<std::string>& words) {
    std::string listed;
    for (const std::string& word : words) listed += (listed.empty() ? "" : "|") + word;
    const auto set = [&target, words, listed](const std::string& text) -> Expected {
        const auto word = std::find_if(words.begin(), words.end(), [&](auto& each) { return iequals(each, text); });
        if (word == words.end()) return "one of " + listed;
        target = *word;
        return std::nullopt;
    };
    return {std::move(name), listed, std::move(help), set, target};
}

Setting Setting::origins(std::string name, std::string help, AllowedOrigins& target) {
    const auto set = [&target](const std::string& list) -> std::optional<std::string> {
        const auto origins = AllowedOrigins::parse(list);
        if (!origins) return "origins with no path, as in https://play.example.com,capacitor://localhost, or *";
        target = *origins;
        return std::nullopt;
    };
    return {std::move(name), "LIST", std::move(help), set};
}

Setting Setting::path_prefix(std::string name, std::string help, std::string& target) {
    const auto set = [&target](const std::string& text) -> std::optional<std::string> {
        const auto is_plain = [](unsigned char c) {
            return std::isalnum(c) != 0 || std::string_view("-._~/").find(static_cast<char>(c)) != std::string::npos;
        };
        std::string path = text.starts_with('/') ? text : "/" + text;
        if (!path.ends_with('/')) path += '/';
        if (!std::ranges::all_of(path, is_plain) || path.find("//") != std::string::npos ||
            path.find("./") != std::string::npos) {
            return R"(a path such as /games/frog, of letters, digits, "-", "_", "." and "~")";
        }
        // A request that comes without the prefix must not look as if it had it.
        for (const std::string_view own : {"/admin/", "/api/", "/healthz/", "/languages/", "/metrics/", "/pictures/",
                                           "/readyz/", "/replay/", "/sign-in/", "/sounds/", "/themes/", "/ws/"}) {
            if (path.starts_with(own)) return "a path outside " + std::string(own) + ", which the server uses itself";
        }
        target = path.substr(0, path.size() - 1);
        return std::nullopt;
    };
    return {std::move(name), "PATH", std::move(help), set};
}

Setting Setting::secret_url(std::string name, std::string help, std::string& target) {
    const auto set = [&target](const std::string& text) -> Expected {
        using boost::urls::scheme;
        const auto url = boost::urls::parse_absolute_uri(text);
        if (!url || (url->scheme_id() != scheme::https && url->scheme_id() != scheme::http) ||
            url->encoded_host().empty() || (url->has_port() && !whole_number(url->port(), 1, UINT16_MAX))) {
            return "a URL, as in https://backend.example.com/match3";
        }
        target = text;
        return std::nullopt;
    };
    return {std::move(name), "URL", std::move(help), set, "", true};
}

Setting Setting::webhook_secrets(std::string name, std::string help, WebhookSecrets& target) {
    const auto set = [&target](const std::string& list) -> Expected {
        const auto secrets = WebhookSecrets::parse(list);
        if (!secrets) {
            return "whsec_ and then " + std::to_string(WebhookSecrets::min_bytes) + " to " +
                   std::to_string(WebhookSecrets::max_bytes) + " random bytes in base64, or a list of up to " +
                   std::to_string(WebhookSecrets::most) + " such; echo whsec_$(openssl rand -base64 32) makes one";
        }
        target = *secrets;
        return std::nullopt;
    };
    return {std::move(name), "LIST", std::move(help), set, "", true};
}

Setting Setting::public_key(std::string name, std::string help, std::optional<PublicKey>& target) {
    const auto set = [&target](const std::string& text) -> Expected {
        target = from_hex<PublicKey>(text);
        return target ? std::nullopt : Expected("a public key of 64 hexadecimal digits");
    };
    return {std::move(name), "HEX", std::move(help), set};
}

Setting Setting::public_keys(std::string name, std::string help, std::set<PublicKey>& target) {
    const auto set = [&target](const std::string& list) -> Expected {
        target.clear();
        for (const std::string& word : split_list(list)) {
            const auto key = from_hex<PublicKey>(word);
            if (!key) return "public keys of 64 hexadecimal digits each";
            target.insert(*key);
        }
        return std::nullopt;
    };
    return {std::move(name), "LIST", std::move(help), set};
}

Setting Setting::token(std::string name, std::string help, std::string& target, std::size_t least_length) {
    const auto set = [&target, least_length](const std::string& text) -> Expected {
        if (text.size() < least_length ||
            !std::all_of(text.begin(), text.end(), [](char c) { return c > ' ' && c <= '~'; })) {
            return "at least " + std::to_string(least_length) + " characters of printable ASCII, with no spaces";
        }
        target = text;
        return std::nullopt;
    };
    return {std::move(name), "TOKEN", std::move(help), set, target, true};
}

}  // namespace match3::server
