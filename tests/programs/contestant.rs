//! A contestant's program with one chosen fault, for the tests of `compare`, `stress` and `suite`.
//!
//! It uses only the standard library, so the tests can build it with plain `rustc`.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["garden", fault] => println!("{}", Garden::read(fault).best()),
        ["light-up", fault] => light_up(fault),
        ["say", text] => {
            drop(read_numbers());
            println!("{text}");
        }
        ["say-unread", text, ..] => println!("{text}"),
        ["print", file] => std::io::stdout()
            .write_all(&std::fs::read(file).unwrap())
            .unwrap(),
        ["crash", ..] => std::process::abort(),
        ["panic"] => {
            (0..20_000).for_each(|step| eprintln!("step {step}"));
            panic!("the last words");
        }
        ["hang", ..] => std::thread::sleep(Duration::from_secs(600)),
        ["spin"] => while !std::hint::black_box(false) {},
        ["flood"] => while std::io::stdout().write_all(&[b'1'; 4096]).is_ok() {},
        ["leave-child", id_file] => leave_child(id_file),
        _ => panic!("unknown arguments {arguments:?}"),
    }
}

fn read_numbers() -> impl Iterator<Item = i32> {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    text.split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect::<Vec<_>>()
        .into_iter()
}

#[expect(
    clippy::zombie_processes,
    reason = "leaving the child behind is the fault"
)]
fn leave_child(id_file: &str) {
    let child = Command::new(std::env::current_exe().unwrap())
        .arg("hang")
        .stdin(Stdio::null())
        .spawn()
        .unwrap();
    std::fs::write(id_file, child.id().to_string()).unwrap();
}

fn beside(cell: usize, rows: usize, columns: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (cell / columns, cell % columns);
    let sides = [
        (row > 0).then(|| cell - columns),
        (column > 0).then(|| cell - 1),
        (column + 1 < columns).then_some(cell + 1),
        (row + 1 < rows).then_some(cell + columns),
    ];
    sides.into_iter().flatten()
}

const GREEN: u8 = 1;
const RED: u8 = 2;
const BOTH: u8 = GREEN | RED;

struct Garden<'a> {
    fault: &'a str,
    /// The land beside each cell of land.
    neighbours: Vec<Vec<usize>>,
    sites: Vec<usize>,
    doses: [usize; 2],
    last_second: usize,
}

impl<'a> Garden<'a> {
    fn read(fault: &'a str) -> Self {
        let mut numbers = read_numbers().map(|number| number as usize);
        let [rows, columns, greens, reds] = [(); 4].map(|()| numbers.next().unwrap());
        let ground: Vec<_> = numbers.collect();
        let land_beside = |cell| {
            beside(cell, rows, columns)
                .filter(|&side| ground[side] > 0 && ground[cell] > 0)
                .collect()
        };
        let neighbours = (0..ground.len()).map(land_beside).collect();
        let sites = (0..ground.len())
            .filter(|&cell| ground[cell] == 2)
            .collect();
        let mut garden = Self {
            fault,
            neighbours,
            sites,
            doses: [greens, reds],
            last_second: usize::MAX,
        };
        garden.last_second = match fault {
            "time-stops-at-diameter" => (0..ground.len())
                .map(|cell| garden.spread(&[(cell, GREEN)]).1)
                .max()
                .unwrap(),
            "time-stops-at-rows-plus-columns" => rows + columns,
            _ => usize::MAX,
        };
        garden
    }

    fn best(&self) -> usize {
        self.place(0, self.doses, &mut Vec::new())
    }

    fn place(&self, next: usize, left: [usize; 2], seeds: &mut Vec<(usize, u8)>) -> usize {
        let Some(&site) = self.sites.get(next) else {
            return if left == [0, 0] || self.fault == "doses-left-over" {
                self.spread(seeds).0
            } else {
                0
            };
        };
        let mut best = self.place(next + 1, left, seeds);
        for (index, colour) in [GREEN, RED]
            .into_iter()
            .enumerate()
            .filter(|&(index, _)| left[index] > 0)
        {
            let mut left = left;
            left[index] -= 1;
            seeds.push((site, colour));
            best = best.max(self.place(next + 1, left, seeds));
            seeds.pop();
        }
        best
    }

