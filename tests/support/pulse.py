"""A private PulseAudio server, with two outputs that lead nowhere and a microphone that hums."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from tests.support.beats import RATE
from tests.support.desktop import running, wait_for

_MODULES = (
    *(
        f"null-sink sink_name={name} rate={RATE} norewinds=1 sink_properties=device.description={name.title()}"
        for name in ("speakers", "phones")
    ),
    "sine-source source_name=microphone frequency=220",
)


class SoundServer:
    def __init__(self, folder):
        self.folder, self._process = folder, None
        self.variables = {"PULSE_SERVER": f"unix:{folder}/socket", "SDL_AUDIODRIVER": "pulseaudio"}
        self.environment = os.environ | self.variables | {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}

    def start(self):
        modules = (f"native-protocol-unix socket={self.folder}/socket auth-anonymous=1", *_MODULES)
        command = (
            "pulseaudio",
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            *(f"--load=module-{one}" for one in modules),
        )
        self._process = subprocess.Popen(command, env=self.environment, stderr=subprocess.DEVNULL)
        wait_for(lambda: "microphone" in self.pactl("list", "short", "sources"))
        self.pactl("set-default-sink", "speakers")
        self.pactl("set-default-source", "microphone")

    def stop(self):
        self._process.kill()
        self._process.wait()

    def pactl(self, *words):
        return subprocess.run(("pactl", *words), env=self.environment, capture_output=True, text=True).stdout

    def recorded_sources(self):
        """The name of each source that anything is recording."""
        names = dict(line.split("\t")[:2] for line in self.pactl("list", "short", "sources").splitlines())
        return [names.get(line.split("\t")[1]) for line in self.pactl("list", "short", "source-outputs").splitlines()]

    def playing(self, track):
        return running("paplay", "--latency-msec=50", str(track), env=self.environment)

    @contextmanager
    def recording(self):
        """Yield a function that returns the left channel of all that the speakers have played."""
        form = ("--format=s16le", f"--rate={RATE}", "--channels=2", "--latency-msec=20")
        with (
            (file := self.folder / "heard.raw").open("wb") as heard,
            running("parec", "-d", "speakers.monitor", *form, env=self.environment, stdout=heard),
        ):
            wait_for(lambda: file.stat().st_size)
            yield lambda: np.fromfile(file, "<i2")[::2] / 32768


@contextmanager
def sound_server():
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        (server := SoundServer(Path(folder))).start()
        try:
            yield server
        finally:
            server.stop()
