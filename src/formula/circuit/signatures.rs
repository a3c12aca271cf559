//! The values of a circuit's signals on sample inputs, to guess which signals are equal.
//!
//! A signal's *signature* has one bit for each sample. Signals with different signatures differ.
//! Those with the same one may still differ on an input that is no sample.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use super::signal::Signal;

const WORD: usize = u64::BITS as usize;

pub(super) struct Signatures {
    /// For each node, its bits. Those past the last sample repeat the first sample.
    words: Vec<Vec<u64>>,
    samples: usize,
    /// The words that no later sample changes.
    settled_words: usize,
    /// The signals that are false on the first sample, by a hash of their settled words. Of a node
    /// and its negation that is exactly one, so one look-up finds either.
    classes: FxHashMap<u64, Vec<Signal>>,
}

impl Signatures {
    /// The signatures of the constant and of the inputs. There must be a sample.
    pub fn new(samples: &[Vec<bool>]) -> Self {
        let word_count = samples.len().div_ceil(WORD);
        let mut signatures = Self {
            words: Vec::new(),
            samples: samples.len(),
            settled_words: samples.len() / WORD,
            classes: FxHashMap::default(),
        };
        signatures.push(vec![u64::MAX; word_count]);
        for (input, &on_first) in samples[0].iter().enumerate() {
            let mut words = vec![all(on_first); word_count];
            for (place, sample) in samples.iter().enumerate() {
                words[place / WORD] ^= u64::from(sample[input] != on_first) << (place % WORD);
            }
            signatures.push(words);
        }
        signatures
    }

    pub fn bytes_per_node(&self) -> usize {
        size_of_val(self.words[0].as_slice())
    }

    pub fn nodes(&self) -> usize {
        self.words.len()
    }

    /// The signature of "`a` and `b`".
    pub fn of_both(&self, a: Signal, b: Signal) -> Vec<u64> {
        let pairs = self.of(a).zip(self.of(b));
        pairs.map(|(a, b)| a & b).collect()
    }

    /// The earliest signal with this signature.
    pub fn find(&self, signature: &[u64]) -> Option<Signal> {
        let is_flipped = holds_on_first(signature);
        let class = self.classes.get(&self.class_of(signature))?;
        class
            .iter()
            .map(|&signal| if is_flipped { !signal } else { signal })
            .find(|&signal| self.of(signal).eq(signature.iter().copied()))
    }

    /// Adds the next node.
    pub fn push(&mut self, signature: Vec<u64>) {
        let node = Signal::of(self.words.len());
        let member = if holds_on_first(&signature) {
            !node
        } else {
            node
        };
        let class = self.class_of(&signature);
        self.classes.entry(class).or_default().push(member);
        self.words.push(signature);
    }

    /// Adds a sample, given the value that each node has on it.
    pub fn add_sample(&mut self, value_of: impl Fn(usize) -> bool) {
        let word = self.samples / WORD;
        let bit = self.samples % WORD;
        for (node, words) in self.words.iter_mut().enumerate() {
            let on_first = holds_on_first(words);
            words.resize(word + 1, all(on_first));
            words[word] ^= u64::from(value_of(node) != on_first) << bit;
        }
        self.samples += 1;
    }

    fn of(&self, signal: Signal) -> impl Iterator<Item = u64> {
        let flip = all(signal.is_negated());
        self.words[signal.node()]
            .iter()
            .map(move |word| word ^ flip)
    }

    fn class_of(&self, signature: &[u64]) -> u64 {
        let flip = all(holds_on_first(signature));
        let mut hasher = FxHasher::default();
        for word in &signature[..self.settled_words] {
            hasher.write_u64(word ^ flip);
        }
        hasher.finish()
    }
}

fn holds_on_first(signature: &[u64]) -> bool {
    signature[0] & 1 == 1
}

fn all(bit: bool) -> u64 {
    if bit { u64::MAX } else { 0 }
}
