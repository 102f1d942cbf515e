//! Control flow, of which little is kept: which writes are conditional, the values that branches
//! end with, and where their conditions are.

use super::conditions::{Choice, Ending};
use super::{Cursor, Parser, Prelude};
use crate::extract::syntax::Blocks;
use crate::extract::token::Token;
use crate::extract::tree::{Arm, Expr, Node, Span, Write};
use crate::language::Language;

const CONTINUATIONS: [&str; 6] = ["else", "elif", "elseif", "catch", "except", "finally"];

impl<'a> Parser<'a> {
    pub(super) fn block(&mut self, block: Token<'a>) -> Option<Node<'a>> {
        self.within(block.inner(), true, Self::statements)
    }

    /// The writes since `first` are certain only up to `end`.
    pub(super) fn end_branch(&mut self, first: usize, end: u32) {
        for write in
            self.open.writes[first..].iter_mut().filter(|write| write.certain_until == u32::MAX)
        {
            write.certain_until = end;
        }
    }

    /// The span of a branch, if one of the writes since `first` changes a value in place.
    pub(super) fn changing(&self, first: usize, span: Span) -> Option<Span> {
        self.open.writes[first..].iter().any(Write::is_change).then_some(span)
    }

    /// Notes branches that exclude each other, the last of which has just been read.
    pub(super) fn end_choice(&mut self, arms: &[Span]) {
        let Some(first) = arms.first() else { return };
        let choice = self.span_from(first.start);
        self.open.arms.extend(arms.iter().map(|&span| Arm { span, choice }));
    }

    /// Takes a `case x:` or a Ruby `when x`, which starts a branch within a block, and gives the
    /// span of its condition. That is empty if it has none.
    pub(super) fn branch_label(&mut self) -> Option<Span> {
        let keyword = self.peek();
        if self.syntax.blocks == Blocks::EndKeyword {
            keyword.is_any(&["else", "elsif", "when", "rescue", "ensure"]).then(|| self.take())?;
            let (has_condition, mut end) = (!keyword.is_any(&["else", "ensure"]), keyword.end);
            while has_condition && !self.at_line_break() && !self.eat("then") {
                self.step_over();
                end = self.position();
            }
            return Some(Span { start: if keyword.is("rescue") { end } else { keyword.end }, end });
        }
        let is_default = keyword.is("default") && self.peek_at(1).is_any(&[":", "->"]);
        if !(is_default || keyword.is("case"))
            || self.in_class()
            || self.syntax.blocks != Blocks::Braces
        {
            return None;
        }
        let mut end = keyword.end;
        while !self.at_end() && !self.take().is_any(&[":", "->"]) {
            end = self.position();
        }
        Some(Span { start: keyword.end, end })
    }

    /// Reads an `if`, a loop or the like, with the clauses that continue it.
    pub(super) fn control(&mut self) -> Option<Node<'a>> {
        let (mut values, mut arms, mut choice) = (Vec::new(), Vec::new(), Choice::default());
        let is_choice = self.peek().is("if");
        loop {
            let mut keyword = self.take();
            if keyword.is("else") && self.peek().is("if") {
                keyword = self.take();
            }
            let subject = self.header(keyword);
            let start = self.position();
            let colon = u32::from(self.cursor.tokens[self.cursor.next - 1].is(":"));
            let header = Some(Span { start: keyword.end, end: start - colon })
                .filter(|it| it.start < it.end);
            // Python's `match` and `case` are read as `if`, and are no conditions.
            let is_if = keyword.is_any(&["if", "elif", "elseif", "unless"])
                && (keyword.end - keyword.start) as usize == keyword.text.len();
            let is_switch = keyword.is_any(&["switch", "case"]);
            choice.condition = header.filter(|_| is_if).map(|it| (it, keyword.is("unless")));
            choice.subject = header.filter(|_| is_switch);
            let (first_write, first_guard) = (self.open.writes.len(), self.open.guards.len());
            let has_labels = is_switch || (is_if && self.syntax.blocks == Blocks::EndKeyword);
            let value = match self.take_if("{") {
                Some(block) if keyword.is_any(&["when", "match"]) => {
                    self.arms(block, subject, header)
                }
                Some(block) if has_labels => {
                    self.within(block.inner(), true, |parser| parser.branches(&mut choice))
                }
                Some(block) => self.block(block),
                None => self.nested(Self::statement),
            };
            values.extend(value.map(|value| (start, value)));
            choice.add_branch(self.span_from(start), self.open.ending);
            self.confine_guards(first_guard, self.position());
            let has_guards = is_if || is_switch || keyword.is_any(&["when", "match"]);
            if !(has_guards || (is_choice && keyword.is("else"))) {
                self.add_open_guard(self.span_from(start));
            }
            self.end_branch(first_write, self.position());
            if let Some(element @ Expr::Element(_)) = subject {
                self.open.loops.insert(0, (element, self.span_from(start)));
            }
            let span = self.span_from(start);
            if self.peek().is(";") && self.peek_at(1).is("else") {
                self.take();
            }
            let is_last =
                self.syntax.blocks == Blocks::EndKeyword || !self.peek().is_any(&CONTINUATIONS);
            if is_choice && !(is_last && arms.is_empty()) {
                arms.extend(self.changing(first_write, span));
            }
            if is_last {
                self.end_choice(&arms);
                self.close_choice(choice);
                return self.either(values);
            }
        }
    }

