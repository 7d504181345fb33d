// The figures of each day.

#include <google/protobuf/util/time_util.h>

#include <set>

#include "server/api/admin/stats/figures.hpp"
#include "server/api/admin/stats/handlers.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/stats/csv.hpp"
#include "server/store/counting.hpp"

namespace match3::server::admin_api {
namespace {

constexpr std::int64_t usual_days_of_stats = 60;
constexpr std::int64_t max_days_of_stats = 366;

struct DaysAsked {
    DayNumber first = 0;
    DayNumber last = 0;
    DayNumber today = 0;
};

Result<DaysAsked, v1::Error> read_days_asked(const Call& call) {
    using google::protobuf::util::TimeUtil;
    const std::string days = parameter(call.parameters, "days");
    const std::string until = parameter(call.parameters, "until");
    const std::int64_t count = days.empty() ? usual_days_of_stats : natural_number(days).value_or(0);
    if (count < 1 || count > max_days_of_stats) return malformed("days must be from 1 to 366");
    const DayNumber today = call.services.world.utc_ms() / day_ms;
    google::protobuf::Timestamp time;
    if (!until.empty() && (!TimeUtil::FromString(until + "T00:00:00Z", &time) || time.seconds() < 0)) {
        return malformed("until must be a day in UTC, such as 2027-01-31");
    }
    const DayNumber last = until.empty() ? today : TimeUtil::TimestampToMilliseconds(time) / day_ms;
    return DaysAsked{last - count + 1, last, today};
}

v1::Share* share_for(DailyFigure figure, v1::DayStats& day) {
    if (figure == DailyFigure::back_next_day) return day.mutable_back_next_day();
    return figure == DailyFigure::back_after_week ? day.mutable_back_after_week() : day.mutable_back_after_month();
}

void write_day_stats(const std::map<DailyKey, std::int64_t>& totals, DayNumber day, DayNumber today,
                     v1::DayStats& out) {
    const auto total = [&](DailyFigure figure) {
        const auto found = totals.find({day, figure});
        return found != totals.end() ? static_cast<std::uint32_t>(found->second) : 0;
    };
    out.set_day(day_name(day * day_ms));
    out.set_players(total(DailyFigure::players));
    out.set_new_players(total(DailyFigure::new_players));
    out.set_games(total(DailyFigure::games));
    for (const auto& [figure, later] : days_until_back) {
        if (out.new_players() == 0 || day + later >= today) continue;
        *share_for(figure, out) = share_with_interval(total(figure), out.new_players());
    }
    std::map<std::string, v1::ItemFlow> flows;
    for (auto each = totals.lower_bound({day, DailyFigure::earned}); each != totals.end() && each->first.day == day;
         ++each) {
        const auto& [key, amount] = *each;
        if (key.figure == DailyFigure::earned) flows[key.item].set_earned(amount);
        if (key.figure == DailyFigure::spent) flows[key.item].set_spent(amount);
    }
    for (auto& [item, flow] : flows) {
        flow.set_item(item);
        *out.add_items() = std::move(flow);
    }
}

Answer answer_with_days(const Call& call, Response (*show)(const v1::ListDailyStatsResponse&)) {
    const auto asked = read_days_asked(call);
    if (!asked) return asked.error();
    return Answer::query([days = *asked, show](Database& db, const Caller&) {
        v1::ListDailyStatsResponse list;
        std::map<DailyKey, std::int64_t> totals;
        together(db, {[&] { totals = level_stats::daily(db, days.first, days.last); },
                      [&] { list.set_catching_up(counting::progress(db).old_games != 0); }});
        for (DayNumber day = days.first; day <= days.last; ++day)
            write_day_stats(totals, day, days.today, *list.add_days());
        return show(list);
    });
}

Response days_as_csv(const v1::ListDailyStatsResponse& list) {
    std::set<std::string> items;
    for (const v1::DayStats& day : list.days()) {
        for (const v1::ItemFlow& flow : day.items()) items.insert(flow.item());
    }
    std::vector<std::string> fields{"day",           "players",         "new_players",     "games",
                                    "back_next_day", "back_after_week", "back_after_month"};
    for (const std::string& item : items) fields.insert(fields.end(), {"earned_" + item, "spent_" + item});
    std::string text = stats::csv_line(fields);
    for (const v1::DayStats& day : list.days()) {
        fields = {day.day(), std::to_string(day.players()), std::to_string(day.new_players()),
                  std::to_string(day.games())};
        for (const v1::Share* back : {&day.back_next_day(), &day.back_after_week(), &day.back_after_month()}) {
            fields.push_back(rate_field(*back, back->rate()));
        }
        for (const std::string& item : items) {
            const auto found = std::ranges::find(day.items(), item, &v1::ItemFlow::item);
            const v1::ItemFlow& flow = found != day.items().end() ? *found : v1::ItemFlow::default_instance();
            fields.insert(fields.end(), {std::to_string(flow.earned()), std::to_string(flow.spent())});
        }
        text += stats::csv_line(fields);
    }
    return csv_file("daily-stats.csv", std::move(text));
}

}  // namespace

Answer list_daily_stats(const Call& call) {
    return answer_with_days(call, [](const v1::ListDailyStatsResponse& list) { return json(list); });
}

Answer daily_stats_as_csv(const Call& call) {
    return answer_with_days(call, days_as_csv);
}

}  // namespace match3::server::admin_api
