"""A link as a QR code, for a phone's camera."""

from io import StringIO

import segno


def qr_code(link: str) -> str:
    """Return the data URL of an image that fits any size. It is black on white in every theme."""
    code = segno.make_qr(link)
    return code.svg_data_uri(
        dark="#000", light="#fff", omitsize=True, svgclass=None, lineclass=None
    )


def qr_text(link: str) -> str:
    """Return lines of block characters for a terminal, with codes that make them white on black."""
    out = StringIO()
    segno.make_qr(link).terminal(out, compact=True)
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" for line in out.getvalue().splitlines())
