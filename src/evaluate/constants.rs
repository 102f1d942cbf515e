//! What a condition's operand surely is in one call of a function.
//!
//! A value is mostly the best that could be found, such as a field's default, which is too little
//! to rule a branch out. So this goes only by arguments that are written out, and by constants.

use super::evaluator::Evaluator;
use super::frame::Frame;
use super::value::{Arguments, Value};
use super::variables::declares;
use crate::extract::{Call, Entry, Expr, Node, ScopeKind, WriteKind};
use crate::language::Language;

/// How many names and calls a constant is handed through.
const MAX_HANDOVERS: usize = 16;

#[derive(Clone, Copy)]
pub enum Sure<'a> {
    Null,
    Literal(&'a str),
    /// A text of which only the start is known.
    Start(&'a str),
    /// A constant, and its text if it has one.
    Constant(&'a str, Option<&'a str>),
    Record(&'a [Entry<'a>], &'a Frame<'a>),
}

impl Sure<'_> {
    pub fn truth(self) -> Option<bool> {
        match self {
            Self::Null | Self::Literal("false") => Some(false),
            // The languages differ on these.
            Self::Literal("" | "0") | Self::Record([], _) | Self::Constant(..) => None,
            Self::Literal(_) | Self::Start(_) | Self::Record(..) => Some(true),
        }
    }

    pub fn equals(self, other: Self) -> Option<bool> {
        match (self, other) {
            (Self::Null, Self::Null) => Some(true),
            (Self::Null, value) | (value, Self::Null) => value.truth()?.then_some(false),
            (Self::Constant(a, a_text), Self::Constant(b, b_text)) => {
                Some(a == b || a_text.unwrap_or(a) == b_text.unwrap_or(b))
            }
            (
                Self::Literal(a) | Self::Constant(_, Some(a)),
                Self::Literal(b) | Self::Constant(_, Some(b)),
            ) => Some(a == b),
            _ => None,
        }
    }

    pub fn starts_with(self, start: &str) -> Option<bool> {
        match self {
            Self::Start(text) if start.len() > text.len() && start.starts_with(text) => None,
            Self::Literal(text) | Self::Start(text) | Self::Constant(_, Some(text)) => {
                Some(text.starts_with(start))
            }
            _ => None,
        }
    }
}

/// The expression that gives a parameter its value, and where that is written.
fn argument<'a>(run: &'a Frame<'a>, index: usize) -> Option<(Node<'a>, &'a Frame<'a>)> {
    let Arguments { leading: [], entries, frame, .. } = run.args? else { return None };
    let is_plain = !run.params()[..=index].iter().any(|param| param.is_rest)
        && !entries.iter().any(|entry| entry.is_spread);
    let param = is_plain.then(|| run.params()[index])?;
    let named = entries.iter().find(|entry| entry.name == Some(param.name));
    match named.or_else(|| entries.iter().filter(|entry| entry.name.is_none()).nth(index)) {
        Some(entry) => Some((entry.value, frame)),
        // Ruby's keywords may be meant as a hash.
        None if run.language() == Language::Ruby
            && entries.iter().filter_map(|entry| entry.name).any(|name| !declares(run, name)) =>
        {
            None
        }
        None => match param.default {
            Some(default) => Some((default, run.parent?)),
            None => (run.language() == Language::JavaScript).then_some((&Expr::Null, frame)),
        },
    }
}

/// The constant that an extension of an enum is called on, if the expression is its receiver.
fn extended_constant<'a>(node: Node<'a>, run: &Frame<'a>) -> Option<&'a str> {
    let (value, receiver) = run.receiver.zip(run.scope.receiver)?;
    let is_receiver = matches!(node, Expr::This)
        || matches!(*node, Expr::Name { name, .. } if name == receiver.name);
    let is_text = receiver.declared?.name.eq_ignore_ascii_case("string");
    value.literal().filter(|_| is_receiver && !is_text)
}

/// Whether an operand starts from a variable of the function, as one that a caller decides does.
pub fn is_variable<'a>(node: Node<'a>, run: &Frame<'a>) -> bool {
    match *node {
        _ if extended_constant(node, run).is_some() => true,
        Expr::Name { name, .. } => declares(run, name),
        Expr::Member(of, _) => is_variable(of, run),
        _ => false,
    }
}

