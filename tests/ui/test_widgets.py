from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.devices.input import Action, Buttons, Input, Pointer
from arcade.gfx.geometry import SCREEN, Rect
from arcade.perception.pose.types import Joint, Person, Poses
from arcade.ui.hand_pointer import DWELL_TICKS, HandPointer
from arcade.ui.widgets import Button, Choice, Form, Slider, TextField

ROW = Rect(0, 0, 400, 40)


def act(form, *actions):
    for action in actions:
        form.update(Input(actions=[Action(action)]))


@given(st.integers(1, 5), st.integers(1, 4), st.sampled_from(["left", "right", "next", "previous"]))
def test_one_action_alone_reaches_every_button(columns, rows, action):
    form = Form(Button(cell, "", print) for cell in SCREEN.grid(columns, rows, 8))
    reached = set()
    for _ in form.widgets:
        act(form, action)
        reached.add(form.focus)
    assert reached == set(form.widgets)


def test_a_disabled_button_ignores_clicks_keys_and_focus():
    pressed = []
    off = Button(ROW, "Off", partial(pressed.append, "off"), key="x", enabled=False)
    form = Form([off, Button(ROW.moved(0, 50), "On", partial(pressed.append, "on"))])
    form.update(Input(pointer=Pointer(ROW.centre, pressed=True), keys=Buttons(pressed=["x"])))
    act(form, "up", "ok")
    assert pressed == ["on"]


@pytest.mark.parametrize(("still_enabled", "expected"), [(True, ["a", "b"]), (False, ["a"])])
def test_a_second_press_in_one_tick_waits_until_the_game_has_seen_the_first(still_enabled, expected):
    pressed = []
    form = Form(Button(ROW, key, partial(pressed.append, key), key=key) for key in "ab")
    form.update(Input(keys=Buttons(pressed=["a", "b"])))
    assert pressed == ["a"]
    form.widgets[1].enabled = still_enabled
    form.update(Input())
    assert pressed == expected


def test_a_slider_stays_in_range_and_a_choice_wraps():
    slider, choice = Slider(ROW, "Volume", 0.9, step=0.1), Choice(ROW.moved(0, 50), "Rate", {30: "30", 60: "60"}, 30)
    form = Form([slider, choice])
    act(form, "right", "right", "down", "left")
    assert (slider.value, choice.value) == (1, 60)
    form.update(Input(pointer=Pointer((140, 20), down=True, pressed=True)))
    assert slider.value == 0


def test_typing_a_name_presses_no_hotkey():
    names = []
    form = Form([TextField(ROW, "Name", on_submit=names.append), Button(ROW.moved(0, 50), "", pytest.fail, key="x")])
    act(form, "ok")
    form.update(Input(text="Zoëx", keys=Buttons(pressed=["x"])))
    form.update(Input(repeated=["backspace"]))
    act(form, "ok")
    assert names == ["Zoë"]


def standing(right_wrist, left_wrist=(0.6, 0.9)):
    image = np.ones((33, 3), np.float32)
    image[[Joint.RIGHT_SHOULDER, Joint.LEFT_SHOULDER], :2] = (0.4, 0.4), (0.6, 0.4)
    image[[Joint.RIGHT_WRIST, Joint.LEFT_WRIST], :2] = right_wrist, left_wrist
    return Poses(0.0, (480, 480), (Person(0, image, image),))


@pytest.mark.parametrize(
    ("poses", "expected"),
    [
        (standing((0.3, 0.3)), ["right"]),
        (standing((0.5, 0.3)), ["left"]),
        (standing((0.4, 0.9)), []),
        (standing((0.45, 0.3), (0.55, 0.3)), []),
    ],
)
def test_one_raised_hand_held_still_clicks_once(poses, expected):
    pressed, hand = [], HandPointer()
    cells = zip(SCREEN.grid(2), ("left", "right"), strict=True)
    form = Form(Button(cell, name, partial(pressed.append, name)) for cell, name in cells)
    for _ in range(DWELL_TICKS + 30):
        hand.steer(form, Input(), poses)
    assert pressed == expected
