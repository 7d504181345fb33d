#include "server/app/storage.hpp"

namespace match3::server {

std::unique_ptr<Database> Storage::open(Access access) const {
    return is_shared() ? open_postgres(url) : open_sqlite(data.database_path(), access);
}

std::unique_ptr<Database> Storage::open_for_node(Access access) const {
    return connections ? connections->open() : open(access);
}

std::unique_ptr<Database> Storage::open_for_moves(std::chrono::milliseconds patience) const {
    return connections ? connections->open_lookout(patience) : open(Access::write);
}

void Storage::check_release() const {
    std::error_code ignored;
    if (!is_shared() && !std::filesystem::exists(data.database_path(), ignored)) return;
    // A connection that may write would move SQLite's write-ahead log into the file as it closed.
    explain_failure([this] { server::check_release(*open(Access::read)); });
}

void Storage::explain_failure(const std::function<void()>& work) const {
    try {
        work();
    } catch (const StorageError& failure) {
        const std::string name = is_shared() ? "the PostgreSQL database" : "the database " + data.database_path();
        throw std::runtime_error("cannot use " + name + ": " + failure.what());
    }
}

}  // namespace match3::server
