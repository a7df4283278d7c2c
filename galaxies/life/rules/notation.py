"""Rules in text: their names, every notation that Life programs use, and their description in words."""

import re
from dataclasses import replace
from functools import cache

from galaxies.errors import RuleError
from galaxies.geometry.boxes import Board
from galaxies.life.rules import tables
from galaxies.life.rules.rule import Neighbourhood, Rule, ranges
from galaxies.text import counted, excerpt, plain_name

RULE_NAMES = {
    "Life": "B3/S23",
    "Conway": "B3/S23",
    "Conway's Life": "B3/S23",
    "HighLife": "B36/S23",
    "Seeds": "B2/S",
    "Day & Night": "B3678/S34678",
    "Life without Death": "B3/S012345678",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Replicator": "B1357/S1357",
    "Fredkin": "B1357/S02468",
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Diamoeba": "B35678/S5678",
    "Morley": "B368/S245",
    "Move": "B368/S245",
    "Anneal": "B4678/S35678",
    "Coral": "B3/S45678",
    "Amoeba": "B357/S1358",
    "Pedestrian Life": "B38/S23",
    "DryLife": "B37/S23",
    "Long Life": "B345/S5",
    "Gnarl": "B1/S1",
    "Serviettes": "B234/S",
    "Walled Cities": "B45678/S2345",
    "Coagulations": "B378/S235678",
    "tlife": "B3/S2-i34q",
    "LeapLife": "B2n3/S23-q",
    "Just Friends": "B2-a/S12",
    "Brian's Brain": "/2/3",
    "Star Wars": "345/2/4",
    "Frogs": "12/34/3",
    "Fireworks": "2/13/21",
    "Bloomerang": "234/34678/24",
    "Lava": "12345/45678/8",
    "Spirals": "2/234/5",
    "Transers": "345/26/5",
    "Burst": "0235678/3468/9",
    "Bosco": "R5,C0,M1,S34..58,B34..45,NM",
    "Bugs": "R5,C0,M1,S34..58,B34..45,NM",
}

_LIST = r"(?>(?:[0-9]-?[aceijknqrtwyz]*+)*)"
_LISTS = (
    rf"b(?P<birth>{_LIST})(?:(?:[/_]s?|s)(?P<survival>{_LIST}))?",
    rf"s(?P<survival>{_LIST})(?:(?:[/_]b?|b)(?P<birth>{_LIST}))?",
    rf"(?P<survival>{_LIST})[/_]b?(?P<birth>{_LIST})",
    rf"(?P<birth>{_LIST})[/_]s(?P<survival>{_LIST})",
)
_STATES = r"(?P<states>[0-9]{1,4})"
_SHORT_FORMS = (
    *(rf"{lists}(?P<diamond>v?)(?:(?:[/_][cg]?|g){_STATES}(?P<late_diamond>v?))?" for lists in _LISTS),
    rf"g{_STATES}/?{_LISTS[0]}(?P<diamond>v?)",
)
_MAP_FORM = rf"(?i:map)(?P<letters>[A-Za-z0-9+/]{{86}}|[A-Za-z0-9+/]{{22}}|[A-Za-z0-9+/]{{6}})(?:==)?(?:/{_STATES})?"
_OVERLAY = r"(?i)(?<=.)(history|super)$"
_WIDE_FORM = (
    r"r(?P<order>[0-9]{1,4}),c(?P<states>[0-9]{1,4})(?:,m(?P<centre>[01]))?"
    r",s(?P<survival>[-0-9.,]*),b(?P<birth>[-0-9.,]*?)(?:,n(?P<shape>.+))?"
)
_EVANS_FORM = rf"^{','.join(['([0-9]{1,4})'] * 5)}$"  # The range, and the least and most for birth and for survival.
_REFUSED_FAMILIES = (
    (r"(?:g[0-9]+/?)?[bs]?[-0-9omp]*[/_]?[bs]?[-0-9omp]*(?:/[cg]?[0-9]+)?h(?:/[cg]?[0-9]+)?", "hexagonal rules"),
    (r"[bs]?[0-9xyz]*[/_]?[bs]?[0-9xyz]+(?:/[cg]?[0-9]+)?l[a-z]?", "triangular rules"),
    (r"w[0-9]+", "one-dimensional rules"),
    (r"[a-z][^/,]*", "table rules and other named rules"),
)
_REFUSED_BOARDS = {"k": "Klein bottle boards", "c": "cross-surface boards", "s": "sphere boards"}
_LONGEST_SPELLING = 4000
_LONGEST_SHORT_FORM = 200
_BY_NAME = {plain_name(name): spelling for name, spelling in RULE_NAMES.items()}


def parse_rule(text: str) -> Rule:
    """Read a rule in any notation, or by name. Raises RuleError, as it does if the text names a board."""
    rule, board = parse_rule_and_board(text)
    if board:
        raise RuleError(f"rule {excerpt(text)} names a board; leave out the part from the colon on")
    return rule


def parse_rule_and_board(text: str) -> tuple[Rule, Board | None]:
    """Read `B3/S23`, `B2-a/S12`, `345/2/4`, `HighLife` and the like, with an optional `:T40,30`."""
    try:
        if len(text) > _LONGEST_SPELLING:
            raise RuleError("it is too long")
        rule, colon, board = "".join(text.split()).partition(":")
        return _rule(re.sub(_OVERLAY, "", rule)), _board(board.lower()) if colon else None
    except RuleError as error:
        raise RuleError(f"rule {excerpt(text)}: {error}") from None


def overlay_of(text: str) -> str | None:
    """Return `history` or `super` for a rule whose extra states only mark cells, and whose odd states are alive."""
    found = re.search(_OVERLAY, text.partition(":")[0].strip())
    return found[1].lower() if found else None


