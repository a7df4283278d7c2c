"""Reading rules and boards in every spelling that Life programs use."""

import re
from dataclasses import replace

from galaxies.errors import RuleError
from galaxies.life.rules import LIFE, Board, Neighbourhood, Rule
from galaxies.text import excerpt

_NAMES_OF_LIFE = {"life", "conway", "conway'slife", "lifehistory"}
_SHORT_FORMS = (
    r"b(?P<birth>[0-9]*)(?:[/_]?s(?P<survival>[0-9]*)|/)?(?P<diamond>v?)",
    r"s(?P<survival>[0-9]*)(?:[/_]?b(?P<birth>[0-9]*)|/)?(?P<diamond>v?)",
    r"(?P<survival>[0-9]*)/(?P<birth>[0-9]*)(?P<diamond>v?)",
)
_WIDE_FORM = (
    r"r(?P<order>[0-9]{1,4}),c(?P<states>[0-9]{1,4})(?:,m(?P<centre>[01]))?"
    r",s(?P<survival>[-0-9.,]*),b(?P<birth>[-0-9.,]*?)(?:,n(?P<shape>.+))?"
)
_REFUSED_FAMILIES = (
    (r"[bs]?[0-9]*/[bs]?[0-9]*/[cg]?[0-9]+[vh]?|g[0-9]+/?b.*|b[0-9]*s[0-9]*[cg][0-9]+", "Generations rules"),
    (r"[bs]?[-0-9omp]*/?[bs]?[-0-9omp]*h", "hexagonal rules"),
    (r"map.+|[bs]?[0-9][-0-9aceijknqrtwyz]*/?[bs]?[-0-9aceijknqrtwyz]*|b/s[0-9].*", "non-totalistic rules"),
    (r"[a-z][^/,]*", "table rules and other named rules"),
)
_REFUSED_BOARDS = {"k": "Klein bottle boards", "c": "cross-surface boards", "s": "sphere boards"}
_LONGEST_SPELLING = 4000
_LONGEST_SHORT_FORM = 200


def parse_rule(text: str) -> Rule:
    rule, board = parse_rule_and_board(text)
    if board:
        raise RuleError(f"rule {excerpt(text)} names a board; leave out the part from the colon on")
    return rule


def parse_rule_and_board(text: str) -> tuple[Rule, Board | None]:
    """Read `B3/S23`, `23/3`, `R5,C0,M1,S34..58,B34..45,NM` and the like, with an optional `:T40,30`."""
    try:
        if len(text) > _LONGEST_SPELLING:
            raise RuleError("it is too long")
        rule, colon, board = "".join(text.lower().split()).partition(":")
        return _rule(rule), _board(board) if colon else None
    except RuleError as error:
        raise RuleError(f"rule {excerpt(text)}: {error}") from None


def parse_counts(word: str, most: int) -> frozenset[int]:
    """One count, or an inclusive range as `34...58`, `34..58` or `34-58`."""
    match = re.fullmatch(r"([0-9]{1,9})(?:(?:\.{2,3}|-)([0-9]{1,9}))?", word)
    if not match:
        raise RuleError(f"{excerpt(word)} is neither a count from 0 to {most} nor a range of them")
    low, high = int(match[1]), int(match[2] or match[1])
    if low > high:
        raise RuleError(f"the range {word} runs backwards")
    if high > most:
        raise RuleError(f"counts in this neighbourhood are 0 to {most}, not {high}")
    return frozenset(range(low, high + 1))


def _rule(text: str) -> Rule:
    if text in _NAMES_OF_LIFE:
        return LIFE
    if match := re.fullmatch(_WIDE_FORM, text):
        return _wide_rule(match)
    if len(text) <= _LONGEST_SHORT_FORM:
        for form in _SHORT_FORMS:
            if match := re.fullmatch(form, text):
                birth, survival = (frozenset(map(int, match[part] or "")) for part in ("birth", "survival"))
                return Rule(birth, survival, "vonNeumann" if match["diamond"] else "moore")
        for form, family in _REFUSED_FAMILIES:
            if not text.isdigit() and re.fullmatch(form, text):
                raise RuleError(f"{family} are not supported")
    raise RuleError("write it like B3/S23 or R5,C0,M1,S34..58,B34..45,NM")


def _wide_rule(match: re.Match[str]) -> Rule:
    if int(match["states"]) > 2:
        raise RuleError("Generations rules are not supported")
    shape = match["shape"] or "m"
    if shape not in ("m", "n"):
        raise RuleError(f"the neighbourhood {excerpt('N' + shape.upper())} is not supported, only NM and NN")
    neighbourhood: Neighbourhood = "moore" if shape == "m" else "vonNeumann"
    bare = Rule(neighbourhood=neighbourhood, order=int(match["order"]), centre=match["centre"] == "1")
    birth, survival = (
        frozenset(count for word in match[part].split(",") if word for count in parse_counts(word, bare.size))
        for part in ("birth", "survival")
    )
    return replace(bare, birth=birth, survival=survival)


def _board(text: str) -> Board:
    if text[:1] in _REFUSED_BOARDS:
        raise RuleError(f"{_REFUSED_BOARDS[text[0]]} are not supported")
    if re.fullmatch(r"t[0-9,]*[-+][-+0-9,]*", text):
        raise RuleError("shifted torus boards are not supported")
    match = re.fullmatch(r"([tp])([0-9]{1,18})(?:,([0-9]{1,18}))?", text)
    if not match:
        raise RuleError("write its board like :T40,30 (a torus) or :P40,30 (dead edges)")
    width, height = int(match[2]), int(match[3] or match[2])
    if not width or not height:
        raise RuleError("half-open boards are not supported")
    return Board(width, height, wrap=match[1] == "t")
