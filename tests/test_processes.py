import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from arcade import processes


@pytest.mark.skipif(os.name != "posix", reason="uses process groups")
def test_a_child_is_out_of_the_terminals_reach():
    with processes.start(["cat"], stdin=subprocess.PIPE) as child:
        assert os.getpgid(child.pid) == child.pid


@pytest.mark.parametrize(("niceness", "flags"), [(0, 0x8000000), (5, 0x8004000), (processes.NICEST, 0x8000040)])
def test_on_windows_a_child_has_a_console_and_a_priority_of_its_own(monkeypatch, niceness, flags):
    windows = Mock(CREATE_NO_WINDOW=0x8000000, BELOW_NORMAL_PRIORITY_CLASS=0x4000, IDLE_PRIORITY_CLASS=0x40)
    monkeypatch.setattr(processes, "subprocess", windows)
    monkeypatch.setattr(sys, "platform", "win32")
    processes.start(["ffmpeg"], niceness)
    windows.Popen.assert_called_once_with(["ffmpeg"], creationflags=flags)
