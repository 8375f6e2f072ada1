//! Each fast path against its plain twin, and the spans of findings.

mod fast_paths;
mod fixture;
mod spans;
