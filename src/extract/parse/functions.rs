//! Functions, methods and lambdas.

use std::cell::Cell;
use std::mem;

use super::entries::Brackets;
use super::parameters::plain_parameter;
use super::{OpenBody, Parser, Prelude};
use crate::extract::syntax::Blocks;
use crate::extract::token::Token;
use crate::extract::tree::{
    Call, Entry, Expr, Node, Param, Scope, ScopeKind, Span, Supertype, THIS, Type,
};
use crate::language::Language;

impl<'a> Parser<'a> {
    /// A declaration that starts with `function`, `def` or the like.
    pub(super) fn function(&mut self, prelude: Prelude<'a>) -> Option<()> {
        self.take();
        let _ = self.eat("*") || self.eat("&");
        self.skip_type_parameters();
        let mut receiver = None;
        if self.is(Language::Go)
            && self.peek_at(1).is_word()
            && self.peek_at(2).is("(")
            && let Some(group) = self.take_if("(")
        {
            receiver = self.parameters(group).first().copied();
        }
        if self.peek_at(1).is(".")
            && let Some(owner) = self.word()
        {
            self.take();
            let declared = self.source.arena.alloc(Type {
                path: self.name(owner),
                span: self.span_from(owner.start.saturating_sub(4)),
                name: owner.text,
                args: &[],
            });
            receiver = self
                .is(Language::Kotlin)
                .then_some(Param { declared: Some(declared), ..plain_parameter(THIS) });
        }
        let name = if prelude.is_default_export && self.peek().is("(") {
            "default"
        } else {
            self.word()?.text
        };
        self.named_function(name, None, receiver, prelude)
    }

    /// The rest of a function, from after its name.
    pub(super) fn named_function(
        &mut self,
        name: &'a str,
        returns: Option<&'a Type<'a>>,
        receiver: Option<Param<'a>>,
        prelude: Prelude<'a>,
    ) -> Option<()> {
        let mut function = self.signature(name, prelude.start)?;
        function.returns = function.returns.or(returns);
        function.receiver = receiver;
        function.is_getter = self.syntax.calls_without_brackets();
        if let [first, rest @ ..] = function.params.so_far() {
            let is_extension = first.annotations.iter().any(|annotation| annotation.name == THIS);
            if is_extension || (self.in_class() && self.syntax.this_words.contains(&first.name)) {
                (function.receiver, function.params) =
                    (is_extension.then_some(*first), rest.into());
            }
        }
        let function = self.function_body(function);
        match receiver.and_then(|receiver| receiver.declared).filter(|_| self.is(Language::Go)) {
            Some(owner) => self.declare_detached_method(owner.name, function, prelude),
            None => self.declare_scope(function, prelude),
        }
        Some(())
    }

    /// A method that is declared outside its class becomes a part of that class.
    fn declare_detached_method(&mut self, owner: &'a str, method: Scope<'a>, prelude: Prelude<'a>) {
        let part = Scope { is_partial: true, ..Scope::new(ScopeKind::Class, owner, method.span) };
        let outer = mem::take(&mut self.open);
        self.declare_scope(method, Prelude { first_call: 0, ..prelude });
        let open = mem::replace(&mut self.open, outer);
        part.body.get_or_init(|| self.close(open));
        self.register(part);
    }

