"""A whole set of rules on one line, for a record whose rules change between its matches."""

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.rules import LATEST_VERSION, RULES, Rules, differences, with_changes
from gin_widget.records.tags import rules_by_tag, squeezed

RULE_CHANGES_SINCE = 3  # the version of the format


def rules_text(rules: Rules) -> str:
    """Like "Target 250, Hollywood yes". A rule that is left out has its default."""
    given = {"target": rules.target, **differences(rules)}
    return ", ".join(f"{RULES[name].tag} {RULES[name].written(given[name])}" for name in given)


def read_rules(text: str) -> Rules:
    changes = {}
    for setting in map(str.strip, text.split(",")):
        name, _, value = setting.rpartition(" ")
        if (rule := rules_by_tag(LATEST_VERSION).get(squeezed(name))) is None:
            raise GinError(
                f'Rules are written like "Target 250, Hollywood yes", not {quoted(setting)}.'
            )
        changes[rule.name] = rule.read(value)
    return with_changes(Rules(), changes)
