//! A picture of either puzzle, which can be had as SVG or as text.

use super::scene::{Highlight, Scene, View};
use super::svg;
use super::terminal::{self, Screen};
use super::window::Window;
use crate::base::error::Error;
use crate::base::grid::Cell;
use crate::base::text::counted;
use crate::garden::{Bloom, Garden, Placement};
use crate::light_up::{Board, Marks, Position};
use crate::puzzle::Puzzle;
use crate::solve::Outcome;

/// A board or a garden with what is to be shown on it.
#[derive(Clone, Debug)]
pub struct Picture {
    subject: Subject,
    caption: Vec<String>,
    window: Window,
}

#[derive(Clone, Debug)]
enum Subject {
    /// Scenes of one board, side by side.
    Boards(Vec<Scene>),
    /// Only the cells of a board that are in the window.
    Excerpt(Vec<View>),
    Garden(Garden, Option<Placement>),
}

impl Picture {
    /// An unsolved puzzle.
    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        match puzzle {
            Puzzle::LightUp(board) => Self::of_marks(board, Marks::default()),
            Puzzle::Garden(garden) => Self::of_garden(garden, None).caption([format!(
                "{} green and {}",
                garden.greens,
                counted(garden.reds, "red dose")
            )]),
        }
    }

    /// A board with its bulbs, their light, and its dots.
    pub fn of_position(position: &Position) -> Self {
        Self::of_marks(&position.board, position.marks.clone())
    }

    /// A board with these bulbs and their light. Cells that are not white are passed over.
    pub fn of_bulbs(board: &Board, bulbs: &[Cell]) -> Self {
        let mut bulbs = board.size.indexes(bulbs);
        bulbs.retain(|&bulb| board.is_white(bulb));
        bulbs.sort_unstable();
        bulbs.dedup();
        Self::of_marks(board, Marks::of_bulbs(&bulbs))
    }

    /// A puzzle with the solution in an outcome, or unsolved if that has none.
    ///
    /// # Errors
    ///
    /// If the outcome is for a puzzle of another kind or size.
    pub fn of_outcome(puzzle: &Puzzle, outcome: &Outcome) -> Result<Self, Error> {
        outcome.require_about(puzzle)?;
        Ok(
            match (puzzle, outcome.bulb_indexes(), outcome.placement()) {
                (Puzzle::LightUp(board), Some(bulbs), _) => {
                    Self::of_marks(board, Marks::of_bulbs(bulbs))
                }
                (Puzzle::Garden(garden), _, Some(placement)) => {
                    Self::of_growth(garden, placement, outcome.flowers().unwrap_or(0))
                }
                _ => Self::of_puzzle(puzzle),
            },
        )
    }

    /// A garden as these doses make it grow.
    ///
    /// # Errors
    ///
    /// If a dose is not on a site of its own, or a colour has too many.
    pub fn of_placement(garden: &Garden, green: &[Cell], red: &[Cell]) -> Result<Self, Error> {
        let arrivals = garden.spread(green, red)?;
        let flowers = arrivals.iter().filter(|it| it.bloom == Bloom::Flower);
        let placement = Placement {
            green: garden.size.indexes(green),
            red: garden.size.indexes(red),
        };
        Ok(Self::of_growth(garden, &placement, flowers.count()))
    }

    fn of_growth(garden: &Garden, placement: &Placement, flowers: usize) -> Self {
        Self::of_garden(garden, Some(placement)).caption([
            counted(flowers, "flower"),
            "A number is the second of arrival.".to_owned(),
        ])
    }

    pub(crate) fn of_marks(board: &Board, marks: Marks) -> Self {
        Self {
            subject: Subject::Boards(vec![Scene::new(board, marks)]),
            caption: Vec::new(),
            window: Window::whole(board.size),
        }
    }

    pub(super) fn of_excerpt(views: Vec<View>, window: Window) -> Self {
        Self {
            subject: Subject::Excerpt(views),
            caption: Vec::new(),
            window,
        }
    }

    pub(crate) fn of_garden(garden: &Garden, placement: Option<&Placement>) -> Self {
        Self {
            subject: Subject::Garden(garden.clone(), placement.cloned()),
            caption: Vec::new(),
            window: Window::whole(garden.size),
        }
    }

    /// Draws attention to those of `cells` that are on a board. Of two highlights, the later
    /// counts.
    #[must_use]
    pub fn highlight(
        mut self,
        cells: impl IntoIterator<Item = Cell>,
        highlight: Highlight,
    ) -> Self {
        let cells = cells
            .into_iter()
            .filter_map(|cell| self.window.size.index(cell));
        match &mut self.subject {
            Subject::Boards(scenes) => scenes[0]
                .highlights
                .extend(cells.map(|cell| (cell, highlight))),
            Subject::Excerpt(views) => {
                cells
                    .filter_map(|cell| self.window.place(cell))
                    .for_each(|place| views[place].highlight(highlight));
            }
            Subject::Garden(..) => {}
        }
        self
    }

    /// Numbers the rows and columns, for a picture that goes with a message.
    #[must_use]
    pub fn labelled(mut self) -> Self {
        self.window.is_labelled = true;
        self
    }

    /// Sets the lines of text below the SVG.
    #[must_use]
    pub fn caption(self, lines: impl IntoIterator<Item = String>) -> Self {
        Self {
            caption: lines.into_iter().collect(),
            ..self
        }
    }

    /// Adds the board once more to the SVG, with these bulbs.
    pub(crate) fn beside(mut self, bulbs: &[Cell]) -> Self {
        if let Subject::Boards(scenes) = &mut self.subject {
            let board = &scenes[0].board;
            scenes.push(Scene::new(
                board,
                Marks::of_bulbs(&board.size.indexes(bulbs)),
            ));
        }
        self
    }

    /// A whole SVG document.
    pub fn svg(&self) -> String {
        match &self.subject {
            Subject::Boards(scenes) => svg::boards(
                &scenes.iter().map(Scene::views).collect::<Vec<_>>(),
                &self.window,
                &self.caption,
            ),
            Subject::Excerpt(views) => {
                svg::boards(std::slice::from_ref(views), &self.window, &self.caption)
            }
            Subject::Garden(garden, placement) => {
                svg::garden(garden, placement.as_ref(), &self.window, &self.caption)
            }
        }
    }

    /// Lines of characters, without the caption.
    pub fn text(&self, screen: Screen) -> String {
        let mut out = Vec::new();
        match &self.subject {
            Subject::Boards(scenes) => terminal::board(&mut out, &scenes[0], &self.window, screen),
            Subject::Excerpt(views) => terminal::cells(&mut out, views, &self.window, screen),
            Subject::Garden(garden, placement) => {
                terminal::garden(
                    &mut out,
                    garden,
                    &placement.clone().unwrap_or_default(),
                    &self.window,
                    screen,
                );
            }
        }
        String::from_utf8_lossy(&out).into_owned()
    }
}
