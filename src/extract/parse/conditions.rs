//! Which code runs under which condition. Few conditions are ever asked about, so only their
//! places are noted, and they are parsed on demand.

use std::cell::OnceCell;

use super::Parser;
use super::expressions::Level;
use crate::extract::Source;
use crate::extract::tree::{Expr, Guard, Node, Span, Test};
use crate::language::Language;

/// How the statement that was read last ends.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ending {
    #[default]
    Open,
    Break,
    /// It leaves the function.
    Exit,
}

/// Branches of which the first whose condition holds is taken.
#[derive(Default)]
pub(super) struct Choice<'a> {
    /// What the labels of a `switch` are compared with.
    pub subject: Option<Span>,
    /// The condition of the branch that is being read, and whether it is negated.
    pub condition: Option<(Span, bool)>,
    /// A branch runs on into the next or is left early, so the conditions do not tell them apart.
    pub falls_through: bool,
    guards: Vec<Guard<'a>>,
    /// How many branches from the first on leave the function.
    exits: usize,
}

impl<'a> Choice<'a> {
    pub fn on(condition: Span, is_negated: bool) -> Self {
        Self { condition: Some((condition, is_negated)), ..Self::default() }
    }

    pub fn over(subject: Option<Span>) -> Self {
        Self { subject, ..Self::default() }
    }

    pub fn add_branch(&mut self, then: Span, ending: Ending) {
        let Some((condition, is_negated)) = self.condition.take() else { return };
        self.exits += usize::from(ending == Ending::Exit && self.exits == self.guards.len());
        let (subject, test) = (self.subject, OnceCell::new());
        let (otherwise, end) = (Span::default(), 0);
        self.guards.push(Guard { then, otherwise, end, condition, is_negated, subject, test });
    }
}

pub fn test<'a>(source: &'a Source<'a>, guard: &Guard<'a>) -> &'a Test<'a> {
    let mut parser = Parser::new(source);
    let subject = guard.subject.map(|subject| parser.whole(subject, |p| Some(p.expression())));
    let test = match subject {
        None => parser.whole(guard.condition, Parser::any_of),
        Some(subject) => subject.and_then(|it| parser.whole(guard.condition, |p| p.labels(it))),
    };
    let test = test.unwrap_or(Test::Unknown);
    source.arena.alloc(if guard.is_negated { parser.negated(test) } else { test })
}

impl<'a> Parser<'a> {
    /// Notes the guards of a choice whose last branch has just been read.
    pub(super) fn close_choice(&mut self, choice: Choice<'a>) {
        let (end, block_end) = (self.position(), self.cursor.end.start);
        if choice.falls_through {
            let start = choice.guards.first().map_or(end, |first| first.then.start);
            return self.add_open_guard(Span { start, end });
        }
        let guards = choice.guards.into_iter().enumerate();
        self.open.guards.extend(guards.map(|(index, guard)| {
            let reach = if index < choice.exits { block_end } else { end };
            Guard { otherwise: Span { start: guard.then.end, end: reach }, end, ..guard }
        }));
    }

    /// Notes code that may or may not run, on no condition that can be told.
    pub(super) fn add_open_guard(&mut self, then: Span) {
        let (otherwise, condition) = Default::default();
        let (subject, test) = (None, OnceCell::from(&Test::Unknown));
        self.open.guards.push(Guard {
            then,
            otherwise,
            end: then.end,
            condition,
            is_negated: false,
            subject,
            test,
        });
    }

    /// A branch that leaves the function tells nothing of code past the `end` of the one around it.
    pub(super) fn confine_guards(&mut self, first: usize, end: u32) {
        for guard in &mut self.open.guards[first..] {
            guard.otherwise.end = guard.otherwise.end.min(end);
        }
    }

    /// Ruby's `statement if condition`, from its keyword on.
    pub(super) fn modifier(&mut self, statement: Span, ending: Ending) {
        let keyword = self.take();
        self.expression();
        if keyword.is_any(&["if", "unless"]) {
            let mut choice = Choice::on(self.span_from(keyword.end), keyword.is("unless"));
            choice.add_branch(Span { end: self.position(), ..statement }, ending);
            self.close_choice(choice);
        }
    }