impl<'a> Evaluator<'a> {
    pub fn sure(&mut self, node: Node<'a>, frame: &'a Frame<'a>) -> Option<Sure<'a>> {
        self.sure_within(node, frame, MAX_HANDOVERS)
    }

    fn sure_within(
        &mut self,
        node: Node<'a>,
        frame: &'a Frame<'a>,
        left: usize,
    ) -> Option<Sure<'a>> {
        let left = left.checked_sub(1).filter(|_| self.steps_left > 0)?;
        self.steps_left -= 1;
        match *node {
            _ if let Some(name) = extended_constant(node, frame) => {
                Some(Sure::Constant(name, Some(name)))
            }
            Expr::Null => Some(Sure::Null),
            Expr::Text(text) => Some(Sure::Literal(text)),
            Expr::Concat([Expr::Text(start), ..]) if !start.is_empty() => Some(Sure::Start(start)),
            Expr::Items(_) | Expr::Data(_) => Some(Sure::Record(node.entries()?, frame)),
            Expr::Call(&Call { constructs: true, args, .. }) => {
                Some(Sure::Record(args, frame)).filter(|_| frame.language() != Language::JavaScript)
            }
            Expr::Fallback(first, second) => match self.sure_within(first, frame, left)? {
                Sure::Null => self.sure_within(second, frame, left),
                first => first.truth()?.then_some(first),
            },
            Expr::Name { name, .. }
                if let Some(holder) = frame.outward().find(|outer| declares(outer, name))
                    && holder.is(ScopeKind::Function) =>
            {
                let (value, frame) = self.only_value(name, holder)?;
                self.sure_within(value, frame, left)
            }
            Expr::Member(of, name) if is_variable(of, frame) && frame.is(ScopeKind::Function) => {
                let Sure::Record(entries, holder) = self.sure_within(of, frame, left)? else {
                    return None;
                };
                let is_plain = |entry: &Entry<'a>| {
                    !entry.is_spread && entry.name.is_some_and(|name| !name.starts_with('['))
                };
                entries.iter().all(is_plain).then_some(())?;
                match entries.iter().rfind(|entry| entry.name == Some(name)) {
                    Some(entry) => self.sure_within(entry.value, holder, left),
                    None => (holder.language() == Language::JavaScript && name != "length")
                        .then_some(Sure::Null),
                }
            }
            _ => self.constant(node, frame),
        }
    }

    /// What a variable stands for, if it is a parameter or a part of one, and is never changed.
    fn only_value(&mut self, name: &str, run: &'a Frame<'a>) -> Option<(Node<'a>, &'a Frame<'a>)> {
        self.may_look_through(run.body().writes.len()).then_some(())?;
        let mut writes = run.body().writes.iter().filter(|write| write.name == name);
        let param = run.params().iter().position(|param| param.name == name);
        match (param, writes.next(), writes.next()) {
            (Some(index), None, _) => argument(run, index),
            (None, Some(write), None) if write.kind == WriteKind::Declare => {
                let value = write.value?;
                matches!(value, Expr::Member(..) | Expr::Fallback(..)).then_some((value, run))
            }
            _ => None,
        }
    }

    /// A name in capitals, a member of an enum, or an exported name of Go's.
    fn constant(&mut self, node: Node<'a>, frame: &'a Frame<'a>) -> Option<Sure<'a>> {
        let name = Some(node.last_name()).filter(|name| name.starts_with(char::is_uppercase))?;
        let is_constant = !name.contains(char::is_lowercase)
            || match node.subject().map(|of| self.value(of, frame)) {
                Some(Value::Scope(class)) => class.scope.is_enum,
                Some(Value::Symbol(_) | Value::Package(..)) => true,
                Some(_) => false,
                None => matches!(frame.language(), Language::Go | Language::Java),
            };
        match is_constant.then(|| self.value(node, frame))? {
            text @ Value::Text(_) => Some(Sure::Constant(name, Some(text.literal()?))),
            Value::Any(_) => None,
            _ => Some(Sure::Constant(name, None)),
        }
    }
}
