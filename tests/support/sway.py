"""A Wayland desktop with no screen."""

import getpass
import io
import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from tests.support.desktop import running, wait_for


class Sway:
    def __init__(self, folder):
        self._own = {
            "XDG_RUNTIME_DIR": str(folder),
            "WAYLAND_DISPLAY": wait_for(lambda: next(folder.glob("wayland-?"), None)).name,
            "SWAYSOCK": str(wait_for(lambda: next(folder.glob("sway-ipc.*"), None))),
        }
        wait_for(lambda: self.ask("-t", "get_outputs"))
        # Its Xwayland admits only its own user, who is not ours if we are root.
        self.ask(f'exec "xhost +si:localuser:{getpass.getuser()}; echo $DISPLAY > {folder}/display"')
        self._own["DISPLAY"] = wait_for(lambda: (path := folder / "display").exists() and path.read_text()).strip()

    @property
    def environment(self):
        return {name: value for name, value in os.environ.items() if name != "SDL_VIDEODRIVER"} | self._own

    def _call(self, *command):
        return subprocess.run(command, env=self.environment, capture_output=True, timeout=30).stdout

    def ask(self, *words):
        return json.loads(self._call("swaymsg", "-r", *words) or "null")

    def pixels(self, output):
        """As [row, column, red green blue]."""
        return np.asarray(Image.open(io.BytesIO(self._call("grim", "-t", "ppm", "-o", output, "-"))))

    def windows(self):
        """Ours, by the names of their outputs."""

        def inside(node):
            yield from [node] * (node.get("name") == "Galaxies")
            for child in node["nodes"] + node["floating_nodes"]:
                yield from inside(child)

        return {output["name"]: window for output in self.ask("-t", "get_tree")["nodes"] for window in inside(output)}


@contextmanager
def running_sway(outputs, inside=None, xwayland=False):
    """Each output has a line of sway's config. Only `inside` an X display has it a pointer and a keyboard."""
    with TemporaryDirectory() as name:
        folder, config = Path(name), Path(name, "config")
        lines = [f"output {output} {settings}" for output, settings in outputs.items()]
        config.write_text(
            "\n".join(
                [f"xwayland {'force' if xwayland else 'disable'}", "for_window [title=.*] floating enable", *lines, ""]
            )
        )
        environment = {"PATH": os.defpath, "HOME": name, "XDG_RUNTIME_DIR": name, "WLR_RENDERER": "pixman"}
        if inside:
            environment |= {"WLR_BACKENDS": "x11", "DISPLAY": inside, "WLR_X11_OUTPUTS": str(len(outputs))}
        else:
            environment |= {"WLR_BACKENDS": "headless", "WLR_HEADLESS_OUTPUTS": str(len(outputs))}
        as_user = {}
        if os.getuid() == 0:  # Sway refuses to run as root.
            shutil.chown(folder, "nobody")
            as_user = {"user": "nobody", "group": "nogroup", "extra_groups": []}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with running(shutil.which("sway"), "-c", str(config), env=environment, **as_user, **quiet):
            yield Sway(folder)
