"""What the layer's headers declare."""

import re
from pathlib import Path

HEADERS = sorted((Path(__file__).parents[2] / "src/compat/arrayfire/include").rglob("*.h"))
TEXT = re.sub(r"/\*.*?\*/", "", "\n".join(path.read_text() for path in HEADERS), flags=re.S)


def parameters(text):
    """Each one's C type by its name, with no `const` and no space before a star."""
    return {name: kind.replace("const ", "").strip() + stars for kind, stars, name in PARAMETER.findall(text + ",")}


PARAMETER = re.compile(r"([\w\s]+) (\**)(\w+),")
DECLARATIONS = re.findall(r"^AFAPI (.+?) ?(\w+)\(([^)]*)\);", TEXT, flags=re.M)

RETURNS = {name: result for result, name, _ in DECLARATIONS}
FUNCTIONS = {name: parameters(text) for _, name, text in DECLARATIONS}
CONSTANTS = {name: int(value) for name, value in re.findall(r"^ +(\w+) = (-?\d+),", TEXT, flags=re.M)}
ABSENT = re.findall(r'^AF_ABSENT\("[^"]+",\s+(\w+),', TEXT, flags=re.M)
