#include "match3/level_file/sheet.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "match3/toml_file/toml_file.hpp"

namespace match3 {
namespace {

// A whole sheet's worth of empty cells around a board is far less.
constexpr std::size_t max_sheet_bytes = 1024 * 1024;
// Lines and columns beyond the board's own, which bounds the cells that empty ones are filled out to.
constexpr std::size_t max_sheet_side = 200;
// A longer word is more likely a heading than a misspelled symbol.
constexpr std::size_t longest_usual_symbol = 4;

using Fields = std::vector<std::string>;

struct SheetRow {
    int line = 0;
    Fields fields;
};

std::string trimmed(std::string text) {
    text.erase(text.find_last_not_of(" \t\r\n") + 1);
    return text.erase(0, text.find_first_not_of(" \t\r\n"));
}

/// Takes one field off the front, in quotes as RFC 4180 has them or without. It leaves what ends the field.
std::string take_field(std::string_view& text, char separator) {
    std::string field;
    const std::size_t start = std::min(text.find_first_not_of(separator == ' ' ? "" : " "), text.size());
    if (text.substr(start).starts_with('"') && text.find('"', start + 1) != std::string_view::npos) {
        text.remove_prefix(start);
        for (std::size_t end = 0; text.starts_with('"') && (end = text.find('"', 1)) != std::string_view::npos;) {
            field += text.substr(1, end - 1);
            text.remove_prefix(end + 1);
            if (text.starts_with('"')) field += '"';
        }
    }
    const std::string ends{separator, separator == ' ' ? '\t' : '\n', '\n', '\r'};
    const std::size_t length = std::min(text.find_first_of(ends), text.size());
    field += text.substr(0, length);
    text.remove_prefix(length);
    // An apostrophe keeps a spreadsheet from taking a symbol such as @ for a formula, and some leave it in.
    field = trimmed(std::move(field));
    return field.size() > 1 && field[0] == '\'' ? field.substr(1) : field;
}

bool is_rule(const std::string& field) {
    return field.find_first_not_of("|-:") == std::string::npos;
}

/// As in Markdown, with a bar between any two cells.
bool is_table_row(const SheetRow& row) {
    const Fields& fields = row.fields;
    if (fields[0].starts_with("|-") || fields[0].starts_with("|:")) return true;
    const auto lack_a_bar = [](const std::string& left, const std::string& right) {
        return left != "|" && right != "|";
    };
    return std::count(fields.begin(), fields.end(), "|") >= 2 &&
           std::adjacent_find(fields.begin(), fields.end(), lack_a_bar) == fields.end();
}

/// Takes out the lines that are drawn around cells. A lone - is a tap special, and so is | outside a table.
void drop_rules(std::vector<SheetRow>& rows) {
    const bool in_table =
        std::count_if(rows.begin(), rows.end(), is_table_row) >= std::min<std::ptrdiff_t>(std::ssize(rows), 3);
    for (SheetRow& row : rows) {
        if (in_table && std::all_of(row.fields.begin(), row.fields.end(), is_rule)) row.fields.clear();
        std::erase_if(row.fields, [&](const std::string& field) {
            return field == "|" ? in_table : field != "-" && is_rule(field);
        });
    }
    std::erase_if(rows, [](const SheetRow& row) { return row.fields.empty(); });
}

/// The rows that have any text. Where spaces separate, no field is empty.
std::vector<SheetRow> split_rows(std::string_view text, char separator) {
    std::vector<SheetRow> rows;
    for (int line = 1; !text.empty(); ++line) {
        SheetRow row{line};
        const std::string_view from = text;
        for (;; text.remove_prefix(1)) {
            std::string field = take_field(text, separator);
            if (separator != ' ' || !field.empty()) row.fields.push_back(std::move(field));
            if (text.empty() || text[0] == '\n' || text[0] == '\r') break;
        }
        line += static_cast<int>(std::count(from.begin(), from.end() - std::ssize(text), '\n'));
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
        const auto has_text = [](const std::string& field) { return !field.empty(); };
        if (std::any_of(row.fields.begin(), row.fields.end(), has_text)) rows.push_back(std::move(row));
    }
    if (separator == ' ') drop_rules(rows);
    return rows;
}

Fields filled(Fields fields) {
    std::erase(fields, "");
    return fields;
}

bool is_digits(const std::string& text) {
    return text.find_first_not_of("0123456789") == std::string::npos;
}

/// A, B, C and so on, perhaps after a word for the corner. B, C and G are symbols too.
bool is_alphabet(const Fields& texts) {
    std::string letters;
    for (const std::string& text : texts) letters += text.size() == 1 ? toml_file::upper_case(text) : "*";
    const std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return letters.size() >= 3 && (alphabet.starts_with(letters) || alphabet.starts_with(letters.substr(1)));
}

bool all_differ(const Fields& texts) {
    return std::set(texts.begin(), texts.end()).size() == texts.size();
}

/// No symbol, right or misspelled, looks like this.
bool is_prose(const std::string& text) {
    return is_digits(text) || text.find(' ') != std::string::npos;
}

class SheetReader {
public:
    SheetReader(const std::string& path, const std::function<bool(std::string_view)>& is_symbol)
        : path_(path), is_symbol_(is_symbol) {}

