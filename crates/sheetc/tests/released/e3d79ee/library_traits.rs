//! The traits, variants and signatures of the library's public items.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueEnum;
use sheetc::{
    Address, Baseline, Catalog, Change, Difference, Error, ErrorKind, Finding, Format,
    GenerateOptions, Language, Project, RenderOptions, Report, Severity, Summary,
};

/// The traits that the compiler gives a type, which a change to a private field can take away.
trait Automatic: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Automatic for T {}

/// Compiles only if the type has these traits.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            check::<$type>()
        };
    };
}

implements!(Address: Automatic + Copy + Debug + Display + Hash + Ord);
implements!(Baseline: Automatic + Clone + Debug);
implements!(Catalog: Automatic + Clone + Debug);
implements!(Change: Automatic + Clone + Debug + Display + Eq);
implements!(Difference: Automatic + Copy + Debug + Eq);
implements!(Error: Automatic + std::error::Error);
implements!(ErrorKind: Automatic + Copy + Debug + Eq);
implements!(Finding: Automatic + Clone + Debug + PartialEq);
implements!(Format: Automatic + Copy + Debug + Default + Eq + ValueEnum);
implements!(GenerateOptions: Automatic + Clone + Debug + Default);
implements!(Language: Automatic + Copy + Debug + Default + Eq + ValueEnum);
implements!(Project: Automatic + Debug);
implements!(RenderOptions: Automatic + Copy + Debug + Default);
implements!(Report: Automatic + Clone + Debug);
implements!(Severity: Automatic + Copy + Debug + Display + Hash + Ord);
implements!(Summary: Automatic + Copy + Debug + Eq + serde::Serialize);

/// What a function returns when it may fail.
type Fallible<T> = Result<T, Error>;

#[allow(dead_code, reason = "a signature is checked without being called")]
fn signatures<AnyPath: AsRef<Path>, IntoPath: Into<PathBuf>, IntoText: Into<String>>() {
    let _: fn() -> ExitCode = sheetc::cli_main;

    let _: fn(Address) -> u32 = Address::row;
    let _: fn(Address) -> u32 = Address::column;

    let _: fn(&Baseline) -> bool = Baseline::is_empty;
    let _: fn(&Baseline) -> usize = Baseline::len;
    let _: fn(&Report) -> Baseline = Baseline::of;
    let _: fn(AnyPath) -> Fallible<Baseline> = Baseline::read;
    let _: fn(&Baseline, AnyPath) -> Fallible<()> = Baseline::write;

    let _: fn(&Catalog, AnyPath, Option<&str>) -> Fallible<Vec<Change>> = Catalog::export;
    let _: fn(&Catalog, &GenerateOptions) -> Fallible<Vec<Change>> = Catalog::generate;
    let _: fn(&Catalog, &GenerateOptions) -> Fallible<Vec<Change>> = Catalog::stale_files;
    let _: fn(&Catalog, Option<&str>) -> Fallible<String> = Catalog::to_json;

    let _: fn(Change) -> Difference = |change| change.difference;
    let _: fn(Change) -> PathBuf = |change| change.path;

    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error, Language) -> &str = Error::message;
    let _: fn(&Error) -> Option<&Path> = Error::path;

    let _: fn(&Finding) -> Option<Address> = Finding::cell;
    let _: fn(&Finding) -> &str = Finding::file;
    let _: fn(&Finding) -> Option<u32> = Finding::line;
    let _: fn(&Finding, Language) -> &str = Finding::message;
    let _: fn(&Finding) -> &'static str = Finding::rule;
    let _: fn(&Finding) -> Severity = Finding::severity;
    let _: fn(&Finding) -> Option<&str> = Finding::sheet;
    let _: fn(&Finding) -> Option<&str> = Finding::suggestion;
    let _: fn(&Finding) -> Option<&str> = Finding::value;

    let _: fn(GenerateOptions, IntoPath) -> GenerateOptions = GenerateOptions::out;
    let _: fn(GenerateOptions, IntoText) -> GenerateOptions = GenerateOptions::target;

    let _: fn(&Project) -> Fallible<Report> = Project::check;
    let _: fn(AnyPath) -> Fallible<Project> = Project::find;
    let _: fn(AnyPath) -> Fallible<Project> = Project::open;
    let _: fn(&Project) -> &Path = Project::root;

    let _: fn(RenderOptions, bool) -> RenderOptions = RenderOptions::color;
    let _: fn(RenderOptions, Language) -> RenderOptions = RenderOptions::language;
    let _: fn(RenderOptions, bool) -> RenderOptions = RenderOptions::notes;

    let _: fn(&Report, Language) -> String = Report::cargo_instructions;
    let _: fn(&Report) -> Option<Catalog> = Report::catalog;
    let _: fn(&Report) -> &[Finding] = Report::findings;
    let _: fn(&Report) -> Vec<PathBuf> = |report| report.inputs().collect();
    let _: fn(&Report, Format, RenderOptions) -> String = Report::render;
    let _: fn(&Report) -> Summary = Report::summary;
    let _: fn(Report, &Baseline) -> Report = Report::without;

    let _: fn(Summary) -> [usize; 3] = |counts| [counts.errors, counts.warnings, counts.notes];
    let _: fn(Summary) -> [usize; 3] = |counts| [counts.tables, counts.rows, counts.known];
}

#[test]
fn there_are_three_severities_in_order() {
    assert!(Severity::Note < Severity::Warning);
    assert!(Severity::Warning < Severity::Error);
    for severity in [Severity::Note, Severity::Warning, Severity::Error] {
        // The enum is exhaustive, so a caller needs no `_` arm.
        let word = match severity {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        };
        assert_eq!(severity.to_string(), word);
    }
}

#[test]
fn formats_keep_their_names_and_default() {
    assert_eq!(Format::default(), Format::Text);
    for (name, format) in [
        ("text", Format::Text),
        ("sarif", Format::Sarif),
        ("junit", Format::Junit),
        ("github", Format::Github),
        ("gitlab", Format::Gitlab),
        ("markdown", Format::Markdown),
        ("json", Format::Json),
        ("html", Format::Html),
    ] {
        assert_eq!(<Format as ValueEnum>::from_str(name, false), Ok(format));
    }
}

#[test]
fn languages_keep_their_names_and_default() {
    assert_eq!(Language::default(), Language::English);
    for (name, language) in [("en", Language::English), ("ko", Language::Korean)] {
        assert_eq!(<Language as ValueEnum>::from_str(name, false), Ok(language));
    }
}
