//! A minimal subset that keeps a monotone property, such as being unsatisfiable.

use super::finding::{Finding, Stop};

/// Drops whole groups of `items` while the rest `suffices`, and halves a group that it needs. All
/// the items together must suffice. They keep their order. Stopped work gives those found to be
/// needed.
pub(crate) fn minimal_core<T: Copy>(
    items: &[T],
    mut suffices: impl FnMut(&[T]) -> Result<bool, Stop>,
) -> Finding<Vec<T>> {
    Finding::of(|needed: &mut Vec<T>| {
        // Groups come off the stack from the last item to the first, so all before a group is still
        // in.
        let mut groups = Vec::from_iter((!items.is_empty()).then_some(0..items.len()));
        while let Some(group) = groups.pop() {
            if suffices(&[&items[..group.start], needed].concat())? {
                continue;
            }
            match group.start + group.len().div_ceil(2) {
                middle if middle < group.end => {
                    groups.extend([group.start..middle, middle..group.end])
                }
                _ => needed.insert(0, items[group.start]),
            }
        }
        Ok(())
    })
}
