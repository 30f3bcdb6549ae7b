"""Options of the commands that read sources or change a store."""

from pathlib import Path
from typing import Annotated, Literal

import typer

Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE",
        help="A folder, map files, a zip or tar archive, git+URL@REF#subdirectory=PATH, or a site's address.",
    ),
]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
NewTree = Annotated[
    str | None, typer.Option("--tree", metavar="NAME", help="The tree's name.", show_default="the Doxygen project's")
]
Direction = Annotated[
    Literal["includes", "included-by"] | None,
    typer.Option("--direction", help="Which way the maps point that have lost their names."),
]
StripPrefix = Annotated[
    str | None,
    typer.Option(
        "--strip-prefix",
        metavar="PATH",
        help="The directory to drop from the start of paths.",
        show_default="what absolute paths share",
    ),
]
Paths = Annotated[
    Literal["full", "displayed"] | None,
    typer.Option(
        "--paths",
        help="For a tree built with FULL_PATH_NAMES = NO: with directories, or the bare names.",
        show_default="as stored, else full",
    ),
]
Only = Annotated[
    Literal["files"] | None,
    typer.Option("--only", help="Leave out classes, functions and groups, and read none of their pages."),
]
Label = Annotated[
    str | None,
    typer.Option("--label", metavar="TEXT", help="Names this revision in `log`.", show_default="a git source's commit"),
]
Strict = Annotated[bool, typer.Option("--strict", help="Exit 1, and store nothing, if any file is skipped.")]
Force = Annotated[bool, typer.Option("--force", help="Load even what the guards against lost data refuse.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would change, and stop.")]
Wait = Annotated[
    float, typer.Option("--wait", metavar="SECONDS", min=0, help="How long to wait for another job on the same tree.")
]
