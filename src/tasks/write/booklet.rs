//! Puzzles as one page to print, with their solutions at the end.

use std::io::Write;

use super::spool::Spool;
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::text::counted;
use crate::draw::{Picture, page};
use crate::light_up::Marks;
use crate::puzzle::{Puzzle, Status};
use crate::solve::{Outcome, Solver};
use crate::tasks::setting::analyze::grade;

/// A grid with a longer side than this would have cells too small to write in, at half the width of
/// a page.
const MOST_SIDE_BY_SIDE: usize = 16;
const SOLUTIONS_IN_MEMORY: usize = 32 << 20;

#[derive(Debug)]
pub(super) struct Booklet {
    limits: Limits,
    puzzles: u64,
    solutions: Spool,
}

/// What is said of a puzzle.
struct Caption {
    /// What is printed after its size: a board's grade or flaw, or a garden's goal.
    about: String,
    /// What is wrong with a board, as it follows "this board has".
    flaw: Option<&'static str>,
}

impl Booklet {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            puzzles: 0,
            solutions: Spool::new(SOLUTIONS_IN_MEMORY),
        }
    }

    /// Writes a puzzle, and solves it without regard to its marks. Returns any warning.
    pub fn add_unsolved(
        &mut self,
        out: &mut dyn Write,
        puzzle: &Puzzle,
        marks: &Marks,
    ) -> Result<Vec<String>, Error> {
        let outcome = Solver::new().limits(self.limits.clone()).solve(puzzle)?;
        let caption = self.caption(puzzle, Marks::NONE, &outcome)?;
        self.add(out, puzzle, marks, &outcome, &caption)
    }

    /// The same, with an outcome that keeps the marks.
    pub fn add_solved(
        &mut self,
        out: &mut dyn Write,
        puzzle: &Puzzle,
        marks: &Marks,
        outcome: &Outcome,
    ) -> Result<Vec<String>, Error> {
        let caption = self.caption(puzzle, marks, outcome)?;
        self.add(out, puzzle, marks, outcome, &caption)
    }

    /// Writes the solutions, and the end of the page.
    pub fn finish(self, out: &mut dyn Write) -> Result<(), Error> {
        if self.puzzles == 0 {
            return Ok(());
        }
        self.solutions
            .pour(out, &page::section("Solutions"), page::END)
    }

    fn caption(&self, puzzle: &Puzzle, kept: &Marks, outcome: &Outcome) -> Result<Caption, Error> {
        let Puzzle::LightUp(board) = puzzle else {
            return Ok(Caption {
                about: "the most flowers".to_owned(),
                flaw: None,
            });
        };
        let graded = grade(board, &self.limits)?;
        let flaw = match (outcome.status(), graded.value) {
            (Status::Unsolvable, _) if kept.is_empty() => Some("no solution"),
            (Status::Unsolvable, _) => Some("no solution that keeps its marks"),
            (_, Some(_)) => None,
            (Status::Solved, None) if graded.stop.is_none() => Some("several solutions"),
            _ if self.limits.is_cancelled() => Some("no grade, as the work was interrupted"),
            _ => Some("no grade within the time limit"),
        };
        let grade = graded.value.map(|grade| grade.to_string());
        let about = grade.or(flaw.map(String::from)).unwrap_or_default();
        Ok(Caption { about, flaw })
    }

    fn add(
        &mut self,
        out: &mut dyn Write,
        puzzle: &Puzzle,
        marks: &Marks,
        outcome: &Outcome,
        caption: &Caption,
    ) -> Result<Vec<String>, Error> {
        let size = puzzle.size();
        let title = format!("Puzzle {}", self.puzzles + 1);
        let is_large = size.rows.max(size.columns) > MOST_SIDE_BY_SIDE;

        let solution = page::figure(
            if is_large { "puzzle" } else { "solution" },
            &title,
            &under_solution(outcome, caption),
            &Picture::of_outcome(puzzle, outcome)?.caption([]),
        );
        self.solutions.add(solution.as_bytes())?;

        let mut text = String::new();
        if self.puzzles == 0 {
            text += &page::start("Puzzles");
        }
        text += &page::figure(
            if is_large { "large" } else { "puzzle" },
            &title,
            &format!("{size}, {}", caption.about),
            &picture_of(puzzle, marks),
        );
        out.write_all(text.as_bytes()).map_err(Error::io)?;
        self.puzzles += 1;

        let warning = caption.flaw.map(|flaw| format!("this board has {flaw}"));
        Ok(Vec::from_iter(warning))
    }
}

/// An unsolved puzzle, with a player's marks.
pub(super) fn picture_of(puzzle: &Puzzle, marks: &Marks) -> Picture {
    match puzzle {
        Puzzle::LightUp(board) => Picture::of_marks(board, marks.clone()),
        Puzzle::Garden(_) => Picture::of_puzzle(puzzle),
    }
}

fn under_solution(outcome: &Outcome, caption: &Caption) -> String {
    match (outcome.status(), outcome.flowers()) {
        (Status::Solved, Some(flowers)) => counted(flowers, "flower"),
        (Status::Solved, None) if caption.flaw.is_some() => "One of its solutions".to_owned(),
        (Status::Solved, None) => String::new(),
        (Status::Unsolvable, _) => format!("It has {}", caption.flaw.unwrap_or_default()),
        _ => "Not finished in time".to_owned(),
    }
}
