//! Finds terms that cover every flower of every placement.
//!
//! A *job* is a cell with some sites used and some unused. The first jobs are the ways in which a
//! cell can be a tie. A job plays out its used sites alone, and finds the *suspects*: the other
//! sites that could change the cell's fate. With no suspect used, the cell fares as in that play,
//! which gives the terms. Otherwise some suspect is the first to be used, and each such case is a
//! further job. A job that is too deep becomes a term without colours.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;

use crate::base::bits::members;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::platform::on_threads;
use crate::garden::native::exhaustive::ties::Distances;
use crate::garden::native::play::field::Field;
use crate::garden::native::play::single::{Colourings, MOST_AT_ONCE, NEVER, green_lanes};

/// The cells of all plays together.
const MOST_PLAYED: usize = 250_000_000;
/// And of the plays that threads share at a time.
const CELLS_IN_A_BATCH: usize = 3_000_000;
const MOST_JOBS: usize = 2_000_000;
/// A set with no more flowers than this may widen terms that it does not match exactly, so as to
/// add none.
const FEW_FLOWERS: usize = 8;

/// It is met if its sites are used, in its colours or their swap, and no site of `kill` is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub sites: u64,
    /// None of the sites, if any colours will do.
    pub green: u64,
    pub kill: u64,
}

#[derive(Clone, Copy)]
struct Job {
    used: u64,
    unused: u64,
    cell: usize,
}

/// A site as a cell sees it.
#[derive(Clone, Copy)]
struct Near {
    site: u64,
    distance: u16,
    /// The sites that are no farther away.
    ball: u64,
}

/// A cell that flowers in some colourings of a play, unless a site of `kill` is used.
struct Flowering {
    cell: usize,
    kill: u64,
    colourings: u64,
}

/// What the jobs of one set of used sites give.
struct Harvest {
    used: u64,
    /// The colourings that the doses allow.
    legal: u64,
    may_widen: bool,
    flowerings: Vec<Flowering>,
    jobs: Vec<Job>,
}

/// One thread's memory.
struct Cover<'a> {
    field: &'a Field,
    doses: [usize; 2],
    /// For each cell, the sites that can reach it, from the nearest.
    nearest: &'a [Vec<Near>],
    played: Colourings<'a>,
    /// For each cell that is late in a play, that play's sites and the suspects of the cell's
    /// region.
    regions: Vec<(u64, u64)>,
}

/// The terms of each cell.
pub(super) fn terms(
    field: &Field,
    doses: [usize; 2],
    threads: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Term>>, Stop> {
    let (distances, cells) = (Distances::new(field, budget)?, field.is_land.len());
    let nearest = &(0..cells)
        .map(|cell| by_distance(distances.to(cell)))
        .collect_vec();
    let cover = || Cover {
        field,
        doses,
        nearest,
        played: Colourings::new(field),
        regions: vec![(0, 0); cells],
    };
    let (first, mut terms) = (cover(), vec![Vec::new(); cells]);
    let mut jobs = (0..cells).flat_map(|cell| first.ties(cell)).collect_vec();
    let (mut plays, mut earlier_jobs) = (0, 0);
    while !jobs.is_empty() {
        let mut next = Vec::new();
        jobs.sort_by_key(|job| job.used);
        let sets = jobs
            .chunk_by(|a, b| a.used == b.used)
            .sorted_by_key(|jobs| std::cmp::Reverse(jobs.len()))
            .collect_vec();
        for batch in sets.chunks(CELLS_IN_A_BATCH.div_ceil(cells)) {
            if jobs[0].used.count_ones() as usize > MOST_AT_ONCE
                || plays * cells > MOST_PLAYED
                || earlier_jobs + next.len() > MOST_JOBS
            {
                for job in batch.iter().copied().flatten() {
                    terms[job.cell].push(Term {
                        sites: job.used,
                        green: 0,
                        kill: job.unused,
                    });
                }
                continue;
            }
            plays += batch.len();
            let work = |cover: &mut Cover, jobs: &&[Job]| budget.check().map(|()| cover.work(jobs));
            for harvest in share_out(batch, threads, budget, cover, work)? {
                harvest.add_to(&mut terms);
                next.extend(harvest.jobs);
            }
        }
        earlier_jobs += next.len();
        jobs = next;
    }
    Ok(terms)
}

/// Does each task on some thread, with that thread's memory. The results keep their order.
fn share_out<T: Sync, M, R: Send>(
    tasks: &[T],
    threads: usize,
    budget: &Budget,
    memory: impl Fn() -> M + Sync,
    work: impl Fn(&mut M, &T) -> Result<R, Stop> + Sync,
) -> Result<Vec<R>, Stop> {
    let next = AtomicUsize::new(0);
    let one_thread = || -> Result<Vec<_>, Stop> {
        let (mut memory, numbers) = (
            memory(),
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)),
        );
        numbers
            .map_while(|number| {
                Some(work(&mut memory, tasks.get(number)?).map(|result| (number, result)))
            })
            .collect()
    };
    let done: Vec<_> = on_threads(threads.min(tasks.len()), || budget.metered(one_thread))
        .into_iter()
        .try_collect()?;
    Ok(done
        .into_iter()
        .kmerge_by(|a, b| a.0 < b.0)
        .map(|(_, result)| result)
        .collect())
}

