"""Proofs that a board is unsolvable, its solution unique, or a number of bulbs optimal."""

from pathlib import Path
from typing import Literal

from . import _native
from ._choices import Objective
from ._files import require_free, write_all
from ._puzzle import AnyPuzzle, FilePath, sheet_of
from ._results import Proof, ProofCheck


def prove(
    puzzle: AnyPuzzle,
    *,
    out: FilePath | None = None,
    format: Literal["drat", "veripb"] = "drat",
    objective: Objective = "any",
    force: bool = False,
    time_limit: float = 60,
) -> Proof:
    """Makes a proof and checks it. Its files go in the folder `out`, if there is one."""
    places = [] if out is None else [Path(out, name) for name in _native.proof_files()]
    if not force:
        require_free(places)
    options = {"format": format, "objective": objective, "time_limit": time_limit}
    record, files = _native.prove(sheet_of(puzzle), options)
    if out is not None and files:
        written = {Path(out, name): contents for name, contents in files}
        write_all(written, force)
        # What is left of an earlier proof would be checked as a part of this one.
        for place in set(places) - set(written):
            place.unlink(missing_ok=True)
    return Proof(record)


def check_proof(folder: FilePath, *, time_limit: float = 60) -> ProofCheck:
    """Checks the proof in a folder against the claim and the puzzle there."""
    return ProofCheck(_native.check_proof(Path(folder), {"time_limit": time_limit}))
