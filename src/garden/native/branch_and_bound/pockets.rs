//! Floods the dead ends that hold no site.
//!
//! All that enters such a *pocket* passes one cell, and so has one colour and comes back too late
//! to matter.

use crate::garden::native::play::field::Field;

pub(super) fn flood(field: &mut Field) {
    /// The number of a node that is joined to every site, at which the depth-first search starts.
    const SOURCE: usize = 1;
    let (mut numbers, mut lowest) = (
        vec![0; field.is_land.len()],
        vec![usize::MAX; field.is_land.len()],
    );
    field.sites.iter().for_each(|&site| lowest[site] = SOURCE);
    let (mut kept, mut count) = (Vec::new(), SOURCE);
    for &site in &field.sites {
        // Each cell on the path has its next side, and how many cells were kept before it.
        let mut path = Vec::from_iter((numbers[site] == 0).then_some((site, 0, kept.len())));
        while let Some((cell, next, before)) = path.pop() {
            if next == 0 {
                count += 1;
                numbers[cell] = count;
                kept.push(cell);
            }
            if let Some(&side) = field.sides(cell).get(next) {
                path.push((cell, next + 1, before));
                match numbers[side] {
                    0 => path.extend(field.is_land[side].then_some((side, 0, kept.len()))),
                    number => lowest[cell] = lowest[cell].min(number),
                }
            } else if let Some(&(parent, ..)) = path.last() {
                lowest[parent] = lowest[parent].min(lowest[cell]);
                if lowest[cell] >= numbers[parent] {
                    kept.truncate(before);
                }
            }
        }
    }
    field.is_land.fill(false);
    kept.into_iter().for_each(|cell| field.is_land[cell] = true);
}
