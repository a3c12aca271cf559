//! A cactus plot: for each contender, how many puzzles it solves within each time. Lower and
//! further right is better.

use itertools::Itertools;

use super::svg::{Canvas, INK};

const LEFT: f64 = 90.0;
const TOP: f64 = 20.0;
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 360.0;
const LEGEND_PITCH: f64 = 22.0;
/// Times are drawn on a log scale, within these seconds.
const TIMES: (f64, f64) = (1e-6, 1e7);
/// After Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] = [
    "#000000", "#e69f00", "#56b4e9", "#009e73", "#0072b2", "#d55e00", "#cc79a7",
];
const DASHES: [&str; 3] = ["none", "7 4", "2 3"];

/// One contender's line.
pub(crate) struct Curve<'a> {
    pub name: String,
    pub puzzles: usize,
    /// The times of the solved puzzles, in rising order.
    pub times: &'a [f64],
}

pub(crate) fn plot(curves: &[Curve]) -> String {
    let decade = |seconds: f64| seconds.clamp(TIMES.0, TIMES.1).log10();
    let decades = curves
        .iter()
        .flat_map(|curve| curve.times)
        .map(|&seconds| decade(seconds));
    let (low, high) = decades
        .minmax()
        .into_option()
        .map_or((-3, 0), |(low, high)| {
            (low.floor() as i32, high.floor() as i32 + 1)
        });
    let puzzles = curves
        .iter()
        .map(|curve| curve.puzzles)
        .max()
        .unwrap_or(0)
        .max(1);
    let x = |solved: usize| LEFT + WIDTH * solved as f64 / puzzles as f64;
    let y = |decade: f64| TOP + HEIGHT * (f64::from(high) - decade) / f64::from(high - low);

    let mut canvas = Canvas::default();
    for decade in low..=high {
        let (y, unit) = (y(decade.into()), decade.div_euclid(3).min(0));
        let label = format!(
            "{} {}",
            10_u64.pow((decade - 3 * unit) as u32),
            ["s", "ms", "µs"][unit.unsigned_abs() as usize]
        );
        canvas.add(format_args!(
            r##"<path d="M{LEFT} {y:.1}h{WIDTH}" stroke="#dddddd"/>"##
        ));
        canvas.text(
            (LEFT - 8.0, format!("{:.1}", y + 5.0)),
            r#"text-anchor="end""#,
            &label,
        );
    }
    let round_steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let step = round_steps
        .into_iter()
        .find(|&step| puzzles as u64 / step <= 10)
        .unwrap_or(1);
    for solved in (0..=puzzles).step_by(step as usize) {
        canvas.text(
            (format!("{:.1}", x(solved)), TOP + HEIGHT + 20.0),
            r#"text-anchor="middle""#,
            &solved.to_string(),
        );
    }
    canvas.text(
        (LEFT + WIDTH / 2.0, TOP + HEIGHT + 44.0),
        r#"text-anchor="middle""#,
        "puzzles solved",
    );
    canvas.text(
        (-(TOP + HEIGHT / 2.0), 16),
        r#"text-anchor="middle" transform="rotate(-90)""#,
        "time for one puzzle",
    );
    canvas.add(format_args!(
        r#"<rect x="{LEFT}" y="{TOP}" width="{WIDTH}" height="{HEIGHT}" fill="none" stroke="{INK}"/>"#
    ));

    let labels = curves
        .iter()
        .map(|curve| format!("{} ({})", curve.name, curve.times.len()))
        .collect_vec();
    for (index, (curve, label)) in curves.iter().zip(&labels).enumerate() {
        let (colour, dashes) = (
            COLOURS[index % COLOURS.len()],
            DASHES[index / COLOURS.len() % DASHES.len()],
        );
        let pen = format!(
            r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#
        );
        let points = (1..)
            .zip(curve.times)
            .map(|(solved, &seconds)| (x(solved).round(), y(decade(seconds)).round()))
            .dedup()
            .collect_vec();
        canvas.add(format_args!(
            r#"<polyline points="{}" {pen}/>"#,
            points.iter().map(|(x, y)| format!("{x},{y}")).join(" ")
        ));
        if let Some((x, y)) = points.last() {
            canvas.add(format_args!(
                r#"<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>"#
            ));
        }
        let row = TOP + 10.0 + index as f64 * LEGEND_PITCH;
        canvas.add(format_args!(
            r#"<path d="M{} {row}h28" {pen}/>"#,
            LEFT + WIDTH + 16.0
        ));
        canvas.text(
            (LEFT + WIDTH + 52.0, row + 5.0),
            &format!(r#"fill="{INK}""#),
            label,
        );
    }
    let legend_width = 64
        + 8 * labels
            .iter()
            .map(|label| label.chars().count())
            .max()
            .unwrap_or(0);
    let height = (TOP + HEIGHT + 58.0).max(2.0 * TOP + labels.len() as f64 * LEGEND_PITCH);
    canvas.finish((LEFT + WIDTH) as usize + legend_width, height as usize)
}
