"""The work of saturate's GPU rows in PyTorch, and through it in cuBLAS and cuSPARSE.

A call is timed as ours are: by the host's clock, until the host can rely on its result. For bf16
values, cuBLAS and cuSPARSE write bf16 sums, which is less work than the floats of ours.
"""

import time
import warnings
from collections.abc import Callable
from statistics import median
from typing import Any

import torch

Axes = dict[str, Any]
Calls = dict[str, Callable[[], object]]

TYPES = {
    "f32": torch.float32,
    "f64": torch.float64,
    "i32": torch.int32,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "u8": torch.uint8,
}

torch.set_default_device("cuda")
warnings.filterwarnings("ignore", "Sparse")


def values_of(axes: Axes) -> torch.Tensor:
    kind = TYPES[axes["type"]]
    return torch.empty(axes["size"] // kind.itemsize, dtype=kind).random_(100)


def reduce(axes: Axes) -> Calls:
    values = values_of(axes)
    wider = torch.float32 if values.is_floating_point() else torch.int64
    return {"PyTorch": lambda: values.sum(dtype=wider).item()}


def argmax(axes: Axes) -> Calls:
    values = values_of(axes)
    return {"PyTorch": lambda: values.argmax().item()}


def matrix_of(axes: Axes) -> torch.Tensor:
    values, length = values_of(axes), axes["length"]
    return values[: len(values) // length * length].view(-1, length)


def row_sums(matrix: torch.Tensor) -> Calls:
    sums = torch.empty(len(matrix))
    calls: Calls = {"PyTorch": lambda: torch.sum(matrix, 1, dtype=torch.float32, out=sums)}
    if max(matrix.shape) < 2**31:  # cuBLAS counts in ints
        ones, products = matrix.new_ones(matrix.shape[1]), matrix.new_empty(len(matrix))
        calls["cuBLAS"] = lambda: torch.mv(matrix, ones, out=products)
    return calls


def ragged(axes: Axes) -> Calls:
    """The lengths follow the same laws as saturate's, from other random numbers."""
    values = values_of(axes)
    torch.manual_seed(1)
    chance = torch.randint(1, 2**24 + 1, (len(values) // axes["length"],), dtype=torch.float64)
    shares = (chance if axes["spread"] == "even" else 2**24 / chance - 1).cumsum(0)
    offsets = torch.cat([shares.new_zeros(1), shares / shares[-1] * len(values)]).int()
    lengths = offsets.diff()
    columns = torch.arange(len(values), dtype=torch.int32) - offsets[:-1].repeat_interleave(lengths)
    ones, sums = values.new_ones(int(lengths.max())), values.new_empty(len(lengths))
    matrix = torch.sparse_csr_tensor(offsets, columns, values, (len(sums), len(ones)))
    return {"cuSPARSE": lambda: torch.mv(matrix, ones, out=sums)}


def pitched(axes: Axes) -> Calls:
    width = axes["width"]
    kinds = (torch.complex128, torch.int64, torch.int32, torch.int16, torch.uint8)
    widest = next(kind for kind in kinds if width % kind.itemsize == 0)
    source = torch.empty(axes["size"] // width, 2 * width, dtype=torch.uint8).random_().view(widest)
    target = source.new_empty(len(source), width // widest.itemsize)
    return {"PyTorch": lambda: target.copy_(source[:, : target.shape[1]])}


FAMILIES: dict[str, Callable[[Axes], Calls]] = {
    "reduce": reduce,
    "argmax": argmax,
    "rows": lambda axes: row_sums(matrix_of(axes)),
    "columns": lambda axes: row_sums(matrix_of(axes).T),
    "ragged": ragged,
    "batch": lambda _: {},
    "pitched": pitched,
}


def seconds_of(call: Callable[[], object]) -> float:
    def once() -> float:
        torch.cuda.synchronize()
        start = time.perf_counter()
        call()
        torch.cuda.synchronize()
        return time.perf_counter() - start

    once()  # loads the kernel
    times = [once()]
    while len(times) < 9 and sum(times) < 0.02:
        times.append(once())
    return median(times)


def seconds_of_peers(family: str, axes: Axes) -> dict[str, float]:
    seconds = {name: seconds_of(call) for name, call in FAMILIES[family](axes).items()}
    torch.cuda.empty_cache()  # or saturate would find little memory free, and halve its sizes
    return seconds
