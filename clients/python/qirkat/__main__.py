"""`python -m qirkat` is the `qirkat` program, for where pip's scripts are not on the PATH."""

import os
import subprocess
import sys

from ._executable import executable

if __name__ == "__main__":
    command = [executable(), *sys.argv[1:]]
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
