"""The examples in the manual."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
RECIPES, PROGRAMMING = ((DOCS / page).read_text(encoding="utf-8") for page in ("recipes.md", "programming.md"))
EXAMPLES = re.findall(r"```python\n(.*?)```", RECIPES + PROGRAMMING, re.DOTALL)
SCENES_SHOWN = [example for example in EXAMPLES if "def scene(" in example]
