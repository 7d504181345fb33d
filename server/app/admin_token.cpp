#include "server/app/admin_token.hpp"

#include "server/store/secrets.hpp"
#include "server/store/staff.hpp"

namespace match3::server {
namespace {

/// What release 0.1 took for the admin token on PostgreSQL. Every backup of the database gives it away.
std::string exposed_token(const Keys& keys) {
    return keys.token_for("admin token");
}

void refuse_exposed(const Settings& settings, const Keys& keys) {
    if (settings.admin_token != exposed_token(keys)) return;
    throw std::runtime_error(
        "admin-token is the one that release 0.1 made from the database, so any backup gives it away; "
        "set a new random one, or none");
}

}  // namespace

std::string establish_admin_token(const Settings& settings, const DataFolder& data, Database* shared,
                                  const Services& services) {
    refuse_exposed(settings, services.keys);
    const bool own = settings.admin_token.empty();
    std::string token = own ? data.admin_token(to_hex(services.world.random<32>()), exposed_token(services.keys))
                            : settings.admin_token;
    if (shared == nullptr) return token;
    shared->transaction(Access::write,
                        [&] { own ? admin_tokens::add(*shared, token_hash(token)) : admin_tokens::clear(*shared); });
    return token;
}

void check_admin_token(const Settings& settings, const Storage& storage) {
    if (settings.admin_token.empty() || !storage.is_shared()) return;
    const auto database = storage.open(Access::read);
    if (!database->has_table("keys")) return;
    for (const Bytes<32>& secret : secrets::of(*database, "token")) refuse_exposed(settings, Keys{.token = secret});
}

}  // namespace match3::server
