#!/usr/bin/env python3
"""Runs the example shaders on large inputs, and checks their results against ones computed here."""

import argparse
import itertools
import math
import operator
import subprocess
import sys
import tempfile
from array import array
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random

EXAMPLES = Path(__file__).resolve().parents[2] / "shaders/examples"


def stored(folder: Path, name: str, type_code: str, values: Iterable[float]) -> str:
    """Writes the values to a file, and returns the NAME=@FILE that refers to it."""
    path = folder / name
    path.write_bytes(array(type_code, values).tobytes())
    return f"{name}=@{path}"


def groups(count: int, group_size: int) -> int:
    return -(-count // group_size)


def prefix_sum(folder: Path, expected: Path, random: Random) -> list[str]:
    values = list(random.randbytes(200_003))
    blocks = groups(len(values), 256)
    return ["--stage", "cs_6_0:scan_blocks", "--groups", str(blocks), "--stage", "cs_6_0:scan_totals",
            "--stage", "cs_6_0:add_totals", "--groups", str(blocks),
            "--buffer", stored(folder, "values", "I", values), "--buffer", f"totals=[{blocks}]",
            "--expect", stored(expected, "values", "I", itertools.accumulate(values))]


def matrix_product(folder: Path, expected: Path, random: Random) -> list[str]:
    rows, inner, columns = 100, 150, 130
    left = [[random.uniform(-1, 1) for _ in range(inner)] for _ in range(rows)]
    right = [[random.uniform(-1, 1) for _ in range(columns)] for _ in range(inner)]
    product = [sum(map(operator.mul, row, column)) for row, column in itertools.product(left, zip(*right))]
    return ["--push", f"{rows},{inner},{columns}", "--groups", f"{groups(columns, 16)},{groups(rows, 16)}",
            "--buffer", stored(folder, "left", "f", itertools.chain(*left)),
            "--buffer", stored(folder, "right", "f", itertools.chain(*right)), "--buffer", f"product=[{len(product)}]",
            "--tolerance", "1e-4", "--expect", stored(expected, "product", "f", product)]


def histogram(folder: Path, expected: Path, random: Random) -> list[str]:
    data = bytes(map(operator.and_, random.randbytes(1_000_004), random.randbytes(1_000_004)))
    return ["--groups", str(groups(len(data), 4096)), "--buffer", stored(folder, "bytes", "B", data),
            "--expect", stored(expected, "counts", "I", map(data.count, range(256)))]


def spheres(_folder: Path, _expected: Path, _random: Random) -> list[str]:
    """The top left pixel sees only sky, whose colour has a closed form."""
    width, height = 120, 60
    x, y, z = (1 / width - 1) * width / height, 1 - 1 / height - 0.45, 3.4
    glow = math.exp(-7 * y / math.hypot(x, y, z))
    colour = [(high + (low - high) * glow) ** (1 / 2.2) for high, low in [(0.04, 1), (0.12, 0.55), (0.4, 0.3)]]
    return ["--size", f"{width}x{height}", "--tolerance", "2e-3", "--expect", f"target0={' '.join(map(str, colour))} 1"]


WORKLOADS: dict[str, Callable[[Path, Path, Random], list[str]]] = {
    workload.__name__: workload for workload in (prefix_sum, matrix_product, histogram, spheres)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runner", help="the hlslc-run program")
    parser.add_argument("example", choices=WORKLOADS)
    parser.add_argument("options", nargs=argparse.REMAINDER, help="more options for hlslc-run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as expected:
        arguments = WORKLOADS[options.example](Path(folder), Path(expected), Random(1))
        return subprocess.call([options.runner, EXAMPLES / f"{options.example}.hlsl", *arguments, *options.options])


if __name__ == "__main__":
    sys.exit(main())
