"""`galaxies render`: pictures and film."""

from galaxies.cli.flags import Parser, add_groups, add_pattern
from galaxies.settings import values
from galaxies.settings.table import FILM_GROUPS, names_in


def build_parser() -> Parser:
    parser = Parser("render", "[PATTERN] -o OUT [options]", "Make a picture or a film. No display is needed.")
    kinds = ".mp4, .webm, .gif, .png or .jpg (the last frame), or numbered as out/img-%%03d.png"
    parser.add_argument("-o", "--output", type=values.file_to_write, required=True, metavar="OUT", help=kinds)
    add_pattern(parser, takes_folder=True)
    add_groups(parser, FILM_GROUPS)
    return parser


def main(words: list[str]) -> None:
    arguments = (parser := build_parser()).parse_args(words)
    settings = parser.settings_of(arguments, names_in(FILM_GROUPS))

    from galaxies.views.film.rendering import render

    print(f"Made with --rng {render(settings, arguments.output)['rng']}")
