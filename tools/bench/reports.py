"""Turns measurements into Markdown, which serves both the terminal and the docs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median, quantiles

from compilers import DXC, GLSLC, HLSLC, UNVALIDATED, Runs

WORST_SHOWN = 5


@dataclass
class Result:
    name: str
    runs: Runs
    directory: Path | None = None

    def milliseconds(self, compiler: str) -> float:
        return median(cost.milliseconds for cost in self.runs[compiler])

    def mebibytes(self, compiler: str) -> float:
        return median(cost.mebibytes for cost in self.runs[compiler])

    def speedup(self, ours: str, theirs: str) -> float:
        return self.milliseconds(theirs) / self.milliseconds(ours)


def table(header: list[str], rows: list[list[str]]) -> str:
    widths = [max(len(row[column]) for row in [header, *rows]) for column in range(len(header))]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    return "".join("| " + " | ".join(cell.rjust(width) if column else cell.ljust(width)
                                     for column, (cell, width) in enumerate(zip(row, widths))) + " |\n"
                   for row in [header, rule, *rows])


def compared(results: list[Result], rival: str) -> list[Result]:
    """The jobs that both hlslc and the rival accept."""
    return [result for result in results if {HLSLC, UNVALIDATED, rival} <= result.runs.keys()]


def median_round(results: list[Result], name: str, summary: Callable[[list[float]], float]) -> float:
    """Sums up the jobs' times in each round, and returns the median."""
    rounds = zip(*(result.runs[name] for result in results))
    return median(summary([cost.milliseconds for cost in costs]) for costs in rounds)


def total_seconds(results: list[Result], name: str) -> float:
    return median_round(results, name, sum) / 1000


def total_speedup(results: list[Result], ours: str, theirs: str) -> float:
    return total_seconds(results, theirs) / total_seconds(results, ours)


def mean_speedup(results: list[Result], ours: str, theirs: str) -> float:
    return median_round(results, theirs, geometric_mean) / median_round(results, ours, geometric_mean)


def mean_memory(results: list[Result], name: str) -> float:
    return geometric_mean(result.mebibytes(name) for result in results)


def group_table(groups: dict[str, list[Result]], rival: str) -> str:
    rows = []
    for group, results in groups.items():
        if both := compared(results, rival):
            rows.append([group, f"{len(both)} of {len(results)}",
                         *(f"{total_seconds(both, name):.3f}" for name in (rival, HLSLC, UNVALIDATED)),
                         *(f"{speedup(both, name, rival):.1f}" for speedup in (total_speedup, mean_speedup)
                           for name in (HLSLC, UNVALIDATED)),
                         *(f"{mean_memory(both, name):.1f}" for name in (rival, HLSLC))])
    header = ["Jobs", "Compared", f"{rival} s", "hlslc s", "-Vd s", "Speed-up", "With -Vd", "Mean", "With -Vd",
              f"{rival} MiB", "hlslc MiB"]
    return table(header, rows) if rows else ""


def job_table(title: str, results: list[Result], rival: str) -> str:
    rows = [[result.name, *(f"{result.milliseconds(name):.2f}" for name in (rival, HLSLC, UNVALIDATED)),
             *(f"{result.speedup(name, rival):.1f}" for name in (HLSLC, UNVALIDATED)),
             *(f"{result.mebibytes(name):.1f}" for name in (rival, HLSLC))] for result in compared(results, rival)]
    header = [title, f"{rival} ms", "hlslc ms", "-Vd ms", "Speed-up", "With -Vd", f"{rival} MiB", "hlslc MiB"]
    return table(header, rows) if rows else ""


def alone(groups: dict[str, list[Result]]) -> str:
    rows = []
    for group, results in groups.items():
        if accepted := compared(results, HLSLC):
            rows.append([group, f"{len(accepted)} of {len(results)}",
                         *(f"{1000 * total_seconds(accepted, name):.2f}" for name in (HLSLC, UNVALIDATED)),
                         f"{mean_memory(accepted, HLSLC):.1f}"])
    return table(["Jobs", "Accepted", "hlslc ms", "-Vd ms", "hlslc MiB"], rows)


def group_tables(groups: dict[str, list[Result]]) -> str:
    return "\n".join(filter(None, (group_table(groups, rival) for rival in (DXC, GLSLC)))) or alone(groups)


def job_tables(results: list[Result]) -> str:
    tables = (job_table("Job", results, rival) for rival in (DXC, GLSLC))
    return "\n".join(filter(None, tables)) or alone({result.name: [result] for result in results})


def worst_jobs(results: list[Result]) -> str:
    both = sorted(compared(results, DXC), key=lambda result: result.speedup(HLSLC, DXC))
    return job_table("Least speed-up", both[:WORST_SHOWN], DXC)


def dispatches(times: dict[str, list[dict[str, float]]], names: list[str]) -> str:
    """Takes each example's rounds, and in each round the time of each compiler's module."""
    header = ["Example", *(f"From {name}, ms" for name in names)]
    rows = [[example, *(f"{median(turn[name] for turn in rounds):.2f}" for name in names)]
            for example, rounds in times.items()]
    if DXC in names:
        header += ["Ratio", "Middle half"]
        for row, rounds in zip(rows, times.values()):
            low, middle, high = quantiles(turn[HLSLC] / turn[DXC] for turn in rounds)
            row += [f"{middle:.2f}", f"{low:.2f} to {high:.2f}"]
    return table(header, rows)
