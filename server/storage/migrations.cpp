// Nothing else belongs in this file: the test of a rolling upgrade links a longer list in its place.

#include "server/storage/migrations.hpp"

namespace match3::server {

std::vector<Migration> migrations() {
    return {first_schema()};
}

}  // namespace match3::server
