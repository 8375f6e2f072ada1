//! Loading a pack in C#, beside System.Text.Json reading the same rows.

use std::{fs, path::Path, process::Command};

use crate::Outcome;
use crate::measure::{Job, printed_figures, verdict};
use crate::workload::Workload;

const MOST_LOAD_OVER_JSON: f64 = 1.0;

const WORKLOAD: Workload = Workload::CSV;
const TARGET: &str = "targets.unity = { language = 'csharp', out = 'program/generated' }";

const PROGRAM: [(&str, &str); 2] = [
    ("Load.csproj", include_str!("../csharp/Load.csproj")),
    ("Load.cs", include_str!("../csharp/Load.cs")),
];

/// The program needs no package, so NuGet is given a folder with none as its only source.
const BUILD: &str = "build --configuration Release --disable-build-servers --source . --output bin";

pub fn run(sheetc: &Path, folder: &Path) -> Outcome<()> {
    println!("Loading 100,000 rows in C#");
    if Job::new("dotnet", Path::new("."), "--version")
        .run()
        .is_err()
    {
        println!("  skipped, since no .NET SDK is on PATH");
        return Ok(());
    }
    let project = WORKLOAD.make(folder)?;
    let program = project.join("program");
    fs::write(project.join("sheetc.toml"), WORKLOAD.schema(TARGET, &[]))?;
    Job::new(sheetc, &project, "generate --target unity").run()?;
    let mut export = Command::new(sheetc);
    let exported = export.arg("export").current_dir(&project).output()?;
    fs::write(program.join("export.json"), exported.stdout)?;
    for (name, text) in PROGRAM {
        fs::write(program.join(name), text)?;
    }
    Job::new("dotnet", &program, BUILD).run()?;

    let pack = load_times(&program, "pack")?;
    let json = load_times(&program, "json")?;
    for ((which, pack), json) in ["first", "best"].iter().zip(pack).zip(json) {
        let what = format!("{which} load, {pack:.0} ms / System.Text.Json's {json:.0} ms");
        verdict(&what, pack / json, MOST_LOAD_OVER_JSON);
    }
    Ok(())
}

/// The milliseconds of a process's first load, and of its best.
fn load_times(program: &Path, format: &str) -> Outcome<[f64; 2]> {
    let mut dotnet = Command::new("dotnet");
    printed_figures(dotnet.args(["bin/Load.dll", format]).current_dir(program))
}
