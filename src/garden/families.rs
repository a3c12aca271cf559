//! Families of gardens. Random ground almost never makes a front late, so some families build that.
//!
//! A seed must keep giving the same garden, so the order of the random draws here is fixed.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use crate::base::grid::Size;
use crate::base::random::Rng;
use crate::garden::{Garden, Ground};

/// The judge's limit on the doses of one colour.
const JUDGE_DOSES: usize = 5;

/// The sites of a clustered garden are this near to one cell.
const CLUSTER_RADIUS: usize = 3;
/// A maze gets up to one opening for this many cells, which gives it loops.
const CELLS_PER_OPENING: usize = 12;
/// What [`any_family`] draws from. Mirrored gardens have the latest fronts, and so count twice.
const FAMILIES: [Family; 6] = [
    Family::Open,
    Family::Clustered,
    Family::Maze,
    Family::Corridor,
    Family::Mirrored,
    Family::Mirrored,
];

/// How many sites a garden has, and how many doses of each colour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Doses {
    pub sites: usize,
    pub greens: usize,
    pub reds: usize,
}

/// Exactly this share of lakes, as far as the sites leave room, and sites anywhere.
pub(crate) fn scattered(rng: &mut Rng, size: Size, lakes: f64, doses: Doses) -> Garden {
    let lakes = ((lakes * size.area() as f64).round() as usize).min(size.area() - doses.sites);
    let mut ground = vec![Ground::Land; size.area()];
    ground[..doses.sites].fill(Ground::Site);
    ground[doses.sites..][..lakes].fill(Ground::Lake);
    ground.shuffle(rng);
    Garden::new(size.rows, size.columns, ground, doses.greens, doses.reds)
        .expect("the caller has checked the request")
}

/// The kinds of ground that [`of_family`] lays out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Family {
    Open,
    Clustered,
    Maze,
    Corridor,
    Mirrored,
}

/// A garden of this size or its transpose, with up to `sites` sites and doses that the judge
/// allows.
pub(crate) fn of_family(rng: &mut Rng, family: Family, size: Size, sites: usize) -> Garden {
    let mut plot = Plot::flooded(rng, size);
    plot.lay_out(family, sites);
    plot.finish(sites)
}

/// A garden of any family, with 2 to `max_side` cells a side and doses that the judge allows.
pub(crate) fn any_family(rng: &mut Rng, max_side: usize, max_sites: usize) -> Garden {
    let rows = random_side(rng, max_side);
    let columns = random_side(rng, max_side);
    let size = Size::new(rows, columns);
    let sites = rng.random_range(2..=max_sites.min(size.area()));
    let family = FAMILIES[rng.random_range(0..FAMILIES.len() as u32) as usize];
    let mut plot = Plot::flooded(rng, size);
    plot.lay_out(family, sites);
    if plot.rng.random() {
        plot.mutate();
    }
    plot.finish(max_sites)
}

/// A small garden that is full of sites, so that ties meet other ties. It has up to `max_area` cells.
pub(crate) fn crowded(rng: &mut Rng, max_area: usize, max_sites: usize) -> Garden {
    let rows = random_side(rng, max_area.isqrt());
    let columns = random_side(rng, max_area / rows);
    let size = Size::new(rows, columns);
    let mut plot = Plot::flooded(rng, size);
    plot.ground.fill(Ground::Land);
    for _ in 0..plot.rng.random_range(0..=size.area() / 4) {
        plot.ground[plot.rng.random_range(0..size.area())] = Ground::Lake;
    }
    let sites = plot.rng.random_range(3..=max_sites);
    plot.add_sites(plot.cells(|ground| ground == Ground::Land), sites);
    plot.finish(max_sites)
}

/// Mostly a long one.
fn random_side(rng: &mut Rng, max_side: usize) -> usize {
    let is_long = rng.random_ratio(2, 3);
    let shortest = if is_long { max_side * 2 / 3 } else { 0 };
    rng.random_range(shortest..=max_side).max(2)
}

