//! Families of gardens. Random ground almost never makes a front late, so some families build that.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use crate::base::grid::Size;
use crate::base::random::Rng;
use crate::garden::{Garden, Ground};

/// The judge's limit on the doses of one colour.
const JUDGE_DOSES: usize = 5;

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
    let mut plot = Plot {
        size,
        ground: vec![Ground::Lake; size.area()],
        rng,
    };
    plot.lay_out(family, sites);
    plot.finish(sites)
}

/// A garden of any family, with 2 to `max_side` cells a side and doses that the judge allows.
pub(crate) fn any_family(rng: &mut Rng, max_side: usize, max_sites: usize) -> Garden {
    let mut side = || {
        if rng.random_ratio(2, 3) {
            rng.random_range(max_side * 2 / 3..=max_side)
        } else {
            rng.random_range(0..=max_side)
        }
    };
    let size = Size::new(side().max(2), side().max(2));
    let mut plot = Plot {
        size,
        ground: vec![Ground::Lake; size.area()],
        rng,
    };
    let sites = plot.rng.random_range(2..=max_sites.min(size.area()));
    let families = [
        Family::Open,
        Family::Clustered,
        Family::Maze,
        Family::Corridor,
        Family::Mirrored,
        Family::Mirrored,
    ];
    let family = families[plot.rng.random_range(0..6_u32) as usize];
    plot.lay_out(family, sites);
    if plot.rng.random() {
        plot.mutate();
    }
    plot.finish(max_sites)
}

struct Plot<'a> {
    rng: &'a mut Rng,
    size: Size,
    ground: Vec<Ground>,
}

impl Plot<'_> {
    fn lay_out(&mut self, family: Family, sites: usize) {
        match family {
            Family::Open => self.open_field(sites, self.size.rows.max(self.size.columns)),
            Family::Clustered => self.open_field(sites, 3),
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
            cells.retain(|cell| {
                (cell / self.size.columns + cell % self.size.columns).is_multiple_of(2)
            });
        }
        cells
            .sample(self.rng, sites)
            .for_each(|&site| self.ground[site] = Ground::Site);
    }

    /// Random lakes, and sites within `radius` of one cell.
    fn open_field(&mut self, sites: usize, radius: usize) {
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
        let (mut path, mut farthest) = (vec![start], (0, start));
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
            match ways.choose(self.rng) {
                Some(next) => {
                    self.ground[next] = Ground::Land;
                    path.push(next);
                }
                None => drop(path.pop()),
            }
        }
        farthest.1
    }

    fn maze(&mut self, sites: usize) {
        self.dig(0, self.size.columns);
        for _ in 0..self.rng.random_range(0..=self.size.area() / 12) {
            self.ground[self.rng.random_range(0..self.size.area())] = Ground::Land;
        }
        self.add_sites(self.cells(|ground| ground == Ground::Land), sites);
    }

    /// Two sites at the ends of a long winding way, so that the one flower comes very late.
    fn corridor(&mut self) {
        let end = if self.rng.random() {
            self.dig(0, self.size.columns)
        } else {
            let Size { rows, columns } = self.size;
            let way = (0..rows).flat_map(|row| {
                let along = if row % 2 == 0 {
                    0..columns
                } else {
                    columns - 1..columns
                };
                along.map(move |step| {
                    row * columns
                        + if row % 4 < 2 {
                            step
                        } else {
                            columns - 1 - step
                        }
                })
            });
            way.inspect(|&cell| self.ground[cell] = Ground::Land)
                .last()
                .unwrap_or(0)
        };
        let is_even = (end / self.size.columns + end % self.size.columns).is_multiple_of(2);
        let before_end = self
            .size
            .neighbours(end)
            .find(|&side| self.ground[side] == Ground::Land);
        self.ground[before_end.filter(|_| !is_even).unwrap_or(end)] = Ground::Site;
        self.ground[0] = Ground::Site;
    }

    /// Two mirrored mazes beside a straight lane. The lane is a short cut for distances, but the
    /// colours meet in it and plug it with flowers, so fronts arrive long after any distance says.
    fn mirrored(&mut self) {
        let lane = (self.size.columns - 1) / 2;
        let columns = self.size.columns;
        let start = self.rng.random_range(0..self.size.rows) * columns
            + self.rng.random_range(0..lane.max(1));
        let end = self.dig(start, lane);
        self.ground[start] = Ground::Site;
        if self.rng.random_ratio(1, 4) {
            self.ground[end] = Ground::Site;
        }
        for row in self.ground.chunks_mut(columns) {
            (0..lane).for_each(|column| row[2 * lane - column] = row[column]);
            row[lane] = Ground::Land;
        }
    }

    fn mutate(&mut self) {
        for _ in 0..self.rng.random_range(1..=4) {
            let cell = &mut self.ground[self.rng.random_range(0..self.size.area())];
            if *cell != Ground::Site {
                *cell = [Ground::Lake, Ground::Land, Ground::Land, Ground::Site]
                    [self.rng.random_range(0..4)];
            }
        }
    }

    /// Brings the number of sites within bounds, picks the doses, and turns half the gardens over.
    fn finish(mut self, max_sites: usize) -> Garden {
        let mut sites = self.cells(|ground| ground == Ground::Site);
        sites.shuffle(self.rng);
        sites
            .iter()
            .skip(max_sites)
            .for_each(|&site| self.ground[site] = Ground::Land);
        let others = self.cells(|ground| ground != Ground::Site);
        others
            .sample(self.rng, 2_usize.saturating_sub(sites.len()))
            .for_each(|&site| self.ground[site] = Ground::Site);
        let sites = sites.len().clamp(2, max_sites);
        let greens = self.rng.random_range(1..=JUDGE_DOSES.min(sites - 1));
        let most_reds = JUDGE_DOSES.min(sites - greens);
        let reds = if self.rng.random_ratio(1, 3) {
            most_reds
        } else {
            self.rng.random_range(1..=most_reds)
        };
        let Size {
            mut rows,
            mut columns,
        } = self.size;
        if self.rng.random() {
            self.ground = (0..rows * columns)
                .map(|cell| self.ground[cell % rows * columns + cell / rows])
                .collect();
            (rows, columns) = (columns, rows);
        }
        Garden::new(rows, columns, self.ground, greens, reds)
            .expect("sites and doses were chosen within bounds")
    }
}
