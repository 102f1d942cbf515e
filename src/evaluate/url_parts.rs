//! How far the parts of a URL are worth following. Its host is; a record's id in its path is not.

use super::evaluator::{Evaluator, Precision};
use super::value::{Hole, Object, Piece, Value};
use crate::extract::{Expr, Node, ScopeKind};

/// Words in the name of a variable that holds more of a path than one segment.
const PATH_WORDS: [&str; 8] =
    ["path", "url", "uri", "endpoint", "route", "resource", "prefix", "suffix"];
/// Words in the name of a segment that is the very thing addressed.
const DESTINATION_WORDS: [&str; 5] = ["topic", "queue", "subscription", "database", "dbname"];

fn has_any(name: &str, words: &[&str]) -> bool {
    let has = |word: &&str| {
        name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    words.iter().any(has)
}

pub fn names_a_path(name: &str) -> bool {
    has_any(name, &PATH_WORDS)
}

pub fn names_an_address(name: &str) -> bool {
    has_any(name, &["url", "host", "address"])
}

fn names_an_id(name: &str) -> bool {
    (name == "id" || ["Id", "ID", "_id"].iter().any(|ending| name.ends_with(ending)))
        && !has_any(name, &["app", "service"])
}

/// Whether it is a parameter of a type that stands for a record, such as a reference or a key.
/// Its text would be that of every instance that is built anywhere.
fn is_passed_id(object: &Object<'_>) -> bool {
    object.args.is_none()
        && object.open.is_some_and(|open| open.is(ScopeKind::Function))
        && !object.class.scope.is_enum
        && !names_a_path(object.class.name())
}

fn texts_of<'a>(value: &Value<'a>) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
    let pieces = if let Value::Text(pieces) = value { *pieces } else { &[] };
    pieces.iter().filter_map(|piece| if let Piece::Text(text) = piece { Some(*text) } else { None })
}

impl<'a> Evaluator<'a> {
    /// The value that `follow` gives for the next operand of a text, or as much of it as matters.
    pub fn operand_after(
        &mut self,
        before: &[Value<'a>],
        operand: Option<Node<'a>>,
        follow: impl FnOnce(&mut Self) -> Value<'a>,
    ) -> Value<'a> {
        let name = match operand {
            None | Some(Expr::Text(_)) => return follow(self),
            Some(Expr::Call(call)) => call.name,
            Some(node) => node.last_name(),
        };
        let opens_query = |text: &str| text.ends_with(['?', '=']) && text.contains('?');
        if before.iter().rev().take(32).flat_map(texts_of).any(opens_query) {
            return Value::named(name);
        }
        let last = before.last().and_then(|last| texts_of(last).next_back());
        let starts_segment = last.is_some_and(|text| text.ends_with('/') && !text.ends_with("//"));
        if !starts_segment || names_a_path(name) || has_any(name, &DESTINATION_WORDS) {
            follow(self)
        } else if names_an_id(name) {
            Value::named(name)
        } else {
            let segment = self.at_most(Precision::Near, follow);
            self.map(segment, |_, segment| match segment {
                Value::Object(object) if is_passed_id(object) => {
                    Value::Unknown(Hole { name, open: object.open })
                }
                _ => segment,
            })
        }
    }
}
