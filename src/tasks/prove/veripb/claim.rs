//! A claim as pseudo-Boolean constraints (OPB), one a line.
//!
//! A *run* is a line of white cells between walls. Each white cell and each run has a variable that
//! is 0 or 1. For a run of two cells, and the light on the first, the claim says:
//!
//! ```text
//! @has_row_r1c1 +1 bulb_r1c1 +1 bulb_r1c2 -1 row_r1c1 >= 0 ;
//! @one_row_r1c1 -1 bulb_r1c1 -1 bulb_r1c2 +1 row_r1c1 >= 0 ;
//! @lit_r1c1 +1 row_r1c1 +1 column_r1c1 >= 1 ;
//! ```
//!
//! A word after `@` is a label, by which the proof refers to its line. Stored proofs are checked by
//! writing their claim again, so these lines and their order never change.

use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Write};

use itertools::Itertools;

use crate::base::grid::Cell;
use crate::light_up::encode::runs::Runs;
use crate::light_up::native::{Atom, RunAt};
use crate::light_up::{Board, Objective};
use crate::tasks::prove::statement::{Statement, foreign_claim};

/// Starts the comment that has the bulbs of an optimum.
const SOLUTION: &str = "* A solution:";

/// A variable: a cell's bulb, or a run after its first cell.
#[derive(Clone, Copy)]
pub(super) struct Name {
    kind: &'static str,
    cell: Cell,
}

impl Name {
    pub fn of(board: &Board, atom: Atom) -> Self {
        match atom {
            Atom::Bulb(cell) => Self {
                kind: "bulb",
                cell: board.size.cell(cell),
            },
            Atom::Run(run) => Self {
                kind: if run.is_row { "row" } else { "column" },
                cell: board.size.cell(first_cell(board, run)),
            },
        }
    }

    /// A proof is mostly names, and `write!` would take longer over them than the search over a
    /// small board.
    pub fn write_to(self, out: &mut impl fmt::Write) -> fmt::Result {
        let mut digits = itoa::Buffer::new();
        out.write_str(self.kind)?;
        out.write_str("_r")?;
        out.write_str(digits.format(self.cell.row()))?;
        out.write_str("c")?;
        out.write_str(digits.format(self.cell.column()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_to(f)
    }
}

fn first_cell(board: &Board, run: RunAt) -> usize {
    let (row, column) = board.size.position(run.cell);
    let stride = if run.is_row { 1 } else { board.size.columns };
    let to_the_edge = if run.is_row { column } else { row };
    let whites_before = (1..=to_the_edge)
        .take_while(|distance| board.is_white(run.cell - distance * stride))
        .count();
    run.cell - whites_before * stride
}

/// The value of the claim's objective, if it has one. That is always minimised, so for the most
/// bulbs it is negative.
pub(super) fn optimum(statement: &Statement) -> Option<i64> {
    let bulbs = statement.bulbs.as_ref()?.len() as i64;
    match statement.objective {
        Objective::Any => None,
        Objective::Fewest => Some(bulbs),
        Objective::Most => Some(-bulbs),
    }
}

pub(super) fn write_file(file: &File, statement: &Statement) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out, statement)?;
    out.flush()
}

fn write(out: &mut dyn Write, statement: &Statement) -> io::Result<()> {
    let board = &statement.board;
    let solution = statement.solution();
    if statement.objective == Objective::Any {
        writeln!(
            out,
            "* If nothing satisfies these constraints, {statement}."
        )?;
        write_rules(out, board)?;
        if let Some(solution) = solution {
            writeln!(out, "* A bulb of the known solution is missing.")?;
            writeln!(out, "{}>= 1 ;", terms("+1 ~", solution))?;
        }
        return Ok(());
    }
    let weight = match statement.objective {
        Objective::Most => "-1 ",
        _ => "+1 ",
    };
    writeln!(out, "* If this solution is optimal, {statement}.")?;
    writeln!(out, "{SOLUTION} {}", solution.iter().flatten().join(" "))?;
    writeln!(out, "min: {};", terms(weight, board.white_cells()))?;
    write_rules(out, board)
}

