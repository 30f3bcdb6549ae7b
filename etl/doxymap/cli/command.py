"""What every command does with its options."""

from copy import copy
from typing import Any

from typer.core import TyperOption

from doxymap.cli.output import warn
from doxymap.cli.verbose import VerboseCommand
from doxymap.errors import InputError

_NAMING_A_NEW_TREE = ("run", "transform", "load")


class Command(VerboseCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """An option that takes one value would silently take the last of several."""
        gathering, options = copy(self), []
        gathering.params = [copy(each) for each in self.params]
        for each in gathering.params:
            if isinstance(each, TyperOption) and not (each.multiple or each.is_flag):
                each.multiple = True
                options.append(each)
        values = gathering.make_parser(ctx).parse_args(args=list(args))[0]
        for option in options:
            flag, given = option.opts[0], values.get(option.name or "", ())
            if len({*given}) < 2:
                continue
            if flag == "--tree" and self.name not in _NAMING_A_NEW_TREE:  # The answer would leave a tree out.
                raise InputError(f"--tree takes one name, and got {' and '.join(given)}. Run the command for each.")
            warn(f"{flag} takes one value, so only the last counts.")  # A script may override its own default so.
        return super().parse_args(ctx, args)
