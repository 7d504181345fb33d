// The linker takes this in place of server/storage/migrations.cpp.

#include "server/storage/migrations.hpp"

namespace match3::server {

std::vector<Migration> migrations() {
    return {first_schema(),
            {"99.0.0", false,
             "ALTER TABLE games ADD COLUMN season INTEGER NOT NULL DEFAULT 0; "
             "ALTER TABLE players ADD COLUMN motto TEXT; CREATE TABLE seasons (number INTEGER PRIMARY KEY) STRICT"}};
}

}  // namespace match3::server
