//! A place in a reply that may be an answer.

use std::ops::Range;

use crate::puzzle::Answer;

/// Why a reply has no answer to judge.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("it holds no answer")]
    NoAnswer,
    #[error("its last answer is cut off")]
    CutOff,
    #[error("its last answer is in no form that bulbs reads")]
    UnknownForm,
    #[error("a later sentence names cells, and may change its last answer")]
    Amended,
    #[error("a later sentence takes its last answer back")]
    Withdrawn,
    #[error(
        "its last answer has pairs of numbers, which may count from 0 or from 1; give --origin"
    )]
    NeedsOrigin,
    #[error("its last answer {0}")]
    Malformed(String),
}

/// What the words round a mention make of it, if it comes after an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Weight {
    /// It is a new answer.
    Answer,
    /// It may be one, or may change the old one.
    Doubt,
    /// It says that its cells hold bulbs, which changes an answer that lacks any of them.
    Claim,
    Remark,
}

pub(super) struct Mention {
    pub span: Range<usize>,
    pub reading: Result<Answer, Unreadable>,
    pub weight: Weight,
    /// Whether it serves as the answer where there is no surer one.
    pub may_answer: bool,
}

impl Mention {
    pub fn answer(span: Range<usize>, reading: Result<Answer, Unreadable>) -> Self {
        Self {
            span,
            reading,
            weight: Weight::Answer,
            may_answer: true,
        }
    }

    /// `is_announced` says that a wrapper or a label has promised a new answer since `last`.
    pub fn replaces(&self, last: &Self, is_announced: bool) -> bool {
        let outdoes_a_guess = last.weight != Weight::Answer && !self.is_part_of(last);
        self.weight == Weight::Answer || self.may_answer && (is_announced || outdoes_a_guess)
    }

    /// Takes account of a later mention that is no answer itself.
    pub fn heed(&mut self, later: &Self) {
        let may_amend = match later.weight {
            Weight::Doubt => later.reading != self.reading,
            Weight::Claim => later.reading.is_ok() && !later.is_part_of(self),
            _ => false,
        };
        if may_amend {
            self.reading = Err(Unreadable::Amended);
        }
    }

    pub fn has_no_bulbs(&self) -> bool {
        self.reading == Ok(Answer::Bulbs(Vec::new()))
    }

    fn is_part_of(&self, other: &Self) -> bool {
        match (&self.reading, &other.reading) {
            (Ok(Answer::Bulbs(part)), Ok(Answer::Bulbs(whole))) => {
                part.iter().all(|cell| whole.binary_search(cell).is_ok())
            }
            _ => false,
        }
    }
}
