"""The parser, and the flags that come from the table of settings. One flag means one thing in every command."""

import argparse
from collections.abc import Iterable
from typing import Any, NoReturn

from galaxies.errors import UsageError
from galaxies.settings.table import EDGE_SWITCHES, SETTINGS, Group, Settings, flag_of, names_in
from galaxies.system import folders

Flags = argparse._ActionsContainer


class Parser(argparse.ArgumentParser):
    """A command's argument parser, which raises UsageError where argparse would exit."""

    def __init__(self, command: str, usage: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            f"galaxies {command}".strip(),
            f"%(prog)s {usage}",
            description,
            epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message.removeprefix('argument ')} (see {self.prog} --help)")

    def settings_of(self, arguments: argparse.Namespace, names: Iterable[str]) -> Settings:
        """Return the settings that the flags with these names give."""
        try:
            return Settings.of({name: getattr(arguments, name) for name in names}, arguments.pattern)
        except UsageError as error:
            self.error(str(error))


def add_pattern(flags: Flags, is_required: bool = False, takes_folder: bool = False) -> None:
    """Add the PATTERN argument."""
    help_text = f"a file, {'a folder of them, ' if takes_folder else ''}a name from 'galaxies patterns', or - for stdin"
    flags.add_argument("pattern", nargs=None if is_required else "?", metavar="PATTERN", help=help_text)


def add_setting(flags: Flags, name: str, **lists: str) -> None:
    """Add the flag of a setting. `lists` fill in its help."""
    setting = SETTINGS[name]
    form: dict[str, Any] = {"metavar": setting.metavar, "action": "append" if name == "press" else "store"}
    if isinstance(setting.metavar, tuple):
        form["nargs"] = len(setting.metavar)
    if name == "edges":
        flags = flags.add_mutually_exclusive_group()
    form = form if setting.read else {"action": argparse.BooleanOptionalAction}
    flags.add_argument(flag_of(name), help=setting.help.format(**lists), **form)
    for switch, edges in EDGE_SWITCHES.items() if name == "edges" else ():
        flags.add_argument(
            f"--{switch}", dest=name, action="store_const", const=edges, help=f"the same as --edges {edges}"
        )


def add_groups(parser: Parser, groups: Iterable[Group], leading: tuple[str, ...] = ()) -> None:
    """Add the flags of whole groups. The `leading` ones come first in the help, and not in their own groups."""
    from galaxies.light.palettes import PALETTES
    from galaxies.scenes.built_in import SCENES

    backgrounds = ", ".join(path.stem for path in folders.bundled_backgrounds())
    lists = {"scenes": ", ".join(SCENES), "palettes": ", ".join(PALETTES), "backgrounds": backgrounds}
    sections = {"all that most people want": list(leading)}
    sections |= {group.value: [name for name in names_in([group]) if name not in leading] for group in groups}
    for title, names in sections.items():
        flags = parser.add_argument_group(title)
        for name in names:
            add_setting(flags, name, **lists)
