//! Advice in words, as pictures, as a page and as JSON.

use serde::Serialize;

use super::advice::{Advice, HintStatus, Step};
use super::words::listed;
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Cell;
use crate::draw::{Highlight, Picture, page};
use crate::light_up::Position;
use crate::records::{Named, to_line};

const KEY: &str = "A green frame is what the step adds, and a ring is what it rests on. \
    Dashed bulbs and crosses are only supposed. A dot marks a cell without a bulb, and a cell is free while it is neither lit nor marked. \
    r2c5 is row 2, column 5.";

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Record<'a> {
    status: Named<HintStatus>,
    reason: Option<String>,
    mistakes: &'a [Cell],
    steps: &'a [Step],
}

impl Step {
    /// The step drawn on the position before it. Of a large board, only its surroundings are shown.
    pub fn picture(&self, position: &Position) -> Picture {
        Picture::of_position(position)
            .highlight(self.because.iter().copied(), Highlight::Reason)
            .highlight(self.supposed_bulbs.iter().copied(), Highlight::SupposedBulb)
            .highlight(self.supposed_dots.iter().copied(), Highlight::SupposedDot)
            .highlight(self.bulbs.iter().copied(), Highlight::NewBulb)
            .highlight(self.dots.iter().copied(), Highlight::NewDot)
            .labelled()
            .focused()
    }
}

impl Finding<Advice> {
    /// How the position stands after the steps, unless there is just the next step to tell.
    pub fn summary(&self) -> Option<String> {
        let Advice { status, mistakes, are_joint, .. } = &self.value;
        let meaning = match status {
            HintStatus::Step => return None,
            HintStatus::Solved => "every cell is lit, and every clue has its bulbs".to_owned(),
            HintStatus::Ambiguous => "several solutions are left, and nothing more holds in all of them".to_owned(),
            HintStatus::Mistake if *are_joint => format!("the marks at {} cannot all be right", listed(mistakes)),
            HintStatus::Mistake if mistakes.len() == 1 => format!("the mark at {} is wrong", mistakes[0]),
            HintStatus::Mistake => format!("the marks at {} are wrong", listed(mistakes)),
            HintStatus::Unsolvable => "the board has no solution; `analyze` shows which clues clash".to_owned(),
            HintStatus::Stuck => "more follows, but not even by one supposition inside another".to_owned(),
            HintStatus::Unknown => self.stop().map(Stop::to_string).unwrap_or_default(),
        };
        Some(format!("{status}: {meaning}"))
    }

    /// A text and a picture for each step from `position` on, and then for the summary.
    pub fn pictures(&self, position: &Position) -> impl Iterator<Item = (String, Picture)> {
        let (mut position, mut steps, mut summary) = (position.clone(), self.value.steps.iter(), self.summary());
        std::iter::from_fn(move || {
            let Some(step) = steps.next() else {
                let (text, mistakes) = (summary.take()?, self.value.mistakes.iter().copied());
                return Some((text, Picture::of_position(&position).highlight(mistakes, Highlight::Wrong).labelled()));
            };
            let (picture, size) = (step.picture(&position), position.board.size);
            for (marks, added) in [(&mut position.marks.bulbs, &step.bulbs), (&mut position.marks.dots, &step.dots)] {
                marks.extend(size.indexes(added));
                marks.sort();
            }
            Some((step.text.clone(), picture))
        })
    }

    /// The walk-through from `position` on, as a whole HTML page.
    pub fn html(&self, position: &Position) -> String {
        let mut html = page::start("A Light Up walk-through") + &page::paragraph(KEY);
        for (index, (text, picture)) in self.pictures(position).enumerate() {
            let title = self.value.steps.get(index).map(|step| format!("Step {}, {}", index + 1, step.difficulty));
            html += &page::figure("step", title.as_deref().unwrap_or("The end"), &text, &picture);
        }
        html + page::END
    }

    /// The fields of `hint --json`, without those that name the puzzle.
    pub fn to_json(&self) -> String {
        to_line(&self.record())
    }

    pub(crate) fn record(&self) -> impl Serialize {
        let Advice { status, mistakes, steps, .. } = &self.value;
        Record { status: Named(*status), reason: self.stop().map(Stop::to_string), mistakes, steps }
    }
}