    /// Reads parameters and a return type, up to the body.
    fn signature(&mut self, name: &'a str, start: u32) -> Option<Scope<'a>> {
        self.skip_type_parameters();
        if self.is(Language::Go) {
            self.eat("[");
        }
        let mut function = Scope::new(ScopeKind::Function, name, Span { start, end: start });
        function.params = match self.take_if("(") {
            Some(group) => self.deferred_parameters(group),
            None if self.is(Language::Ruby) => self.bare_parameters(&["{", "="]).into(),
            None => return None,
        };
        if self.is(Language::Php) && self.eat("use") {
            self.take();
        }
        if self.is(Language::CSharp) && self.peek().is(":") {
            self.take();
            let declared = self.type_name()?;
            let args = self
                .take_if("(")
                .map(|group| self.entries(group, Brackets::Arguments))
                .unwrap_or_default();
            function.supertypes = self.slice(vec![Supertype { declared, args: self.slice(args) }]);
        } else if self.is(Language::Go) && !self.at_line_break() && !self.peek().is("{") {
            function.returns = match self.take_if("(") {
                Some(group) => {
                    let first = self.parameters(group).first();
                    // A type without a name is read as both.
                    function.result = first.filter(|first| {
                        !first.name.is_empty()
                            && first.declared.is_some_and(|declared| declared.name != first.name)
                    });
                    first.and_then(|first| first.declared)
                }
                None => self.declared_type(),
            };
        } else if (!self.is(Language::Python) && self.eat(":")) || self.eat("->") {
            function.returns = self.declared_type();
        }
        if self.peek().is_any(&["throws", "where"]) {
            while !self.at_end() && !self.peek().is_any(&["{", ";", "=>", "="]) {
                self.take();
            }
        }
        Some(function)
    }

    /// A named result is a variable, and a `return` alone gives what it holds.
    pub(super) fn declare_result(&mut self, result: &Param<'a>, block: Span) {
        let prelude = Prelude { start: block.start, ..Prelude::default() };
        self.declare(result.name, None, result.declared, prelude);
        if let Some(write) = self.open.writes.last_mut() {
            write.span.end = block.start;
        }
        let text =
            self.source.text.get(block.start as usize..block.end as usize).unwrap_or_default();
        if text.trim_end().ends_with("return") {
            let value = self.node(Expr::Name { name: result.name, at: block.end });
            self.open.add_return(block.end, value);
        }
    }

    fn function_body(&mut self, mut function: Scope<'a>) -> Scope<'a> {
        if let Some(block) = self.take_if("{") {
            function.block = Some(block.inner());
        } else if self.eat("=>") || self.eat("=") || (self.is(Language::Python) && self.eat(":")) {
            return self.expression_body(function);
        }
        function.span.end = self.position();
        function
    }

    /// A body that is one expression has no brackets to skip by, so it is read at once.
    pub(super) fn expression_body(&mut self, function: Scope<'a>) -> Scope<'a> {
        self.read_now(function, |parser| {
            parser.eat("return");
            let value = parser.expression();
            // It is in none of the branches that it holds.
            parser.open.latest_statement = 0;
            Some(value)
        })
    }

    pub(super) fn read_now(
        &mut self,
        mut function: Scope<'a>,
        read: impl FnOnce(&mut Self) -> Option<Node<'a>>,
    ) -> Scope<'a> {
        let inner = OpenBody { kind: Some(ScopeKind::Function), ..OpenBody::default() };
        let outer = mem::replace(&mut self.open, inner);
        self.unpack_parameters(function.params.so_far(), function.span.start);
        let value = read(self);
        let mut open = mem::replace(&mut self.open, outer);
        open.add_return(open.latest_statement, value.unwrap_or(&Expr::Null));
        function.body.get_or_init(|| self.close(open));
        function.span.end = self.position();
        function
    }

    pub(super) fn register(&mut self, scope: Scope<'a>) -> &'a Scope<'a> {
        let scope = &*self.source.arena.alloc(scope);
        self.open.scopes.push(scope);
        scope
    }

    pub(super) fn declare_scope(&mut self, mut scope: Scope<'a>, prelude: Prelude<'a>) {
        scope.annotations = prelude.annotations;
        scope.is_private = prelude.is_private;
        scope.is_getter |=
            prelude.is_getter || prelude.annotations.iter().any(|a| a.name.ends_with("property"));
        let scope = self.register(scope);
        if !prelude.annotations.is_empty() {
            self.open.calls[prelude.first_call..]
                .iter()
                .for_each(|call| call.decorates.set(Some(scope)));
        }
        if !scope.is_partial {
            let value = self.node(Expr::Scope(scope));
            self.declare(scope.name.get(), Some(value), None, prelude);
            if prelude.is_default_export && scope.name.get() != "default" {
                self.declare("default", Some(value), None, prelude);
            }
        }
    }

    /// An anonymous function, if one starts here.
    pub(super) fn lambda(&mut self) -> Option<Node<'a>> {
        let start = self.peek().start;
        let function = if self.is(Language::CSharp) && self.at_attributed_lambda() {
            self.attempt(|parser| {
                let annotations = parser.annotations();
                parser.eat("async");
                let function = parser.anonymous_function()?;
                let span = Span { start, ..function.span };
                Some(Scope { annotations: parser.slice(annotations), span, ..function })
            })
        } else {
            self.anonymous_function()
        };
        let function = self.register(function?);
        Some(self.node(Expr::Scope(function)))
    }

    /// Whether brackets come next that a function follows, and so hold attributes and no list.
    fn at_attributed_lambda(&self) -> bool {
        let brackets = (0..8).take_while(|&ahead| self.peek_at(ahead).is("[")).count();
        let next = self.peek_at(brackets);
        brackets > 0 && (next.is("(") || next.is_word())
    }

    #[inline]
    fn anonymous_function(&mut self) -> Option<Scope<'a>> {
        let (token, next) = (self.peek(), self.peek_at(1));
        let anonymous = |params: &'a [_]| Scope {
            params: params.into(),
            ..Scope::new(ScopeKind::Function, "", Span { start: token.start, end: 0 })
        };
        let arrow = self.syntax.lambda_arrow;
        let function = if token.is_word()
            && token.is_in(&self.syntax.function_words)
            && self.syntax.blocks == Blocks::Braces
        {
            self.attempt(|parser| {
                parser.take();
                parser.eat("*");
                let name = parser.word().map_or("", |name| name.text);
                let function = parser.signature(name, token.start)?;
                Some(parser.function_body(function))
            })?
        } else {
            let language = self.syntax.language;
            let params = match language {
                Language::Python if self.eat("lambda") => self.delimited_parameters(":"),
                Language::Rust if self.eat("||") => &[],
                Language::Rust if self.eat("|") => self.delimited_parameters("|"),
                Language::Ruby if self.eat("->") => {
                    self.take_if("(").map_or(&[][..], |group| self.parameters(group))
                }
                _ if arrow.is_empty() => return None,
                _ if token.is_word() && next.is(arrow) => {
                    self.cursor.next += 2;
                    self.slice(vec![plain_parameter(token.text)])
                }
                _ if token.is("(") && (next.is(arrow) || next.is(":")) => {
                    self.attempt(|parser| {
                        parser.take();
                        parser.trailing_type();
                        parser.take_if(arrow)
                    })?;
                    self.parameters(token)
                }
                _ => return None,
            };
            if self.peek().is("{") && !self.is(Language::Python) {
                self.function_body(anonymous(params))
            } else {
                self.expression_body(anonymous(params))
            }
        };
        Some(function)
    }

    /// Adds the function that an argument like `sender::send` stands for. The argument itself
    /// stays the method, which is how rules name a handler.
    pub(super) fn call_reference(&mut self, method: Node<'a>, host: &'a Call<'a>) {
        const ARGUMENT: &str = "#argument";
        let (text, name) = (self.source.text, method.last_name());
        let start = name.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        // After a type's name, these only read the argument or wrap it.
        let is_of_type = |of: Node<'a>| of.last_name().starts_with(char::is_uppercase);
        let is_trivial = || ["get", "is", "to", "new"].iter().any(|start| name.starts_with(start));
        if !text.get(..start).is_some_and(|before| before.ends_with("::"))
            || (method.subject().is_some_and(is_of_type) && is_trivial())
        {
            return;
        }
        let span = Span { start: start as u32, end: (start + name.len()) as u32 };
        let function = Scope {
            params: self.slice(vec![plain_parameter(ARGUMENT)]).into(),
            host: Cell::new(Some(host)),
            ..Scope::new(ScopeKind::Function, "", span)
        };
        let function = self.read_now(function, |parser| {
            let value = parser.node(Expr::Name { name: ARGUMENT, at: span.start });
            Some(parser.record_call(Call {
                callee: method,
                name,
                at: span.start,
                span,
                type_args: &[],
                args: parser.slice(vec![Entry { name: None, value, is_spread: false }]),
                constructs: false,
                decorates: Cell::new(None),
            }))
        });
        self.register(Scope { span, ..function });
    }

    /// A method in an object literal.
    pub(super) fn method_value(&mut self, name: Token<'a>) -> Option<Node<'a>> {
        let function = self.signature(name.text, name.start)?;
        let function = self.function_body(function);
        let function = self.register(function);
        Some(self.node(Expr::Scope(function)))
    }

    /// A block that is itself a function, with its parameters inside: `{ a -> }`, `do |a| end`.
    pub(super) fn block_lambda(&mut self, block: Token<'a>) -> Node<'a> {
        let function =
            self.within(block.inner(), true, |parser| {
                let mut header =
                    parser.cursor.tokens.iter().take(12).take_while(|token| {
                        token.is_word() || token.is_any(&[",", ":", "->", "("])
                    });
                let has_arrow = header.any(|token| token.is("->"));
                let params = if parser.eat("|") {
                    parser.delimited_parameters("|")
                } else if parser.is(Language::Kotlin) && has_arrow {
                    parser.delimited_parameters("->")
                } else {
                    parser.slice(vec![plain_parameter("it")])
                };
                let function = Scope {
                    params: params.into(),
                    ..Scope::new(ScopeKind::Function, "", block.inner())
                };
                Some(parser.read_now(function, Self::statements))
            });
        let Some(function) = function else { return &Expr::Unknown };
        let function = self.register(Scope { span: block.inner(), ..function });
        self.node(Expr::Scope(function))
    }
}
