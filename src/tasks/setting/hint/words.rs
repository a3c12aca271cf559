//! Deductions as a person would say them. A cell is *free* while it is neither lit nor marked.

use itertools::Itertools;

use crate::light_up::deduce::{Breach, Ground, Inference, Refutation};
use crate::light_up::{Board, Tile};

pub(super) fn describe(board: &Board, inference: &Inference) -> String {
    let (words, cells) = (Words(board), &inference.cells[..]);
    let text = match inference.ground {
        Ground::Full(clue) if board.tiles[clue] == Tile::Clue(0) => {
            format!(
                "{} allows no bulb beside it, so {}.",
                words.clue(clue),
                words.outcome(inference)
            )
        }
        Ground::Full(clue) => {
            format!(
                "{} already has {}, so {}.",
                words.clue(clue),
                words.its_bulbs(clue),
                words.outcome(inference)
            )
        }
        Ground::Tight(clue) => {
            let sides = [
                "its only free side",
                "both its free sides",
                "all three of its free sides",
                "all four sides",
            ];
            format!(
                "{} needs {}, so {}.",
                words.clue(clue),
                sides[cells.len() - 1],
                words.outcome(inference)
            )
        }
        Ground::OnlyLight(dark) if cells == [dark] => {
            format!(
                "no other free cell can light {}, so it holds a bulb itself.",
                words.list(cells)
            )
        }
        Ground::OnlyLight(dark) => {
            format!(
                "the only free cell that can light {} is {}, so a bulb goes there.",
                words.list(&[dark]),
                words.list(cells)
            )
        }
        Ground::Refuted(ref refutation) => format!(
            "{} So {}.",
            words.refutation(refutation),
            words.outcome(inference)
        ),
    };
    capitalised(&text)
}

/// What a player's mark would lead to.
pub(super) fn object(board: &Board, refutation: &Refutation) -> String {
    capitalised(&Words(board).refutation(refutation))
}

/// `a`, `a and b`, `a, b and c`.
pub(super) fn listed(names: impl IntoIterator<Item: ToString>) -> String {
    let mut names = names.into_iter().map(|name| name.to_string()).collect_vec();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() {
        last
    } else {
        format!("{} and {last}", names.join(", "))
    }
}

/// Every sentence starts with a word, never with a cell's name.
fn capitalised(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

struct Words<'a>(&'a Board);

impl Words<'_> {
    fn list(&self, cells: &[usize]) -> String {
        listed(self.0.size.cells(cells))
    }

    fn clue(&self, clue: usize) -> String {
        format!(
            "the {} at {}",
            char::from(self.0.tiles[clue].symbol()),
            self.0.size.cell(clue)
        )
    }

    fn its_bulbs(&self, clue: usize) -> &'static str {
        if self.0.tiles[clue] == Tile::Clue(1) {
            "its bulb"
        } else {
            "all its bulbs"
        }
    }

    fn outcome(&self, inference: &Inference) -> String {
        let verb = match (inference.has_bulb, inference.cells.len()) {
            (true, 1) => "holds a bulb",
            (true, _) => "hold bulbs",
            (false, 1) => "stays empty",
            (false, _) => "stay empty",
        };
        format!("{} {verb}", self.list(&inference.cells))
    }

    fn refutation(&self, refutation: &Refutation) -> String {
        let Refutation {
            cell,
            has_bulb,
            inferences,
            breach,
            lit,
            ..
        } = refutation;
        let at = self.list(&[*cell]);
        // Where basic rules still apply, a player's mark can break a rule at once in other ways.
        let is_usual = matches!(breach, Breach::Overfull(_)) || lit.len() >= 2;
        if inferences.is_empty() && *has_bulb && is_usual {
            return match *breach {
                Breach::Starved(clue) => format!(
                    "a bulb at {at}, on a corner of {}, would light two of its free sides, leaving too few.",
                    self.clue(clue)
                ),
                Breach::Overfull(clue) => format!(
                    "a bulb at {at} would be one too many for {}.",
                    self.clue(clue)
                ),
                Breach::Dark(dark) => format!(
                    "a bulb at {at} would see {}, the only free cells that can light {}.",
                    self.list(lit),
                    self.list(&[dark])
                ),
            };
        }
        let opening = if *has_bulb {
            format!("Suppose a bulb at {at}.")
        } else {
            format!("Suppose that {at} is empty.")
        };
        let steps = inferences.iter().map(|inference| self.inference(inference));
        let end = match *breach {
            Breach::Starved(clue) => format!("{} has too few sides left", self.clue(clue)),
            Breach::Overfull(clue) => format!("{} has too many bulbs", self.clue(clue)),
            Breach::Dark(dark) => format!("no free cell is left to light {}", self.list(&[dark])),
        };
        let end = format!("But {}{end}.", self.with(lit, "then "));
        self.pattern(refutation)
            .into_iter()
            .chain([opening])
            .chain(steps)
            .chain([end])
            .join(" ")
    }

    fn with(&self, lit: &[usize], otherwise: &str) -> String {
        if lit.is_empty() {
            otherwise.to_owned()
        } else {
            format!("with {} lit, ", self.list(lit))
        }
    }

    /// A step inside a supposition.
    fn inference(&self, inference: &Inference) -> String {
        let (cells, bulbs) = (
            self.list(&inference.cells),
            if inference.cells.len() == 1 {
                "a bulb"
            } else {
                "bulbs"
            },
        );
        let step = match inference.ground {
            Ground::Full(clue) => format!(
                "{} has {}, which rules out {cells}.",
                self.clue(clue),
                self.its_bulbs(clue)
            ),
            Ground::Tight(clue) => format!("{} needs {bulbs} at {cells}.", self.clue(clue)),
            Ground::OnlyLight(dark) if inference.cells == [dark] => {
                format!("{cells} has to light itself with a bulb.")
            }
            Ground::OnlyLight(dark) => {
                format!("only a bulb at {cells} can light {}.", self.list(&[dark]))
            }
            Ground::Refuted(ref inner) => {
                let outcome = if inference.has_bulb {
                    "needs a bulb"
                } else {
                    "is ruled out"
                };
                format!(
                    "{cells} {outcome}. ({})",
                    capitalised(&self.refutation(inner))
                )
            }
        };
        capitalised(&(self.with(&inference.lit, "then ") + &step))
    }

    /// Names a familiar pair of clues.
    fn pattern(&self, refutation: &Refutation) -> Option<String> {
        let (
            [
                Inference {
                    ground: Ground::Full(one) | Ground::Tight(one),
                    cells,
                    has_bulb,
                    ..
                },
            ],
            Breach::Starved(other) | Breach::Overfull(other),
        ) = (&refutation.inferences[..], refutation.breach)
        else {
            return None;
        };
        let (a, b) = (self.0.size.position(*one), self.0.size.position(other));
        let sees_a_side = |&bulb: &usize| self.0.size.neighbours(other).all(|side| side != bulb);
        let tie = if a.0.abs_diff(b.0) == 1 && a.1.abs_diff(b.1) == 1 {
            "are on a diagonal"
        } else if *one != other
            && *has_bulb
            && !refutation.lit.is_empty()
            && cells.iter().any(sees_a_side)
        {
            "have sides that see each other"
        } else {
            return None;
        };
        Some(format!(
            "{} and {} {tie}.",
            self.clue(*one),
            self.clue(other)
        ))
    }
}
