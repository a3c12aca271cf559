//! Pictures of boards, gardens and results, for a terminal and as SVG.

pub(crate) mod page;
mod picture;
pub(crate) mod plot;
mod scene;
pub(crate) mod svg;
mod tableau;
pub(crate) mod terminal;
mod window;

pub use picture::Picture;
pub use scene::Highlight;
pub(crate) use tableau::Tableau;
pub use terminal::Screen;
