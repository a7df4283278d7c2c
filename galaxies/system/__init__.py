"""Everything that differs between Linux, macOS and Windows."""

import sys

COMMAND_KEY_IS_CTRL = sys.platform == "darwin"
