// The generated structs, from and to protobuf's two forms. Unknown fields are skipped, and all else that is wrong
// throws `Malformed`.
#pragma once

#include <string>
#include <string_view>

#include "codec/structs.hpp"

namespace match3::sdk {

[[nodiscard]] const void* from_binary(const MessageType& type, std::string_view bytes, Arena& arena);
[[nodiscard]] std::string to_binary(const Source& source);

/// An enum's value that is unknown becomes 0.
[[nodiscard]] const void* from_json(const MessageType& type, std::string_view text, Arena& arena);
[[nodiscard]] std::string to_json(const Source& source);

}  // namespace match3::sdk
