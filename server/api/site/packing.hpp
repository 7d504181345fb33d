#pragma once

// Making a file ready to serve.

#include <map>
#include <memory>
#include <string>

#include "server/api/gzip.hpp"
#include "server/store/build_files.hpp"

namespace match3::server {

/// By name. Copies share the files.
using PackedFiles = std::map<std::string, std::shared_ptr<const PackedFile>, std::less<>>;

/// Brotli's most takes about 2 ms for each KB, and its least a hundredth of that for a tenth more bytes.
[[nodiscard]] PackedFile pack(std::string_view name, std::shared_ptr<const std::string> bytes, Effort effort);

/// For a file of the client's build, which made its Brotli. Browsers may keep it for ever if it is named by its hash.
[[nodiscard]] PackedFile pack_built_in(std::string_view name, std::string_view bytes, std::string_view brotli);

/// As bundlers name a file after its contents: app-4FKQ7ZXC.js, main.3f2a1c9e.css, index-BxK3_a9Z.js.
[[nodiscard]] bool looks_named_by_hash(std::string_view name);

}  // namespace match3::server
