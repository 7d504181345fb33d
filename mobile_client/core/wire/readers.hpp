// The parts of the decoder. Each throws on bytes that are malformed or over a limit.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "wire/decode.hpp"
#include "wire/fields.hpp"

namespace match3::client {

/// One repeated field. None has more than two numbers for each cell.
class Numbers {
public:
    void append(const Fields& field) {
        field.each_uint32([this](std::uint32_t number) {
            require(size_ < numbers_.size());
            numbers_[size_++] = number;
        });
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    std::uint32_t operator[](std::size_t i) const { return numbers_[i]; }

private:
    std::array<std::uint32_t, 2 * max_cells> numbers_;
    std::size_t size_ = 0;
};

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

match3_area read_area(std::string_view bytes);
State read_state(std::string_view bytes);
Update read_update(std::string_view bytes, int width);
Snapshot read_snapshot(std::string_view bytes);

}  // namespace match3::client
