//! Names for the helper variables and the constraints of a formula. They cost nothing unless they
//! are kept.

use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    pub are_kept: bool,
    groups: Vec<Group>,
    variables: FxHashMap<usize, String>,
}

/// The constraints and variables from these on, up to the next group, share a label.
#[derive(Clone, Debug)]
struct Group {
    constraint: usize,
    variable: usize,
    label: String,
}

impl Names {
    pub fn start_group(
        &mut self,
        constraint: usize,
        variable: usize,
        label: impl FnOnce() -> String,
    ) {
        if self.are_kept {
            self.groups.push(Group {
                constraint,
                variable,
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
            .partition_point(|group| group.constraint <= index);
        let Group {
            constraint: first,
            label,
            ..
        } = self.groups[..next]
            .last()
            .filter(|group| !group.label.is_empty())?;
        let end = self
            .groups
            .get(next)
            .map_or(total, |group| group.constraint);
        Some(if end - first == 1 {
            label.clone()
        } else {
            format!("{label}_{}", index - first + 1)
        })
    }

    /// Its own name, or one after the constraints that it was made for.
    pub fn variable(&self, index: usize) -> Option<String> {
        self.variables.get(&index).cloned().or_else(|| {
            let next = self.groups.partition_point(|group| group.variable <= index);
            let group = self.groups[..next]
                .last()
                .filter(|group| !group.label.is_empty())?;
            Some(format!("{}_aux{}", group.label, index - group.variable + 1))
        })
    }
}
