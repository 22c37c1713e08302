"""Every public name can be found, and says what it is."""

import dataclasses
import inspect
import re
import subprocess
import sys
from enum import Enum
from functools import cached_property

import pytest
import traitlets

import gin_widget as gin

TYPES = [name for name in gin.__all__ if isinstance(getattr(gin, name), type)]


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("gin_widget")


def undocumented(kind):
    """Its methods, properties and traits with no docstring, and fields that its own leaves out."""
    bases = [base for base in kind.__mro__ if is_ours(base)]
    own_words = " ".join(base.__doc__ or "" for base in bases)
    fields = (
        [one.name for one in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    missing = {
        name
        for name in getattr(kind, "_fields", fields)
        if not re.search(rf"\b{name}\b", own_words)
    }
    for name in {name for base in bases for name in vars(base)}:
        member = inspect.getattr_static(kind, name)
        if isinstance(member, traitlets.TraitType):
            missing |= set() if member.help else {name}
        elif isinstance(
            member, property | cached_property | classmethod | staticmethod
        ) or inspect.isfunction(member):
            missing |= set() if inspect.getdoc(getattr(kind, name)) else {name}
    return sorted(name for name in missing if not name.startswith("_"))


def test_a_member_with_no_docstring_is_noticed():
    @dataclasses.dataclass
    class Sample:
        """It has a size."""

        __module__ = "gin_widget.sample"
        size: int
        colour: str

        def grow(self):
            pass

    assert undocumented(Sample) == ["colour", "grow"]


@pytest.mark.parametrize("name", TYPES)
def test_a_public_type_and_each_of_its_members_has_a_docstring(name):
    kind = getattr(gin, name)
    assert re.match(r"[A-Z].*\.", kind.__doc__ or "", re.S)
    assert issubclass(kind, Enum) or undocumented(kind) == []


def test_each_function_has_an_example():
    functions = [name for name in gin.__all__ if name not in TYPES]
    assert [name for name in functions if ">>>" not in getattr(gin, name).__doc__] == []


def test_what_a_function_returns_is_public():
    built_in = {"Iterator", "Callable", "Bot", "Seed", "None"}
    for name in (name for name in gin.__all__ if name not in TYPES):
        returned = inspect.formatannotation(inspect.signature(getattr(gin, name)).return_annotation)
        assert set(re.findall(r"\b[A-Z]\w+", returned)) - built_in <= {*gin.__all__, *gin._NEEDS}


def test_everything_can_be_imported_without_the_optional_libraries():
    hidden = "import sys; sys.modules.update(dict.fromkeys(['gymnasium', 'pettingzoo', 'pyspiel']))"
    subprocess.run([sys.executable, "-c", f"{hidden}\nfrom gin_widget import *\nplay"], check=True)
