"""The child of `start_compiler_process`. Each argument names a function, as `module:name`."""

import os
import sys
import threading
from pkgutil import resolve_name

from wildfour.jit.loading import load_c_function


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # The parent never writes, and its exit closes the pipe.
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    for function_name in sys.argv[1:]:
        load_c_function(resolve_name(function_name))
