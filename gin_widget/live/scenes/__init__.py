"""Everything that a browser is shown. The keys are in the browser's spelling.

A row of cards is text, like "7h 8h 9h". TypedDict comes from typing_extensions, since on Python
3.11 no schema can be made from the standard one.
"""
