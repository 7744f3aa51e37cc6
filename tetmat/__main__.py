"""`python -m tetmat` is the `tetmat` command."""

from tetmat.cli import main

main(prog_name="tetmat")
