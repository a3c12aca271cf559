//! What a model that is many formulas makes of one placement.

use super::Model;
use super::definition::Encoder;
use crate::base::finding::Stop;
use crate::formula::Backend;
use crate::garden::encode::waves;
use crate::garden::{Garden, Placement};

impl Model {
    /// The flowers that it credits, or `None` if it does not allow the placement.
    pub(crate) fn credit(
        &self,
        garden: &Garden,
        placement: &Placement,
        backend: &mut Backend,
    ) -> Result<Option<i64>, Stop> {
        let Encoder::Waves(target, options) = self.0.encoder else {
            unreachable!("one formula is probed directly")
        };
        waves::credit(garden, options, target, placement, backend)
    }
}
