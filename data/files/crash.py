"""Save the traceback of a fault in ppiscope itself."""

import sys
import traceback
from datetime import datetime

import platformdirs


def write_crash_log(error: BaseException) -> str:
    """Save the traceback, and return what to tell the user."""
    from importlib.metadata import version

    message = f"ppiscope hit a fault of its own ({type(error).__name__}: {error})."
    path = platformdirs.user_log_path("ppiscope") / f"crash-{datetime.now():%Y%m%d-%H%M%S}.log"
    heading = f"ppiscope {version('ppiscope')}, Python {sys.version}\n{sys.argv}\n\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        log = heading + "".join(traceback.format_exception(error))
        path.write_text(log, encoding="utf-8", errors="replace")
    except OSError as problem:
        return f"{message} Its log could not be written: {problem.strerror}."
    return f"{message} Please report it, with the log at {path}"