/// Whether a cell has the same colour on a chessboard as the first.
fn is_even(size: Size, cell: usize) -> bool {
    let (row, column) = size.position(cell);
    (row + column).is_multiple_of(2)
}

/// A garden in the making.
struct Plot<'a> {
    rng: &'a mut Rng,
    size: Size,
    ground: Vec<Ground>,
}

impl<'a> Plot<'a> {
    fn flooded(rng: &'a mut Rng, size: Size) -> Self {
        Self {
            rng,
            size,
            ground: vec![Ground::Lake; size.area()],
        }
    }

    fn lay_out(&mut self, family: Family, sites: usize) {
        match family {
            Family::Open => self.open_field(sites, self.size.rows.max(self.size.columns)),
            Family::Clustered => self.open_field(sites, CLUSTER_RADIUS),
            Family::Maze => self.maze(sites),
            Family::Corridor => self.corridor(),
            Family::Mirrored => self.mirrored(),
        }
    }

    fn cells(&self, wanted: impl Fn(Ground) -> bool) -> Vec<usize> {
        (0..self.size.area())
            .filter(|&cell| wanted(self.ground[cell]))
            .collect()
    }

    /// Sites on one colour of the chessboard can meet in a cell; others only meet across an edge.
    fn add_sites(&mut self, mut cells: Vec<usize>, sites: usize) {
        if self.rng.random_ratio(2, 3) {
            cells.retain(|&cell| is_even(self.size, cell));
        }
        self.make_sites(&cells, sites);
    }

    /// Turns so many of `cells` into sites.
    fn make_sites(&mut self, cells: &[usize], sites: usize) {
        for &site in cells.sample(self.rng, sites) {
            self.ground[site] = Ground::Site;
        }
    }

    /// Random lakes, and sites within `radius` of one cell.
    fn open_field(&mut self, sites: usize, radius: usize) {
        // The range starts below 0, so that some fields have no lake at all.
        let lakes = self.rng.random_range(-0.1..0.45_f64).max(0.0);
        self.ground.fill_with(|| {
            if self.rng.random_bool(lakes) {
                Ground::Lake
            } else {
                Ground::Land
            }
        });
        let centre = self.rng.random_range(0..self.size.area());
        self.add_sites(self.size.around(centre, radius).collect(), sites);
    }

    /// Digs a tree of passages from `start` through the first `width` columns. Returns its far end.
    fn dig(&mut self, start: usize, width: usize) -> usize {
        self.ground[start] = Ground::Land;
        let mut path = vec![start];
        let mut farthest = (0, start);
        while let Some(&cell) = path.last() {
            farthest = farthest.max((path.len(), cell));
            let is_lake = |cell: usize| self.ground[cell] == Ground::Lake;
            let touches_only_here = |next: usize| {
                self.size
                    .neighbours(next)
                    .all(|side| side == cell || is_lake(side))
            };
            let ways = self.size.neighbours(cell).filter(|&next| {
                next % self.size.columns < width && is_lake(next) && touches_only_here(next)
            });
            if let Some(next) = ways.choose(self.rng) {
                self.ground[next] = Ground::Land;
                path.push(next);
            } else {
                path.pop();
            }
        }
        let (_, end) = farthest;
        end
    }

    /// Digs every other row, and joins those at alternate ends. Returns the far end.
    fn dig_serpentine(&mut self) -> usize {
        let Size { rows, columns } = self.size;
        let mut end = 0;
        for row in 0..rows {
            let is_whole_row = row % 2 == 0;
            let runs_right = row % 4 < 2;
            let first = if is_whole_row { 0 } else { columns - 1 };
            for along in first..columns {
                let column = if runs_right {
                    along
                } else {
                    columns - 1 - along
                };
                end = row * columns + column;
                self.ground[end] = Ground::Land;
            }
        }
        end
    }

