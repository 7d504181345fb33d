#include "server/oidc/settings_table.hpp"

#include <algorithm>
#include <cctype>

#include "match3/toml_file/secrets.hpp"
#include "server/log/text.hpp"
#include "server/oidc/encoding.hpp"
#include "server/oidc/id_token.hpp"
#include "server/oidc/key_set.hpp"

namespace match3::server::oidc {
namespace {

// Each has threads of its own, and a button.
constexpr std::size_t max_providers = 16;
constexpr std::size_t max_name_length = 32;
constexpr std::size_t max_text_bytes = 1'000;
constexpr std::size_t max_private_key_bytes = 16 * 1024;

bool is_name(std::string_view name) {
    return !name.empty() && name.size() <= max_name_length &&
           std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; });
}

class TableReader {
public:
    TableReader(const std::string& name, const toml::node& node)
        : title_("sign_in." + name), table_(toml_file::as_table(node, title_)) {
        toml_file::allow_keys(
            table_, {"issuer", "audience", "keys", "label", "players", "staff", "trial", "client_id", "client_secret",
                     "client_secret_file", "team_id", "key_id", "private_key_file", "scope", "form_post"});
        if (!is_name(name)) fail("", R"(must be named with 1 to 32 letters, digits, "-" and "_")");
        provider_.name = provider_.label = name;
        provider_.label[0] = static_cast<char>(std::toupper(name[0]));
    }

    ProviderSettings read() {
        provider_.label = text("label", provider_.label);
        provider_.issuer = canonical_issuer(text("issuer"));
        if (provider_.issuer.empty()) fail("", "needs an issuer, which is the iss of its tokens");
        provider_.for_players = flag("players", true);
        provider_.for_staff = flag("staff", false);
        provider_.trial = flag("trial", true);
        read_client();
        read_audiences();
        read_keys();
        return provider_;
    }

private:
    void read_client() {
        provider_.client_id = text("client_id");
        provider_.client_secret = text("client_secret");
        if (table_.contains("client_secret_file")) {
            if (table_.contains("client_secret")) fail("client_secret_file", "is given beside the secret; keep one");
            provider_.client_secret = read_secret(text("client_secret_file"));
        }
        if (table_.contains("team_id") || table_.contains("key_id") || table_.contains("private_key_file"))
            read_signer();
        provider_.form_post = flag("form_post", provider_.signer.has_value());
        const std::vector<std::string> scopes = split_list(text("scope"));
        for (const std::string& scope : scopes) provider_.scope += scope == "openid" ? "" : " " + scope;
        if (provider_.client_id.empty() && (provider_.signer || !provider_.client_secret.empty()))
            fail("", "has a client's secret, but no client_id");
        if (!provider_.client_id.empty() && !is_safe_url(provider_.issuer))
            fail("issuer", "must be an https URL, since the page's sign-in asks it for its addresses");
    }

    void read_signer() {
        if (!table_.contains("team_id") || !table_.contains("key_id") || !table_.contains("private_key_file"))
            fail("", "needs all of team_id, key_id and private_key_file, or none");
        if (!provider_.client_secret.empty()) fail("private_key_file", "is given beside a client secret; keep one");
        provider_.signer = {text("team_id"), text("key_id"),
                            read_file(text("private_key_file"), max_private_key_bytes)};
        if (!signed_client_secret(provider_, *provider_.signer, 0))
            fail("private_key_file", "must hold a P-256 private key as PEM, such as Apple's .p8 file");
    }

    void read_audiences() {
        const toml::node* node = table_.get("audience");
        if (node != nullptr && node->is_array()) {
            for (const toml::node& each : *node->as_array()) provider_.audiences.push_back(text_of(each, "audience"));
        } else if (const std::string one = text("audience"); !one.empty()) {
            provider_.audiences = {one};
        }
        if (!provider_.client_id.empty()) provider_.audiences.push_back(provider_.client_id);
        if (provider_.audiences.empty()) fail("", "needs an audience, which is the aud of the tokens for your game");
    }

    void read_keys() {
        provider_.keys = text("keys");
        if (provider_.keys.empty()) {
            if (!is_safe_url(provider_.issuer)) fail("", "needs keys: the URL or the file of its JWKS");
        } else if (is_url(provider_.keys)) {
            if (!is_safe_url(provider_.keys)) fail("keys", "must be a file or an https URL; http is for loopback");
        } else if (const auto keys = read_key_set(read_file(provider_.keys, max_key_set_bytes)); !keys) {
            fail("keys", "names a file that " + keys.error());
        }
    }

    [[nodiscard]] std::string text_of(const toml::node& node, std::string_view key) const {
        const std::string& given = toml_file::as_text(node, key);
        // What is pasted from a provider's console often brings a space along.
        const std::size_t start = given.find_first_not_of(' ');
        if (start == std::string::npos || given.size() > max_text_bytes || !is_plain_text(given))
            fail(key, "must be 1 to " + std::to_string(max_text_bytes) + " bytes, on one line");
        return given.substr(start, given.find_last_not_of(' ') + 1 - start);
    }

    [[nodiscard]] std::string text(std::string_view key, const std::string& otherwise = {}) const {
        const toml::node* node = table_.get(key);
        return node != nullptr ? text_of(*node, key) : otherwise;
    }

    [[nodiscard]] bool flag(std::string_view key, bool otherwise) const {
        const toml::node* node = table_.get(key);
        if (node == nullptr) return otherwise;
        return node->is_string() ? toml_file::as_choice(*node, key, {"off", "on"}) == 1
                                 : toml_file::as_flag(*node, key);
    }

    /// With no key, it is about the whole table.
    [[noreturn]] void fail(std::string_view key, const std::string& message) const {
        const toml::node* node = table_.get(key);
        toml_file::fail(node != nullptr ? node->source() : table_.source(),
                        title_ + (key.empty() ? "" : "." + std::string(key)) + " " + message);
    }

    std::string title_;
    const toml::table& table_;
    ProviderSettings provider_;
};

}  // namespace

std::vector<ProviderSettings> read_providers(const toml::node& sign_in) {
    std::vector<std::pair<std::string, const toml::node*>> tables;
    for (const auto& [name, node] : toml_file::as_table(sign_in, "sign_in")) {
        if (!node.is_table()) toml_file::fail(node.source(), "each provider needs a name, as in [sign_in.google]");
        tables.emplace_back(name.str(), &node);
    }
    if (tables.size() > max_providers)
        toml_file::fail(sign_in.source(), "sign_in may have at most " + std::to_string(max_providers) + " providers");
    std::ranges::stable_sort(tables, {}, [](const auto& table) { return table.second->source().begin.line; });
    std::vector<ProviderSettings> providers;
    providers.reserve(tables.size());
    for (const auto& [name, node] : tables) providers.push_back(TableReader(name, *node).read());
    return providers;
}

}  // namespace match3::server::oidc
