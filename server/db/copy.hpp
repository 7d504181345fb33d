#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace match3::server {

struct CopiedTable {
    std::string name;
    std::int64_t rows = 0;
};

/// Copies every row of an embedded database into an empty PostgreSQL one, reads them all back, and commits only if
/// they are the same. The source is only read. `progress` gets shares from 0 to 1. Throws `StorageError`.
std::vector<CopiedTable> copy_to_postgres(const std::string& path, const std::string& url,
                                          const std::function<void(double)>& progress);

}  // namespace match3::server
