//! A walk-through: the steps from a position on, each drawn on the board that those before it leave.

use std::fmt;

use super::advice::Advice;
use super::step::Step;
use crate::base::finding::Finding;
use crate::base::grid::Cell;
use crate::draw::{Highlight, Picture, Tableau, page};
use crate::light_up::Position;

const KEY: &str = "A green frame is what the step adds, and a ring is what it rests on. \
    Dashed bulbs and crosses are only supposed. A dot marks a cell without a bulb, and a cell is \
    free while it is neither lit nor marked. r2c5 is row 2, column 5.";

/// Draws the steps from a position on, as [`Hinter::run_showing`](crate::Hinter::run_showing) finds
/// them.
pub struct Walk {
    tableau: Tableau,
    /// A cell that the last step marked.
    latest: Cell,
}

impl Walk {
    /// A walk that starts at this position.
    pub fn new(position: &Position) -> Self {
        Self {
            tableau: Tableau::new(position),
            latest: Cell::new(1, 1),
        }
    }

    /// Draws a step, and takes it.
    pub fn step(&mut self, step: &Step) -> Picture {
        let picture = step.picture_on(&self.tableau);
        self.tableau.add(&step.bulbs, &step.dots);
        if let Some(&marked) = step.bulbs.first().or(step.dots.first()) {
            self.latest = marked;
        }
        picture
    }

    /// The summary of the advice with its picture, if it has one.
    pub fn end(&self, advice: &Finding<Advice>) -> Option<(String, Picture)> {
        let summary = advice.summary()?;
        // Stopped work has no time left to draw the whole of a large board.
        let picture = match advice.stop() {
            Some(_) => self.tableau.near(self.latest),
            None => self.tableau.whole(),
        };
        let mistakes = advice.value.mistakes.iter().copied();
        Some((summary, picture.highlight(mistakes, Highlight::Wrong)))
    }
}

impl fmt::Debug for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Walk")
            .field("latest", &self.latest)
            .finish_non_exhaustive()
    }
}

/// A walk-through as an HTML page, which grows by a step at a time.
#[derive(Debug)]
pub struct WalkPage {
    walk: Walk,
    steps: usize,
    html: String,
}

impl WalkPage {
    /// A page that starts at this position.
    pub fn new(position: &Position) -> Self {
        Self {
            walk: Walk::new(position),
            steps: 0,
            html: page::start("A Light Up walk-through") + &page::paragraph(KEY),
        }
    }

    /// Adds the next step.
    pub fn add(&mut self, step: &Step) {
        self.steps += 1;
        let title = format!("Step {}, {}", self.steps, step.difficulty);
        let picture = self.walk.step(step);
        self.html += &page::figure("step", &title, &step.text, &picture);
    }

    /// The whole page, which ends with the summary of the advice.
    pub fn finish(mut self, advice: &Finding<Advice>) -> String {
        if let Some((summary, picture)) = self.walk.end(advice) {
            self.html += &page::figure("step", "The end", &summary, &picture);
        }
        self.html + page::END
    }
}

impl Finding<Advice> {
    /// A text and a picture for each step from `position` on, and then for the summary.
    pub fn pictures(&self, position: &Position) -> impl Iterator<Item = (String, Picture)> {
        let mut walk = Walk::new(position);
        let steps_then_end = self.value.steps.iter().map(Some).chain([None]);
        steps_then_end.filter_map(move |step| match step {
            Some(step) => Some((step.text.clone(), walk.step(step))),
            None => walk.end(self),
        })
    }

    /// The walk-through from `position` on, as a whole HTML page.
    pub fn html(&self, position: &Position) -> String {
        let mut page = WalkPage::new(position);
        for step in &self.value.steps {
            page.add(step);
        }
        page.finish(self)
    }
}
