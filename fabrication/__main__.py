"""`python -m fabrication` is the `gamefab` command."""

from fabrication.cli.main import main

if __name__ == "__main__":
    main(prog_name="gamefab")