    Sheet read(std::string_view text) {
        std::ptrdiff_t most_symbols = 0;
        for (const char separator : {'\t', ',', ';', ' '}) {
            std::vector<SheetRow> rows = split_rows(text, separator);
            std::ptrdiff_t symbols = 0;
            for (const SheetRow& row : rows) {
                // A title's words must not tip it toward spaces, which keep no empty cell.
                if (separator != ' ' || is_of_board(row)) symbols += count_symbols(row.fields);
            }
            if (symbols <= most_symbols) continue;
            most_symbols = symbols;
            rows_ = std::move(rows);
        }
        std::erase_if(rows_, [&](const SheetRow& row) { return take_setting(filled(row.fields)); });
        find_rows();
        find_columns();
        return std::move(sheet_);
    }

private:
    std::ptrdiff_t count_symbols(const Fields& fields) {
        return std::count_if(fields.begin(), fields.end(), [&](const std::string& field) {
            if (field.empty() || is_prose(field)) return false;
            const auto [known, is_new] = symbols_.try_emplace(field);
            if (is_new) known->second = is_symbol_(field);
            return known->second;
        });
    }

    bool take_setting(Fields texts) {
        if (texts.size() == 3 && texts[1] == "=") texts.erase(texts.begin() + 1);
        if (texts.size() != 2) return false;
        const auto key = level_key(texts[0].substr(0, texts[0].find_last_not_of(":= ") + 1));
        if (!key) return false;
        sheet_.settings.emplace_back(*key, std::move(texts[1]));
        return true;
    }

    /// It errs toward the board, where a wrong symbol is reported and not just left out.
    bool is_of_board(const SheetRow& row) {
        Fields texts = filled(row.fields);
        if (is_alphabet(texts)) return false;
        std::erase_if(texts, is_digits);
        if (2 * count_symbols(texts) > std::ssize(texts)) return true;
        const bool could_be_symbols = std::none_of(texts.begin(), texts.end(), is_prose);
        return texts.size() >= 3 && could_be_symbols && !all_differ(texts);
    }

    void find_rows() {
        const auto of_board = [this](const SheetRow& row) { return is_of_board(row); };
        auto first = std::find_if(rows_.begin(), rows_.end(), of_board);
        if (first == rows_.end()) {
            throw FileProblem(path_, 0, "found no row of symbols such as ? R X2, each in a cell of its own");
        }
        auto end = std::find_if(rows_.rbegin(), rows_.rend(), of_board).base();
        // A row at the edge that is as full as its neighbor, and has a symbol, is one with many mistakes.
        const auto joins = [&](const SheetRow& row, const SheetRow& neighbor) {
            const Fields texts = filled(row.fields);
            return texts.size() == filled(neighbor.fields).size() && !is_alphabet(texts) &&
                   count_symbols({texts.begin() + 1, texts.end()}) > 0;
        };
        while (first != rows_.begin() && joins(first[-1], *first)) --first;
        while (end != rows_.end() && joins(*end, end[-1])) ++end;
        for (auto row = rows_.begin(); row != rows_.end(); ++row) {
            if (row < first || row >= end) {
                note("line " + std::to_string(row->line) + ", which begins with " + in_quotes(filled(row->fields)[0]));
            } else if (row != first && row->line > row[-1].line + 1) {
                note("line " + std::to_string(row->line - 1) + ", which has no symbol; write . for holes");
            }
        }
        rows_ = {first, end};
        if (rows_.size() > max_sheet_side) throw FileProblem(path_, 0, "a board has at most 12 rows");
    }

