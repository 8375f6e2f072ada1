//! Generates this crate's source from the sheets, before cargo compiles it.

use sheetc::{GenerateOptions, Language, Project};

fn main() {
    if let Err(error) = generate() {
        println!("cargo::error={error}");
    }
}

fn generate() -> Result<(), sheetc::Error> {
    let report = Project::open("../sheets")?.check()?;
    // This names the inputs and shows the findings. An error among them fails the build.
    print!("{}", report.cargo_instructions(Language::English));
    if let Some(catalog) = report.catalog() {
        catalog.generate(&GenerateOptions::default())?;
    }
    // If the output is deleted, this brings it back.
    println!("cargo::rerun-if-changed=generated/.sheetc-files");
    Ok(())
}