def parse_counts(word: str, most: int) -> frozenset[int]:
    """Read one count, or an inclusive range as `34...58`, `34..58` or `34-58`."""
    match = re.fullmatch(r"([0-9]{1,9})(?:(?:\.{2,3}|-)([0-9]{1,9}))?", word)
    if not match:
        raise RuleError(f"{excerpt(word)} is neither a count from 0 to {most} nor a range of them")
    low, high = int(match[1]), int(match[2] or match[1])
    if low > high:
        raise RuleError(f"the range {word} runs backwards")
    if high > most:
        raise RuleError(f"counts in this neighbourhood are 0 to {most}, not {high}")
    return frozenset(range(low, high + 1))


@cache
def title_of(rule: Rule) -> str:
    """Return a rule's notation, after its name if it has one."""
    for name, spelling in RULE_NAMES.items():
        if parse_rule(spelling).without_centre() == rule.without_centre():
            return f"{name}, {rule}"
    return str(rule)


def sentence_for(rule: Rule) -> str:
    """Describe a rule in plain words."""
    rule = rule.without_centre()
    birth, survival = "No cell is ever born", "every live cell dies"
    if rule.birth:
        birth = f"An empty cell with {_either(rule.birth)} of its {rule.size} neighbours alive is born"
    if rule.survival:
        survival = f"a live cell with {_either(rule.survival)} lives on, and any other dies"
    sentences = [f"{birth}; {survival}."]
    if rule.table is not None:
        sentences.append("The neighbours must also lie in the right places.")
    if rule.states > 2:
        sentences.append(f"Where a cell has died, none is born for {counted(rule.states - 2, 'generation')}.")
    return " ".join(sentences)


def _rule(spelling: str) -> Rule:
    if match := re.fullmatch(_MAP_FORM, spelling):
        return Rule.of_table(tables.read_map(match["letters"]), int(match["states"] or 2))
    text = _BY_NAME.get(plain_name(spelling), spelling).lower()
    text = re.sub(_EVANS_FORM, r"r\1,c0,m1,s\4..\5,b\2..\3", text)
    if match := re.fullmatch(_WIDE_FORM, text):
        return _wide_rule(match)
    if re.fullmatch(r"[bs][^/]*/?[bs][0-9]*[0-9]C[0-9]+", spelling.replace("B", "b").replace("S", "s")):
        raise RuleError("its C could give the states or a neighbourhood; write /C for states, or a small c")
    if len(text) <= _LONGEST_SHORT_FORM:
        for form in _SHORT_FORMS:
            if match := re.fullmatch(form, text):
                return _short_rule(match.groupdict(""))
        if text.startswith("map"):
            raise RuleError("MAP takes 86 or 6 letters of base64")
        for form, family in _REFUSED_FAMILIES:
            if not text.isdigit() and re.fullmatch(form, text):
                raise RuleError(f"{family} are not supported{_suggestion(text)}")
    raise RuleError("write it like B3/S23, B2-a/S12, 345/2/4 or R5,C0,M1,S34..58,B34..45,NM")


def _suggestion(text: str) -> str:
    import difflib

    close = difflib.get_close_matches(text.title(), RULE_NAMES, n=1, cutoff=0.75)
    return f"; did you mean {close[0]}?" if close else ""


def _short_rule(parts: dict[str, str]) -> Rule:
    birth, survival, states = parts["birth"], parts["survival"], int(parts["states"] or 2)
    is_diamond = parts["diamond"] or parts.get("late_diamond")
    if re.fullmatch("[0-9]*", birth + survival):
        neighbourhood: Neighbourhood = "vonNeumann" if is_diamond else "moore"
        return Rule(frozenset(map(int, birth)), frozenset(map(int, survival)), neighbourhood, states=states)
    if is_diamond:
        raise RuleError("a von Neumann rule takes no letters; write it as a MAP")
    return Rule.of_table(tables.read_hensel(birth, survival), states)


def _wide_rule(match: re.Match[str]) -> Rule:
    shape = match["shape"] or "m"
    if shape not in ("m", "n"):
        raise RuleError(f"the neighbourhood {excerpt('N' + shape.upper())} is not supported, only NM and NN")
    neighbourhood: Neighbourhood = "moore" if shape == "m" else "vonNeumann"
    bare = Rule(neighbourhood=neighbourhood, order=int(match["order"]), centre=match["centre"] == "1")
    birth, survival = (
        frozenset(count for word in match[part].split(",") if word for count in parse_counts(word, bare.size))
        for part in ("birth", "survival")
    )
    return replace(bare, birth=birth, survival=survival, states=max(2, int(match["states"])))


def _board(text: str) -> Board | None:
    if text[:1] in _REFUSED_BOARDS:
        raise RuleError(f"{_REFUSED_BOARDS[text[0]]} are not supported")
    if re.fullmatch(r"t[0-9,]*[-+][-+0-9,]*", text):
        raise RuleError("shifted torus boards are not supported")
    match = re.fullmatch(r"([tp])([0-9]{1,18})(?:,([0-9]{1,18}))?", text)
    if not match:
        raise RuleError("write its board like :T40,30 (a torus) or :P40,30 (dead edges)")
    width, height = int(match[2]), int(match[3] or match[2])
    if not width and not height:
        return None
    if not width or not height:
        raise RuleError("half-open boards are not supported")
    return Board(width, height, wrap=match[1] == "t")


def _either(counts: frozenset[int]) -> str:
    parts = []
    for low, high in ranges(counts):
        parts += [f"{low} to {high}"] if high > low + 1 else [str(count) for count in range(low, high + 1)]
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} or {parts[-1]}"
