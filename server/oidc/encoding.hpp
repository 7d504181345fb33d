#pragma once

// The forms in which OpenID Connect writes things.

#include <boost/json/object.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace match3::server::oidc {

// Without padding, and with only one spelling for any bytes.
[[nodiscard]] std::string to_base64url(std::string_view bytes);
[[nodiscard]] std::optional<std::string> from_base64url(std::string_view text);

[[nodiscard]] std::optional<boost::json::object> json_object(std::string_view text);
/// Empty if it is missing, or is not text.
[[nodiscard]] std::string text_in(const boost::json::object& object, std::string_view key);
/// Whether the member is this text, or a list that has it.
[[nodiscard]] bool lists(const boost::json::object& object, std::string_view key, std::string_view text);

/// As in a query or a posted form.
using Form = std::map<std::string, std::string>;
[[nodiscard]] std::string form_escaped(std::string_view text);
[[nodiscard]] std::string write_form(const Form& form);
/// Empty if the text is no form.
[[nodiscard]] Form read_form(std::string_view text);

[[nodiscard]] bool is_url(std::string_view text);
/// https, or http to this machine.
[[nodiscard]] bool is_safe_url(std::string_view text);

}  // namespace match3::server::oidc
