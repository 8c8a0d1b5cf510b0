#!/usr/bin/env python3
"""Dispatches compute jobs from DXC's module and from hlslc's, on the same random inputs, and compares the results."""

import argparse
import json
import math
import os
import re
import shlex
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

Outputs = dict[str, list[str]]

# Each class of register gets bindings of its own, as an engine's Vulkan port would arrange.
SHIFTS = [word for index, kind in enumerate("tus", 1) for word in (f"-fvk-{kind}-shift", str(100 * index), "all")]

# Limits of the floats and of the integers, and group counts. Small integers suit counts and indices, and large ones
# packed data. One group leaves no races between groups, and several reach the code that depends on a group's id.
TRIALS = [("1,64", "1"), ("1,4294967295", "2,2"), ("16,4", "1"), ("1,256", "2,2"), ("16,64", "2,2"), ("1,2", "1")]


class Failure(Exception):
    pass


def run(command: list[str], directory: str | None = None) -> str:
    try:
        done = subprocess.run(command, cwd=directory, capture_output=True, text=True, errors="replace", timeout=120,
                              check=False)
    except subprocess.TimeoutExpired:
        raise Failure("no result in time") from None
    if done.returncode:
        raise Failure(done.stderr.strip().partition("\n")[0] or f"exit status {done.returncode}")
    return done.stdout


def dispatch(runner: list[str], module: Path, seed: int, groups: str | None = None) -> Outputs:
    limits, usual_groups = TRIALS[seed % len(TRIALS)]
    printed = run([*runner, str(module), f"--random={seed},{limits}", "--print-all",
                   "--groups", groups or usual_groups])
    outputs = {}
    for name, text in re.findall(r"^(\S+) =(.*(?:\n .*)*)", printed, re.MULTILINE):
        values = text.split()
        if values and "*" in values[-1]:
            values += ["0"] * int(values.pop().partition("*")[2])
        outputs[name] = values
    return outputs


def close(a: float, b: float, tolerance: float) -> bool:
    return math.isclose(a, b, rel_tol=tolerance, abs_tol=tolerance) or (math.isnan(a) and math.isnan(b))


def agree(first: str, second: str, tolerance: float) -> bool:
    """Integers must be equal, unless both are the bits of ordinary floats, as in a byte-address buffer."""
    if not (first.lstrip("-").isdigit() and second.lstrip("-").isdigit()):
        return close(float(first), float(second), tolerance)
    a, b = struct.unpack("2f", struct.pack("2I", int(first) % 2**32, int(second) % 2**32))
    return all(1e-9 < abs(value) < 1e9 for value in (a, b)) and close(a, b, tolerance)


def difference(expected: Outputs, actual: Outputs, tolerance: float) -> str:
    # A compiler may keep a resource that the other removes as unused.
    names = sorted(expected.keys() & actual.keys())
    if expected and not names:
        return f"writes {sorted(actual)}, not {sorted(expected)}"
    for name in names:
        if len(expected[name]) != len(actual[name]):
            return f"{name} has another size"
        wrong = [(index, a, b) for index, (a, b) in enumerate(zip(expected[name], actual[name]))
                 if a != b and not agree(a, b, tolerance)]
        if wrong:
            index, a, b = wrong[0]
            return f"{name}: {len(wrong)} of {len(actual[name])} values differ; value {index} is {b}, not {a}"
    return ""


def compare(options: argparse.Namespace, reference: Path, ours: Path) -> tuple[str, str]:
    """Returns the verdict and its reason. A seed on which DXC's module fails or disagrees with itself tells
    nothing, and an idle job is one that left every resource as it was."""
    runner, verdicts = [str(options.build / "hlslc-run"), *shlex.split(options.inputs)], set()
    for seed in range(options.seeds):
        try:
            expected = dispatch(runner, reference, seed)
        except Failure:  # a random index into groupshared memory can crash a CPU driver
            continue
        actual = dispatch(runner, ours, seed)
        found = difference(expected, actual, options.tolerance)
        if found and any(dispatch(runner, reference, seed) != expected for _ in range(options.repeats)):
            continue
        if found:
            return "different", f"seed {seed}: {found}"
        if any(actual[name] != values for name, values in expected.items() if name in actual):
            verdicts.add("within tolerance")
        else:
            verdicts.add("idle" if expected == dispatch(runner, reference, seed, groups="0") else "identical")
    return next(filter(verdicts.__contains__, ["within tolerance", "identical", "idle"]), "unstable"), ""


def check_job(options: argparse.Namespace, line: str, folder: Path) -> tuple[str, str]:
    job = json.loads(line)
    reference, ours = folder / "dxc.spv", folder / "hlslc.spv"
    arguments = ["-spirv", *job["args"], *SHIFTS, job["file"]]
    try:
        run([options.dxc, *arguments, "-Fo", str(reference)], job["directory"])
        run([str(options.build / "hlslc"), *arguments, options.level, "-Fo", str(ours)], job["directory"])
        verdict, reason = compare(options, reference, ours)
    except Failure as failure:
        verdict, reason = "failed", str(failure)
    return verdict, f"{job['file']}: {verdict}{': ' if reason else ''}{reason}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda text: Path(text).resolve(), help="the folder of hlslc and hlslc-run")
    parser.add_argument("jobs", type=argparse.FileType(), help="a list of compute jobs, as the benchmark takes, or -")
    parser.add_argument("--dxc", default="dxc", help="the reference compiler (dxc)")
    parser.add_argument("--inputs", default="", help="options for hlslc-run, for jobs that random values leave idle")
    parser.add_argument("--seeds", type=int, default=len(TRIALS), help="how many inputs each job gets (6)")
    parser.add_argument("--repeats", type=int, default=3, help="reruns of DXC's module before a difference counts (3)")
    parser.add_argument("--tolerance", type=float, default=1e-4, help="for floats; relative above 1 (1e-4)")
    parser.add_argument("-O0", dest="level", action="store_const", const="-O0", default="-O3", help="test hlslc -O0")
    options = parser.parse_args()
    # Some jobs' groups race, too rarely for a few reruns to show it. On one thread, lavapipe runs them in order.
    os.environ.setdefault("LP_NUM_THREADS", "1")
    verdicts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for line in options.jobs:
            verdict, message = check_job(options, line, Path(folder))
            verdicts[verdict] += 1
            if verdict != "identical":
                print(message, flush=True)
    print(f"{verdicts.total()} jobs: " + ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    return int(bool(verdicts["different"] + verdicts["failed"]))


if __name__ == "__main__":
    sys.exit(main())
