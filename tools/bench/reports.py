"""Turns measurements into Markdown, which serves both the terminal and the docs."""

from dataclasses import dataclass
from statistics import geometric_mean, median, quantiles

from compilers import DXC, GLSLC, HLSLC, UNVALIDATED, Cost, Job

WORST_SHOWN = 5


@dataclass
class Result:
    job: Job
    costs: dict[str, Cost]
    needed_optimizer: bool

    def speedup(self, ours: str, theirs: str) -> float:
        return self.costs[theirs].milliseconds / self.costs[ours].milliseconds


def table(header: list[str], rows: list[list[str]]) -> str:
    widths = [max(len(row[column]) for row in [header, *rows]) for column in range(len(header))]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    return "".join("| " + " | ".join(cell.rjust(width) if column else cell.ljust(width)
                                     for column, (cell, width) in enumerate(zip(row, widths))) + " |\n"
                   for row in [header, rule, *rows])


def accepted_by(results: list[Result], *names: str) -> list[Result]:
    return [result for result in results if all(name in result.costs for name in names)]


def mean_cost(results: list[Result], name: str) -> Cost:
    return Cost(geometric_mean(result.costs[name].milliseconds for result in results),
                geometric_mean(result.costs[name].mebibytes for result in results))


def mean_speedup(results: list[Result], ours: str, theirs: str) -> float:
    return geometric_mean(result.speedup(ours, theirs) for result in results)


def comparison(groups: dict[str, list[Result]], rival: str) -> str:
    """A row for each group, over the jobs that both compilers accept."""
    rows = []
    for group, results in groups.items():
        if both := accepted_by(results, HLSLC, UNVALIDATED, rival):
            ours, unvalidated, theirs = (mean_cost(both, name) for name in (HLSLC, UNVALIDATED, rival))
            rows.append([group, f"{len(both)} of {len(results)}",
                         *(f"{cost.milliseconds:.2f}" for cost in (theirs, ours, unvalidated)),
                         *(f"{mean_speedup(both, name, rival):.1f}" for name in (HLSLC, UNVALIDATED)),
                         f"{min(result.speedup(HLSLC, rival) for result in both):.1f}",
                         f"{theirs.mebibytes:.1f}", f"{ours.mebibytes:.1f}",
                         f"{ours.mebibytes / theirs.mebibytes:.2f}"])
    header = ["Jobs", "Compared", f"{rival} ms", "hlslc ms", "-Vd ms", "Speed-up", "With -Vd", "Least", f"{rival} MiB",
              "hlslc MiB", "Share"]
    return table(header, rows) if rows else ""


def alone(groups: dict[str, list[Result]]) -> str:
    rows = []
    for group, results in groups.items():
        if accepted := accepted_by(results, HLSLC, UNVALIDATED):
            ours, unvalidated = mean_cost(accepted, HLSLC), mean_cost(accepted, UNVALIDATED)
            rows.append([group, f"{len(accepted)} of {len(results)}", f"{ours.milliseconds:.2f}",
                         f"{unvalidated.milliseconds:.2f}", f"{ours.mebibytes:.1f}"])
    return table(["Jobs", "Accepted", "hlslc ms", "-Vd ms", "hlslc MiB"], rows)


def comparisons(groups: dict[str, list[Result]]) -> str:
    return "\n".join(filter(None, (comparison(groups, rival) for rival in (DXC, GLSLC)))) or alone(groups)


def worst_jobs(results: list[Result]) -> str:
    both = sorted(accepted_by(results, HLSLC, UNVALIDATED, DXC), key=lambda result: result.speedup(HLSLC, DXC))
    rows = [[result.job.file.rpartition("/")[2],
             *(f"{result.costs[name].milliseconds:.2f}" for name in (DXC, HLSLC, UNVALIDATED)),
             f"{result.speedup(HLSLC, DXC):.1f}"] for result in both[:WORST_SHOWN]]
    return table(["Least speed-up", "dxc ms", "hlslc ms", "-Vd ms", "Speed-up"], rows) if rows else ""


def optimizer_use(results: list[Result]) -> str:
    accepted = accepted_by(results, UNVALIDATED)
    count = sum(result.needed_optimizer for result in accepted)
    return f"spirv-opt ran for {count} of the {len(accepted)} jobs that hlslc compiled.\n"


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


def headline(results: list[Result]) -> str:
    both = accepted_by(results, HLSLC, UNVALIDATED, DXC)
    share = mean_cost(both, HLSLC).mebibytes / mean_cost(both, DXC).mebibytes
    return (f"On {len(both)} shaders that public projects ship, hlslc is {mean_speedup(both, HLSLC, DXC):.1f} times as "
            f"fast as DXC, or {mean_speedup(both, UNVALIDATED, DXC):.1f} times with validation off,\n"
            f"in {share:.0%} of the memory (geometric means, one process a job).\n")
