"""Writes docs/api.md and docs/api/ from the docstrings, as Markdown that also reads well unbuilt.

Griffe reads the source without importing it, so the pages are the same on every version of Python,
and with or without the optional libraries.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

import griffe

ROOT = Path(__file__).parent.parent
_NOTICE = "<!-- Generated from the docstrings by `make docs`. Edit those, and not this file. -->"
_EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.M)
_FOR_JUPYTER = {"open", "get_state", "send_state", "set_state"}  # a widget's, which nobody calls
_NOT_PUBLIC = re.compile(r"^Internal:")
_WIDEST = 80  # a longer signature has a line for each parameter

Public: TypeAlias = griffe.Class | griffe.Function
Annotation: TypeAlias = griffe.Expr | str | None


class Topic(NamedTuple):
    page: str
    title: str
    modules: str  # a name goes to the topic that lists the most exact start of its module's path


TOPICS = (
    Topic("widgets", "Tables, studies and score pads", "widgets live server"),
    Topic("game", "Cards, rules and play", "engine"),
    Topic("analysis", "Analysis", "situations explain players.expert"),
    Topic("records", "Records and files", "records library"),
    Topic("coaching", "Reviews, ratings and habits", "coaching reviews"),
    Topic(
        "teaching",
        "Teaching",
        "widgets.lessons widgets.classroom coaching.exercises coaching.classroom",
    ),
    Topic("research", "Bots and environments", "players simulator research"),
)
_INTRODUCTION = """\
# API reference

These are all the public names. Each is used as `gin.NAME`, after `import gin_widget as gin`. \
In Python, `help(gin.NAME)` gives the same text.

