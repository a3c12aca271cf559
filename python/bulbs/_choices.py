"""The words that several options and fields choose from."""

# stubtest takes an alias of one Literal with several values for an error.
# ruff: noqa: PYI030

from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["light-up"] | Literal["garden"]
Engine: TypeAlias = Literal["auto"] | Literal["native"] | Literal["sat"] | Literal["ilp"]
Objective: TypeAlias = Literal["any"] | Literal["fewest"] | Literal["most"]
Difficulty: TypeAlias = Literal["easy"] | Literal["medium"] | Literal["hard"] | Literal["expert"]
Verdict: TypeAlias = Literal["agree"] | Literal["disagree"] | Literal["undecided"]
