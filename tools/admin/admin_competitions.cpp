#include <boost/algorithm/string/replace.hpp>
#include <boost/json/serialize.hpp>
#include <map>

#include "match3/v1/competitions.pb.h"
#include "tools/admin/admin_client.hpp"
#include "tools/admin/competition_commands.hpp"
#include "tools/admin/table.hpp"

namespace match3::tools {
namespace {

std::string prize_words(const google::protobuf::Map<std::string, std::int32_t>& items) {
    std::string text;
    for (const auto& [item, amount] : std::map<std::string, std::int32_t>(items.begin(), items.end()))
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", amount, item);
    return text;
}

std::string unless_zero(std::uint32_t number) {
    return number != 0 ? std::to_string(number) : "";
}

std::string prize_state_word(v1::PrizeState state) {
    return state != v1::PRIZE_STATE_UNSPECIFIED ? word(state) : "";
}

void show_competitions(const v1::Competition& competition) {
    const v1::CompetitionTerms& terms = competition.terms();
    print_facts({{"Competition", competition.id()},
                 {"Name", terms.name()},
                 {"Stage", word(competition.stage())},
                 {"Starts", moment(competition.starts())},
                 {"Ends", moment(competition.ends())},
                 {"Ranks by", word(terms.tally())},
                 {"Cost", prize_words(terms.cost())},
                 {"Tries", unless_zero(terms.tries())},
                 {"Entries", std::to_string(competition.entries())},
                 {"Held prizes", unless_zero(competition.held_prizes())}});
}

void show_competitions(const v1::ListStoredCompetitionsResponse& list) {
    if (list.competitions().empty()) return fmt::print("No competitions. They are scheduled in game.toml.\n");
    std::vector<Row> rows{{"ID", "STAGE", "STARTS", "ENDS", "ENTRIES", "HELD", "NAME"}};
    for (const v1::Competition& each : list.competitions()) {
        rows.push_back({each.id(), word(each.stage()), moment(each.starts()), moment(each.ends()),
                        std::to_string(each.entries()), unless_zero(each.held_prizes()), each.terms().name()});
    }
    print_table(rows);
    print_next("--before", list.next());
}

void show_competitions(const v1::GetCompetitionResponse& page) {
    show_competitions(page.competition());
    if (page.standings().empty()) return;
    const bool has_tiers = !page.competition().terms().tiers().empty();
    fmt::print("\n");
    if (page.group() != 0) fmt::print("{} {}, group {}\n", has_tiers ? "Tier" : "Band", page.band(), page.group());
    std::vector<Row> rows{{"PLACE", "PLAYER", "SCORE", "GAMES", "PRIZE", "NOTES", "NAME"}};
    for (const v1::CompetitionStanding& each : page.standings()) {
        std::string notes = prize_state_word(each.prize_state());
        for (const auto& [applies, note] : {std::pair{each.move() > 0, "up"},
                                            {each.move() < 0, "down"},
                                            {each.flagged(), "flagged"},
                                            {each.unlisted(), "unlisted"}}) {
            if (applies) notes.append(notes.empty() ? "" : ", ").append(note);
        }
        rows.push_back({unless_zero(each.place()), each.has_person() ? each.person().player_id() : "deleted",
                        std::to_string(each.score()), std::to_string(each.games()), prize_words(each.prize()), notes,
                        each.person().name()});
    }
    print_table(rows);
    print_next("--after", page.next());
}

void show_competitions(const v1::ListPlayerResultsResponse& list) {
    if (list.results().empty()) return fmt::print("None.\n");
    std::vector<Row> rows{{"COMPETITION", "PLAYER", "PLACE", "SCORE", "PRIZE", "STATE"}};
    for (const v1::PlayerResult& each : list.results()) {
        const v1::CompetitionResult& result = each.result();
        rows.push_back({result.competition(), each.person().player_id(), unless_zero(result.place()),
                        std::to_string(result.score()), prize_words(result.prize()),
                        result.cancelled() ? "cancelled" : prize_state_word(result.prize_state())});
    }
    print_table(rows);
    print_next("--after", list.next());
}

void show_competitions(const v1::PlayerResult& decided) {
    v1::ListPlayerResultsResponse list;
    *list.add_results() = decided;
    show_competitions(list);
}

class CompetitionCommand {
public:
    CompetitionCommand(const AdminCompetitionOptions& options, bool json)
        : options_(options), json_(json), client_(*options.access) {}

    void run() {
        using enum AdminCompetitionOptions::Action;
        // The server does not decode a path, so an id's dots stay as they are.
        const std::string competition =
            "competitions/" + boost::replace_all_copy(percent_encoded(options_.id), "%2E", ".");
        const std::string player = percent_encoded(options_.player);
        const std::string cursor = percent_encoded(options_.cursor);
        switch (options_.action) {
            case list: return print<v1::ListStoredCompetitionsResponse>("GET", "competitions?before=" + cursor);
            case standings:
                return print<v1::GetCompetitionResponse>("GET", competition + "?after=" + cursor + "&around=" + player);
            case results:
                return print<v1::ListPlayerResultsResponse>("GET",
                                                            "players/" + player + "/competitions?after=" + cursor);
            case held: return print<v1::ListPlayerResultsResponse>("GET", "held-prizes?after=" + cursor);
            case end_now: return print<v1::Competition>("POST", competition + "/end", {{"reason", options_.reason}});
            case cancel: return print<v1::Competition>("POST", competition + "/cancel", {{"reason", options_.reason}});
            case release:
            case withhold:
                return print<v1::PlayerResult>(
                    "PUT", "players/" + player + "/prize",
                    {{"competition", options_.id},
                     {"prizeState", options_.action == release ? "PRIZE_STATE_PAID" : "PRIZE_STATE_WITHHELD"},
                     {"reason", options_.reason}});
        }
    }

private:
    template <class Answer>
    void print(const std::string& method, const std::string& path, const boost::json::object& body = {}) {
        Answer answer;
        const std::string json = client_.ask(answer, method, path, body.empty() ? "" : boost::json::serialize(body));
        json_ ? fmt::print("{}", json) : show_competitions(answer);
    }

    const AdminCompetitionOptions& options_;
    bool json_;
    AdminClient client_;
};

}  // namespace

int admin_competitions(const AdminCompetitionOptions& options, bool json) {
    return telling_refusal(json, [&] {
        CompetitionCommand(options, json).run();
        return 0;
    });
}

}  // namespace match3::tools
