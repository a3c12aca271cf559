//! Puzzles as one page to print, with their solutions at the end.

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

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
pub(crate) struct Booklet {
    pub(super) limits: Limits,
    count: u64,
    solutions: SpooledTempFile,
}

impl Booklet {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            count: 0,
            solutions: SpooledTempFile::new(SOLUTIONS_IN_MEMORY),
        }
    }

    /// Writes a puzzle, and keeps its solution for the end. Without an outcome it is solved here.
    pub fn add(
        &mut self,
        out: &mut impl Write,
        puzzle: &Puzzle,
        marks: &Marks,
        outcome: Option<&Outcome>,
    ) -> Result<Vec<String>, Error> {
        let was_given = outcome.is_some();
        let outcome = outcome.map_or_else(
            || Solver::new().limits(self.limits.clone()).solve(puzzle),
            |given| Ok(given.clone()),
        )?;
        let (picture, about, flaw) = match puzzle {
            Puzzle::LightUp(board) => {
                let graded = grade(board, &self.limits)?;
                let flaw = match (outcome.status(), graded.value) {
                    (Status::Unsolvable, _) if !marks.is_empty() && was_given => {
                        Some("no solution that keeps its marks")
                    }
                    (Status::Unsolvable, _) => Some("no solution"),
                    (_, Some(_)) => None,
                    (Status::Solved, None) if graded.stop.is_none() => Some("several solutions"),
                    _ if self.limits.is_cancelled() => {
                        Some("no grade, as the work was interrupted")
                    }
                    _ => Some("no grade within the time limit"),
                };
                let about = graded
                    .value
                    .map(|grade| grade.to_string())
                    .or(flaw.map(String::from));
                (
                    Picture::of_marks(board, marks.clone()),
                    about.unwrap_or_default(),
                    flaw,
                )
            }
            Puzzle::Garden(_) => (
                Picture::of_puzzle(puzzle),
                "the most flowers".to_owned(),
                None,
            ),
        };
        let (size, title) = (puzzle.size(), format!("Puzzle {}", self.count + 1));
        let is_large = size.rows.max(size.columns) > MOST_SIDE_BY_SIDE;
        let start = if self.count == 0 {
            page::start("Puzzles")
        } else {
            String::new()
        };
        let figure = page::figure(
            if is_large { "large" } else { "puzzle" },
            &title,
            &format!("{size}, {about}"),
            &picture,
        );
        let answer = match (outcome.status(), outcome.flowers()) {
            (Status::Solved, Some(flowers)) => counted(flowers, "flower"),
            (Status::Solved, None) => {
                flaw.map_or(String::new(), |_| "One of its solutions".to_owned())
            }
            (Status::Unsolvable, _) => format!("It has {}", flaw.unwrap_or_default()),
            _ => "Not finished in time".to_owned(),
        };
        let solved = Picture::of_outcome(puzzle, &outcome)?.caption([]);
        let solution = page::figure(
            if is_large { "puzzle" } else { "solution" },
            &title,
            &answer,
            &solved,
        );
        self.solutions
            .write_all(solution.as_bytes())
            .map_err(|error| Error::io(error).within("a temporary file"))?;
        out.write_all((start + &figure).as_bytes())
            .map_err(Error::io)?;
        self.count += 1;
        Ok(Vec::from_iter(
            flaw.map(|flaw| format!("this board has {flaw}")),
        ))
    }

    pub fn finish(mut self, out: &mut impl Write) -> Result<(), Error> {
        let mut copy = || {
            out.write_all(page::section("Solutions").as_bytes())?;
            self.solutions.rewind()?;
            io::copy(&mut self.solutions, out)?;
            out.write_all(page::END.as_bytes())
        };
        if self.count == 0 {
            Ok(())
        } else {
            copy().map_err(Error::io)
        }
    }
}
