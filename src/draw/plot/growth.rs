//! Time against size. Both scales are logarithmic, so a line's slope is the power of the cells with
//! which its time grows.

use itertools::Itertools;

use super::chart::{Chart, Dot, Spot};
use crate::base::grid::Size;

/// The share of the frame that is kept free at each side.
const MARGIN: f64 = 0.05;
/// Labels that are nearer than this share of the frame would overlap.
const TICK_ROOM: f64 = 0.11;

/// One contender's line, from the fewest cells up.
pub(crate) struct Curve {
    pub name: String,
    pub points: Vec<Point>,
}

pub(crate) struct Point {
    pub size: Size,
    /// `None` if it solved no puzzle of this size.
    pub seconds: Option<f64>,
    pub are_all_solved: bool,
}

pub(crate) fn plot(curves: &[Curve]) -> String {
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let title = if points().all(|point| point.are_all_solved || point.seconds.is_none()) {
        "size of the puzzle"
    } else {
        "size of the puzzle (a hollow dot: some were not solved)"
    };
    let times = points().filter_map(|point| point.seconds);
    let mut chart = Chart::new(times, title, "median time of the solved puzzles");

    let mut sizes = points().map(|point| point.size).collect_vec();
    sizes.sort_by(|&a, &b| log_cells(a).total_cmp(&log_cells(b)));
    let least = sizes.first().copied().map_or(0.0, log_cells);
    let span = sizes.last().copied().map_or(0.0, log_cells) - least;
    let along = |size: Size| {
        let share = if span > 0.0 {
            (log_cells(size) - least) / span
        } else {
            0.5
        };
        MARGIN + (1.0 - 2.0 * MARGIN) * share
    };
    let mut free_from = 0.0;
    for size in sizes {
        if along(size) >= free_from {
            chart.tick(along(size), &size.to_string());
            free_from = along(size) + TICK_ROOM;
        }
    }

    for curve in curves {
        let spot = |point: &Point| {
            Some(Spot {
                along: along(point.size),
                seconds: point.seconds?,
                dot: Some(if point.are_all_solved {
                    Dot::Filled
                } else {
                    Dot::Hollow
                }),
            })
        };
        chart.line(
            &curve.name,
            &curve.points.iter().filter_map(spot).collect_vec(),
        );
    }
    chart.finish()
}

fn log_cells(size: Size) -> f64 {
    (size.rows as f64 * size.columns as f64).max(1.0).ln()
}
