"""Finds a Chromium for the browser tests, or installs one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

os.environ.setdefault("PLAYWRIGHT_BROWSERS_PATH", str(Path(sys.prefix, "browsers")))
# The shell is the same engine with no window, and the quickest.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def installed_chromium():
    """None leaves it to Playwright's own download."""
    names = (os.environ.get("CHROMIUM", ""), *_CHROMIUMS)
    return next(filter(None, map(shutil.which, names)), None)


def succeeds(*command):
    return subprocess.run(command, check=False).returncode == 0


def install():
    if installed_chromium() or succeeds(sys.executable, "-m", "playwright", "install", "chromium"):
        return True
    may_use_apt = shutil.which("apt-get") and os.geteuid() == 0
    return (
        may_use_apt
        and succeeds("apt-get", "update")
        and succeeds("apt-get", "install", "-y", "chromium")
    )


if __name__ == "__main__" and not install():
    sys.exit("The tests need Chromium. Install it, or set CHROMIUM to the path of one.")
