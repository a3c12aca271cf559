//! Clauses for "at most one of these" and for "this sum is at most so much". rustsat writes them.

use std::collections::BTreeMap;

use rustsat::OutOfMemory;
use rustsat::encodings::pb::{
    BinaryAdder, BoundUpper, BoundUpperIncremental, GeneralizedTotalizer,
};
use rustsat::encodings::{CollectClauses, am1};
use rustsat::instances::BasicVarManager;

use super::lit::Lit;

/// An encoding of "at most one of these".
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum AtMostOne {
    Pairwise,
    Ladder,
    Bitwise,
    Commander,
    Bimander,
}

impl AtMostOne {
    pub(super) fn encode(
        self,
        lits: &[Lit],
        clauses: &mut impl CollectClauses,
        variables: &mut BasicVarManager,
    ) -> Result<(), OutOfMemory> {
        match self {
            Self::Pairwise => encode_with::<am1::Pairwise>(lits, clauses, variables),
            Self::Ladder => encode_with::<am1::Ladder>(lits, clauses, variables),
            Self::Bitwise => encode_with::<am1::Bitwise>(lits, clauses, variables),
            Self::Commander => encode_with::<am1::Commander>(lits, clauses, variables),
            Self::Bimander => encode_with::<am1::Bimander>(lits, clauses, variables),
        }
    }
}

fn encode_with<Encoder: am1::Encode + FromIterator<rustsat::types::Lit>>(
    lits: &[Lit],
    clauses: &mut impl CollectClauses,
    variables: &mut BasicVarManager,
) -> Result<(), OutOfMemory> {
    let mut encoder: Encoder = lits.iter().map(|lit| lit.to_rustsat()).collect();
    encoder.encode(clauses, variables)
}

/// An encoding of a sum, such as the objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Counter {
    /// In binary digits, which takes few clauses.
    Adder,
    /// With a variable for each value, which propagates better.
    Totalizer,
    /// A totalizer, unless the weights are so large that it would take too many clauses.
    Auto,
}

/// A totalizer's clauses grow with the square of the total weight.
const MOST_FOR_A_TOTALIZER: usize = 4000;

/// A weighted sum of literals whose limit can be lowered again and again.
pub(crate) struct Sum {
    /// Its value if every literal holds.
    total: usize,
    encoder: SumEncoder,
}

enum SumEncoder {
    Adder(BinaryAdder),
    Totalizer(GeneralizedTotalizer),
}

impl Sum {
    pub(super) fn new(terms: impl Iterator<Item = (Lit, usize)>, counter: Counter) -> Self {
        // The encoders keep one weight for each literal, so repeats are added up first.
        let mut weights = BTreeMap::new();
        for (lit, weight) in terms {
            *weights.entry(lit.to_rustsat()).or_insert(0) += weight;
        }
        let total = weights.values().sum();
        let encoder = match counter {
            Counter::Totalizer => SumEncoder::Totalizer(weights.into_iter().collect()),
            Counter::Auto if total <= MOST_FOR_A_TOTALIZER => {
                SumEncoder::Totalizer(weights.into_iter().collect())
            }
            Counter::Adder | Counter::Auto => SumEncoder::Adder(weights.into_iter().collect()),
        };
        Self { total, encoder }
    }

    pub(super) fn can_exceed(&self, most: usize) -> bool {
        self.total > most
    }

    /// Adds the clauses that compare the sum with `most`, as far as earlier limits have not.
    pub(super) fn encode_limit(
        &mut self,
        most: usize,
        clauses: &mut impl CollectClauses,
        variables: &mut BasicVarManager,
    ) -> Result<(), OutOfMemory> {
        let limits = most..=most;
        match &mut self.encoder {
            SumEncoder::Adder(adder) => adder.encode_ub_change(limits, clauses, variables),
            SumEncoder::Totalizer(tree) => tree.encode_ub_change(limits, clauses, variables),
        }
    }

    /// The literals that together put a limit in force. It must have been encoded.
    pub(super) fn enforcers(&self, most: usize) -> Vec<Lit> {
        let lits = match &self.encoder {
            SumEncoder::Adder(adder) => adder.enforce_ub(most),
            SumEncoder::Totalizer(tree) => tree.enforce_ub(most),
        };
        let lits = lits.expect("this limit has been encoded");
        lits.into_iter().map(Lit::from_rustsat).collect()
    }
}
