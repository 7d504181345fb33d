#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "match3/wire/field_reader.hpp"
#include "match3/wire/layout.hpp"

namespace match3::wire {

/// Reads what layout.hpp describes from one message, and skips what it does not know. It throws on bytes that are
/// malformed or over a limit. It walks the message once for each field, since a list may come in several pieces.
class Reader {
public:
    /// The width matters only to a message that names cells by index.
    explicit Reader(std::string_view message, int board_width = max_board_side)
        : message_(message), width_(board_width) {}

    [[nodiscard]] std::string_view bytes() const { return message_; }

    template <class Value>
    void field(int id, Value& value) {
        for (Fields in(message_); in.next();) {
            if (in.key() == key_of<Value>(id)) take(in, value);
        }
    }

    template <class Value>
    void field(int id, std::optional<Value>& value) {
        for (Fields in(message_); in.next();) {
            if (in.key() == key_of<Value>(id)) take(in, value.emplace());
        }
    }

    void signed_field(int id, std::int32_t& value) {
        std::uint32_t zigzag = 0;
        field(id, zigzag);
        value = protozero::decode_zigzag32(zigzag);
    }

    void text(int id, std::string& value) {
        for (Fields in(message_); in.next();) {
            if (in.key() == delimited(id)) value = in.bytes();
        }
    }

    template <class Item>
    void packed(int id, std::vector<Item>& list, std::size_t most) {
        const std::vector<std::uint32_t> all = numbers(id, most * numbers_in<Item>());
        require(all.size() % numbers_in<Item>() == 0);
        list = std::vector<Item>(all.size() / numbers_in<Item>());
        const std::uint32_t* next = all.data();
        for (Item& each : list) item(next, each);
    }

    /// Leaves out a message whose `one_of` is of a kind that only a later server knows.
    template <class Message>
    void repeated(int id, std::vector<Message>& list, std::size_t most) {
        for (Fields in(message_); in.next();) {
            if (in.key() != delimited(id)) continue;
            require(list.size() < most);
            if (!take(in, list.emplace_back())) list.pop_back();
        }
    }

    template <class... Kinds>
    void one_of(int first_id, std::variant<Kinds...>& value) {
        known_ = false;
        for (Fields in(message_); in.next();) {
            int id = first_id;
            (alternative<Kinds>(in, id++, value), ...);
        }
    }

private:
    template <class Value>
    static constexpr std::uint32_t key_of(int id) {
        return is_number<Value> ? varint(id) : delimited(id);
    }

    template <class Item>
    static constexpr std::size_t numbers_in() {
        if constexpr (is_number<Item>) {
            return 1;
        } else {
            Item sample;
            return std::apply([]<class... Parts>(Parts&...) { return (numbers_in<Parts>() + ...); }, parts(sample));
        }
    }

    void from_number(std::uint32_t index, Position& at) const {
        require(index < max_cells);
        at = {static_cast<int>(index) % width_, static_cast<int>(index) / width_};
    }
    static void from_number(std::uint32_t number, Cell& cell) { cell = unpack(number); }
    template <class Value>
    static void from_number(std::uint32_t number, Value& value) {
        value = static_cast<Value>(number);
    }

    /// Returns whether the value is of a known kind.
    template <class Value>
    bool take(const Fields& in, Value& value) const {
        if constexpr (is_number<Value>) {
            from_number(in.uint32(), value);
            return true;
        } else {
            Reader inner(in.bytes(), width_);
            describe(inner, value);
            if constexpr (Is<Value, Area>) keep_near(value);
            return inner.known_;
        }
    }

    /// Any farther is off the board, and would only put sums at risk of overflow.
    static void keep_near(Area& area) {
        for (int* edge : {&area.left, &area.top, &area.right, &area.bottom}) {
            *edge = std::clamp(*edge, -max_board_side, max_board_side);
        }
    }

    template <class Kind>
    void alternative(const Fields& in, int id, auto& value) {
        if (in.key() == key_of<Kind>(id)) known_ = take(in, value.template emplace<Kind>());
    }

    [[nodiscard]] std::vector<std::uint32_t> numbers(int id, std::size_t most) const {
        std::vector<std::uint32_t> all;
        for (Fields in(message_); in.next();) {
            if (in.key() != varint(id) && in.key() != delimited(id)) continue;
            in.each_uint32([&](std::uint32_t number) {
                require(all.size() < most);
                all.push_back(number);
            });
        }
        return all;
    }

    template <class Item>
    void item(const std::uint32_t*& next, Item& value) const {
        if constexpr (is_number<Item>) {
            from_number(*next++, value);
        } else {
            std::apply([&](auto&... part) { (this->item(next, part), ...); }, parts(value));
        }
    }

    std::string_view message_;
    int width_;
    bool known_ = true;
};

}  // namespace match3::wire
