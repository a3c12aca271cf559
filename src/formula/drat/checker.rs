//! Follows a DRAT proof forwards, one lemma at a time. It shares no code with any solver.
//!
//! *Unit propagation* makes a literal true when all others in its clause are false. The checker
//! holds a formula, and accepts a lemma in two cases (Wetzler, Heule and Hunt,
//! "DRAT-trim", 2014).
//!
//! - **Reverse unit propagation (RUP).** With the lemma false, unit propagation reaches a conflict.
//!   So the formula implies the lemma.
//! - **Resolution asymmetric tautology (RAT).** Call the lemma's first literal its pivot. Its
//!   resolvent with each clause that has the negated pivot is RUP. So a model that breaks the lemma
//!   is mended by flipping the pivot.
//!
//! For example, "a" follows by RUP from "a or b" and "a or not b": with a false, the first clause
//! makes b true, and the second is then false.
//!
//! Either way a satisfiable formula stays satisfiable, and so it does when a clause is deleted. A
//! conflict without any assumption therefore refutes the first formula.
//!
//! The RAT test is sound only if it sees every clause that propagation relies on. Literals that are
//! fixed without an assumption are never taken back, so a clause that has fixed one is never
//! deleted: it stays for both tests.

use rustc_hash::FxHashMap;

/// Twice the variable, plus 1 if it is negated. Variables are numbered as they are met, so that a
/// huge number in a file costs no memory.
type Lit = usize;
/// A place in [`Checker::clauses`].
type ClauseId = usize;

fn negated(lit: Lit) -> Lit {
    lit ^ 1
}

struct Clause {
    /// The first two are *watched*: the clause is visited only when one of them turns false.
    lits: Vec<Lit>,
    is_deleted: bool,
}

/// What the checker knows of one literal.
#[derive(Default)]
struct Literal {
    is_true: bool,
    /// The clause that made it true. An assumption has none.
    reason: Option<ClauseId>,
    /// The clauses to visit when it turns false.
    watchers: Vec<ClauseId>,
    /// The clauses that have it. Deleted ones are dropped late.
    occurrences: Vec<ClauseId>,
}

/// Propagation has made a clause false.
struct Conflict;

#[derive(Default)]
pub(super) struct Checker {
    /// Our number for each variable of the files.
    variables: FxHashMap<u64, usize>,
    literals: Vec<Literal>,
    clauses: Vec<Clause>,
    /// The clauses with each set of literals. A formula may have one several times.
    copies: FxHashMap<Vec<Lit>, Vec<ClauseId>>,
    /// The true literals, in the order in which they were set.
    trail: Vec<Lit>,
    /// How many of those have been propagated.
    propagated: usize,
    is_refuted: bool,
}

impl Checker {
    /// Whether the formula has been shown to be unsatisfiable.
    pub fn is_refuted(&self) -> bool {
        self.is_refuted
    }

    /// Adds a clause on trust. Here and below, literals are numbered as in DIMACS.
    pub fn add_premise(&mut self, dimacs: &[i64]) {
        let lits = self.literal_set(dimacs);
        self.insert(lits);
    }

    /// Adds a clause if it follows, and says whether it does.
    pub fn add_lemma(&mut self, dimacs: &[i64]) -> bool {
        let pivot = dimacs.first().map(|&first| self.literal(first));
        let lits = self.literal_set(dimacs);
        let follows = self.is_refuted || self.is_redundant(&lits, pivot);
        if follows {
            self.insert(lits);
        }
        follows
    }

    /// Deletes one copy of a clause, unless there is none or it has fixed a literal.
    pub fn delete(&mut self, dimacs: &[i64]) {
        let lits = self.literal_set(dimacs);
        let Some(copies) = self.copies.get_mut(&lits) else {
            return;
        };
        let is_reason = |id| {
            lits.iter()
                .any(|&lit| self.literals[lit].reason == Some(id))
        };
        let Some(place) = copies.iter().rposition(|&id| !is_reason(id)) else {
            return;
        };
        let id = copies.swap_remove(place);
        if copies.is_empty() {
            self.copies.remove(&lits);
        }
        self.clauses[id] = Clause {
            lits: Vec::new(),
            is_deleted: true,
        };
    }

    fn literal(&mut self, dimacs: i64) -> Lit {
        let fresh = self.variables.len();
        let variable = *self.variables.entry(dimacs.unsigned_abs()).or_insert(fresh);
        self.literals
            .resize_with(2 * self.variables.len(), Literal::default);
        2 * variable + usize::from(dimacs < 0)
    }

