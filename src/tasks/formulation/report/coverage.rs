//! Which parts of a sweep are missing, and which came twice.
//!
//! A large comparison is split into *shards*: shard K/N takes every N-th puzzle from the K-th on.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;

use crate::base::error::Error;
use crate::formats::results::{Envelope, Shard};

/// A file may claim any number of shards, and no more than these are named as missing.
const MOST_SHARDS_NAMED: usize = 1000;
const MOST_PUZZLES_NAMED: usize = 10;

/// Puzzles of one input that have no result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gap {
    /// The input's name.
    pub source: String,
    /// How many there are.
    pub missing: u64,
    /// The places of the first few, from 1.
    pub first: Vec<u64>,
}

impl Gap {
    /// `None` if every place up to the last of `seen` is in it.
    fn of(source: &str, seen: &BTreeSet<u64>) -> Option<Self> {
        let between = |(before, after): (u64, u64)| before.saturating_add(1)..after;
        let neighbours = [0].iter().chain(seen).copied().tuple_windows();
        let holes: Vec<Range<u64>> = neighbours
            .map(between)
            .filter(|hole| !hole.is_empty())
            .collect();
        (!holes.is_empty()).then(|| Self {
            source: source.to_owned(),
            missing: holes.iter().map(|hole| hole.end - hole.start).sum(),
            first: holes
                .into_iter()
                .flatten()
                .take(MOST_PUZZLES_NAMED)
                .collect(),
        })
    }
}

/// A shard with results that were there already. They count once. It serialises as the shard.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Repeat {
    /// The shard, as `K/N`.
    pub shard: String,
    /// How many of its puzzles came again.
    #[serde(skip)]
    pub puzzles: usize,
}

#[derive(Debug, Default)]
pub(super) struct Coverage {
    shards: BTreeSet<Shard>,
    /// For each input that was split into shards, the places that have a record.
    places: BTreeMap<String, BTreeSet<u64>>,
    repeats: BTreeMap<Shard, usize>,
}

impl Coverage {
    pub fn add(&mut self, envelope: &Envelope) -> Result<(), Error> {
        let Some(shard) = envelope.shard else {
            return Ok(());
        };
        if !(1..=shard.of).contains(&shard.index) {
            return Err(Error::input(format!("there is no shard {shard}")));
        }
        self.shards.insert(shard);
        if let Some(source) = &envelope.source
            && shard.of > 1
        {
            let places = self.places.entry(source.name.clone()).or_default();
            places.insert(source.index);
        }
        Ok(())
    }

    pub fn add_repeat(&mut self, shard: Shard) {
        *self.repeats.entry(shard).or_default() += 1;
    }

    /// The shards without a single record, each as `K/N`.
    pub fn missing_shards(&self) -> Vec<String> {
        let splits = self.shards.iter().map(|shard| shard.of).unique();
        splits
            .flat_map(|of| (1..=of).map(move |index| Shard { index, of }))
            .filter(|shard| !self.shards.contains(shard))
            .take(MOST_SHARDS_NAMED)
            .map(|shard| shard.to_string())
            .collect()
    }

    /// A job that is killed between two lines leaves no other trace.
    pub fn gaps(&self) -> Vec<Gap> {
        let inputs = self.places.iter();
        inputs
            .filter_map(|(source, seen)| Gap::of(source, seen))
            .collect()
    }

    pub fn repeats(&self) -> Vec<Repeat> {
        let repeat = |(shard, &puzzles): (&Shard, _)| Repeat {
            shard: shard.to_string(),
            puzzles,
        };
        self.repeats.iter().map(repeat).collect()
    }
}
