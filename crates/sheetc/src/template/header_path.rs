//! A header with the bands above it, and how it fits into a layout's rows of headers.

use crate::schema::Layout;

/// Marked rows of headers can be any number. More than this are hard to read.
const MOST_MARKED_LEVELS: u32 = 3;

#[derive(Clone)]
pub(super) struct HeaderPath {
    /// From the top.
    steps: Vec<String>,
    /// How many rows the headers may take.
    levels: usize,
}

impl HeaderPath {
    /// The path that the project file writes as `defense.min`.
    pub(super) fn parse(text: &str, layout: &Layout) -> Self {
        let mut steps: Vec<String> = text.split('.').map(str::to_owned).collect();
        // The dot of `No.` leads nowhere.
        if steps.iter().any(|step| step.trim().is_empty()) {
            steps = vec![text.to_owned()];
        }
        let levels = most_levels(layout) as usize;
        Self { steps, levels }
    }

    pub(super) fn below(&self, name: &str) -> Self {
        let mut path = self.clone();
        path.steps.push(name.to_owned());
        path
    }

    pub(super) fn has_row_below(&self) -> bool {
        self.steps.len() < self.levels
    }

    /// A text for each row. The steps that have no row of their own are joined by dots.
    pub(super) fn headers(&self) -> Vec<String> {
        let (bands, rest) = self.steps.split_at(self.levels.min(self.steps.len()) - 1);
        let mut headers = bands.to_vec();
        headers.push(rest.join("."));
        headers
    }
}

fn most_levels(layout: &Layout) -> u32 {
    if layout.headers.markers.is_empty() {
        return layout.headers.further_rows + 1;
    }
    let Some(data_row) = layout.data_row else {
        return MOST_MARKED_LEVELS;
    };
    let above_data = data_row.saturating_sub(layout.header_row.unwrap_or(0));
    above_data.clamp(1, MOST_MARKED_LEVELS)
}
