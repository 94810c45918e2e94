"""Sphinx's settings. Its folder of sources starts empty, and `generate` fills it."""

from pathlib import Path

import c_reference
import comparison
import guides
import python_reference
from python_names import OPTIONAL_PACKAGES, public_names
from sphinx.application import Sphinx

import tilefire

project = "Tilefire"
release = tilefire.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc"]

myst_heading_anchors = 4
highlight_language = "text"
smartquotes = False  # comments hold code, such as "..." and "->"
maximum_signature_line_length = 80
toc_object_entries = False
autodoc_mock_imports = OPTIONAL_PACKAGES
autodoc_docstring_signature = False

html_theme = "furo"
html_title = f"Tilefire {release}"
html_static_path = ["style.css"]
html_css_files = ["style.css"]
html_copy_source = False
html_show_copyright = False
html_use_index = html_domain_indices = False
html_theme_options = {
    f"{scheme}_css_variables": dict.fromkeys(("color-brand-primary", "color-brand-content", "color-brand-visited"), ink)
    for scheme, ink in (("light", "#b3400c"), ("dark", "#ff9e64"))
}


def generate(app: Sphinx) -> None:
    source, names = Path(app.srcdir), public_names()
    guides.write(source)
    c_reference.write(source)
    python_reference.write(source, names)
    python_reference.connect(app, names)
    comparison.write(source, names)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", generate)
