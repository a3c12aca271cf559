//! Names for the helper variables and the constraints of a formula.
//!
//! An encoder gives a label, such as `clue_r1c2`, and then adds constraints. They are called
//! `clue_r1c2_1`, `clue_r1c2_2` and so on, and their helper variables `clue_r1c2_aux1` and so on.
//! Names cost nothing unless they are kept.

use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    pub are_kept: bool,
    groups: Vec<Group>,
    /// The variables that have a name of their own.
    variables: FxHashMap<usize, String>,
}

/// The constraints and variables that share a label. They reach up to the next group.
#[derive(Clone, Debug)]
struct Group {
    first_constraint: usize,
    first_variable: usize,
    /// An empty one leaves them without names.
    label: String,
}

impl Names {
    pub fn start_group(
        &mut self,
        first_constraint: usize,
        first_variable: usize,
        label: impl FnOnce() -> String,
    ) {
        if self.are_kept {
            self.groups.push(Group {
                first_constraint,
                first_variable,
                label: label(),
            });
        }
    }

    pub fn name_variable(&mut self, variable: usize, name: impl FnOnce() -> String) {
        if self.are_kept {
            self.variables.insert(variable, name());
        }
    }

    /// Its label, with a number if it shares that with others. The formula has `total` constraints.
    pub fn constraint(&self, index: usize, total: usize) -> Option<String> {
        let next = self
            .groups
            .partition_point(|group| group.first_constraint <= index);
        let group = self.labelled_group_before(next)?;
        let end = self
            .groups
            .get(next)
            .map_or(total, |next| next.first_constraint);
        if end - group.first_constraint == 1 {
            return Some(group.label.clone());
        }
        let number = index - group.first_constraint + 1;
        Some(format!("{}_{number}", group.label))
    }

    /// Its own name, or one after the constraints that it was made for.
    pub fn variable(&self, index: usize) -> Option<String> {
        if let Some(name) = self.variables.get(&index) {
            return Some(name.clone());
        }
        let next = self
            .groups
            .partition_point(|group| group.first_variable <= index);
        let group = self.labelled_group_before(next)?;
        let number = index - group.first_variable + 1;
        Some(format!("{}_aux{number}", group.label))
    }

    fn labelled_group_before(&self, next: usize) -> Option<&Group> {
        self.groups[..next]
            .last()
            .filter(|group| !group.label.is_empty())
    }
}
