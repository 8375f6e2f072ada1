//! The examples that end each `--help`.

pub(super) const TOOL: &str = "\
Examples:
  sheetc check sheets  # Find mistakes, with no set-up
  sheetc init sheets   # Write down the schema that was inferred
  sheetc generate      # Write the code
  sheetc help check    # Show one command's flags and examples

Exit codes: 0 no errors, 1 errors in the sheets or stale output, 2 could not run.";

pub(super) const CHECK: &str = "\
Examples:
  sheetc check                            # The project here, above, or in sheets/
  sheetc check items.xlsx                 # One file, with no project file
  sheetc check --report html=report.html  # Also write a page for a browser
  sheetc check --baseline known.json      # Fail only on new findings";

pub(super) const GENERATE: &str = "\
Examples:
  sheetc generate                # Every output that the project file names
  sheetc generate --out catalog  # One output, into this folder
  sheetc generate --check        # In CI: fail if the code is stale";

pub(super) const EXPORT: &str = "\
Examples:
  sheetc export > data.json                  # Everything, as one object
  sheetc export --schema > data.schema.json  # The JSON Schema of that object
  sheetc export --out json --lossless        # A file for each table, for JavaScript";

pub(super) const PACK: &str = "\
Examples:
  sheetc pack --out game.pack                    # Everything
  sheetc pack --out client.pack --target client  # What one target gets";

pub(super) const FIX: &str = "\
Examples:
  sheetc fix                        # Mend what cannot change the data
  sheetc fix --suggested --dry-run  # List the guesses, and write nothing";

pub(super) const USES: &str = "\
Examples:
  sheetc uses Item iron_axe                   # A line for each cell
  sheetc uses Stage 'north, 1' --format json  # A composite key, for a program";

pub(super) const RENAME: &str = "\
Examples:
  sheetc rename Item iron_axe steel_axe --dry-run  # List the cells, and write nothing
  sheetc rename Item 1001 2001 --project sheets    # Also with no sheetc.toml";

pub(super) const INIT: &str = "\
Examples:
  sheetc init sheets      # Write sheets/sheetc.toml
  sheetc init --update    # Add new sheets, columns and variants to ./sheetc.toml
  sheetc init DataTables  # Translate the project of DataTables/luban.conf";

pub(super) const DIFF: &str = "\
Examples:
  sheetc diff HEAD                           # What is not committed yet
  sheetc diff main...HEAD --format markdown  # For a pull request
  sheetc diff old-sheets new-sheets          # Two folders
  sheetc diff --overlay kr                   # What an overlay does";

pub(super) const MERGE: &str = "\
Examples:
  sheetc merge base.xlsx items.xlsx theirs.xlsx           # Merge into items.xlsx
  sheetc merge base.xlsx items.xlsx theirs.xlsx --theirs  # Let their side win each conflict";

pub(super) const GIT_SETUP: &str = "\
Examples:
  sheetc git-setup            # Once in each clone
  sheetc git-setup sheets     # Only for the files in sheets/
  sheetc git-setup --lang ko  # Describe conflicts in Korean";

pub(super) const EXPLAIN: &str = "\
Examples:
  sheetc explain                         # List the rules
  sheetc explain dangling-ref --lang ko  # One rule, in Korean";

pub(super) const WATCH: &str = "\
Examples:
  sheetc watch sheets                         # Run until Ctrl-C
  sheetc watch --pack game.pack --target dev  # Also feed a running game";

pub(super) const TEMPLATE: &str = "\
Examples:
  sheetc template --out blank  # Write the workbooks into blank/";

pub(super) const CAT: &str = "\
Examples:
  sheetc cat items.xlsx  # A row to a line";

pub(super) const JSON_SCHEMA: &str = "\
Examples:
  sheetc json-schema > sheetc.schema.json  # Save it for an editor";

pub(super) const COMPLETIONS: &str = "\
Examples:
  sheetc completions bash > ~/.local/share/bash-completion/completions/sheetc
  sheetc completions zsh > ~/.zfunc/_sheetc
  sheetc completions fish > ~/.config/fish/completions/sheetc.fish";