    fn maze(&mut self, sites: usize) {
        self.dig(0, self.size.columns);
        for _ in 0..self
            .rng
            .random_range(0..=self.size.area() / CELLS_PER_OPENING)
        {
            self.ground[self.rng.random_range(0..self.size.area())] = Ground::Land;
        }
        self.add_sites(self.cells(|ground| ground == Ground::Land), sites);
    }

    /// Two sites at the ends of a long winding way, so that the one flower comes very late.
    fn corridor(&mut self) {
        let end = if self.rng.random() {
            self.dig(0, self.size.columns)
        } else {
            self.dig_serpentine()
        };
        // The two colours meet in a cell only if both sites are even.
        let mut sides = self.size.neighbours(end);
        let last_site = match sides.find(|&side| self.ground[side] == Ground::Land) {
            Some(before_end) if !is_even(self.size, end) => before_end,
            _ => end,
        };
        self.ground[last_site] = Ground::Site;
        self.ground[0] = Ground::Site;
    }

    /// Two mirrored mazes beside a straight lane. The lane is a short cut for distances, but the
    /// colours meet in it and plug it with flowers, so fronts arrive long after any distance says.
    fn mirrored(&mut self) {
        let lane = (self.size.columns - 1) / 2;
        let columns = self.size.columns;
        let start_row = self.rng.random_range(0..self.size.rows);
        let start_column = self.rng.random_range(0..lane.max(1));
        let start = start_row * columns + start_column;
        let end = self.dig(start, lane);
        self.ground[start] = Ground::Site;
        if self.rng.random_ratio(1, 4) {
            self.ground[end] = Ground::Site;
        }
        for row in self.ground.chunks_mut(columns) {
            for column in 0..lane {
                row[2 * lane - column] = row[column];
            }
            row[lane] = Ground::Land;
        }
    }

    /// Changes a few cells that are not sites.
    fn mutate(&mut self) {
        const GROUNDS: [Ground; 4] = [Ground::Lake, Ground::Land, Ground::Land, Ground::Site];
        for _ in 0..self.rng.random_range(1..=4) {
            let cell = self.rng.random_range(0..self.size.area());
            if self.ground[cell] != Ground::Site {
                self.ground[cell] = GROUNDS[self.rng.random_range(0..GROUNDS.len())];
            }
        }
    }

    /// Brings the number of sites within bounds, picks the doses, and turns half the gardens over.
    fn finish(mut self, max_sites: usize) -> Garden {
        let sites = self.limit_sites(max_sites);
        let greens = self.rng.random_range(1..=JUDGE_DOSES.min(sites - 1));
        let most_reds = JUDGE_DOSES.min(sites - greens);
        let reds = if self.rng.random_ratio(1, 3) {
            most_reds
        } else {
            self.rng.random_range(1..=most_reds)
        };
        if self.rng.random() {
            self.transpose();
        }
        Garden::new(self.size.rows, self.size.columns, self.ground, greens, reds)
            .expect("sites and doses were chosen within bounds")
    }

    /// Leaves 2 to `max_sites` sites, and returns their number.
    fn limit_sites(&mut self, max_sites: usize) -> usize {
        let mut sites = self.cells(|ground| ground == Ground::Site);
        sites.shuffle(self.rng);
        for &surplus in sites.iter().skip(max_sites) {
            self.ground[surplus] = Ground::Land;
        }
        let others = self.cells(|ground| ground != Ground::Site);
        self.make_sites(&others, 2_usize.saturating_sub(sites.len()));
        sites.len().clamp(2, max_sites)
    }

    fn transpose(&mut self) {
        let Size { rows, columns } = self.size;
        self.ground = (0..rows * columns)
            .map(|cell| self.ground[cell % rows * columns + cell / rows])
            .collect();
        self.size = Size::new(columns, rows);
    }
}