    [[nodiscard]] Fields column(std::size_t x) const {
        Fields texts;
        for (const SheetRow& row : rows_) {
            if (x < row.fields.size() && !row.fields[x].empty()) texts.push_back(row.fields[x]);
        }
        return texts;
    }

    /// Whether a column at the edge is empty, numbers the rows, or holds notes.
    bool is_margin(std::size_t x) {
        const Fields texts = column(x);
        if (texts.empty()) return true;
        const bool has_heading =
            texts[0].size() > longest_usual_symbol && std::count(texts.begin(), texts.end(), texts[0]) == 1;
        const bool are_labels = has_heading || std::any_of(texts.begin(), texts.end(), is_prose) ||
                                (texts.size() >= 3 && all_differ(texts));
        if (!is_alphabet(texts) && (count_symbols(texts) != 0 || !are_labels)) return false;
        note("column " + std::to_string(x + 1) + ", which begins with " + in_quotes(texts[0]));
        return true;
    }

    void find_columns() {
        std::size_t left = 0;
        std::size_t right = 0;
        for (const SheetRow& row : rows_) right = std::max(right, row.fields.size());
        while (left < right && is_margin(left)) ++left;
        while (left < right && is_margin(right - 1)) --right;
        if (right - left > max_sheet_side) throw FileProblem(path_, 0, "a board has at most 12 columns");

        bool has_blanks = false;
        const SheetRow* cut_short = nullptr;
        for (const SheetRow& row : rows_) {
            Fields& cells = sheet_.rows.emplace_back(right - left);
            for (std::size_t x = left; x < std::min(right, row.fields.size()); ++x) {
                cells[x - left] = row.fields[x];
                has_blanks = has_blanks || row.fields[x].empty();
            }
            sheet_.lines.push_back(row.line);
            if (row.fields.size() < right && cut_short == nullptr) cut_short = &row;
        }
        // Empty cells at a row's end may have been dropped. But where no other is empty, one has been forgotten.
        if (cut_short != nullptr && !has_blanks) {
            throw FileProblem(path_, cut_short->line,
                              "this row has " + std::to_string(std::max(cut_short->fields.size(), left) - left) +
                                  " cells, but the longest has " + std::to_string(right - left));
        }
    }

    void note(const std::string& what) { sheet_.notes.push_back("Left out " + what + "."); }

    const std::string& path_;
    const std::function<bool(std::string_view)>& is_symbol_;
    std::map<std::string, bool> symbols_;
    std::vector<SheetRow> rows_;
    Sheet sheet_;
};

}  // namespace

std::optional<std::string> level_key(std::string name) {
    // All but the board and its size, which the drawing gives.
    constexpr std::string_view keys[] = {
        "name",       "tip",   "theme",    "tile",   "touch",  "moves",  "seconds",      "colors",   "specials",
        "gravity",    "exits", "tap",      "deal",   "finale", "goal",   "stars",        "boosters", "refill",
        "move_bonus", "spawn", "spawners", "floors", "covers", "blocks", "rules_version"};
    const std::size_t dot = std::min(name.find('.'), name.size());
    for (const std::string_view key : keys) {
        if (toml_file::upper_case(key) == toml_file::upper_case(name.substr(0, dot))) return name.replace(0, dot, key);
    }
    return std::nullopt;
}

Sheet read_sheet(std::string_view text, const std::string& path,
                 const std::function<bool(std::string_view)>& is_symbol) {
    if (text.size() > max_sheet_bytes) throw FileProblem(path, 0, "a grid may have at most 1 MB");
    std::string plain(text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0));
    // A web page's table has no-break spaces.
    for (std::size_t at = 0; (at = plain.find("\xc2\xa0", at)) != std::string::npos;) plain.replace(at, 2, "  ");
    return SheetReader(path, is_symbol).read(plain);
}

}  // namespace match3
