#pragma once

#include <utility>
#include <variant>

#include "match3/model/check.hpp"

namespace match3 {

/// A value, or the reason why there is none.
template <class Value, class Error>
class [[nodiscard]] Result {
public:
    Result(Value value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }

    Value& operator*() { return *operator->(); }
    const Value& operator*() const { return *operator->(); }
    Value* operator->() { return held(std::get_if<0>(&state_)); }
    const Value* operator->() const { return held(std::get_if<0>(&state_)); }
    [[nodiscard]] const Error& error() const { return *held(std::get_if<1>(&state_)); }

private:
    template <class T>
    static T* held(T* alternative) {
        MATCH3_CHECK(alternative != nullptr);
        return alternative;
    }

    std::variant<Value, Error> state_;
};

}  // namespace match3
