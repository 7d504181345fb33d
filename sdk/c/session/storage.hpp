#pragma once

#include "session/events.hpp"
#include "session/saved.hpp"

namespace match3::sdk {

/// Keeps `Saved` where the app's options say, which may be nowhere.
class Storage {
public:
    Storage(const match3_session_options& options, Saved initial, Events& events)
        : saved(std::move(initial)),
          file_(options.file ? options.file : ""),
          save_(options.save),
          context_(options.context),
          events_(events) {}

    /// A failure is told to the app. Play goes on, and the next change tries again.
    void store() {
        if (save_ != nullptr && !save_(context_, saved.text().c_str()))
            events_.log("the app could not save the session");
        if (!file_.empty() && !write_saved_file(file_, saved.text())) events_.log("cannot write " + file_);
    }

    Saved saved;

private:
    std::string file_;
    bool (*save_)(void*, const char*);
    void* context_;
    Events& events_;
};

}  // namespace match3::sdk
