//! Text sheets.

use encoding_rs::EUC_KR;

use super::Case;
use crate::edit::Refusal;

fn combined(versions: [&str; 3]) -> String {
    let (combined, disputed) = Case::of("a.csv")
        .try_combine(versions.map(str::as_bytes))
        .unwrap();
    assert_eq!(disputed, [""; 0]);
    String::from_utf8(combined.bytes).unwrap()
}

#[test]
fn our_quotes_line_ends_and_separator_stay() {
    let base = "id,name\na,x\nb,y\n";
    let ours = "\u{FEFF}id;name\r\n\"a\";\"x\"\r\nb;z";
    let theirs = "id,name,note\na,w,\nb,y,\"1,2\"\nc,p;q,\n";
    let meant = "\u{FEFF}id;name;note\r\n\"a\";\"w\";\r\nb;z;1,2\r\nc;\"p;q\";";
    assert_eq!(combined([base, ours, theirs]), meant);
}

#[test]
fn short_rows_and_blank_lines_at_the_end_stay() {
    let base = "id,v,w\nremark\na,1,2\n\n\n";
    let theirs = "id,u,v,w\nremark\na,0,1,2\n";
    assert_eq!(
        combined([base, base, theirs]),
        "id,u,v,w\nremark\na,0,1,2\n\n\n"
    );
}

#[test]
fn their_text_is_written_in_our_encoding_or_refused() {
    let base = "번호,이름\n1,나무 방패\n2,강철 검입니다\n";
    let (ours, ..) = EUC_KR.encode(base);
    let combine = |added| {
        let theirs = format!("{base}3,{added}\n");
        Case::of("a.csv").try_combine([&ours, &ours, theirs.as_bytes()])
    };
    let meant = format!("{base}3,활\n");
    assert_eq!(combine("활").unwrap().0.bytes, *EUC_KR.encode(&meant).0);
    assert!(matches!(combine("🏹"), Err(Refusal::NotInEncoding { .. })));
}

#[test]
fn a_file_that_both_added_has_the_rows_of_both() {
    assert_eq!(
        combined(["", "id,v\na,1\n", "id,v\na,1\nb,2\n"]),
        "id,v\na,1\nb,2\n"
    );
}