[The game in Python](python.md) explains what they have in common, so read that first."""
# Classes that are not public, but that a public signature needs, in terms that a reader knows.
_STANDS_FOR = {
    "HasRecords": "ArenaResult | Classroom",
    "HasView": "Node | Decision",
    "Play": "Move  # with the cards that a record must add, such as the one that was drawn",
    "Point": "Node | Round | PadLine",
    "SheetEntry": "Round | PadLine",
}


def _topic_of(public: Public) -> Topic:
    fits = [
        (len(module), topic)
        for topic in TOPICS
        for module in topic.modules.split()
        if public.path.startswith(f"gin_widget.{module}.")
    ]
    if not fits:
        raise LookupError(f"Add the module of {public.path} to one of TOPICS.")
    return max(fits)[1]


def _heading(public: Public) -> str:
    """Without the word, `Review` and `review` would have the same anchor."""
    return f"class {public.name}" if public.is_class else public.name


def _address(public: Public) -> str:
    return f"{_topic_of(public).page}.md#{_heading(public).lower().replace(' ', '-')}"


def _is_shown(member: griffe.Object) -> bool:
    is_for_jupyter = member.name in _FOR_JUPYTER and member.path.startswith("gin_widget.widgets.")
    is_internal = member.docstring is not None and _NOT_PUBLIC.search(member.docstring.value)
    return not (member.name.startswith("_") or is_for_jupyter or is_internal)


def _sections(member: griffe.Object) -> list[griffe.DocstringSection]:
    text = member.docstring.value if member.docstring else ""
    fenced = _EXAMPLE.sub(r"```pycon\n\g<0>\n```", text)
    return griffe.Docstring(fenced).parse("google", warnings=False)


def _first_sentence(public: Public) -> str:
    paragraph = " ".join(_sections(public)[0].value.partition("\n\n")[0].split())
    return re.split(r"(?<=[.?])\s(?=[A-Z`])", paragraph)[0]


def _signature(name: str, parameters: Iterable[griffe.Parameter], returns: Annotation) -> str:
    kinds, written = griffe.ParameterKind, list[str]()
    for one in (one for one in parameters if one.name not in ("self", "cls")):
        if one.kind is kinds.keyword_only and not any(part[0] == "*" for part in written):
            written.append("*")
        stars = {kinds.var_positional: "*", kinds.var_keyword: "**", None: ""}.get(one.kind, "")
        default = one.default
        if isinstance(default, griffe.ExprCall) and str(default.function) == "_rule":
            default = default.arguments[0]  # the rest describes the rule
        text = f"{stars}{one.name}: {one.annotation}"
        written.append(text if stars or default is None else f"{text} = {default}")
    end = f") -> {returns}" if returns else ")"
    line = f"{name}({', '.join(written)}{end}"
    if len(line) > _WIDEST:
        line = "\n".join([f"{name}(", *(f"    {part}," for part in written), end])
    return f"```py\n{line}\n```"


def _item(label: str, text: str) -> str:
    return f"- {label}: " + re.sub(r"\n(?=.)", "\n  ", text)


def _ancestry(kind: griffe.Class) -> list[griffe.Class]:
    """A class and those of its bases that are ours, the most basic first."""
    return [*reversed(kind.mro()), kind]


def _trait_help(attribute: griffe.Attribute) -> str:
    arguments = attribute.value.arguments if isinstance(attribute.value, griffe.ExprCall) else []
    helps = (one for one in arguments if isinstance(one, griffe.ExprKeyword) and one.name == "help")
    return next((ast.literal_eval(str(one.value)) for one in helps), "")


def _names_in(annotation: Annotation) -> list[griffe.ExprName]:
    parts = annotation.iterate(flat=True) if isinstance(annotation, griffe.Expr) else ()
    return [part for part in parts if isinstance(part, griffe.ExprName)]


def _types_of(function: griffe.Function) -> list[Annotation]:
    return [function.returns, *(one.annotation for one in function.parameters)]


class Reference:
    """The public names of a package, and the pages that describe them."""

    def __init__(self) -> None:
        self._package = griffe.load("gin_widget", search_paths=[ROOT], allow_inspection=False)
        exported = (
            alias.final_target
            for alias in self._package.members.values()
            if isinstance(alias, griffe.Alias) and alias.target_path.startswith("gin_widget.")
        )
        ours = (one for one in exported if isinstance(one, griffe.Class | griffe.Function))
        self.public = {one.name: one for one in ours}
        self._aliases: dict[str, str] = {}

    def pages(self) -> dict[Path, str]:
        """Each page's text, by its path inside docs/."""
        pages, index = {}, [_INTRODUCTION]
        for topic in TOPICS:
            names = [one for one in self.public.values() if _topic_of(one) == topic]
            names.sort(key=lambda one: (one.is_class, one.name))
            entries = (part for one in names for part in self._entry(one))
            back = "This is part of the [API reference](../api.md), which lists every name."
            pages[Path("api", f"{topic.page}.md")] = [f"# {topic.title}", back, *entries]
            rows = (
                f"| [`{one.name}`](api/{_address(one)}) | {_first_sentence(one)} |" for one in names
            )
            index += [f"## {topic.title}", "\n".join(["| Name | Summary |", "|---|---|", *rows])]
        definitions = "\n".join(f"{name} = {self._aliases[name]}" for name in sorted(self._aliases))
        index += ["## Short names for types", "The signatures use these names for short."]
        pages[Path("api.md")] = [*index, f"```py\n{definitions}\n```"]
        return {path: "\n\n".join([_NOTICE, *parts]) + "\n" for path, parts in pages.items()}

    def _entry(self, public: Public) -> Iterator[str]:
        yield f"## {_heading(public)}"
        if isinstance(public, griffe.Function):
            yield from self._function(f"gin.{public.name}", public)
            return
        # Other classes are made only by gin-widget, from parts that are not public.
        text = public.docstring.value if public.docstring else ""
        if re.search(rf"^Args:|>>>.*\b{public.name}\(", text, re.M):
            self._note_types(*(one.annotation for one in public.parameters))
            yield _signature(f"gin.{public.name}", public.parameters, None)
        yield from self._text(public)
        bases = [base for base in public.mro() if self.public.get(base.name) is base]
        if bases:
            yield f"It also has everything that is listed under {self._linked(bases[0].name)}."
        inherited = {one.path for base in bases for one in _ancestry(base)}
        own = [one for one in _ancestry(public) if one.path not in inherited]
        members = {
            name: member
            for kind in own
            for name, member in kind.members.items()
            if isinstance(member, griffe.Attribute | griffe.Function) and _is_shown(member)
        }
        if attributes := self._attributes(own, members):
            yield from ("**Attributes**", attributes)
        for name, member in members.items():
            if isinstance(member, griffe.Function) and not self._is_private(*_types_of(member)):
                yield f"### {public.name}.{name}"
                yield from self._function(name, member)

    def _function(self, name: str, function: griffe.Function) -> Iterator[str]:
        self._note_types(*_types_of(function))
        yield _signature(name, function.parameters, function.returns)
        yield from self._text(function)
        returned = dict.fromkeys(one.name for one in _names_in(function.returns))
        returned.pop(function.parent.name if function.parent else "", None)
        if links := [self._linked(one) for one in returned if one in self.public]:
            yield f"For what it returns, see {' and '.join(links)}."

    def _text(self, member: griffe.Object) -> Iterator[str]:
        """A docstring, but for its attributes, which are listed with the properties."""
        for section in _sections(member):
            match section:
                case griffe.DocstringSectionText():
                    yield _EXAMPLE.sub(lambda found: self._as_typed(found[0]), section.value)
                case griffe.DocstringSectionParameters():
                    yield "**Arguments**"
                    yield "\n".join(
                        _item(f"`{one.name}`", one.description) for one in section.value
                    )
                case griffe.DocstringSectionReturns():
                    yield "**Returns:** " + " ".join(one.description for one in section.value)
                case griffe.DocstringSectionRaises():
                    for error in section.value:
                        yield f"**Raises** `{error.annotation}`: {error.description}"
                case griffe.DocstringSectionAttributes():
                    pass
                case _:
                    raise ValueError(f"{member.path} has a section that the reference cannot show.")

    def _as_typed(self, example: str) -> str:
        """An example runs inside its module, but a reader must write `gin.` before our names."""
        names = "|".join(self.public.keys() - re.findall(r"(\w+) = ", example))
        call = re.compile(rf"(?<![\w.])(?<!def )({names})(?=[(.])")
        return re.sub(r"(?m)^(>>>|\.\.\.) .*", lambda line: call.sub(r"gin.\1", line[0]), example)

    def _attributes(
        self, kinds: list[griffe.Class], members: dict[str, griffe.Attribute | griffe.Function]
    ) -> str:
        texts = {
            one.name: one.description
            for kind in kinds
            for section in _sections(kind)
            if isinstance(section, griffe.DocstringSectionAttributes)
            for one in section.value
        }
        types: dict[str, Annotation] = {}
        for name, member in members.items():
            if isinstance(member, griffe.Attribute):
                types[name] = member.annotation
                if text := "\n\n".join(self._text(member)).strip() or _trait_help(member):
                    texts.setdefault(name, text)
                elif name.isupper() and isinstance(member.value, str):  # a member of an enum
                    texts.setdefault(name, f"`{member.value}`")
        texts = {
            name: text
            for name, text in texts.items()
            if not (_NOT_PUBLIC.search(text) or self._is_private(types.get(name)))
        }
        self._note_types(*map(types.get, texts))
        return "\n".join(
            _item(f"**`{name}`**{self._type(types.get(name))}", text)
            for name, text in texts.items()
        )

    def _linked(self, name: str, label: Annotation = None) -> str:
        return f"[`{label or name}`]({_address(self.public[name])})"

    def _type(self, annotation: Annotation) -> str:
        ours = [one.name for one in _names_in(annotation) if one.name in self.public]
        if ours:
            return f" ({self._linked(ours[0], annotation)})"
        return f" (`{annotation}`)" if annotation else ""

    def _is_private(self, *annotations: Annotation) -> bool:
        """Whether these need a class that is not public. A member that does is left out."""
        ours = self._unlisted(annotations)
        return any(one.is_class and one.name not in _STANDS_FOR for one in ours)

    def _unlisted(self, annotations: Iterable[Annotation]) -> list[griffe.Class | griffe.Attribute]:
        """Our classes and aliases that these use, even through an alias, and that have no entry."""
        names = [name for one in annotations for name in _names_in(one)]
        found: dict[str, griffe.Class | griffe.Attribute] = {}
        for name in names:  # which grows, as each alias adds its own names
            is_new = name.name not in self.public and name.name not in found
            if is_new and name.canonical_path.startswith("gin_widget."):
                one = self._package.modules_collection[name.canonical_path]
                if one.is_class:
                    found[name.name] = one
                elif one.is_attribute and one.parent.is_module:
                    found[name.name] = one
                    names += _names_in(one.value)
        return list(found.values())

    def _note_types(self, *annotations: Annotation) -> None:
        """Remember each of our types that has no entry, so that the index can define it."""
        for one in self._unlisted(annotations):
            if isinstance(one, griffe.Attribute):
                self._aliases[one.name] = str(one.value).strip("'")
            elif one.name in _STANDS_FOR:
                self._aliases[one.name] = _STANDS_FOR[one.name]
            else:
                raise LookupError(f"Export {one.path}, or add it to _STANDS_FOR.")


if __name__ == "__main__":
    written = Reference().pages()  # first, so that a bad docstring leaves the old pages in place
    for stale in (ROOT / "docs/api").glob("*.md"):
        stale.unlink()
    (ROOT / "docs/api").mkdir(exist_ok=True)
    for path, text in written.items():
        (ROOT / "docs" / path).write_text(text, encoding="utf-8", newline="\n")
