#pragma once

// A game's files in languages/, which are i18next JSON.

#include "match3/game_folder/game_folder.hpp"

namespace match3 {

/// A BCP 47 tag as it is usually written: "pt-BR" for "pt_br". Nothing if the text is not one.
[[nodiscard]] std::optional<std::string> language_tag(std::string_view text);

/// Gives a game's own texts in one language. The game must outlive it.
class Translator {
public:
    /// With no language, they are in the game's own, which is the first that it offers.
    Translator(const GameFolder& game, std::string_view language);

    [[nodiscard]] std::string title(const std::string& level_id, const Look& look) const;
    [[nodiscard]] std::string tip(const std::string& level_id, const Look& look) const;
    [[nodiscard]] std::string name(const Chapter& chapter) const;
    [[nodiscard]] std::string text(const std::string& key, const std::string& otherwise) const;

private:
    std::vector<const Messages*> chain_;
};

/// What a player of this language would read in another, with that text. A plural has the language's own forms.
[[nodiscard]] Messages untranslated(const GameFolder& game, const std::string& tag);

}  // namespace match3