    fn literal_set(&mut self, dimacs: &[i64]) -> Vec<Lit> {
        let mut lits: Vec<_> = dimacs.iter().map(|&lit| self.literal(lit)).collect();
        lits.sort_unstable();
        lits.dedup();
        lits
    }

    fn is_false(&self, lit: Lit) -> bool {
        self.literals[negated(lit)].is_true
    }

    fn insert(&mut self, mut lits: Vec<Lit>) {
        if self.is_refuted {
            return;
        }
        let id = self.clauses.len();
        self.copies.entry(lits.clone()).or_default().push(id);
        for &lit in &lits {
            self.literals[lit].occurrences.push(id);
        }
        // False literals go last, where they are not watched.
        lits.sort_by_key(|&lit| self.is_false(lit));
        let forced = match lits[..] {
            [] => Err(Conflict),
            [first, second, ..] if !self.is_false(second) => {
                self.literals[first].watchers.push(id);
                self.literals[second].watchers.push(id);
                Ok(())
            }
            // The other literals are false for good, so this clause needs no watch.
            [only, ..] => self.set(only, Some(id)),
        };
        self.clauses.push(Clause {
            lits,
            is_deleted: false,
        });
        self.is_refuted = forced.and_then(|()| self.propagate()).is_err();
    }

    fn is_redundant(&mut self, lemma: &[Lit], pivot: Option<Lit>) -> bool {
        let fixed = self.trail.len();
        let is_rup = self.assume_false(lemma).is_err();
        let is_redundant = is_rup || pivot.is_some_and(|pivot| self.resolvents_are_rup(pivot));
        self.backtrack(fixed);
        is_redundant
    }

    /// The RAT test, for a lemma that has been assumed false.
    fn resolvents_are_rup(&mut self, pivot: Lit) -> bool {
        let assumed = self.trail.len();
        let occurrences = &mut self.literals[negated(pivot)].occurrences;
        occurrences.retain(|&id| !self.clauses[id].is_deleted);
        for id in occurrences.clone() {
            let mut rest = self.clauses[id].lits.clone();
            rest.retain(|&lit| lit != negated(pivot));
            let is_rup = self.assume_false(&rest).is_err();
            self.backtrack(assumed);
            if !is_rup {
                return false;
            }
        }
        true
    }

    fn assume_false(&mut self, lits: &[Lit]) -> Result<(), Conflict> {
        for &lit in lits {
            self.set(negated(lit), None)?;
        }
        self.propagate()
    }

    fn set(&mut self, lit: Lit, reason: Option<ClauseId>) -> Result<(), Conflict> {
        if self.is_false(lit) {
            return Err(Conflict);
        }
        let literal = &mut self.literals[lit];
        if !literal.is_true {
            literal.is_true = true;
            literal.reason = reason;
            self.trail.push(lit);
        }
        Ok(())
    }

    fn backtrack(&mut self, length: usize) {
        for lit in self.trail.drain(length..) {
            self.literals[lit].is_true = false;
            self.literals[lit].reason = None;
        }
        self.propagated = length;
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(&lit) = self.trail.get(self.propagated) {
            self.propagated += 1;
            self.visit_watchers(negated(lit))?;
        }
        Ok(())
    }

    /// Each clause that watches a false literal finds another, or else forces its first literal.
    fn visit_watchers(&mut self, falsified: Lit) -> Result<(), Conflict> {
        let mut watchers = std::mem::take(&mut self.literals[falsified].watchers);
        let mut result = Ok(());
        watchers.retain(|&id| {
            if result.is_err() {
                return true;
            }
            if self.clauses[id].is_deleted || self.move_watch(id, falsified) {
                return false;
            }
            result = self.set(self.clauses[id].lits[0], Some(id));
            true
        });
        self.literals[falsified].watchers = watchers;
        result
    }

    /// Watches another literal in place of a false one. If it does not, the clause rests on its
    /// first literal.
    fn move_watch(&mut self, id: ClauseId, falsified: Lit) -> bool {
        let lits = &mut self.clauses[id].lits;
        if lits[0] == falsified {
            lits.swap(0, 1);
        }
        if self.literals[lits[0]].is_true {
            return false;
        }
        let Some(place) =
            (2..lits.len()).find(|&place| !self.literals[negated(lits[place])].is_true)
        else {
            return false;
        };
        lits.swap(1, place);
        self.literals[lits[1]].watchers.push(id);
        true
    }
}
