//! Plots of contenders' times, as SVG. Both kinds are drawn on one `chart`.

pub(crate) mod cactus;
mod chart;
pub(crate) mod growth;
