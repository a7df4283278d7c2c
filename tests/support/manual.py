"""The examples in the manual."""

import re
from pathlib import Path

MAKING = (Path(__file__).parents[2] / "docs" / "making.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MAKING, re.DOTALL)
SCENES_SHOWN = [example for example in EXAMPLES if "def scene(" in example]
