// The parts of the decoder. Each throws on bytes that are malformed or over a limit.
#pragma once

#include <algorithm>
#include <string_view>

#include "match3/wire/reader.hpp"
#include "wire/decode.hpp"

namespace match3::client {

using wire::delimited;
using wire::Fields;
using wire::fixed32;
using wire::require;
using wire::varint;

/// For messages of which the core needs one number.
inline std::uint32_t read_number(std::string_view bytes, std::uint32_t field_number) {
    std::uint32_t value = 0;
    for (Fields field(bytes); field.next();) {
        if (field.key() == varint(field_number)) value = field.uint32();
    }
    return value;
}

inline Digest read_digest(std::string_view bytes) {
    Digest digest;
    require(bytes.size() == digest.size());
    std::copy(bytes.begin(), bytes.end(), digest.begin());
    return digest;
}

State read_state(std::string_view bytes);
Update read_update(std::string_view bytes, int width);
Snapshot read_snapshot(std::string_view bytes);

}  // namespace match3::client
