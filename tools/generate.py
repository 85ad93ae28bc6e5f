"""Prints a file that is made from docs/protocol.schema.json. `cargo xtask generate` saves it."""

import argparse
import sys

import python_types
import reference
import schema

GENERATORS = {"python": python_types.generate, "reference": reference.generate}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", choices=GENERATORS)
    generate = GENERATORS[parser.parse_args().file]
    # As bytes, so that neither the locale nor the system's line ending changes the file.
    sys.stdout.buffer.write(generate(schema.load()).encode())


if __name__ == "__main__":
    main()
