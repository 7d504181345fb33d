// The C interface to the view.
#include "play/client.hpp"
#include "view/view.hpp"

struct match3_view : match3::client::View {
    using View::View;
};

match3_view* match3_view_new(match3_client* client, match3_time now) {
    return new match3_view(client->seat, now);
}

void match3_view_free(match3_view* view) {
    delete view;
}

void match3_view_place(match3_view* view, float left, float top, float cell_width, float cell_height) {
    view->place({left, top}, {cell_width, cell_height});
}

void match3_view_place_target(match3_view* view, uint32_t index, float x, float y) {
    view->place_target(index, {x, y});
}

bool match3_view_tween(match3_view* view, uint32_t tween, uint32_t milliseconds, uint32_t easing, float strength) {
    return view->tune(tween, {milliseconds, easing, strength});
}

void match3_view_set(match3_view* view, uint32_t option, uint32_t value) {
    view->set(option, value);
}

void match3_view_touch(match3_view* view, match3_time now, uint32_t phase, int32_t finger, float x, float y) {
    view->touch(now, phase, finger, {x, y});
}

void match3_view_key(match3_view* view, match3_time now, uint32_t key) {
    view->key(now, key);
}

bool match3_view_arm(match3_view* view, match3_time now, uint32_t booster) {
    return view->arm(now, booster);
}

const match3_frame* match3_view_frame(match3_view* view, match3_time now) {
    return &view->frame(now);
}

match3_time match3_view_deadline(const match3_view* view) {
    return view->deadline();
}
