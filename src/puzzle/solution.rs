//! A solution to either puzzle, with cells as indexes.

use super::either::Puzzle;
use crate::base::finding::{Finding, Incumbent};
use crate::garden::{self, Placement, Planting};
use crate::light_up::{self, Objective};

/// What an engine or a program offers as its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Solution {
    /// The cells that hold a bulb, in row-major order.
    Bulbs(Vec<usize>),
    /// A number of flowers. Outside programs give no placement with it.
    Flowers(usize, Option<Placement>),
}

impl Solution {
    /// Higher is better. Without an objective, all solutions of a board are alike.
    pub fn merit(&self, objective: Objective) -> i64 {
        match (self, objective) {
            (Self::Flowers(flowers, _), _) => *flowers as i64,
            (Self::Bulbs(_), Objective::Any) => 0,
            (Self::Bulbs(bulbs), Objective::Most) => bulbs.len() as i64,
            (Self::Bulbs(bulbs), Objective::Fewest) => -(bulbs.len() as i64),
        }
    }

    pub fn bulbs(&self) -> Option<&[usize]> {
        if let Self::Bulbs(bulbs) = self {
            Some(bulbs)
        } else {
            None
        }
    }
}

/// What an engine says, before the rules have seen it.
pub(crate) type Claim = Finding<Incumbent<Solution>>;

impl Planting {
    pub(crate) fn into_claim(self) -> Claim {
        self.map(|incumbent| {
            incumbent.map(|(flowers, placement)| Solution::Flowers(flowers, Some(placement)))
        })
    }
}

impl Puzzle {
    /// Replays an answer by the rules, and says what is wrong with it.
    pub(crate) fn verify(
        &self,
        answer: &Solution,
        referee: &mut light_up::rules::Referee,
    ) -> Result<(), String> {
        match (self, answer) {
            (Self::LightUp(board), Solution::Bulbs(bulbs)) => referee.verify(board, bulbs),
            (Self::Garden(_), Solution::Flowers(_, None)) => Ok(()),
            (Self::Garden(garden), Solution::Flowers(claimed, Some(placement))) => {
                garden::rules::verify(garden, placement, Some(*claimed)).map(drop)
            }
            _ => Err("the answer belongs to the other puzzle".to_owned()),
        }
    }
}
