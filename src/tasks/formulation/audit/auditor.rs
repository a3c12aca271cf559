//! An audit in progress, and the ways in which it ends.

use itertools::Itertools;

use super::result::{AuditResult, Constraint, Exactness};
use super::symmetries::Symmetry;
use crate::base::core::minimal_core;
use crate::base::finding::Stop;
use crate::formula::{Backend, Formula, Probe};
use crate::puzzle::{Answer, Puzzle};

/// Some of a formula's decisions, each by its number and with its value.
pub(super) type Fixing = Vec<(usize, bool)>;

/// How far an audit goes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Depth {
    pub most_tries: u64,
    /// Whether it also finds the guilty constraints and the relaxation.
    pub explains: bool,
    /// Whether a solution may be lost if a turn or a mirror of it is kept.
    pub is_up_to_symmetry: bool,
}

pub(super) struct Auditor<'a> {
    pub result: &'a mut AuditResult,
    pub backend: &'a mut Backend,
    pub depth: Depth,
    /// Those under which one solution may stand for another. The identity comes first.
    pub symmetries: Vec<Symmetry>,
    /// Whether a solver gave a witness that exact arithmetic did not confirm.
    is_in_doubt: bool,
}

impl<'a> Auditor<'a> {
    pub fn new(
        result: &'a mut AuditResult,
        backend: &'a mut Backend,
        depth: Depth,
        puzzle: &Puzzle,
    ) -> Self {
        let symmetries = if depth.is_up_to_symmetry {
            Symmetry::all_of(puzzle)
        } else {
            vec![Symmetry::identity(puzzle.size())]
        };
        Self {
            symmetries,
            result,
            backend,
            depth,
            is_in_doubt: false,
        }
    }

    /// Counts one more solution or placement as tried, unless no try is left.
    pub fn take_try(&mut self) -> bool {
        let is_left = self.result.tried < self.depth.most_tries;
        if is_left {
            self.result.tried += 1;
        }
        is_left
    }

    /// Whether the formula allows these decisions in exact arithmetic too, with an objective of
    /// `at_least`. If not, the audit can no longer end in `exact`.
    pub fn confirms(
        &mut self,
        probe: &mut Probe,
        decisions: &[bool],
        at_least: Option<i64>,
    ) -> Result<bool, Stop> {
        let is_confirmed = probe.confirms(decisions, at_least, self.backend)?;
        self.is_in_doubt |= !is_confirmed;
        Ok(is_confirmed)
    }

    /// A formula is not blamed for a loss on another solver's word. If one is in use, the built-in
    /// solver takes over, and must agree.
    pub fn require_lost(
        &mut self,
        is_lost: impl FnOnce(&mut Backend) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let outside = std::mem::take(&mut self.backend.outside);
        if outside.programs().next().is_none() || is_lost(self.backend)? {
            return Ok(());
        }
        let cause = "it misses a solution of the formula, which the built-in solver finds";
        Err(Stop::Failed(cause.to_owned()))
    }

    /// Records a fault, in place of any earlier one.
    pub fn convict(&mut self, verdict: Exactness, witness: Answer, fault: String) {
        self.result.verdict = verdict;
        self.result.witness = Some(witness);
        self.result.fault = Some(fault);
        self.result.guilty = (verdict == Exactness::Tight).then(Vec::new);
    }

    /// Ends an audit that has tried everything, and found no fault.
    pub fn acquit(&mut self) -> Result<(), Stop> {
        if self.is_in_doubt {
            return Err(Stop::Inexact);
        }
        self.result.verdict = Exactness::Exact;
        if self.backend.outside.programs().next().is_some() {
            let claim = "that it allows nothing more is the other solver's word";
            self.result.unverified = Some(claim.to_owned());
        }
        Ok(())
    }

    /// If the audit explains, finds a minimal set of constraints under which none of `fixings`
    /// reaches `at_least`.
    pub fn blame(
        &mut self,
        formula: &Formula,
        fixings: &[Fixing],
        at_least: Option<i64>,
    ) -> Result<(), Stop> {
        if !self.depth.explains {
            return Ok(());
        }
        let constraints = formula.constraint_count();
        let core = minimal_core(&(0..constraints).collect_vec(), |kept| {
            let mut probe = Probe::new(formula.keeping(kept));
            for fixing in fixings {
                if probe.best(fixing, at_least, self.backend)?.is_some() {
                    return Ok(false);
                }
            }
            Ok(true)
        });
        let named = |index| Constraint {
            number: index + 1,
            name: formula.constraint_name(index),
        };
        self.result.guilty = Some(core.complete()?.into_iter().map(named).collect());
        Ok(())
    }
}
