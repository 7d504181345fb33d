#pragma once

// Reads that do not depend on each other share their round trips to the database. Take the locks that they need first.

#include "server/db/database.hpp"

namespace match3::server {

inline void together(Database& db, std::initializer_list<std::function<void()>> tasks) {
    db.interleave(tasks.size(), [&](std::size_t index) { tasks.begin()[index](); });
}

/// In place of a loop of queries. The items' work begins in their order. Gives what `work` returns for each item, if
/// anything.
template <class Items, class Work>
auto together_for(Database& db, Items&& items, Work work) {
    using Value = decltype(work(items[0]));
    if constexpr (std::is_void_v<Value>) {
        db.interleave(items.size(), [&](std::size_t index) { work(items[index]); });
    } else {
        std::vector<Value> values(items.size());
        db.interleave(items.size(), [&](std::size_t index) { values[index] = work(items[index]); });
        return values;
    }
}

}  // namespace match3::server
