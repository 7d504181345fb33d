#include "server/oidc/encoding.hpp"

#include <sodium.h>

#include <algorithm>
#include <boost/json/parse.hpp>
#include <boost/url.hpp>

namespace match3::server::oidc {
namespace {

constexpr int base64url = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

}  // namespace

std::string to_base64url(std::string_view bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), base64url), '\0');
    sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                      base64url);
    text.pop_back();
    return text;
}

std::optional<std::string> from_base64url(std::string_view text) {
    std::string bytes(text.size(), '\0');
    std::size_t size = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(),
                          nullptr, &size, nullptr, base64url) != 0) {
        return std::nullopt;
    }
    bytes.resize(size);
    return bytes;
}

std::optional<boost::json::object> json_object(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    boost::json::error_code error;
    boost::json::value value = boost::json::parse(text, error);
    if (error || !value.is_object()) return std::nullopt;
    return std::move(value.get_object());
}

std::string text_in(const boost::json::object& object, std::string_view key) {
    const boost::json::value* value = object.if_contains(key);
    return value != nullptr && value->is_string() ? std::string(value->get_string()) : "";
}

bool lists(const boost::json::object& object, std::string_view key, std::string_view text) {
    const auto is_it = [&](const boost::json::value& each) { return each.is_string() && each.get_string() == text; };
    const boost::json::value* value = object.if_contains(key);
    return value != nullptr && (value->is_array() ? std::ranges::any_of(value->get_array(), is_it) : is_it(*value));
}

std::string form_escaped(std::string_view text) {
    return boost::urls::encode(text, boost::urls::unreserved_chars);
}

std::string write_form(const Form& form) {
    std::string text;
    for (const auto& [name, value] : form) text += (text.empty() ? "" : "&") + name + "=" + form_escaped(value);
    return text;
}

Form read_form(std::string_view text) {
    const auto parsed = boost::urls::parse_query(text);
    if (!parsed) return {};
    Form form;
    for (const auto& field : *parsed) form.emplace(field.key.decode(), field.value.decode({true}));
    return form;
}

bool is_url(std::string_view text) {
    return text.find("://") != std::string_view::npos;
}

bool is_safe_url(std::string_view text) {
    const auto url = boost::urls::parse_uri(text);
    if (!url || url->encoded_host().empty()) return false;
    const bool is_local = url->host() == "localhost" || url->host() == "[::1]" ||
                          (url->host_type() == boost::urls::host_type::ipv4 && url->host().starts_with("127."));
    return url->scheme_id() == boost::urls::scheme::https ||
           (url->scheme_id() == boost::urls::scheme::http && is_local);
}

}  // namespace match3::server::oidc
