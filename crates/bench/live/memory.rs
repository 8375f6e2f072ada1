//! Prints the mebibytes that stay allocated after a pack is loaded over the built-in data.
//! Counting slows every allocation, so this is not the program that takes times.

use std::{alloc::System, env, fs};

#[global_allocator]
static HEAP: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

const MEBIBYTE: f64 = (1 << 20) as f64;

fn main() {
    let pack = fs::read(env::args().nth(1).unwrap()).unwrap();
    // A lookup builds the key's index, which counts too.
    live::Item0::get(1).unwrap();
    let before = HEAP.allocated();
    live::builtin::load(&pack).unwrap();
    live::Item0::get(1).unwrap();
    println!("{}", (HEAP.allocated() - before) as f64 / MEBIBYTE);
}