fn write_rules(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    // `runs` numbers the white cells in row-major order.
    let runs = Runs::of(board);
    let whites = board.white_cells().collect_vec();
    let sum = |weight, numbers: &[usize]| terms(weight, numbers.iter().map(|&it| whites[it]));
    let name = |run: usize| {
        let first = runs.cells[run][0];
        let is_row = runs.through[first][0] == run;
        Name {
            kind: if is_row { "row" } else { "column" },
            cell: whites[first],
        }
    };

    writeln!(out, "* Each clue has its bulbs.")?;
    for (number, sides) in &runs.clues {
        writeln!(out, "{}= {number} ;", sum("+1 ", sides))?;
    }
    writeln!(
        out,
        "* A run's variable, named after its first cell, is its number of bulbs. \
         So it has at most one."
    )?;
    for (run, cells) in runs.cells.iter().enumerate() {
        let run = name(run);
        writeln!(out, "@has_{run} {}-1 {run} >= 0 ;", sum("+1 ", cells))?;
        writeln!(out, "@one_{run} {}+1 {run} >= 0 ;", sum("-1 ", cells))?;
    }
    writeln!(out, "* Each cell is lit.")?;
    for (cell, through) in whites.iter().zip(&runs.through) {
        let [row, column] = through.map(name);
        writeln!(out, "@lit_{cell} +1 {row} +1 {column} >= 1 ;")?;
    }
    Ok(())
}

/// The bulb of each cell, after `weight`.
fn terms(weight: &str, cells: impl IntoIterator<Item = Cell>) -> String {
    cells
        .into_iter()
        .map(|cell| format!("{weight}bulb_{cell} "))
        .collect()
}

/// What a claim says of the board, or why it is no claim about it.
///
/// The statement is only guessed from the text. It is accepted because its own claim has the same
/// constraints, and because the rules accept its solution.
pub(super) fn statement_of(claim: &str, board: Board) -> Result<Statement, String> {
    let objective = objective_of(claim);
    let bulbs = line_with_solution(claim, objective).map(|line| bulbs_in(line, &board));
    let statement = Statement::new(board, bulbs, objective);

    let mut expected = Vec::new();
    write(&mut expected, &statement).map_err(|error| error.to_string())?;
    require_same_constraints(claim, &String::from_utf8_lossy(&expected))?;
    statement.verify_solution()?;
    Ok(statement)
}

fn objective_of(claim: &str) -> Objective {
    let first = constraints(claim).next();
    match first.and_then(|(_, line)| line.strip_prefix("min:")) {
        None => Objective::Any,
        Some(sum) if sum.contains('-') => Objective::Most,
        Some(_) => Objective::Fewest,
    }
}

/// `None` if the claim is that there is no solution.
fn line_with_solution(claim: &str, objective: Objective) -> Option<&str> {
    if objective != Objective::Any {
        let comment = claim.lines().find_map(|line| line.strip_prefix(SOLUTION));
        return Some(comment.unwrap_or_default());
    }
    let (_, last) = constraints(claim).last()?;
    let excludes_a_solution = !last.starts_with('@') && last.ends_with(">= 1 ;");
    excludes_a_solution.then_some(last)
}

/// The cells that a line names as `r1c2` or `~bulb_r1c2`, in row-major order.
fn bulbs_in(line: &str, board: &Board) -> Vec<usize> {
    let cell = |word: &str| {
        let name = word.trim_start_matches("~bulb_");
        let (row, column) = name.strip_prefix('r')?.split_once('c')?;
        let cell = Cell::new(row.parse().ok()?, column.parse().ok()?);
        board.size.index(cell)
    };
    let cells = line.split_whitespace().filter_map(cell);
    cells.sorted().dedup().collect()
}

fn require_same_constraints(claim: &str, expected: &str) -> Result<(), String> {
    let mut expected = constraints(expected).map(|(_, line)| line);
    for (number, line) in constraints(claim) {
        if expected.next() != Some(line) {
            return Err(foreign_claim(&format!("its line {number} does not belong")));
        }
    }
    match expected.next() {
        Some(_) => Err(foreign_claim("constraints are missing")),
        None => Ok(()),
    }
}

/// Each line that is neither blank nor a comment, with its number.
fn constraints(claim: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(claim.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('*'))
}