    /// The branches of a `when`, a `match` or a `switch` that is an expression.
    pub(super) fn arms(
        &mut self,
        block: Token<'a>,
        subject: Option<Node<'a>>,
        header: Option<Span>,
    ) -> Option<Node<'a>> {
        let mut choice = Choice::over(header);
        let values = self.within(block.inner(), true, |parser| {
            let (mut values, mut arms) = (Vec::new(), Vec::new());
            let mut label_start = parser.peek().start;
            while !parser.at_end() {
                let token = parser.take();
                if token.is_any(&["Ok", "Some"])
                    && let Some(group) = parser.take_if("(")
                {
                    let prelude = Prelude { start: token.start, ..Prelude::default() };
                    parser
                        .separated(group, Self::word)
                        .into_iter()
                        .for_each(|name| parser.declare(name.text, subject, None, prelude));
                } else if token.is_any(&["->", "=>"]) {
                    let (first_write, first_guard) =
                        (parser.open.writes.len(), parser.open.guards.len());
                    let value = match parser.take_if("{") {
                        Some(block) => parser.block(block),
                        None if parser.peek().is("return") => parser.statement(),
                        None => Some(parser.expression()),
                    };
                    values.extend(value.map(|value| (token.start, value)));
                    choice.condition = Some((Span { start: label_start, end: token.start }, false));
                    choice.add_branch(parser.span_from(token.start), Ending::Open);
                    parser.confine_guards(first_guard, parser.position());
                    parser.end_branch(first_write, parser.position());
                    arms.extend(parser.changing(first_write, parser.span_from(token.start)));
                    let _ = parser.eat(",") || parser.eat(";");
                    label_start = parser.peek().start;
                }
            }
            parser.end_choice(&arms);
            values
        });
        self.close_choice(choice);
        self.either(values)
    }

    /// Gives the header's value: a loop's element, or what a `match` looks at.
    fn header(&mut self, keyword: Token<'a>) -> Option<Node<'a>> {
        let read = |parser: &mut Self| parser.header_clauses(keyword.is_any(&["for", "foreach"]));
        if self.syntax.bracketed_conditions {
            self.eat("await");
            let group =
                if keyword.is_any(&["else", "do", "finally"]) { None } else { self.take_if("(") }?;
            return self.within(group.inner(), false, read);
        }
        if keyword.is("with")
            && self.peek_at(1).is("{")
            && let Some(group) = self.take_if("(")
        {
            return self.within(group.inner(), false, read);
        }
        let first = self.cursor.next;
        while !self.at_end() && !self.ends_header() {
            self.take();
        }
        let tokens = self.cursor.tokens[first..self.cursor.next].to_vec();
        let value = self
            .over(Cursor { tokens, end: Token::end(self.peek().start), ..Cursor::default() }, read);
        self.eat(":");
        value
    }

    /// A brace in a header can also belong to a literal, or to a pattern.
    fn ends_header(&self) -> bool {
        let (token, next) = (self.peek(), self.peek_at(1));
        match self.syntax.language {
            Language::Rust => token.is("{") && !next.is("="),
            _ => {
                (token.is("{") && (next.starts_line || next.is("else")))
                    || token.is(":")
                    || self.is(Language::Ruby) && token.is("{")
            }
        }
    }

    fn header_clauses(&mut self, is_loop: bool) -> Option<Node<'a>> {
        let separator = self
            .cursor
            .tokens
            .iter()
            .position(|token| token.is_any(&["in", "of", "range", ":", "as"]));
        let prelude = Prelude { start: self.peek().start, ..Prelude::default() };
        if let Some(separator) = separator.filter(|_| is_loop) {
            let is_reversed = self.cursor.tokens[separator].is("as");
            let names = if is_reversed {
                &self.cursor.tokens[separator..]
            } else {
                &self.cursor.tokens[..separator]
            };
            let target = names
                .iter()
                .rev()
                .find(|token| token.is_word() || token.is_any(&["[", "{"]))
                .copied()?;
            let parts = if self.is(Language::Python) { names.to_vec() } else { Vec::new() };
            self.cursor.next = if is_reversed { 0 } else { separator + 1 };
            let collection = self.expression();
            let element = self.node(Expr::Element(collection));
            if self.is(Language::Go) && target.is_word() {
                let (first, key) = (self.cursor.tokens[0], self.node(Expr::Key(collection)));
                if first.start == target.start {
                    // A channel's items have no keys.
                    let item = self.node(Expr::Fallback(key, element));
                    self.declare(target.text, Some(item), None, prelude);
                } else {
                    if first.is_word() && !first.is("_") {
                        self.declare(first.text, Some(key), None, prelude);
                    }
                    self.declare(target.text, Some(element), None, prelude);
                }
            } else if parts.len() > 1
                && matches!(
                    collection,
                    Expr::Name { .. } | Expr::Member(..) | Expr::Items(_) | Expr::Data(_)
                )
            {
                for (index, part) in
                    parts.iter().step_by(2).enumerate().filter(|(_, part)| part.is_word())
                {
                    let index = self.source.arena.alloc_str(&index.to_string());
                    // What stands for a dictionary's items gives only their values.
                    let item = self.node(Expr::Member(element, index));
                    let item = if part.start == target.start {
                        self.node(Expr::Fallback(item, element))
                    } else {
                        item
                    };
                    self.declare(part.text, Some(item), None, prelude);
                }
            } else if target.is_word() {
                self.declare(target.text, Some(element), None, prelude);
            } else {
                self.unpack(target, element, prelude);
            }
            return Some(element);
        }
        let mut value = None;
        while !self.at_end() {
            let next = self.cursor.next;
            value = self.statement();
            if self.eat("as")
                && let Some(name) = self.word()
            {
                self.declare(name.text, value, None, prelude);
            }
            self.cursor.next = self.cursor.next.max(next + 1);
        }
        value
    }
}
