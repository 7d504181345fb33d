#include "server/store/secrets.hpp"

namespace match3::server::secrets {

std::vector<Bytes<32>> of(Database& db, std::string_view purpose) {
    return db.all("SELECT secret FROM keys WHERE purpose = $1 ORDER BY number DESC", {purpose},
                  [](const Row& row) { return row.as<Bytes<32>>("secret"); });
}

void add(Database& db, std::string_view purpose, const Bytes<32>& secret, std::int64_t utc_ms) {
    db.run("INSERT INTO keys (purpose, secret, created_ms) VALUES ($1, $2, $3)", {purpose, secret, utc_ms});
}

}  // namespace match3::server::secrets
