//! The nodes of the search, and what it looks for.

/// Some picks, with the colourings of them that may still win.
#[derive(Clone, Copy)]
pub(super) struct Node<'a, P> {
    pub depth: usize,
    /// The sites that may follow.
    pub candidates: u64,
    /// The green picks of each.
    pub colourings: &'a [P],
}

/// The nodes below one: the next pick of each, its candidates, and its place in one list of
/// colourings.
#[derive(Default)]
pub(super) struct Children<P> {
    pub list: Vec<(usize, u64, std::ops::Range<usize>)>,
    pub colourings: Vec<P>,
    pub depth: usize,
}

impl<P> Children<P> {
    /// A node with more colourings is cut into several, which keeps the memory small for any doses.
    const MOST_COLOURINGS: usize = 1024;

    pub fn iter(&self) -> impl Iterator<Item = (usize, Node<'_, P>)> {
        self.list
            .iter()
            .flat_map(move |&(site, candidates, ref range)| {
                let pieces = self.colourings[range.clone()].chunks(Self::MOST_COLOURINGS);
                pieces.map(move |colourings| {
                    (
                        site,
                        Node {
                            depth: self.depth,
                            candidates,
                            colourings,
                        },
                    )
                })
            })
    }
}

/// The placements whose first `count` picks are among `sites`, and that beat `floor`.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub doses: [usize; 2],
    pub sites: u64,
    pub count: usize,
    pub floor: usize,
}
