#include "server/store/notices.hpp"

#include <algorithm>

namespace match3::server::notices {
namespace {

constexpr std::int64_t no_batch = INT64_MAX;

}  // namespace

void post(Database& db, const Notice& notice) {
    db.defer("INSERT INTO notices (kind, subject, token) VALUES ($1, $2, $3)",
             {notice.kind, notice.subject, notice.token});
}

News read(Database& db, const std::optional<Bookmark>& after) {
    News news;
    Bookmark& next = news.bookmark;
    db.run(
        "SELECT (SELECT id FROM eras ORDER BY number DESC LIMIT 1) AS timeline, f.batches, n.kind, n.subject, n.token, "
        "n.number, n.batch FROM feed f LEFT JOIN notices n ON n.batch > $1 ORDER BY n.number",
        {after ? after->batch : no_batch - 1}, [&](const Row& row) {
            next.timeline = row.as<TimelineId>("timeline");
            next.batch = row.integer("batches");
            if (row.is_null("number")) return;
            const std::int64_t number = row.integer("number");
            if (row.integer("batch") == no_batch) next.early.push_back(number);
            if (!after || after->timeline != next.timeline) return;
            if (std::binary_search(after->early.begin(), after->early.end(), number)) return;
            news.notices.push_back(
                {row.as<NoticeKind>("kind"), row.as<Bytes<16>>("subject"), row.maybe<Hash>("token"), number});
        });
    return news;
}

void close_batch(Database& db) {
    db.defer("UPDATE notices SET batch = (SELECT batches FROM feed) WHERE batch = $1", {no_batch});
}

bool any_lack_a_batch(Database& db) {
    return db.any("SELECT 1 FROM notices WHERE batch = $1 LIMIT 1", {no_batch});
}

std::int64_t last(Database& db) {
    return db.number("SELECT max(number) FROM notices");
}

void delete_up_to(Database& db, std::int64_t number) {
    db.run("DELETE FROM notices WHERE number <= $1", {number});
}

}  // namespace match3::server::notices
