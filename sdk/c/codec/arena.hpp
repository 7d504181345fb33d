#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

#include "codec/schema.hpp"

namespace match3::sdk {

// Two bytes on the wire can stand for a struct of hundreds. The largest real answer, an export, takes a few MiB.
inline constexpr std::size_t max_arena_bytes = std::size_t{128} * 1024 * 1024;

/// Owns all that one frame's or answer's events point to.
class Arena {
public:
    /// Filled with zeros. It throws `Malformed` at the limit.
    std::byte* allocate(std::size_t size) {
        constexpr std::size_t bookkeeping = 32;
        used_ += size + bookkeeping;
        if (used_ > max_arena_bytes) throw Malformed("it takes too much memory");
        return blocks_.emplace_back(std::make_unique<std::byte[]>(size)).get();
    }

    /// A 0 follows the copy.
    const char* keep_text(std::string_view text) {
        auto* copy = reinterpret_cast<char*>(allocate(text.size() + 1));
        text.copy(copy, text.size());
        return copy;
    }

    template <class Item>
    const Item* keep(const Item& item) {
        return new (allocate(sizeof(Item))) Item(item);
    }

    /// Null if there are none.
    template <class Item>
    const Item* keep_all(const std::vector<Item>& items) {
        if (items.empty()) return nullptr;
        const std::size_t size = items.size() * sizeof(Item);
        return static_cast<const Item*>(std::memcpy(allocate(size), items.data(), size));
    }

private:
    std::vector<std::unique_ptr<std::byte[]>> blocks_;
    std::size_t used_ = 0;
};

}  // namespace match3::sdk
