//! Writes the files of a proof, and checks them as they were stored.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};

use super::drat::{self, CLAIM, CLAIMS, PROOF};
use crate::backend::drat::{Checker, refute};
use crate::base::budget::{Budget, Limits};
use crate::base::error::{Error, printable};
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Cell;
use crate::light_up::Board;
use crate::models::Engine;
use crate::solve::Workspace;
use crate::tasks::analyze::Solvability;

/// Proves that a board is unsolvable, or that its solution is unique, and checks such proofs.
///
/// A proof is a few named files. The caller says where they are kept, be it a folder or memory.
#[derive(Clone, Debug, Default)]
pub struct Prover {
    limits: Limits,
}

/// What [`Prover::prove`] finds.
#[derive(Debug)]
#[non_exhaustive]
pub struct Proof<F> {
    /// What is proven. With several solutions there is nothing to prove.
    pub verdict: Solvability,
    /// The bulbs of no solution, of the only one, or of two.
    pub solutions: Vec<Vec<Cell>>,
    /// Each file with its name. There are none unless the proof has been checked.
    pub files: Vec<(&'static str, F)>,
}

/// What [`Prover::check`] finds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProofCheck {
    /// Whether the proof was followed to its end, and holds.
    pub holds: bool,
    /// Why it is refused, if it is.
    pub refusal: Option<String>,
    /// What the claim's comment says of the board.
    pub comment: Option<String>,
}

impl Prover {
    /// The names of the files of a proof.
    pub const FILES: &[&str] = &[CLAIM, PROOF];

    /// A prover with the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the whole work on a proof, its check included.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits }
    }

    /// Writes a proof into files that `create` makes by name, and checks what they then hold.
    ///
    /// # Errors
    ///
    /// If a file fails, or the engines or the checker contradict each other.
    pub fn prove<F: Read + Write + Seek>(
        &self,
        board: &Board,
        mut create: impl FnMut(&str) -> io::Result<F>,
    ) -> Result<Finding<Proof<F>>, Error> {
        let budget = self.limits.start();
        let found = Workspace::default().two_solutions(board, &budget).or_fault(Engine::Native)?;
        let (solutions, verdict) = (found.value, Solvability::Unknown);
        let files = match (found.stop, solutions.len()) {
            (Some(stop), _) => Err(stop),
            (None, 2..) => Ok(Vec::new()),
            (None, _) => write_and_check(board, solutions.first().map(Vec::as_slice), &mut create, &budget)?,
        };
        let solutions = solutions.iter().map(|bulbs| board.size.cells(bulbs)).collect();
        Ok(Finding::starting_with(Proof { verdict, solutions, files: Vec::new() }, |proof| {
            (proof.files, proof.verdict) = (files?, Solvability::of(proof.solutions.len()));
            Ok(())
        }))
    }

    /// Checks the proof in the files that `open` gives by name.
    ///
    /// # Errors
    ///
    /// If a file is missing or malformed. The message starts with its name.
    pub fn check<F: Read>(&self, open: impl FnMut(&str) -> io::Result<F>) -> Result<Finding<ProofCheck>, Error> {
        check_files(open, &self.limits.start())
    }
}

type Files<F> = Vec<(&'static str, F)>;

fn write_and_check<F: Read + Write + Seek>(
    board: &Board,
    solution: Option<&[usize]>,
    create: &mut impl FnMut(&str) -> io::Result<F>,
    budget: &Budget,
) -> Result<Result<Files<F>, Stop>, Error> {
    let cnf = match drat::encode(board, solution, budget) {
        Ok(cnf) => cnf,
        Err(stop) => return Ok(Err(stop)),
    };
    let (mut claim, mut proof) = (create(CLAIM).map_err(Error::io)?, create(PROOF).map_err(Error::io)?);
    drat::write_claim(&mut claim, &cnf, board, solution.is_some()).map_err(Error::io)?;
    match refute(&cnf, &mut BufWriter::new(&mut proof), budget) {
        Ok(true) => {}
        Ok(false) => return Err(Error::fault("varisat found a solution that the native engine had ruled out")),
        Err(stop) => return Ok(Err(stop)),
    }
    let mut files = vec![(CLAIM, claim), (PROOF, proof)];
    let mut unread: Vec<_> = files.iter_mut().collect();
    let reopen = |name: &str| {
        let place = unread.iter().position(|(known, _)| *known == name).ok_or(io::ErrorKind::NotFound)?;
        let (_, file) = unread.remove(place);
        file.rewind().map(|()| file)
    };
    match check_files(reopen, budget)?.complete() {
        Ok(ProofCheck { refusal: Some(cause), .. }) => {
            Err(Error::fault(format!("the checker refused the proof: {cause}")))
        }
        checked => Ok(checked.map(|_| files)),
    }
}

fn check_files<F: Read>(
    mut open: impl FnMut(&str) -> io::Result<F>,
    budget: &Budget,
) -> Result<Finding<ProofCheck>, Error> {
    let mut checker = Checker::default();
    let mut comment = None;
    let mut read = |name: &str| {
        let mut file = BufReader::new(open(name).map_err(Error::io)?);
        let head = String::from_utf8_lossy(file.fill_buf().map_err(Error::io)?);
        let said = head.lines().next().and_then(|line| line.split_once(CLAIMS));
        comment = comment.take().or(said.map(|(_, claim)| printable(claim.trim())));
        checker.read(file)
    };
    let [claim, proof] = [CLAIM, PROOF].map(|name| read(name).map_err(|error| error.within(name)));
    let (claim, proof) = (claim?, proof?);
    Ok(Finding::starting_with(ProofCheck { comment, ..ProofCheck::default() }, |check| {
        check.refusal = checker.check(claim, &proof, budget)?.err();
        check.holds = check.refusal.is_none();
        Ok(())
    }))
}
