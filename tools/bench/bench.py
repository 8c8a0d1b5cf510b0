#!/usr/bin/env python3
"""Measures hlslc beside dxc and glslc, where they are on the PATH. docs/performance.md describes the method."""

import argparse
import os
import platform
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import reports
from batches import Batches
from build_report import BuildReport
from compilers import DXC, GLSLC, HLSLC, PAIRED_ROUNDS, UNVALIDATED, Compilers, Job, read_jobs
from editing import Editing
from reports import Result
from workloads import GROWING, HEAVY

ROOT = Path(__file__).resolve().parents[2]
APART = "nabla"  # The judge preprocesses these jobs, so they share no header, and count in no total.
SECTIONS = ["jobs", "heavy", "scaling", "dispatch", "editing"]
TIMED_DISPATCHES = 15


def note(result: Result, verbose: bool) -> Result:
    if HLSLC not in result.runs:
        print(f"hlslc rejects {result.name}", file=sys.stderr)
    if verbose:
        figures = (f"{name} {result.milliseconds(name):.2f} ms {result.mebibytes(name):.1f} MiB"
                   for name in result.runs)
        print(result.name, *figures, sep=", ", file=sys.stderr)
    return result


def generated_job(compilers: Compilers, profile: str, source: str, file: str = "generated.hlsl") -> Job:
    (compilers.scratch / file).write_text(source)
    return Job(compilers.scratch, file, ["-T", profile])


def heavy_section(compilers: Compilers, verbose: bool) -> str:
    results = []
    for name, (profile, source) in HEAVY.items():
        costs = compilers.measure_paired(generated_job(compilers, profile, source()))
        results.append(note(Result(name, {compiler: [cost] for compiler, cost in costs.items()}), verbose))
    return reports.job_tables(results)


def scaling_section(compilers: Compilers, count: int, counts_instructions: bool) -> str:
    heading = ["Input", f"{count:,} of them, ms", f"{10 * count:,}, ms", "Time ratio", "Memory ratio",
               *["Instruction ratio"] * counts_instructions]
    rows = []
    for name, source in GROWING.items():
        jobs = [generated_job(compilers, "cs_6_0", source(size), f"{size}.hlsl") for size in (count, 10 * count)]
        if not (costs := compilers.measure_growth(*jobs)):
            rows.append([name, *["rejected"] * (len(heading) - 1)])
            continue
        small, large = costs
        figures = [small.milliseconds, large.milliseconds, large.milliseconds / small.milliseconds,
                   large.mebibytes / small.mebibytes]
        if counts_instructions:
            figures.append(compilers.count_instructions(jobs[1]) / compilers.count_instructions(jobs[0]))
        rows.append([name, *(f"{figure:.1f}" for figure in figures)])
    return reports.table(heading, rows)


def dispatch_time(compilers: Compilers, example: str, name: str) -> float:
    command = [sys.executable, ROOT / "tools/verify/examples.py", compilers.build / "hlslc-run", example,
               "--compiler", compilers.programs[name], "--time", TIMED_DISPATCHES]
    return float(re.findall(r"fastest (\S+)", subprocess.check_output([*map(str, command)], text=True))[0])


def dispatch_section(compilers: Compilers) -> str:
    names = [name for name in (DXC, HLSLC) if name in compilers.programs]
    times = {}
    for example in sorted(path.stem for path in (ROOT / "shaders/examples").glob("*.hlsl")):
        orders = (names[::-1] if turn % 2 else names for turn in range(2 * PAIRED_ROUNDS * compilers.rounds))
        times[example] = [{name: dispatch_time(compilers, example, name) for name in order} for order in orders]
    return reports.dispatches(times, names)


def machine_section(compilers: Compilers) -> str:
    details = Path("/proc/cpuinfo")
    models = re.findall(r"model name\s*: (.*)", details.read_text()) if details.exists() else []
    lines = [f"{(models or [platform.machine()])[0]}, {os.cpu_count()} cores, {platform.system()}"]
    for name in (HLSLC, DXC, GLSLC):
        if program := compilers.programs.get(name):
            version = subprocess.check_output([program, "--version"], text=True).splitlines()[0]
            lines.append(f"`{name.split()[0]} --version`: {version}")
    return "".join(f"- {line}\n" for line in lines)


def judge_groups() -> list[str]:
    return re.findall(rf"^(engines\S*|{APART})", (ROOT / ".ci/floors").read_text(), re.MULTILINE)


def read_groups(options: argparse.Namespace) -> dict[str, list[Job]]:
    groups = {"jobs" if path == "-" else Path(path).stem: read_jobs(sys.stdin.read() if path == "-" else
                                                                    Path(path).read_text()) for path in options.lists}
    for group in judge_groups() if options.judge else []:
        command = [*shlex.split(options.judge), "hlslc", group, "--list"]
        groups[group] = read_jobs(subprocess.check_output(command, text=True))
    return groups


