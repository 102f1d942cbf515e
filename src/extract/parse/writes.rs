//! Declarations of variables and fields, assignments, and the calls that change a variable.

use std::cell::Cell;

use super::conditions::Ending;
use super::{Parser, Prelude};
use crate::extract::token::{Token, TokenKind, Words, words};
use crate::extract::tree::{
    Call, Entry, Expr, Node, Scope, ScopeKind, THIS, Type, Write, WriteKind,
};
use crate::language::Language;

/// Words that start an expression, though a name can follow them as it follows a type.
static NOT_TYPES: Words =
    words(&["new", "await", "throw", "return", "else", "yield", "assert", "print", "clone"]);

impl<'a> Parser<'a> {
    fn write(
        &self,
        kind: WriteKind,
        name: &'a str,
        value: Option<Node<'a>>,
        start: u32,
    ) -> Write<'a> {
        Write::new(kind, name, value, self.span_from(start))
    }

    pub(super) fn declare(
        &mut self,
        name: &'a str,
        value: Option<Node<'a>>,
        declared: Option<&'a Type<'a>>,
        prelude: Prelude<'a>,
    ) {
        name_function(value, name);
        // `const send = memoised(() => ...)` is called as the function inside it would be.
        if let Some(Expr::Call(Call { callee: Expr::Name { .. }, args: [first, ..], .. })) = value
            && self.is(Language::JavaScript)
        {
            name_function(Some(first.value), name);
        }
        let write = self.write(WriteKind::Declare, name, value, prelude.start);
        self.open.writes.push(Write {
            declared,
            annotations: prelude.annotations,
            is_private: prelude.is_private,
            ..write
        });
    }

    /// Records a write to a variable or to a field that is reached from one.
    pub(super) fn write_to(
        &mut self,
        kind: WriteKind,
        target: Node<'a>,
        value: Node<'a>,
        start: u32,
    ) {
        let mut fields = Vec::new();
        let mut place = target;
        let name = loop {
            match *place {
                Expr::Name { name, .. } => break name,
                Expr::This => break THIS,
                Expr::Member(_, field) | Expr::Index(_, &Expr::Text(field)) => {
                    fields.insert(0, field)
                }
                Expr::Index(..) => fields.insert(0, ""),
                Expr::Call(call) if call.args.is_empty() => {}
                Expr::Cast(..) | Expr::Address(_) => {}
                _ => return,
            }
            place = place.subject().filter(|_| fields.len() < 8).unwrap_or(&Expr::Unknown);
        };
        name_function(Some(value), fields.last().unwrap_or(&name));
        let write = self.write(kind, name, Some(value), start);
        self.open.writes.push(Write { fields: self.slice(fields), target: Some(target), ..write });
    }

    pub(super) fn mutation(&mut self, target: Node<'a>, call: Node<'a>, start: u32) {
        self.write_to(WriteKind::Mutate, target, call, start);
    }

    /// `= value`, where a `new(...)` without a type takes the declared one.
    pub(super) fn initialiser(&mut self, declared: Option<&'a Type<'a>>) -> Option<Node<'a>> {
        if !(self.eat("=") || (self.is(Language::Kotlin) && self.eat("by"))) {
            return None;
        }
        Some(match (self.expression(), declared) {
            (
                Expr::Call(call @ Call { callee: Expr::Unknown, constructs: true, .. }),
                Some(declared),
            ) => {
                let typed = Call {
                    callee: declared.path,
                    name: declared.name,
                    type_args: declared.args,
                    decorates: Cell::new(None),
                    ..**call
                };
                self.record_call(typed)
            }
            (value, _) => value,
        })
    }

    /// `Type name = value`, `Type name(...) {...}`, a property or a constructor.
    pub(super) fn typed_declaration(&mut self, prelude: Prelude<'a>) -> Option<()> {
        if self.peek().is_in(&NOT_TYPES) || (self.is(Language::Php) && !self.in_class()) {
            return None;
        }
        if self.in_class() && self.peek().is(self.open.name) && self.peek_at(1).is("(") {
            let name = self.take().text;
            return self.named_function(name, None, None, prelude);
        }
        self.skip_type_parameters();
        let is_untyped = self.is(Language::Php) && self.peek_at(1).is_any(&["=", ";"]);
        let declared = if is_untyped { None } else { Some(self.declared_type()?) };
        let mut name = self.word()?;
        match self.peek().text {
            "(" | "<" => return self.named_function(name.text, declared, None, prelude),
            "=>" | "{" if self.in_class() => return self.property(name, declared, prelude),
            "=" | ";" | "," | "" => {}
            _ => return None,
        }
        loop {
            let value = self.initialiser(declared);
            self.declare(name.text, value, declared, prelude);
            let Some(next) = self.take_if(",").and_then(|_| self.word()) else { return Some(()) };
            name = next;
        }
    }

    /// A property that computes its value is a function; any other is a field.
    fn property(
        &mut self,
        name: Token<'a>,
        declared: Option<&'a Type<'a>>,
        prelude: Prelude<'a>,
    ) -> Option<()> {
        let getter = Scope {
            is_getter: true,
            returns: declared,
            ..Scope::new(ScopeKind::Function, name.text, self.span_from(prelude.start))
        };
        let opener = self.take();
        let getter = if opener.is("=>") {
            Some(self.expression_body(getter))
        } else {
            self.within(opener.inner(), true, |parser| match (parser.take(), parser.take()) {
                (get, arrow) if get.is("get") && arrow.is("=>") => {
                    Some(parser.expression_body(getter))
                }
                (get, block) if get.is("get") && block.is("{") => Some(Scope {
                    block: Some(block.inner()),
                    span: parser.span_from(prelude.start),
                    ..getter
                }),
                _ => None,
            })
        };
        match getter {
            Some(getter) => self.declare_scope(getter, prelude),
            None => {
                let value = self.initialiser(declared);
                self.declare(name.text, value, declared, prelude);
            }
        }
        Some(())
    }

    /// What follows `let`, `const`, `var` or `val`.
    pub(super) fn variables(&mut self, prelude: Prelude<'a>) {
        if self.is(Language::Go)
            && let Some(group) = self.take_if("(")
        {
            return self.within(group.inner(), true, |parser| {
                while !parser.at_end() {
                    let next = parser.cursor.next;
                    parser.variables(Prelude { start: parser.peek().start, ..prelude });
                    parser.cursor.next = parser.cursor.next.max(next + 1);
                }
            });
        }
        loop {
            while self.peek().is_any(&["mut", "ref"]) && self.peek_at(1).is_word() {
                self.take();
            }
            // `Some(x)` and `Ok(x)` hand their value on.
            let is_wrapped =
                self.is(Language::Rust) && self.peek().is_word() && self.peek_at(1).is("(");
            self.cursor.next += usize::from(is_wrapped);
            let target = self.take();
            while self.is(Language::Go) && self.eat(",") {
                self.take();
            }
            let declared = self.trailing_type();
            if self.is(Language::Kotlin) && self.peek().is("get") && self.peek_at(1).is("(") {
                self.take();
                self.named_function(
                    target.text,
                    declared,
                    None,
                    Prelude { is_getter: true, ..prelude },
                );
                return;
            }
            match (self.initialiser(declared), target.kind) {
                (value, TokenKind::Word) => self.declare(target.text, value, declared, prelude),
                (Some(value), TokenKind::Group) if is_wrapped => {
                    let inner =
                        self.separated(target, |parser| parser.cursor.tokens.last().copied());
                    inner
                        .into_iter()
                        .for_each(|name| self.declare(name.text, Some(value), None, prelude));
                }
                (Some(value), TokenKind::Group) => self.unpack(target, value, prelude),
                _ => return,
            }
            if self.is(Language::Go) || !self.eat(",") {
                return;
            }
        }
    }

    /// Declares each name in `{a, b: c = 1, ...rest}` or `[a, b]` as a part of `value`.
    pub(super) fn unpack(&mut self, pattern: Token<'a>, value: Node<'a>, prelude: Prelude<'a>) {
        let (first_write, mut position) = (self.open.writes.len(), 0);
        self.separated(pattern, |parser| {
            let is_rest = parser.eat("...");
            let mut target = parser.peek();
            position += 1;
            if target.is(",") {
                return None;
            }
            parser.take();
            let mut part = match pattern.text {
                _ if is_rest => value,
                "{" => parser.node(Expr::Member(value, target.text)),
                _ => parser.node(Expr::Member(
                    value,
                    parser.source.arena.alloc_str(&(position - 1).to_string()),
                )),
            };
            if pattern.is("{") && parser.eat(":") {
                target = parser.take();
            }
            if let Some(default) = parser.initialiser(None) {
                part = parser.node(Expr::Fallback(part, default));
            }
            match target.kind {
                TokenKind::Group => parser.unpack(target, part, prelude),
                _ => parser.declare(target.text, Some(part), None, prelude),
            }
            None::<()>
        });
        let span = self.span_from(prelude.start);
        self.open.writes[first_write..].iter_mut().for_each(|write| write.span = span);
    }

    /// Completes an assignment to `target`, if an assignment operator follows it.
    pub(super) fn assignment(&mut self, target: Node<'a>, start: u32) -> Option<Node<'a>> {
        let operator = self.peek();
        let kind = match operator.text {
            _ if operator.kind != TokenKind::Operator => return None,
            "=" | "||=" | "??=" => WriteKind::Assign,
            ":=" => WriteKind::Declare,
            "+=" | ".=" => WriteKind::Append,
            _ => return None,
        };
        self.take();
        let mut value = self.expression();
        if self.syntax.assignment_declares
            && self.cursor.in_block
            && !self.cursor.in_bare_arguments
            && !self.is(Language::Php)
            && self.eat(",")
        {
            let items =
                [vec![Entry { name: None, value, is_spread: false }], self.bare_entries()].concat();
            value = self.node(Expr::Items(self.slice(items)));
        }
        match (target, value) {
            // Reading a field while its own value is worked out would give nothing.
            (
                Expr::Member(Expr::This, field),
                Expr::Concat([Expr::Member(Expr::This, first), rest @ ..]),
            ) if field == first && operator.is("=") && !rest.is_empty() => {
                self.write_to(WriteKind::Append, target, self.node(Expr::Concat(rest)), start)
            }
            _ => self.write_to(kind, target, value, start),
        }
        Some(value)
    }

    pub(super) fn expression_statement(&mut self, prelude: Prelude<'a>) -> Node<'a> {
        let first_write = self.open.writes.len();
        let value = self.multiple_assignment().unwrap_or_else(|| self.expression());
        // `self.name: Type = value`
        if self.is(Language::Python)
            && matches!(value, Expr::Member(..))
            && self.trailing_type().is_some()
        {
            self.assignment(value, prelude.start);
        }
        if let Expr::Call(_) = value
            && self.open.writes[first_write..].iter().all(|write| write.span.start != prelude.start)
        {
            // The receiver is what stands before the chain's first call.
            let chain = std::iter::successors(Some(value), |node| node.subject());
            if let Some(Expr::Call(Call { callee: Expr::Member(receiver, _), .. })) =
                chain.filter(|node| matches!(node, Expr::Call(_))).last()
            {
                self.mutation(receiver, value, prelude.start);
            }
        }
        if let Expr::Call(Call {
            name: "define",
            args: [Entry { value: Expr::Text(name), .. }, constant],
            ..
        }) = value
            && self.is(Language::Php)
        {
            self.declare(name, Some(constant.value), None, prelude);
        }
        if self.is(Language::Ruby)
            && !self.at_line_break()
            && self.peek().is_any(&["if", "unless", "while", "rescue"])
        {
            let leaves = self.source.text[prelude.start as usize..].starts_with("raise ");
            let ending = if leaves { Ending::Exit } else { Ending::Open };
            self.modifier(self.span_from(prelude.start), ending);
            self.end_branch(first_write, self.position());
        }
        value
    }

    /// `a, b = x, y`. Only in Go are the results of one call told apart.
    fn multiple_assignment(&mut self) -> Option<Node<'a>> {
        let ahead = self.cursor.tokens.get(self.cursor.next..)?.iter().enumerate().take(48);
        let continues = |index: usize| self.is(Language::Go) && self.peek_at(index - 1).is(",");
        let mut targets = ahead.take_while(|(index, token)| {
            (*index == 0 || !token.starts_line || continues(*index))
                && (token.is_word() || token.is_any(&[",", ".", "=", ":="]))
        });
        let (operator, _) = targets.find(|(_, token)| token.is_any(&["=", ":="]))?;
        (0..operator).find(|&index| self.peek_at(index).is(","))?;
        let start = self.peek().start;
        let mut targets = vec![self.operand()];
        while self.eat(",") {
            targets.push(self.operand());
        }
        let kind = if self.take().is(":=") { WriteKind::Declare } else { WriteKind::Assign };
        let mut values = vec![self.expression()];
        while self.eat(",") {
            values.push(self.expression());
        }
        for (index, target) in targets.into_iter().enumerate() {
            let value = match (values.get(index), &values[..]) {
                (Some(&value), _) => value,
                (None, &[call @ Expr::Call(_)]) if self.is(Language::Go) && !is_status(target) => {
                    self.node(Expr::LaterResult(call, index as u8))
                }
                _ => &Expr::Unknown,
            };
            self.write_to(kind, target, value, start);
        }
        Some(&Expr::Unknown)
    }
}

/// Whether one of Go's results only tells if the call worked, as most after the first do.
pub(super) fn is_status(result: Node<'_>) -> bool {
    matches!(result, Expr::Null | Expr::Name { name: "err" | "ok" | "_", .. })
}

pub(super) fn name_function<'a>(value: Option<Node<'a>>, name: &'a str) {
    if let Some(Expr::Scope(function)) = value
        && function.name.get().is_empty()
    {
        function.name.set(name);
    }
}
