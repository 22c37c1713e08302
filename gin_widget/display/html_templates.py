"""Fills in the templates. Whatever is put into one is escaped, unless it is a filled template."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from gin_widget.engine.text.cards import in_symbols


def _text(value: object) -> Markup:
    """Escape text, and its dollar signs, between which Jupyter would typeset mathematics."""
    return escape(value).replace("$", Markup("<span>$</span>"))


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
_templates.filters.update(text=_text, in_symbols=in_symbols)


def filled(template: str, **values: object) -> str:
    html = _templates.get_template(f"{template}.html").render(values)
    return Markup(html.encode(errors="replace").decode())  # half of an emoji cannot be sent
