"""Everything that differs between Linux, macOS and Windows."""

import sys

COMMAND_KEY_IS_CTRL = sys.platform == "darwin"
FAMILY = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")  # Of desktops. The BSDs share Linux's.
