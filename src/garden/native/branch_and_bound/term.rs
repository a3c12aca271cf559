//! A condition on a placement, under which one cell may flower.

/// A placement meets a term if it uses all of `sites`, in the term's colours or their swap, and
/// none of `killers`. Each field is a set of sites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub sites: u64,
    /// Those of `sites` that are green, while the rest are red. Empty if any colours will do.
    pub green: u64,
    pub killers: u64,
}

impl Term {
    /// A term that asks for no colours.
    pub fn colourless(sites: u64, killers: u64) -> Self {
        Self {
            sites,
            green: 0,
            killers,
        }
    }

    /// The sites whose colour it asks for.
    pub fn coloured_sites(&self) -> u64 {
        if self.green == 0 { 0 } else { self.sites }
    }
}
