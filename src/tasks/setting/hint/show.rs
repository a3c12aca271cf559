//! Advice in words, as pictures, as a page and as JSON.

use serde::Serialize;

use super::advice::{Advice, HintStatus, Step};
use super::words::listed;
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Cell;
use crate::draw::{Highlight, Picture, Tableau, page};
use crate::formats::results::{Named, to_line};
use crate::light_up::Position;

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
        self.picture_on(&Tableau::new(position))
    }

    fn picture_on(&self, tableau: &Tableau) -> Picture {
        let named = [
            &self.because,
            &self.supposed_bulbs,
            &self.supposed_dots,
            &self.bulbs,
            &self.dots,
        ];
        tableau
            .around(&named.map(Vec::as_slice).concat())
            .highlight(self.because.iter().copied(), Highlight::Reason)
            .highlight(self.supposed_bulbs.iter().copied(), Highlight::SupposedBulb)
            .highlight(self.supposed_dots.iter().copied(), Highlight::SupposedDot)
            .highlight(self.bulbs.iter().copied(), Highlight::NewBulb)
            .highlight(self.dots.iter().copied(), Highlight::NewDot)
    }
}

/// Draws the steps from a position on, one after another.
pub(crate) struct Walk {
    tableau: Tableau,
    latest: Cell,
}

impl Walk {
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
        self.latest = *step
            .bulbs
            .iter()
            .chain(&step.dots)
            .next()
            .unwrap_or(&self.latest);
        picture
    }

    /// The summary with its picture. Stopped work has no time left to draw the whole of a large
    /// board.
    pub fn end(&self, advice: &Finding<Advice>) -> Option<(String, Picture)> {
        let summary = advice.summary()?;
        let picture = if advice.stop().is_some() {
            self.tableau.near(self.latest)
        } else {
            self.tableau.whole()
        };
        Some((
            summary,
            picture.highlight(advice.value.mistakes.iter().copied(), Highlight::Wrong),
        ))
    }
}

/// A walk-through as an HTML page, which grows by a step at a time.
pub(crate) struct WalkPage {
    walk: Walk,
    steps: usize,
    html: String,
}

impl WalkPage {
    pub fn new(position: &Position) -> Self {
        let html = page::start("A Light Up walk-through") + &page::paragraph(KEY);
        Self {
            walk: Walk::new(position),
            steps: 0,
            html,
        }
    }

    pub fn add(&mut self, step: &Step) {
        self.steps += 1;
        let title = format!("Step {}, {}", self.steps, step.difficulty);
        self.html += &page::figure("step", &title, &step.text, &self.walk.step(step));
    }

    pub fn finish(mut self, advice: &Finding<Advice>) -> String {
        if let Some((summary, picture)) = self.walk.end(advice) {
            self.html += &page::figure("step", "The end", &summary, &picture);
        }
        self.html + page::END
    }
}

impl Finding<Advice> {
    /// How the position stands after the steps, unless there is just the next step to tell.
    pub fn summary(&self) -> Option<String> {
        let Advice {
            status,
            mistakes,
            are_joint,
            ..
        } = &self.value;
        let meaning = match status {
            HintStatus::Step => return None,
            HintStatus::Solved => "every cell is lit, and every clue has its bulbs".to_owned(),
            HintStatus::Ambiguous => {
                "several solutions are left, and nothing more holds in all of them".to_owned()
            }
            HintStatus::Mistake if *are_joint => {
                format!("the marks at {} cannot all be right", listed(mistakes))
            }
            HintStatus::Mistake if mistakes.len() == 1 => {
                format!("the mark at {} is wrong", mistakes[0])
            }
            HintStatus::Mistake => format!("the marks at {} are wrong", listed(mistakes)),
            HintStatus::Unsolvable => {
                "the board has no solution; `analyze` shows which clues clash".to_owned()
            }
            HintStatus::Stuck => {
                "more follows, but not even by one supposition inside another".to_owned()
            }
            HintStatus::Unknown => self.stop().map(Stop::to_string).unwrap_or_default(),
        };
        Some(format!("{status}: {meaning}"))
    }

    /// A text and a picture for each step from `position` on, and then for the summary.
    pub fn pictures(&self, position: &Position) -> impl Iterator<Item = (String, Picture)> {
        let mut walk = Walk::new(position);
        let steps = self.value.steps.iter().map(Some);
        steps.chain([None]).filter_map(move |step| match step {
            Some(step) => Some((step.text.clone(), walk.step(step))),
            None => walk.end(self),
        })
    }

    /// The walk-through from `position` on, as a whole HTML page.
    pub fn html(&self, position: &Position) -> String {
        let mut page = WalkPage::new(position);
        self.value.steps.iter().for_each(|step| page.add(step));
        page.finish(self)
    }

    /// The fields of `hint --json`, without those that name the puzzle.
    pub fn to_json(&self) -> String {
        to_line(&self.record())
    }

    pub(crate) fn record(&self) -> impl Serialize {
        let Advice {
            status,
            mistakes,
            steps,
            ..
        } = &self.value;
        Record {
            status: Named(*status),
            reason: self.stop().map(Stop::to_string),
            mistakes,
            steps,
        }
    }
}