fn by_distance(distances: impl Iterator<Item = u16>) -> Vec<Near> {
    let reaching = distances
        .enumerate()
        .filter(|&(_, distance)| distance != NEVER);
    let mut nearest = reaching
        .map(|(site, distance)| Near {
            site: 1 << site,
            distance,
            ball: 0,
        })
        .collect_vec();
    nearest.sort_by_key(|near| near.distance);
    let mut ball = 0;
    for ring in nearest.chunk_by_mut(|a, b| a.distance == b.distance) {
        ball |= ring.iter().map(|near| near.site).sum::<u64>();
        ring.iter_mut().for_each(|near| near.ball = ball);
    }
    nearest
}

impl Cover<'_> {
    fn leaves_enough(&self, unused: u64) -> bool {
        self.field.sites.len() - unused.count_ones() as usize >= self.doses[0] + self.doses[1]
    }

    /// A job for each pair that can be the cell's first two used sites, at one distance.
    fn ties(&self, cell: usize) -> Vec<Job> {
        let (mut jobs, mut nearer) = (Vec::new(), 0);
        for (place, first) in self.nearest[cell].iter().enumerate() {
            let mut unused = nearer;
            for second in self.nearest[cell][place + 1..]
                .iter()
                .take_while(|second| second.distance == first.distance)
            {
                jobs.extend(self.leaves_enough(unused).then_some(Job {
                    used: first.site | second.site,
                    unused,
                    cell,
                }));
                unused |= second.site;
            }
            nearer |= first.site;
        }
        jobs
    }

    /// Does the jobs of one set of used sites.
    fn work(&mut self, jobs: &[Job]) -> Harvest {
        let (mut flowerings, mut next) = (Vec::new(), Vec::new());
        self.played.play(jobs[0].used, self.doses);
        let may_widen = jobs
            .iter()
            .filter(|job| self.played.fates[job.cell].flowers != 0)
            .count()
            <= FEW_FLOWERS;
        for &Job {
            used,
            mut unused,
            cell,
        } in jobs
        {
            let suspects = self.suspects(cell, used) & !used;
            if self.played.fates[cell].flowers != 0 && self.leaves_enough(unused | suspects) {
                flowerings.push(Flowering {
                    cell,
                    kill: unused | suspects,
                    colourings: self.played.fates[cell].flowers,
                });
            }
            let open = if (used.count_ones() as usize) < self.doses[0] + self.doses[1] {
                suspects & !unused
            } else {
                0
            };
            for near in self.nearest[cell]
                .iter()
                .filter(|near| near.site & open != 0)
                .take(open.count_ones() as usize)
            {
                next.extend(self.leaves_enough(unused).then_some(Job {
                    used: used | near.site,
                    unused,
                    cell,
                }));
                unused |= near.site;
            }
        }
        Harvest {
            used: jobs[0].used,
            legal: self.played.legal,
            may_widen,
            flowerings,
            jobs: next,
        }
    }

    /// The sites no farther than the nearest used one, if every colouring reaches the cell at that
    /// distance.
    fn ball_if_on_time(&self, cell: usize, used: u64) -> Option<u64> {
        let (near, fate) = (
            self.nearest[cell]
                .iter()
                .find(|near| near.site & used != 0)?,
            self.played.fates[cell],
        );
        (fate.dry == 0 && fate.latest == near.distance).then_some(near.ball)
    }

    /// A late cell can be changed from any site in its region of late cells, or by way of that
    /// region's border.
    fn suspects(&mut self, cell: usize, used: u64) -> u64 {
        if let Some(ball) = self.ball_if_on_time(cell, used) {
            return ball;
        } else if self.regions[cell].0 != used {
            let (mut region, mut next, mut suspects) = (vec![cell], 0, 0);
            self.regions[cell].0 = used;
            while let Some(&inner) = region.get(next) {
                next += 1;
                suspects |= self.nearest[inner]
                    .first()
                    .filter(|near| near.distance == 0)
                    .map_or(0, |near| near.site);
                for side in self.field.sides(inner) {
                    if !self.field.is_land[side] || self.regions[side].0 == used {
                        continue;
                    } else if let Some(ball) = self.ball_if_on_time(side, used) {
                        suspects |= ball;
                    } else {
                        self.regions[side].0 = used;
                        region.push(side);
                    }
                }
            }
            region
                .into_iter()
                .for_each(|inner| self.regions[inner].1 = suspects);
        }
        let fate = self.played.fates[cell];
        let in_time = self.nearest[cell]
            .iter()
            .take_while(|near| fate.dry != 0 || near.distance <= fate.latest)
            .last();
        self.regions[cell].1 & in_time.map_or(0, |near| near.ball)
    }
}

