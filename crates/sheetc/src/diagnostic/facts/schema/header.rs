//! Mistakes in a column's `header` and `aliases`. A placeholder is the `{}` in a header.

use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, listed, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum HeaderKeyMistake {
    Empty,
    SeveralPlaceholders,
    PlaceholderWithoutList,
    TypeHasNoFields,
    FieldsWithoutHeader { fields: Vec<String> },
    PlaceholderMissing,
    UnfitAliases,
    RowsWithoutList,
    RepeatWithoutList,
    UnionWithoutTag,
    UnionPlaceholders,
}

impl Wording for HeaderKeyMistake {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        match self {
            Self::Empty => text!("a header cannot be empty", "헤더는 비어 있을 수 없습니다"),
            Self::SeveralPlaceholders => text!(
                "a header can have only one `{{}}`",
                "헤더에는 `{{}}`를 하나만 쓸 수 있습니다"
            ),
            Self::PlaceholderWithoutList => text!(
                "a header with `{{}}` needs a list, an array or a map",
                "`{{}}`가 든 헤더는 목록, 배열, 맵에만 쓸 수 있습니다"
            ),
            Self::TypeHasNoFields => text!(
                "a table of headers needs a struct, a reference to a composite key, or a list or map of those",
                "필드별 헤더는 struct, 복합 키 참조, 또는 그 목록이나 맵에만 쓸 수 있습니다"
            ),
            Self::FieldsWithoutHeader { fields } => {
                let fields = listed(fields);
                text!(
                    "every field needs a header; {fields} has none",
                    "모든 필드에 헤더가 필요합니다. 빠진 필드: {fields}"
                )
            }
            Self::PlaceholderMissing => text!(
                "every one of these headers needs a `{{}}`",
                "모든 헤더에 `{{}}`가 있어야 합니다"
            ),
            Self::RowsWithoutList => text!(
                "`rows` needs a list, an array, flags or a map, such as `Vec<Drop>`",
                "`rows`는 `Vec<Drop>` 같은 목록, 배열, 플래그, 맵에만 쓸 수 있습니다"
            ),
            Self::RepeatWithoutList => text!(
                "`repeat` needs a `Vec`, and headers with no `{{}}`",
                "`repeat`는 헤더에 `{{}}`가 없는 `Vec`에만 쓸 수 있습니다"
            ),
            Self::UnionWithoutTag => text!(
                "a union needs the header of its `tag`, as in `{{ tag = 'effect', values = 'param{{}}' }}`",
                "union에는 `{{ tag = 'effect', values = 'param{{}}' }}`처럼 `tag`의 헤더가 필요합니다"
            ),
            Self::UnionPlaceholders => text!(
                "a list of unions needs `rows = true`, or a `{{}}` for the element in both `tag` and `values`; besides that, only `values` may have one `{{}}`",
                "union 목록에는 `rows = true`를 쓰거나 `tag`와 `values` 모두에 항목 번호 `{{}}`를 넣어야 합니다. 그 밖의 `{{}}`는 `values`에 하나만 쓸 수 있습니다"
            ),
            Self::UnfitAliases => text!(
                "aliases need a single header, and have a `{{}}` only if it does",
                "별칭은 헤더가 하나인 열에만 쓰며, 헤더에 `{{}}`가 있을 때만 `{{}}`를 넣습니다"
            ),
        }
    }
}
