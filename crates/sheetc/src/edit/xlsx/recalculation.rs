//! Makes a workbook ask to be recalculated when it is opened, and marks it until it is saved.

use regex::Regex;

use crate::sheet::raw::{OWN_REQUEST_MARK, STALE_RESULTS_MARK};

/// The element with the settings of calculation, up to the end of its attributes.
const SETTINGS: &str = r"<(?<name>(?:[\w.-]+:)?calcPr)(?<attributes>(?:\s[^>]*?)?)/?>";
const REQUEST: &str = r#"\sfullCalcOnLoad\s*=\s*["'](?<value>\w*)["']"#;
/// The end of any element that must come before the settings.
const EARLIER_ELEMENT: &str =
    r"</?(?<prefix>(?:[\w.-]+:)?)(?:sheets|functionGroups|externalReferences|definedNames)\b[^>]*>";

/// The workbook's main part with the request and the marks, if it has a place for them.
pub(in crate::edit) fn asking_for_recalculation(main_xml: &[u8]) -> Option<Vec<u8>> {
    let xml = with_settings(str::from_utf8(main_xml).ok()?)?;
    let settings = pattern(SETTINGS).captures(&xml)?;
    let (before, element) = xml.split_at(settings.get(0)?.start());
    let attributes = settings.name("attributes")?;

    let request = pattern(REQUEST);
    let stated = request.captures(attributes.as_str());
    if stated.is_some_and(|stated| matches!(&stated["value"], "1" | "true")) {
        return Some([before, STALE_RESULTS_MARK, element].concat().into());
    }
    let name = &settings["name"];
    let others = request.replace(attributes.as_str(), "");
    let after = &xml[attributes.end()..];
    let marks = [STALE_RESULTS_MARK, OWN_REQUEST_MARK].concat();
    Some(format!(r#"{before}{marks}<{name} fullCalcOnLoad="1"{others}{after}"#).into())
}

/// Adds empty settings if there are none. Excel insists on the order of the elements.
fn with_settings(xml: &str) -> Option<String> {
    if pattern(SETTINGS).is_match(xml) {
        return Some(xml.to_owned());
    }
    let last_earlier = pattern(EARLIER_ELEMENT).captures_iter(xml).last()?;
    let (before, after) = xml.split_at(last_earlier.get(0)?.end());
    let prefix = &last_earlier["prefix"];
    Some(format!("{before}<{prefix}calcPr/>{after}"))
}

fn pattern(text: &'static str) -> Regex {
    Regex::new(text).expect("the patterns in this file are valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_request_is_made_once_and_in_its_place() {
        for (before, after) in [
            (
                "<sheets></sheets><calcPr fullCalcOnLoad='true'/>",
                "<sheets></sheets>[stale]<calcPr fullCalcOnLoad='true'/>",
            ),
            (
                "<calcPr calcId='1' fullCalcOnLoad='0'></calcPr>",
                "[stale][own]<calcPr fullCalcOnLoad=\"1\" calcId='1'></calcPr>",
            ),
            (
                "<x:sheets></x:sheets><x:definedNames/><x:extLst/>",
                "<x:sheets></x:sheets><x:definedNames/>[stale][own]<x:calcPr fullCalcOnLoad=\"1\"/><x:extLst/>",
            ),
        ] {
            let asking = asking_for_recalculation(before.as_bytes()).unwrap();
            let asking = String::from_utf8(asking).unwrap();
            let brief = asking.replace(STALE_RESULTS_MARK, "[stale]");
            assert_eq!(brief.replace(OWN_REQUEST_MARK, "[own]"), after);
        }
    }
}
