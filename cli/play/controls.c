#include "controls.h"

#include <math.h>

#define CLICK_SLACK 4 // pixels that a press may wander and still be a click
#define ZOOM_PER_NOTCH 1.15f
#define PINCH_TO_DOUBLE 0.15f // of the window, by which the fingers spread

static void zoom(play_player *player, float factor)
{
    player->stale_canvas |= mote_stage_zoom(player->stage, factor);
}

static void press_key(play_controls *controls, play_player *player, const SDL_KeyboardEvent *key)
{
    if (key->repeat && key->keysym.sym != SDLK_PERIOD)
        return;
    switch (key->keysym.sym) {
    case SDLK_SPACE:
        player->paused = !player->paused;
        break;
    case SDLK_PERIOD:
        player->paused = true;
        player->steps++;
        break;
    case SDLK_r:
        play_restart(player);
        break;
    case SDLK_n:
    case SDLK_RIGHT:
        play_turn(player, 1);
        break;
    case SDLK_p:
    case SDLK_LEFT:
        play_turn(player, -1);
        break;
    case SDLK_f:
        player->stale_canvas |= mote_stage_reframe(player->stage);
        break;
    case SDLK_s:
        controls->screenshot = true;
        break;
    case SDLK_h:
        controls->hide_text = !controls->hide_text;
        break;
    case SDLK_q:
    case SDLK_ESCAPE:
        controls->quit = true;
        break;
    default:
        break;
    }
}

// SDL reports the first finger as a mouse too. It leads the emitter, as the mouse does unpressed.
static void move_pointer(play_controls *controls, play_player *player,
                         const SDL_MouseMotionEvent *motion)
{
    int dx = motion->x - controls->pressed_at.x, dy = motion->y - controls->pressed_at.y;
    controls->dragged |= abs(dx) > CLICK_SLACK || abs(dy) > CLICK_SLACK;
    if (!controls->pressed || (motion->which == SDL_TOUCH_MOUSEID && !controls->pinched)) {
        mote_stage_point(player->stage, (float)motion->x, (float)motion->y);
    } else if (controls->dragged && !controls->pinched) {
        mote_stage_drag(player->stage, (float)dx, (float)dy);
        controls->pressed_at = (SDL_Point){motion->x, motion->y};
    }
}

static void use_button(play_controls *controls, play_player *player,
                       const SDL_MouseButtonEvent *button)
{
    bool down = button->state == SDL_PRESSED;
    if (!down && controls->pressed && !controls->dragged && button->button == SDL_BUTTON_LEFT)
        mote_stage_trigger_at(player->stage, (float)button->x, (float)button->y);
    controls->pressed = down;
    controls->pressed_at = (SDL_Point){button->x, button->y};
    controls->dragged = controls->pinched = false;
}

static void use_fingers(play_controls *controls, play_player *player,
                        const SDL_MultiGestureEvent *gesture)
{
    if (!controls->pressed)
        return; // a touchpad, which scrolls as a wheel does
    if (controls->pinched)
        mote_stage_drag(player->stage, (gesture->x - controls->fingers.x) * (float)player->width,
                        (gesture->y - controls->fingers.y) * (float)player->height);
    controls->fingers = (SDL_FPoint){gesture->x, gesture->y};
    controls->pinched = controls->dragged = true;
    zoom(player, exp2f(gesture->dDist / PINCH_TO_DOUBLE));
}

void play_handle(play_controls *controls, play_player *player, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        controls->quit = true;
        break;
    case SDL_KEYDOWN:
        press_key(controls, player, &event->key);
        break;
    case SDL_MOUSEMOTION:
        move_pointer(controls, player, &event->motion);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        use_button(controls, player, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        zoom(player, powf(ZOOM_PER_NOTCH, event->wheel.preciseY));
        break;
    case SDL_MULTIGESTURE:
        use_fingers(controls, player, &event->mgesture);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE)
            mote_stage_release(player->stage);
        break;
    default:
        break;
    }
}
