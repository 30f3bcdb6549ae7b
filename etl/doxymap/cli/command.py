"""What every command does with its options."""

from copy import copy
from typing import Any

from typer.core import TyperOption

from doxymap.cli.output import warn
from doxymap.cli.verbose import VerboseCommand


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
            if len({*values.get(option.name or "", ())}) > 1:  # No error: a script may override its own default so.
                warn(f"{option.opts[0]} takes one value, so only the last counts.")
        return super().parse_args(ctx, args)
