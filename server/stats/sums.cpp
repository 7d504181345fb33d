#include "server/stats/sums.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <numeric>

namespace match3::server::stats {

void Sums::add(Figure figure, std::size_t index, std::int64_t amount) {
    std::vector<std::int64_t>& counts = lists_[static_cast<std::size_t>(figure)];
    index = std::min(index, max_sums_index);
    if (index >= counts.size()) counts.resize(index + 1);
    counts[index] += amount;
    while (!counts.empty() && counts.back() == 0) counts.pop_back();
}

std::span<const std::int64_t> Sums::list(Figure figure) const {
    return lists_[static_cast<std::size_t>(figure)];
}

std::int64_t Sums::at(Figure figure, std::size_t index) const {
    const auto counts = list(figure);
    return index < counts.size() ? counts[index] : 0;
}

std::int64_t Sums::total(Figure figure) const {
    const auto counts = list(figure);
    return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

std::string Sums::encode() const {
    std::string bytes;
    {
        google::protobuf::io::StringOutputStream stream(&bytes);
        google::protobuf::io::CodedOutputStream out(&stream);
        for (const std::vector<std::int64_t>& counts : lists_) {
            out.WriteVarint64(counts.size());
            for (const std::int64_t count : counts) out.WriteVarint64(static_cast<std::uint64_t>(count));
        }
    }
    return bytes;
}

Sums Sums::decode(std::string_view bytes) {
    google::protobuf::io::CodedInputStream in(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                              static_cast<int>(bytes.size()));
    Sums sums;
    std::uint64_t length = 0;
    for (std::size_t figure = 0; in.ReadVarint64(&length) && length <= bytes.size(); ++figure) {
        if (figure == sums.lists_.size()) sums.lists_.emplace_back();
        std::vector<std::int64_t>& counts = sums.lists_[figure];
        counts.reserve(length);
        for (std::uint64_t count = 0; counts.size() < length && in.ReadVarint64(&count);) {
            counts.push_back(static_cast<std::int64_t>(count));
        }
    }
    return sums;
}

}  // namespace match3::server::stats