def jobs_sections(compilers: Compilers, options: argparse.Namespace) -> dict[str, str]:
    lists = read_groups(options)
    groups = {name: [Result(Path(job.file).name, {compiler: [] for compiler in compilers.commands(job)}, job.directory)
                     for job in group] for name, group in lists.items()}
    members = [(name, job, result) for name in lists for job, result in zip(lists[name], groups[name])]
    rival = DXC if DXC in compilers.programs else HLSLC

    def run_singly() -> None:
        compilers.run_list([job for _, job, _ in members], [result.runs for _, _, result in members])

    # The first round tells which jobs both compilers accept, and the batches hold those.
    run_singly()
    built = [(job, result) for name, job, result in members if name != APART and reports.compared([result], rival)]
    batches = Batches(compilers, [job for job, _ in built], options.edit)
    batches.run_round()
    for _ in range(compilers.rounds - 1):
        run_singly()
        batches.run_round()

    results = [note(result, options.verbose) for _, _, result in members]
    apart = {APART: groups.pop(APART)} if APART in groups else {}
    if len(groups) > 1:
        groups["together"] = [result for group in groups.values() for result in group]
    optimized = [compilers.needs_optimizer(job) for _, job, result in members if UNVALIDATED in result.runs]
    parts = [reports.group_tables(groups | apart), reports.worst_jobs(results),
             f"spirv-opt ran for {sum(optimized)} of the {len(optimized)} jobs that hlslc compiled.\n"]
    sections = {"jobs": "\n".join(filter(None, parts))}
    if built:
        report = BuildReport(batches, [result for _, result in built],
                             {name: reports.compared(group, rival) for name, group in apart.items()})
        sections["builds"] = report.section()
        if report.has_dxc:
            sections["headline"] = report.headline()
            if options.update:
                report.draw(ROOT / "docs/benchmark.svg")
    return sections


def editing_sections(compilers: Compilers, options: argparse.Namespace) -> dict[str, str]:
    jobs = [job for group in read_groups(options).values() for job in group if (job.directory / options.edit).is_file()]
    if not jobs or not (compilers.build / "hlslc-lsp").exists():
        print(f"Editing is left out: it needs hlslc-lsp, and jobs with {options.edit}.", file=sys.stderr)
        return {}
    project = [job for job in jobs if job.directory == jobs[0].directory]
    return {"editing": Editing(compilers, project, options.edit).section(options.edits)}


def update_documents(sections: dict[str, str]) -> None:
    for path in filter(Path.exists, [ROOT / "docs/performance.md", ROOT / "README.md"]):
        path.write_text(re.sub(r"(<!-- benchmark: (\w+) -->\n)(.*?)(<!-- end -->)",
                               lambda found: found[1] + sections.get(found[2], found[3]) + found[4],
                               path.read_text(), flags=re.DOTALL))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a release build's folder")
    parser.add_argument("lists", nargs="*", metavar="LIST",
                        help='a file of jobs, or - for standard input: JSON lines with "directory", "file" and "args"')
    parser.add_argument("--judge", metavar="COMMAND", help="the judge with its --clone flags, which lists the jobs")
    parser.add_argument("--only", choices=SECTIONS, action="append", help="run only this part; may be repeated")
    parser.add_argument("--rounds", type=int, default=3,
                        help="of a list; a lone job gets five times as many, and a dispatch ten (3)")
    parser.add_argument("--edit", type=Path, default="WickedEngine/shaders/globals.hlsli", metavar="HEADER",
                        help="what is edited before a rebuild, relative to its jobs' directory (%(default)s)")
    parser.add_argument("--edits", type=int, default=10000, help="over which the server's memory is watched (10000)")
    parser.add_argument("--scale", type=int, default=1500, help="the smaller count in the scaling check (1500)")
    parser.add_argument("--instructions", action="store_true", help="count them in that check too, with Valgrind")
    parser.add_argument("--without", choices=["dxc", "glslc"], action="append", default=[], help="leave a compiler out")
    parser.add_argument("--verbose", action="store_true", help="print each job's figures")
    parser.add_argument("--update", action="store_true", help="write the figures and the chart into the docs")
    options = parser.parse_intermixed_args()
    if options.edit.is_absolute() or ".." in options.edit.parts:
        parser.error("--edit takes a path inside the jobs' directory, since only a copy of that is edited")
    for program in ("hlslc", "hlslc-measure"):
        if not (options.build / program).exists():
            parser.error(f"{options.build / program} is not built")
    return options


def main() -> None:
    options = parse_arguments()
    wanted = options.only or SECTIONS
    sections: dict[str, str] = {}

    def add(more: dict[str, str]) -> None:
        sections.update(more)
        print(*more.values(), sep="\n", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        compilers = Compilers(options.build.resolve(), Path(scratch), options.rounds)
        compilers.programs = {name: program for name, program in compilers.programs.items()
                              if name.split()[0] not in options.without}
        add({"machine": machine_section(compilers)})
        if "jobs" in wanted and (options.lists or options.judge):
            add(jobs_sections(compilers, options))
        if "heavy" in wanted:
            add({"heavy": heavy_section(compilers, options.verbose)})
        if "scaling" in wanted:
            add({"scaling": scaling_section(compilers, options.scale, options.instructions)})
        if "dispatch" in wanted:
            add({"dispatch": dispatch_section(compilers)})
        if "editing" in wanted and (options.lists or options.judge):
            add(editing_sections(compilers, options))
    if options.update:
        update_documents(sections)


if __name__ == "__main__":
    main()
