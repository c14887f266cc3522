#!/usr/bin/env python3
"""Prints our shaped sums and copies against the fastest peer, as two Markdown tables.

The peers are saturate's library variants, interleaved with ours, and on a GPU also PyTorch, cuBLAS
and cuSPARSE. Each figure is the median of some runs. It needs a build, and for `gpu` PyTorch.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

Record = dict[str, Any]

# Primes, powers of two and their neighbours, and the hidden and vocabulary sizes of real models.
LENGTHS = [1, 3, 17, 32, 100, 769, 1000, 4097, 14336, 50257, 128256, 1000003, 2**27]
# Families, their flags, and the values of the last flag.
SUMS = [
    ("reduce", "--type=", ["f32", "f16", "bf16", "u8"]),
    ("argmax", "--type=", ["f32", "f64", "i32", "f16", "bf16", "u8"]),
    ("rows|columns", "--type=f32,bf16 --axis=length=", LENGTHS),
    ("ragged", "--type=f32,bf16 --axis=length=", [4, 30, 300, 3000]),
]
COPIES = [
    ("batch", "--axis=piece=", ["512B", "1001B", "4KiB", "256KiB", "2MiB"]),
    ("pitched", "--axis=width=", ["12B", "64B", "100B", "1000B", "4099B"]),
]
ROWS = {
    "cpu": ("cpu/(pstl|avx2|avx512|neon)", SUMS),
    "gpu": ("gpu/(thrust|cub|runtime|custom)", SUMS + COPIES),
    "link": ("(h2d|d2h)/(cub|runtime|custom)", COPIES),
}


@dataclass
class Cell:
    """One family at one shape: a rate for each run, of ours and of each peer."""

    record: Record
    ours: list[float] = field(default_factory=list)
    peers: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    limits: list[float] = field(default_factory=list)

    def work(self) -> str:
        return f"{self.record['family']}/{self.record['place']}"

    def fastest_peer(self) -> str:
        return max(self.peers, key=lambda name: median(self.peers[name]))

    def ratio(self) -> float:
        return median(self.ours) / median(self.peers[self.fastest_peer()])

    def share(self) -> float:
        return median(100 * own / limit for own, limit in zip(self.ours, self.limits, strict=True))


def shape_of(record: Record) -> str:
    axes = record["axes"]
    names = ("type", "length", "spread", "piece", "width")
    return " ".join(str(axes[name]) for name in names if name in axes)


def key_of(record: Record) -> tuple[str, str, str]:
    return record["family"], record["place"], shape_of(record)


def measure(saturate: Path, pattern: str, flags: str) -> list[list[Record]]:
    """The median records of one run, a list for each cell."""
    timing = "--benchmark_min_time=0.003 --benchmark_repetitions=3 --benchmark_time_unit=s"
    command = [saturate, f"--benchmark_filter={pattern}", *flags.split(), *timing.split()]
    command += ["--benchmark_enable_random_interleaving", "--benchmark_format=json"]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    cells = defaultdict(list)
    for record in json.loads(output)["benchmarks"]:
        if record.get("aggregate_name") == "median":
            cells[key_of(record)].append(record)
    return list(cells.values())


def add_run(cell: Cell, records: list[Record]) -> None:
    if records[0]["axes"] != cell.record["axes"]:
        sys.exit(f"{records[0]['run_name']} had another size in the first run: is memory short?")
    rates = {record["variant"]: record["bytes_per_second"] for record in records}
    ours = [record["variant"] for record in records if record["role"] == "tuned"]
    cell.ours.append(max(rates.pop(variant) for variant in ours))
    if cell.record["place"] == "gpu":
        from torch_peers import seconds_of_peers

        counted = cell.record["bytes_per_second"] * cell.record["real_time"]
        seconds = seconds_of_peers(cell.record["family"], cell.record["axes"])
        rates |= {name: counted / time for name, time in seconds.items()}
    for name, rate in rates.items():
        cell.peers[name].append(rate)


def print_tables(cells: list[Cell], limit: str) -> None:
    print(f"| Work | Shape | GB/s | Range | % of {limit} | Fastest peer | GB/s | Ratio |")
    print("|---|---|--:|--:|--:|---|--:|--:|")
    for cell in cells:
        peer = cell.fastest_peer()
        print(
            f"| {cell.work()} | {shape_of(cell.record)} | {median(cell.ours) / 1e9:.1f} "
            f"| {min(cell.ours) / 1e9:.1f}–{max(cell.ours) / 1e9:.1f} | {cell.share():.1f} "
            f"| {peer} | {median(cell.peers[peer]) / 1e9:.1f} | {cell.ratio():.2f} |"
        )
    print(f"\n| Work | Worst % of {limit} | At | Median | Worst ratio | At | Median |")
    print("|---|--:|---|--:|--:|---|--:|")
    for work in dict.fromkeys(cell.work() for cell in cells):
        own = [cell for cell in cells if cell.work() == work]
        lowest, closest = min(own, key=Cell.share), min(own, key=Cell.ratio)
        print(
            f"| {work} | {lowest.share():.1f} | {shape_of(lowest.record)} "
            f"| {median(map(Cell.share, own)):.1f} | {closest.ratio():.2f} "
            f"| {shape_of(closest.record)} | {median(map(Cell.ratio, own)):.2f} |"
        )


def flat_sum(saturate: Path, flags: str) -> float:
    [records] = measure(saturate, "^reduce/cpu/(avx2|avx512|neon)/", flags)
    return max(record["bytes_per_second"] for record in records)


def peak_of(record: Record) -> float:
    if "peak_bytes_per_second" not in record:
        sys.exit(f"{record['run_name']} has no peak to be held against: does it fit in a cache?")
    return record["peak_bytes_per_second"]


def run_once(saturate: Path, place: str, given: str) -> Iterator[tuple[list[Record], float]]:
    """Each cell's records, and the rate to hold them against."""
    variants, commands = ROWS[place]
    for families, flags, values in commands:
        print(families, file=sys.stderr)
        pattern = f"^({families})/{variants}/"
        if place != "cpu":
            all_values = ",".join(map(str, values))
            for records in measure(saturate, pattern, f"{given} {flags}{all_values}"):
                yield records, peak_of(records[0])
            continue
        # A guest cannot come near its socket's peak, and what it gets changes within a minute.
        for value in values:
            flat = flat_sum(saturate, given)
            for records in measure(saturate, pattern, f"{given} {flags}{value}"):
                yield records, flat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to saturate.")
    parser.add_argument("place", choices=ROWS)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument(
        "--saturate", type=Path, default=Path(__file__).parents[2] / "build/bin/saturate"
    )
    options, flags = parser.parse_known_args()
    if options.place == "cpu":
        flags.append(f"--threads={len(os.sched_getaffinity(0))}")

    cells: dict[tuple[str, str, str], Cell] = {}
    for _ in range(options.runs):
        for records, limit in run_once(options.saturate, options.place, " ".join(flags)):
            cell = cells.setdefault(key_of(records[0]), Cell(records[0]))
            cell.limits.append(limit)
            add_run(cell, records)
    print_tables(list(cells.values()), "the flat sum" if options.place == "cpu" else "peak")


if __name__ == "__main__":
    main()