    /// What `read` makes of a part of the file, if it takes all of it.
    fn whole<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.within(span, false, |parser| read(parser).filter(|_| parser.at_end()))
    }

    fn negated(&self, test: Test<'a>) -> Test<'a> {
        Test::Not(self.source.arena.alloc(test))
    }

    fn labels(&mut self, subject: Node<'a>) -> Option<Test<'a>> {
        let mut labels = Vec::new();
        loop {
            let label = self.peek();
            let is_pattern = self.source.text.as_bytes().get(label.start as usize) == Some(&b'/')
                || (self.is(Language::Rust)
                    && label.text.starts_with(char::is_lowercase)
                    && !label.is_any(&["true", "false"]));
            if is_pattern || label.is_any(&["default", "else", "_"]) {
                return None;
            }
            labels.push(Test::Equals(subject, self.operand()));
            if !["|", ",", "or", ":"].iter().any(|separator| self.eat(separator)) {
                return Some(Test::Any(self.slice(labels)));
            }
            self.eat("case");
        }
    }

    fn any_of(&mut self) -> Option<Test<'a>> {
        let mut tests = vec![self.all_of()?];
        while self.eat("||") || self.eat("or") {
            tests.push(self.all_of()?);
        }
        Some(Test::Any(self.slice(tests)))
    }

    fn all_of(&mut self) -> Option<Test<'a>> {
        let mut tests = vec![self.single_test()?];
        while self.eat("&&") || self.eat("and") {
            tests.push(self.single_test()?);
        }
        Some(Test::All(self.slice(tests)))
    }

    fn single_test(&mut self) -> Option<Test<'a>> {
        if self.eat("!") || self.eat("not") {
            let inner = self.nested(Self::single_test)?;
            return Some(self.negated(inner));
        }
        let is_last = self.cursor.next + 1 == self.cursor.tokens.len();
        if (is_last || self.peek_at(1).is_any(&["&&", "||", "and", "or"]))
            && let Some(group) = self.take_if("(")
        {
            return self.whole(group.inner(), Self::any_of).or(Some(Test::Unknown));
        }
        let left = self.binary(Level::Sum);
        if self.level_of(self.peek()) != Some(Level::Comparison) {
            return Some(of_value(left));
        }
        let mut operator = self.take();
        let mut is_negated = operator.is_any(&["!=", "!==", "not"]);
        if operator.is("not") {
            operator = self.take();
        }
        is_negated |= operator.is("is") && self.eat("not");
        // A missing argument is `undefined`, which is not strictly `null`.
        let is_strict =
            self.is(Language::JavaScript) && operator.text.len() == 3 && self.peek().is("null");
        let test = match (operator.text, self.binary(Level::Sum)) {
            _ if is_strict => Test::Unknown,
            ("is", right) if !self.is(Language::Python) && !matches!(right, Expr::Null) => {
                Test::Unknown
            }
            ("==" | "===" | "!=" | "!==" | "is", right) => Test::Equals(left, right),
            ("in", Expr::Items(items)) if items.iter().all(|item| item.name.is_none()) => {
                let each = items.iter().map(|item| Test::Equals(left, item.value));
                Test::Any(self.slice(each.collect()))
            }
            _ => Test::Unknown,
        };
        Some(if is_negated { self.negated(test) } else { test })
    }
}

/// Some methods are comparisons too.
fn of_value(value: Node<'_>) -> Test<'_> {
    let Expr::Call(call) = *value else { return Test::Truthy(value) };
    let receiver = call.callee.subject().unwrap_or(&Expr::Unknown);
    match (call.name, call.args) {
        ("nil?", []) => Test::Equals(receiver, &Expr::Null),
        ("equals" | "Equals", [other]) => Test::Equals(receiver, other.value),
        ("startsWith" | "StartsWith" | "startswith" | "starts_with" | "start_with?", [start]) => {
            Test::Starts(receiver, start.value)
        }
        ("HasPrefix" | "str_starts_with", [text, start]) => Test::Starts(text.value, start.value),
        _ => Test::Unknown,
    }
}
