//! A claim as pseudo-Boolean constraints (OPB), one a line.
//!
//! Stored proofs are checked by writing their claim again, so these lines and their order never
//! change.

use std::fmt;
use std::io::{self, Write};

use itertools::Itertools;

use crate::base::grid::Cell;
use crate::light_up::encode::runs::Runs;
use crate::light_up::native::{Atom, RunAt};
use crate::light_up::{Board, Objective};
use crate::tasks::prove::statement::Statement;

/// Starts the comment that has the bulbs of an optimum.
const SOLUTION: &str = "* A solution:";

/// A variable: a cell's bulb, or a run after its first cell.
#[derive(Clone, Copy)]
pub(super) struct Name(&'static str, Cell);

impl Name {
    pub fn of(board: &Board, atom: Atom) -> Self {
        let RunAt { is_row, cell } = match atom {
            Atom::Bulb(cell) => return Self("bulb", board.size.cell(cell)),
            Atom::Run(run) => run,
        };
        let (row, column) = board.size.position(cell);
        let (step, room) = if is_row {
            (1, column)
        } else {
            (board.size.columns, row)
        };
        let before = (1..=room)
            .take_while(|distance| board.is_white(cell - distance * step))
            .count();
        Self(
            if is_row { "row" } else { "column" },
            board.size.cell(cell - before * step),
        )
    }

    /// A proof is mostly names, and `write!` would take longer over them than the search over a
    /// small board.
    pub fn write_to(self, out: &mut impl fmt::Write) -> fmt::Result {
        out.write_str(self.0)?;
        for (label, number) in [("_r", self.1.row()), ("c", self.1.column())] {
            out.write_str(label)?;
            out.write_str(itoa::Buffer::new().format(number))?;
        }
        Ok(())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_to(f)
    }
}

fn bulbs(weight: &str, cells: impl IntoIterator<Item = Cell>) -> String {
    cells
        .into_iter()
        .map(|cell| format!("{weight}bulb_{cell} "))
        .collect()
}

pub(super) fn write(out: &mut impl Write, statement: &Statement) -> io::Result<()> {
    let board = &statement.board;
    let (runs, whites) = (Runs::of(board), board.white_cells().collect_vec());
    let cells = |numbers: &[usize]| numbers.iter().map(|&white| whites[white]).collect_vec();
    let name = |run: usize| {
        let first = runs.cells[run][0];
        Name(
            if runs.through[first][0] == run {
                "row"
            } else {
                "column"
            },
            whites[first],
        )
    };
    let solution = statement.solution().unwrap_or_default();
    if statement.objective == Objective::Any {
        writeln!(
            out,
            "* If nothing satisfies these constraints, {statement}."
        )?;
    } else {
        writeln!(
            out,
            "* If this solution is optimal, {statement}.\n{SOLUTION} {}",
            solution.iter().join(" ")
        )?;
        let weight = if statement.objective == Objective::Most {
            "-1 "
        } else {
            "+1 "
        };
        writeln!(out, "min: {};", bulbs(weight, whites.iter().copied()))?;
    }
    writeln!(out, "* Each clue has its bulbs.")?;
    for (number, sides) in &runs.clues {
        writeln!(out, "{}= {number} ;", bulbs("+1 ", cells(sides)))?;
    }
    writeln!(
        out,
        "* A run's variable, named after its first cell, is its number of bulbs. So it has at most one."
    )?;
    for (run, members) in runs.cells.iter().enumerate() {
        let run = name(run);
        writeln!(
            out,
            "@has_{run} {}-1 {run} >= 0 ;",
            bulbs("+1 ", cells(members))
        )?;
        writeln!(
            out,
            "@one_{run} {}+1 {run} >= 0 ;",
            bulbs("-1 ", cells(members))
        )?;
    }
    writeln!(out, "* Each cell is lit.")?;
    for (cell, through) in whites.iter().zip(&runs.through) {
        writeln!(
            out,
            "@lit_{cell} +1 {} +1 {} >= 1 ;",
            name(through[0]),
            name(through[1])
        )?;
    }
    if statement.objective == Objective::Any && statement.bulbs.is_some() {
        writeln!(
            out,
            "* A bulb of the known solution is missing.\n{}>= 1 ;",
            bulbs("+1 ~", solution)
        )?;
    }
    Ok(())
}

/// What a claim says of the board, or why it is no claim about it.
pub(super) fn statement_of(claim: &str, board: Board) -> Result<Statement, String> {
    let objective = match constraints(claim)
        .next()
        .and_then(|(_, line)| line.strip_prefix("min:"))
    {
        None => Objective::Any,
        Some(sum) if sum.contains('-') => Objective::Most,
        Some(_) => Objective::Fewest,
    };
    let named = match objective {
        Objective::Any => constraints(claim)
            .last()
            .filter(|(_, line)| !line.starts_with('@') && line.ends_with(">= 1 ;"))
            .map(|(_, line)| line),
        _ => Some(
            claim
                .lines()
                .find_map(|line| line.strip_prefix(SOLUTION))
                .unwrap_or_default(),
        ),
    };
    let cell = |word: &str| {
        let (row, column) = word
            .trim_start_matches("~bulb_")
            .strip_prefix('r')?
            .split_once('c')?;
        board
            .size
            .index(Cell::new(row.parse().ok()?, column.parse().ok()?))
    };
    let bulbs = named.map(|line| {
        line.split_whitespace()
            .filter_map(cell)
            .sorted()
            .dedup()
            .collect()
    });
    let (statement, mut expected) = (
        Statement {
            board,
            bulbs,
            objective,
        },
        Vec::new(),
    );
    write(&mut expected, &statement).map_err(|error| error.to_string())?;
    let expected = String::from_utf8_lossy(&expected);
    let differs = |pair: &itertools::EitherOrBoth<_>| !matches!((*pair).both(), Some(((_, a), (_, b))) if a == b);
    match constraints(claim)
        .zip_longest(constraints(&expected))
        .find(differs)
        .map(|pair| pair.left())
    {
        Some(Some((line, _))) => Err(format!(
            "the claim is not that of the board in puzzle.txt: its line {line} does not belong"
        )),
        Some(None) => Err(
            "the claim is not that of the board in puzzle.txt: constraints are missing".to_owned(),
        ),
        None => statement.verify_solution().map(|()| statement),
    }
}

fn constraints(claim: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(claim.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('*'))
}
