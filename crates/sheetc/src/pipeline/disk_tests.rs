//! What a run asks of its files, and what it does when they refuse.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::{Pipeline, SchemaOrigin};
use crate::diagnostic::{FileName, Finding};
use crate::files::{Drafts, Files, FolderEntry, Metadata};
use crate::schema::PROJECT_FILE;

const SCHEMA: &str = "
    format = 1
    tables.Item = { source = 'items/**/*.xlsx', columns = { id = 'String', price = 'u8' } }";

/// Files that note each workbook that is read, and refuse to list any folder called `closed`.
struct ObservedFiles {
    drafts: Drafts<'static>,
    workbooks_read: Mutex<Vec<String>>,
}

impl ObservedFiles {
    fn with_workbooks(count: usize) -> Self {
        let mut drafts = Drafts::of(&[(PROJECT_FILE, SCHEMA)]);
        let bytes = workbook(&[["id", "price"], ["axe", "1"], ["bow", "2"]]);
        for number in 0..count {
            drafts.set(
                &FileName::new(&format!("items/a{number}.xlsx")),
                bytes.clone(),
            );
        }
        Self {
            drafts,
            workbooks_read: Mutex::default(),
        }
    }

    fn read_by_a_run_of(&self, pipeline: &Pipeline) -> Vec<String> {
        pipeline.run(self).unwrap();
        std::mem::take(&mut self.workbooks_read.lock().unwrap())
    }
}

impl Files for ObservedFiles {
    fn metadata(&self, path: &FileName) -> io::Result<Metadata> {
        self.drafts.metadata(path)
    }

    fn list(&self, folder: &FileName) -> io::Result<Vec<FolderEntry>> {
        if folder.base() == "closed" {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        self.drafts.list(folder)
    }

    fn read(&self, file: &FileName) -> io::Result<Vec<u8>> {
        if file.extension() == "xlsx" {
            self.workbooks_read.lock().unwrap().push(file.to_string());
        }
        self.drafts.read(file)
    }

    fn real_path(&self, path: &FileName) -> Option<PathBuf> {
        self.drafts.real_path(path)
    }
}

fn workbook(rows: &[[&str; 2]]) -> Arc<[u8]> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    for (cells, row) in rows.iter().zip(0..) {
        sheet.write_row(row, 0, *cells).unwrap();
    }
    book.save_to_buffer().unwrap().into()
}

fn declared_and_inferred() -> [Pipeline; 2] {
    let declared = SchemaOrigin::ProjectFile(FileName::new(PROJECT_FILE));
    [declared, SchemaOrigin::AllSheets].map(Pipeline::new)
}

#[test]
fn after_one_save_among_200_workbooks_only_that_one_is_read_again() {
    for pipeline in declared_and_inferred() {
        let mut files = ObservedFiles::with_workbooks(200);
        // Inference reads this one, and loading does not.
        files
            .drafts
            .set(&FileName::new("blank.xlsx"), workbook(&[]));
        assert!(files.read_by_a_run_of(&pipeline).len() >= 200);
        assert_eq!(files.read_by_a_run_of(&pipeline), [""; 0]);

        let saved = workbook(&[["id", "price"], ["axe", "3"], ["bow", "2"]]);
        files.drafts.set(&FileName::new("items/a7.xlsx"), saved);
        assert_eq!(files.read_by_a_run_of(&pipeline), ["items/a7.xlsx"]);
    }
}

#[test]
fn a_folder_that_cannot_be_listed_is_one_error() {
    for pipeline in declared_and_inferred() {
        let mut files = ObservedFiles::with_workbooks(1);
        files
            .drafts
            .set(&FileName::new("items/closed/b.xlsx"), workbook(&[]));
        let mut analysis = pipeline.run(&files).unwrap();
        assert!(analysis.checked.is_none());

        analysis
            .findings
            .retain(|finding| finding.rule() == "unreadable-file");
        let places = analysis.findings.iter().map(Finding::file);
        assert_eq!(Vec::from_iter(places), ["items/closed"]);
    }
}
