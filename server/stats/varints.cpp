#include "server/stats/varints.hpp"

#include <google/protobuf/io/coded_stream.h>

namespace match3::server::stats {

std::string to_varints(const std::vector<std::int64_t>& numbers) {
    constexpr std::size_t max_varint_bytes = 10;
    std::vector<std::uint8_t> bytes(max_varint_bytes * numbers.size());
    std::uint8_t* end = bytes.data();
    for (const std::int64_t number : numbers) {
        end = google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(static_cast<std::uint64_t>(number), end);
    }
    return {bytes.data(), end};
}

std::vector<std::int64_t> from_varints(std::string_view bytes) {
    google::protobuf::io::CodedInputStream in(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                              static_cast<int>(bytes.size()));
    std::vector<std::int64_t> numbers;
    numbers.reserve(bytes.size());
    for (std::uint64_t number = 0; in.ReadVarint64(&number);) numbers.push_back(static_cast<std::int64_t>(number));
    return numbers;
}

}  // namespace match3::server::stats