    /// The flowers, and the last second in which a cell was reached.
    fn spread(&self, seeds: &[(usize, u8)]) -> (usize, usize) {
        let mut arrival = vec![usize::MAX; self.neighbours.len()];
        let mut colours = vec![0; self.neighbours.len()];
        seeds
            .iter()
            .for_each(|&(cell, colour)| (arrival[cell], colours[cell]) = (0, colour));
        let mut queue: Vec<_> = seeds.iter().map(|&(cell, _)| cell).collect();
        let mut next = 0;
        while let Some(&cell) = queue
            .get(next)
            .filter(|&&cell| arrival[cell] < self.last_second)
        {
            next += 1;
            let passes = match (colours[cell], self.fault) {
                (BOTH, "ties-are-flowers") => BOTH,
                (BOTH, "flowers-spread") => GREEN,
                (BOTH, _) => continue,
                (colour, _) => colour,
            };
            for &side in &self.neighbours[cell] {
                if arrival[side] == usize::MAX {
                    arrival[side] = arrival[cell] + 1;
                    queue.push(side);
                }
                if arrival[side] == arrival[cell] + 1 {
                    colours[side] |= passes;
                }
            }
        }
        (
            colours.iter().filter(|&&colour| colour == BOTH).count(),
            queue.last().map_or(0, |&cell| arrival[cell]),
        )
    }
}

const WHITE: i32 = -2;

fn light_up(fault: &str) {
    let mut numbers = read_numbers();
    let mut bulbs = [false; 49];
    let boards = numbers.next().unwrap();
    for _ in 0..boards {
        let side = numbers.next().unwrap() as usize;
        match (fault, side) {
            ("slow", 1) => std::thread::sleep(Duration::from_millis(2600)),
            ("slow", _) => std::thread::sleep(Duration::from_secs(600)),
            ("few-boards", _) => assert!(boards < 3, "too many boards"),
            ("thirteen-boards", _) => assert_ne!(boards, 13),
            _ => {}
        }
        let tiles: Vec<_> = numbers.by_ref().take(side * side).collect();
        let stale = bulbs;
        bulbs = [false; 49];
        Board {
            side,
            tiles: &tiles,
            ignores_zeros: fault == "zeros-ignored",
        }
        .search(0, &mut bulbs);
        for (cell, (&bulb, &old)) in bulbs.iter().zip(&stale).take(side * side).enumerate() {
            let bulb = bulb || (old && fault == "answer-not-cleared");
            print!(
                "{}{}",
                u8::from(bulb),
                if (cell + 1) % side == 0 { '\n' } else { ' ' }
            );
        }
    }
}

struct Board<'a> {
    side: usize,
    tiles: &'a [i32],
    ignores_zeros: bool,
}

impl Board<'_> {
    fn sight(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (row, column, side) = (cell / self.side, cell % self.side, self.side);
        let ray = |cells: Vec<usize>| {
            cells
                .into_iter()
                .take_while(|&cell| self.tiles[cell] == WHITE)
        };
        ray((0..=column)
            .rev()
            .map(|column| row * side + column)
            .collect())
        .chain(ray((column..side)
            .map(|column| row * side + column)
            .collect()))
        .chain(ray((0..row).rev().map(|row| row * side + column).collect()))
        .chain(ray((row..side).map(|row| row * side + column).collect()))
    }

    /// Whether the choices for the cells before `next` already break a rule.
    fn is_lost(&self, next: usize, bulbs: &[bool]) -> bool {
        let may_hold = |cell: usize| bulbs[cell] || (cell >= next && self.tiles[cell] == WHITE);
        self.tiles.iter().enumerate().any(|(cell, &tile)| {
            let sides = || beside(cell, self.side, self.side);
            let (have, could) = (
                sides().filter(|&side| bulbs[side]).count(),
                sides().filter(|&s| may_hold(s)).count(),
            );
            match tile {
                WHITE => !self.sight(cell).any(may_hold),
                0 if self.ignores_zeros => false,
                _ => tile >= 0 && !(have..=could).contains(&(tile as usize)),
            }
        })
    }

    fn search(&self, next: usize, bulbs: &mut [bool]) -> bool {
        if self.is_lost(next, bulbs) {
            return false;
        } else if next == self.tiles.len() {
            return true;
        }
        if self.tiles[next] == WHITE && !self.sight(next).any(|cell| bulbs[cell]) {
            bulbs[next] = true;
            if self.search(next + 1, bulbs) {
                return true;
            }
            bulbs[next] = false;
        }
        self.search(next + 1, bulbs)
    }
}
