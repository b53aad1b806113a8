"""A lock that ends with its process, however that ends, and that worker processes do not inherit."""

import os
import sys
from typing import BinaryIO


def try_lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(0)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        # Some network file systems have no locks.
        return True
    # The last holder may have removed the file since it was opened here.
    return os.fstat(file.fileno()).st_nlink > 0
