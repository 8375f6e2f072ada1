//! What numbered columns form.

use super::infer;
use crate::infer::hypothesis::InferredValue;

/// The fields after the id.
fn fields(text: &str) -> Vec<InferredValue> {
    let mut table = infer(&[("Item.csv", text)]).tables.remove(0);
    let fields = table.fields.split_off(1);
    fields.into_iter().map(|field| field.value).collect()
}

#[test]
fn only_headers_that_count_up_from_the_start_are_joined() {
    let count = |headers: &str| fields(&format!("id,{headers}\n1,5,6\n2,5,6")).len();
    assert_eq!(count("size0,size1"), 1);
    assert_eq!(count("Size_2,size1"), 1);
    assert_eq!(count("size2,size3"), 2);
    assert_eq!(count("size1,size3"), 2);
}

#[test]
fn numbered_columns_are_a_list_unless_places_matter() {
    let with_row = |row: &str| fields(&format!("id,size1,size2\n1,5,6\n2,{row}"));
    assert!(matches!(with_row("5,6")[..], [InferredValue::Array(_)]));
    assert!(matches!(with_row(",6")[..], [InferredValue::Array(_)]));
    assert!(matches!(with_row("5,")[..], [InferredValue::List(_)]));
}

#[test]
fn numbered_columns_that_take_turns_are_structs() {
    let text = "id,item1,count1,item2,count2\n1,7,1,8,\n2,7,1,,";
    assert!(matches!(fields(text)[..], [InferredValue::StructList(_)]));
    let table = infer(&[("Item.csv", text)]).tables.remove(0);
    let optional: Vec<bool> = table.columns[1..]
        .iter()
        .map(|column| column.is_optional)
        .collect();
    assert_eq!(optional, [false, true]);

    let apart = fields("id,item1,item2,count1,count2\n1,7,8,1,1\n2,7,8,1,1");
    assert_eq!(apart.len(), 2);
}
