//! What the plots share: a frame, an axis of time on a log scale, a line for each contender and a
//! legend.

use itertools::Itertools;

use crate::draw::svg::{Canvas, INK};

const LEFT: f64 = 90.0;
const TOP: f64 = 20.0;
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 360.0;
const LEGEND_PITCH: f64 = 22.0;
/// The room that the legend takes before its text, and for each character of that.
const LEGEND_INDENT: usize = 64;
const CHARACTER_WIDTH: usize = 8;
/// Times are drawn within these seconds.
const SHORTEST: f64 = 1e-6;
const LONGEST: f64 = 1e7;
/// After Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] = [
    "#000000", "#e69f00", "#56b4e9", "#009e73", "#0072b2", "#d55e00", "#cc79a7",
];
const DASHES: [&str; 3] = ["none", "7 4", "2 3"];

/// A point of a line.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// From 0 at the left of the frame to 1 at its right.
    pub along: f64,
    pub seconds: f64,
    pub dot: Option<Dot>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dot {
    Filled,
    Hollow,
}

pub(super) struct Chart {
    canvas: Canvas,
    /// The powers of ten, in seconds, at the bottom and at the top.
    low: i32,
    high: i32,
    lines: usize,
    longest_label: usize,
}

impl Chart {
    /// A chart with room for these times.
    pub fn new(times: impl Iterator<Item = f64>, along: &str, up: &str) -> Self {
        let (low, high) = match times.map(decade).minmax().into_option() {
            Some((low, high)) => (low.floor() as i32, high.floor() as i32 + 1),
            None => (-3, 0),
        };
        let mut chart = Self {
            canvas: Canvas::default(),
            low,
            high,
            lines: 0,
            longest_label: 0,
        };
        for power in low..=high {
            chart.rule(power);
        }
        let middle = r#"text-anchor="middle""#;
        let upright = format!(r#"{middle} transform="rotate(-90)""#);
        let canvas = &mut chart.canvas;
        canvas.text((LEFT + WIDTH / 2.0, TOP + HEIGHT + 44.0), middle, along);
        canvas.text((-(TOP + HEIGHT / 2.0), 16), &upright, up);
        canvas.add(format_args!(
            r#"<rect x="{LEFT}" y="{TOP}" width="{WIDTH}" height="{HEIGHT}" fill="none" stroke="{INK}"/>"#
        ));
        chart
    }

    fn rule(&mut self, power: i32) {
        let y = self.y(power.into());
        let thousands = power.div_euclid(3).min(0);
        let unit = ["s", "ms", "µs"][thousands.unsigned_abs() as usize];
        let label = format!("{} {unit}", 10_u64.pow((power - 3 * thousands) as u32));
        self.canvas.add(format_args!(
            r##"<path d="M{LEFT} {y:.1}h{WIDTH}" stroke="#dddddd"/>"##
        ));
        let place = (LEFT - 8.0, format!("{:.1}", y + 5.0));
        self.canvas.text(place, r#"text-anchor="end""#, &label);
    }

    /// Labels a place on the lower edge.
    pub fn tick(&mut self, along: f64, label: &str) {
        let place = (format!("{:.1}", x(along)), TOP + HEIGHT + 20.0);
        self.canvas.text(place, r#"text-anchor="middle""#, label);
    }

    pub fn line(&mut self, label: &str, spots: &[Spot]) {
        let colour = COLOURS[self.lines % COLOURS.len()];
        let dashes = DASHES[self.lines / COLOURS.len() % DASHES.len()];
        let pen = format!(
            r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#
        );
        let place = |spot: &Spot| (x(spot.along).round(), self.y(decade(spot.seconds)).round());
        let places = spots.iter().map(place).collect_vec();
        let points = places
            .iter()
            .dedup()
            .map(|(x, y)| format!("{x},{y}"))
            .join(" ");
        self.canvas
            .add(format_args!(r#"<polyline points="{points}" {pen}/>"#));
        for (spot, (x, y)) in spots.iter().zip(places) {
            let paint = match spot.dot {
                None => continue,
                Some(Dot::Filled) => format!(r#"r="3" fill="{colour}""#),
                Some(Dot::Hollow) => {
                    format!(r#"r="4" fill="white" stroke="{colour}" stroke-width="2""#)
                }
            };
            self.canvas
                .add(format_args!(r#"<circle cx="{x}" cy="{y}" {paint}/>"#));
        }

        let right = LEFT + WIDTH;
        let row = TOP + 10.0 + self.lines as f64 * LEGEND_PITCH;
        self.canvas.add(format_args!(
            r#"<path d="M{} {row}h28" {pen}/>"#,
            right + 16.0
        ));
        self.canvas.text(
            (right + 52.0, row + 5.0),
            &format!(r#"fill="{INK}""#),
            label,
        );
        self.lines += 1;
        self.longest_label = self.longest_label.max(label.chars().count());
    }

    pub fn finish(self) -> String {
        let width = (LEFT + WIDTH) as usize + LEGEND_INDENT + CHARACTER_WIDTH * self.longest_label;
        let legend_height = 2.0 * TOP + self.lines as f64 * LEGEND_PITCH;
        let height = (TOP + HEIGHT + 58.0).max(legend_height);
        self.canvas.finish(width, height as usize)
    }

    fn y(&self, decade: f64) -> f64 {
        TOP + HEIGHT * (f64::from(self.high) - decade) / f64::from(self.high - self.low)
    }
}

fn x(along: f64) -> f64 {
    LEFT + WIDTH * along
}

fn decade(seconds: f64) -> f64 {
    seconds.clamp(SHORTEST, LONGEST).log10()
}