impl Harvest {
    fn add_to(&self, terms: &mut [Vec<Term>]) {
        let greens = green_lanes(self.used);
        self.flowerings
            .iter()
            .for_each(|flowering| self.cover(flowering, &greens, &mut terms[flowering.cell]));
    }

    /// Taking sites out of an older term's `kill` only ever covers more.
    fn cover(
        &self,
        &Flowering {
            kill, colourings, ..
        }: &Flowering,
        greens: &[u64; 64],
        terms: &mut Vec<Term>,
    ) {
        let (
            &Self {
                used,
                legal,
                may_widen,
                ..
            },
            mut uncovered,
            mut similar,
        ) = (self, colourings, Vec::new());
        for (place, term) in terms
            .iter()
            .enumerate()
            .filter(|(_, term)| term.sites & !used == 0)
        {
            let coloured = members(if term.green == 0 { 0 } else { term.sites });
            let [same, swapped] = coloured.fold([!0, !0], |[same, swapped], site| {
                let agree = if term.green >> site & 1 == 1 {
                    greens[site]
                } else {
                    !greens[site]
                };
                [same & agree, swapped & !agree]
            });
            match (term.kill & !kill).count_ones() {
                0 => uncovered &= !(same | swapped),
                lost => similar.push((lost, place, same | swapped)),
            }
        }
        similar.retain(|(_, _, met)| met & uncovered != 0);
        similar.sort_unstable();
        for (_, place, met) in similar {
            if met & uncovered != 0 && (may_widen || met & legal & !uncovered == 0) {
                uncovered &= !met;
                terms[place].kill &= kill;
            }
        }
        let green = |lane: usize| {
            members(used)
                .map(|site| (greens[site] >> lane & 1) << site)
                .sum()
        };
        terms.extend(members(uncovered).map(|lane| Term {
            sites: used,
            green: green(lane),
            kill,
        }));
    }
}
