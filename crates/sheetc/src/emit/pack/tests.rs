//! Tests of the pack and its hashes.
