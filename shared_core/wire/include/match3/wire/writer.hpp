#pragma once

#include "match3/wire/field_writer.hpp"
#include "match3/wire/layout.hpp"

namespace match3::wire {

/// Writes what layout.hpp describes, in the bytes that libprotobuf would give.
class Writer : public FieldWriter {
public:
    Writer(std::vector<char>& buffer, int board_width) : FieldWriter(buffer), width_(board_width) {}

    template <class Value>
    void field(int id, const Value& value) {
        if constexpr (is_number<Value>) {
            number(id, to_number(value));
        } else {
            nested(id, [&] { describe(*this, value); });
        }
    }

    template <class Value>
    void field(int id, const std::optional<Value>& value) {
        if (value) present(id, *value);
    }

    void signed_field(int id, std::int32_t value) {
        number(id, static_cast<std::uint32_t>(value) << 1 ^ static_cast<std::uint32_t>(value >> 31));
    }

    void text(int id, std::string_view value) {
        if (!value.empty()) bytes(id, value);
    }

    /// Only a reader heeds the limit, here and below.
    template <class List>
    void packed(int id, const List& list, std::size_t /*most*/ = 0) {
        if (list.empty()) return;
        nested(id, [&] {
            for (const auto& each : list) item(each);
        });
    }

    template <class Message>
    void repeated(int id, const std::vector<Message>& list, std::size_t /*most*/) {
        for (const Message& each : list) field(id, each);
    }

    template <class... Kinds>
    void one_of(int first_id, const std::variant<Kinds...>& value) {
        std::visit([&](const auto& kind) { present(first_id + static_cast<int>(value.index()), kind); }, value);
    }

private:
    [[nodiscard]] std::uint64_t to_number(Position at) const {
        return static_cast<std::uint32_t>(at.y * width_ + at.x);
    }
    static std::uint64_t to_number(Cell cell) { return pack(cell); }
    static std::uint64_t to_number(auto value) { return static_cast<std::uint64_t>(value); }

    /// Written even if it is 0.
    template <class Value>
    void present(int id, const Value& value) {
        if constexpr (is_number<Value>) {
            present_number(id, to_number(value));
        } else {
            field(id, value);
        }
    }

    template <class Item>
    void item(const Item& value) {
        if constexpr (is_number<Item>) {
            varint(to_number(value));
        } else {
            std::apply([this](const auto&... part) { (this->item(part), ...); }, parts(value));
        }
    }

    int width_;
};

}  // namespace match3::wire
