//! A cactus plot: for each contender, how many puzzles it solves within each time. Lower and
//! further right is better.

use super::chart::{Chart, Dot, Spot};

const MOST_TICKS: usize = 10;

/// One contender's line.
pub(crate) struct Curve<'a> {
    pub name: String,
    pub puzzles: usize,
    /// The times of the solved puzzles, in rising order.
    pub times: &'a [f64],
}

pub(crate) fn plot(curves: &[Curve]) -> String {
    let times = curves.iter().flat_map(|curve| curve.times).copied();
    let mut chart = Chart::new(times, "puzzles solved", "time for one puzzle");
    let puzzles = curves.iter().map(|curve| curve.puzzles).fold(1, usize::max);
    let along = |solved: usize| solved as f64 / puzzles as f64;
    for solved in (0..=puzzles).step_by(round_step(puzzles)) {
        chart.tick(along(solved), &solved.to_string());
    }
    for Curve { name, times, .. } in curves {
        let spot = |(solved, &seconds)| Spot {
            along: along(solved),
            seconds,
            dot: (solved == times.len()).then_some(Dot::Filled),
        };
        let spots: Vec<_> = (1..).zip(*times).map(spot).collect();
        chart.line(&format!("{name} ({})", times.len()), &spots);
    }
    chart.finish()
}

/// 1, 2, 5, 10, 20 and so on.
fn round_step(puzzles: usize) -> usize {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    steps.find(|step| puzzles / step <= MOST_TICKS).unwrap_or(1)
}
