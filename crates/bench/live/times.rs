//! Prints two times on a line: a live crate's, and then that of what it is compared with.
//!
//! `times read THREADS pinned|free` gives the nanoseconds of a field read, beside a packed crate's.
//! `times load PACK` gives the milliseconds of a load, beside serde_json's for the same rows.

use std::{env, fs, hint::black_box, sync::Barrier, thread, time::Instant};

use live::builtin::{load, pinned};
use serde::{Deserialize, Serialize};

const READ_ROUNDS: usize = 200;
const LOAD_ROUNDS: usize = 7;

/// A prime step through the rows visits each once, in a scattered order.
const STEP: usize = 7919;

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [own, other] = match &arguments[..] {
        [_, threads, mode] => reads(threads.parse().unwrap(), mode == "pinned"),
        [_, pack] => loads(&fs::read(pack).unwrap()),
        _ => panic!("unknown arguments"),
    };
    println!("{own} {other}");
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    // It is dropped after the time is taken.
    let _result = black_box(work());
    started.elapsed().as_secs_f64()
}

fn scattered<R: Copy>(rows: Vec<R>) -> Vec<R> {
    let positions = (0..rows.len()).map(|at| at * STEP % rows.len());
    positions.map(|at| rows[at]).collect()
}

/// The time of one read in the best round.
fn nanoseconds<R: Copy>(rows: &[R], read: impl Fn(R) -> i32) -> f64 {
    let mut best = f64::INFINITY;
    for _ in 0..READ_ROUNDS {
        let round = seconds(|| rows.iter().for_each(|row| _ = black_box(read(*row))));
        best = best.min(round);
    }
    best * 1e9 / rows.len() as f64
}

/// The figure of the slowest of some threads that start together.
fn slowest(threads: usize, measure: impl Fn() -> f64 + Sync) -> f64 {
    let start = Barrier::new(threads);
    thread::scope(|scope| {
        let mut running = Vec::new();
        for _ in 0..threads {
            running.push(scope.spawn(|| {
                start.wait();
                measure()
            }));
        }
        let figures = running.into_iter().map(|it| it.join().unwrap());
        figures.fold(0.0, f64::max)
    })
}

fn reads(threads: usize, is_pinned: bool) -> [f64; 2] {
    let live_rows = scattered(live::Item0::all().collect());
    let packed_rows = scattered(packed::Item0::all().collect());
    let read_live = || nanoseconds(&live_rows, live::Item0::price);
    let read_packed = || nanoseconds(&packed_rows, packed::Item0::price);
    let live = if is_pinned {
        slowest(threads, || pinned(read_live))
    } else {
        slowest(threads, read_live)
    };
    [live, slowest(threads, read_packed)]
}

fn loads(pack: &[u8]) -> [f64; 2] {
    let base = fs::read("base.pack").unwrap();
    let mut loading = f64::INFINITY;
    for _ in 0..LOAD_ROUNDS {
        load(&base).unwrap();
        loading = loading.min(seconds(|| load(pack).unwrap()));
    }
    let items: Vec<Item> = live::Item0::all().map(Item::of).collect();
    let json = serde_json::to_string(&items).unwrap();
    let mut parsing = f64::INFINITY;
    for _ in 0..LOAD_ROUNDS {
        let round = seconds(|| serde_json::from_str::<Vec<Item>>(&json).unwrap());
        parsing = parsing.min(round);
    }
    [loading * 1e3, parsing * 1e3]
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Grade {
    Common,
    Rare,
    Epic,
    Legendary,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Element {
    Fire,
    Water,
    Earth,
    Wind,
}

/// A row as a game without sheetc would hold it.
#[derive(Serialize, Deserialize)]
struct Item {
    id: i32,
    level: i32,
    price: i32,
    attack: i32,
    defense: i32,
    health: i32,
    stack: i32,
    durability: i32,
    weight: f32,
    speed: f32,
    range: f32,
    chance: f32,
    scale: f32,
    name: String,
    description: String,
    icon: String,
    model: String,
    grade: Grade,
    element: Element,
    skill: String,
}

impl Item {
    fn of(row: live::Item0) -> Self {
        Self {
            id: row.id(),
            level: row.level(),
            price: row.price(),
            attack: row.attack(),
            defense: row.defense(),
            health: row.health(),
            stack: row.stack(),
            durability: row.durability(),
            weight: row.weight(),
            speed: row.speed(),
            range: row.range(),
            chance: row.chance(),
            scale: row.scale(),
            name: row.name().into(),
            description: row.description().into(),
            icon: row.icon().into(),
            model: row.model().into(),
            grade: serde_json::from_value(row.grade().name().into()).unwrap(),
            element: serde_json::from_value(row.element().name().into()).unwrap(),
            skill: row.skill().id().into(),
        }
    }
}
