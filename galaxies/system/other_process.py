"""Heavy work, done in a process of its own.

A thread is not enough: one regular expression over a large file holds Python's lock for seconds, and after making a
great many small objects Python keeps much of the memory that they took.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar

from galaxies.errors import GalaxiesError, cause
from galaxies.system.processes import apart_from_the_terminal

Result = TypeVar("Result")


def in_other_process_if(is_heavy: bool, work: Callable[[], Result]) -> Result:
    return in_other_process(work) if is_heavy else work()


def in_other_process(work: Callable[[], Result]) -> Result:
    """Return the result of `work`, which is run in a second process.

    `work` must be a module's function, or a partial of one. This waits for it, so call it from a background job.
    """
    with start_module(__name__) as process:
        answer, _ = process.communicate(pickle.dumps(work))
    if process.returncode:
        raise GalaxiesError("the process doing the work was ended, perhaps for lack of memory")
    result = pickle.loads(answer)
    if isinstance(result, Exception):
        raise result
    return result


def start_module(name: str, *arguments: str) -> subprocess.Popen[bytes]:
    """Run the module `name` of Galaxies in a new process, with pipes to its stdin and from its stdout."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    try:
        # Apart from the terminal, Ctrl+C or a closed terminal ends the show without cutting a save short.
        return subprocess.Popen(
            [sys.executable, "-P", "-m", name, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            **apart_from_the_terminal(),
        )
    except OSError as error:
        raise GalaxiesError(f"cannot start a second process: {cause(error)}") from error


def _serve() -> None:
    try:
        result = pickle.load(sys.stdin.buffer)()
    except (GalaxiesError, MemoryError) as error:
        result = error if isinstance(error, GalaxiesError) else MemoryError()
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
