//! What a call gives back.

use super::callees::Callee;
use super::changes::is_receiver;
use super::evaluator::Evaluator;
use super::frame::Frame;
use super::injection::Declaration;
use super::rules::Subject;
use super::text::last_segment;
use super::value::{Arguments, Foreign, Hole, Object, Value};
use crate::extract::{Call, Expr, Node, Write, WriteKind};
use crate::language::Language;
use crate::profile::Head;

impl<'a> Subject<'a> {
    pub fn of_call(call: &'a Call<'a>, frame: &'a Frame<'a>) -> Self {
        let args = Arguments { type_args: call.type_args, ..Arguments::written(call.args, frame) };
        Self { args: Some(args), name: call.name, call: Some(call), ..Self::at(frame, call.at) }
    }
}

/// Whether a call in `frame` would be a recursion.
fn is_running<'a>(function: &Frame<'a>, frame: &'a Frame<'a>) -> bool {
    frame.outward().any(|caller| caller.key() == function.key() && caller.args.is_some())
}

/// Whether a method of a language without bare signatures only asks to be overridden.
fn is_left_to_heirs(function: &Frame<'_>) -> bool {
    const MAX_STUB_BYTES: usize = 240;
    let span = function.scope.span;
    let text = function.file.source.text.get(span.start as usize..span.end as usize);
    matches!(function.language(), Language::Ruby | Language::Python)
        && (function.scope.annotations.iter().any(|one| one.name == "abstractmethod")
            || text.is_some_and(|text| {
                text.len() <= MAX_STUB_BYTES
                    && text.contains("NotImplementedError")
                    && !text.contains("return")
            }))
}

impl<'a> Evaluator<'a> {
    pub fn call(&mut self, call: &'a Call<'a>, frame: &'a Frame<'a>) -> Value<'a> {
        let subject = Subject::of_call(call, frame);
        let args = subject.arguments();
        // A `new(x)` whose type is implied wraps a value, as a URL does its text.
        if call.constructs && matches!(call.callee, Expr::Unknown) {
            return if args.count() == 1 && call.args[0].name.is_none() {
                self.positional(args, 0)
            } else {
                Value::Items(self.arena.alloc(args))
            };
        }
        if let Some((class, args)) = self.built_by_chain(call, frame) {
            return self.construct(class, args);
        }
        let mut values = Vec::new();
        for callee in self.callees(call, frame) {
            values.push(match callee {
                Callee::Function(_)
                    if call.constructs
                        && let Some(instance) = self.prototype_instance(call.callee, args) =>
                {
                    instance
                }
                Callee::Function(function) => self.invoke(function, args),
                Callee::Class(class) => self.construct(class, args),
                Callee::Field(value) => value,
                Callee::Outside(name) => self.outside_result(name, subject),
                Callee::Method(receiver, name) => self
                    .outcome(Head::Call, Some(receiver), name, subject)
                    .or_else(|| {
                        let extension = self.extension(receiver, name, frame)?;
                        Some(self.invoke(extension, args))
                    })
                    .unwrap_or_else(|| self.accessed(receiver, name, subject)),
            });
        }
        match self.any(&values) {
            Value::Null if values.is_empty() => Value::named(call.name),
            value => value,
        }
    }

    pub fn construct(&mut self, class: &'a Frame<'a>, args: Arguments<'a>) -> Value<'a> {
        // `Name(x)` converts to a named type that has no fields.
        if class.language() == Language::Go && class.scope.block.is_none() {
            return if args.count() == 1 {
                self.positional(args, 0)
            } else {
                Value::Items(self.arena.alloc(args))
            };
        }
        let is_empty_struct = class.language() == Language::Go && args.count() == 0;
        Value::Object(self.arena.alloc(Object {
            class,
            args: (!is_empty_struct).then_some(args),
            generics: Some(args),
            section: "",
            change: None,
            open: None,
        }))
    }

    fn outside_result(&mut self, name: &'a str, subject: Subject<'a>) -> Value<'a> {
        let is_type = last_segment(name).starts_with(char::is_uppercase);
        let made = self
            .outcome(Head::Call, None, name, subject)
            .or_else(|| is_type.then(|| self.outcome(Head::Type, None, name, subject)).flatten());
        let on_any = |evaluator: &mut Self| {
            let (receiver, method) = name.rsplit_once('.')?;
            evaluator.outcome(Head::Call, Some(Value::Symbol(receiver)), method, subject)
        };
        made.or_else(|| on_any(self)).unwrap_or_else(|| {
            let hole = Hole { name: last_segment(name), open: None };
            let builds = subject.call.is_some_and(|call| call.constructs)
                || (is_type
                    && !matches!(subject.frame.language(), Language::Go | Language::CSharp));
            if builds {
                Value::Foreign(self.arena.alloc(Foreign { name, args: subject.arguments(), hole }))
            } else {
                Value::Unknown(hole)
            }
        })
    }

    /// A call that no rule knows may be a getter, written or generated.
    pub fn accessed(
        &mut self,
        receiver: Value<'a>,
        name: &'a str,
        subject: Subject<'a>,
    ) -> Value<'a> {
        if subject.arguments().count() > 0 || receiver.handle().is_some() {
            return Value::named(name);
        }
        let property = subject
            .frame
            .syntax()
            .getter_prefixes
            .iter()
            .find_map(|prefix| name.strip_prefix(prefix))
            .filter(|rest| rest.starts_with(|c: char| c.is_ascii_uppercase()));
        let field = match property {
            Some(property) if subject.frame.language() == Language::Go => property,
            Some(property) => self.joined(&[&property[..1].to_ascii_lowercase(), &property[1..]]),
            None if receiver.is_kind("setting")
                || subject.frame.syntax().calls_without_brackets() =>
            {
                name
            }
            None => return Value::named(name),
        };
        match self.member(receiver, field, subject.frame) {
            Value::Null => Value::named(field),
            value => value,
        }
    }

    pub fn invoke(&mut self, function: &'a Frame<'a>, args: Arguments<'a>) -> Value<'a> {
        if let Some(object) = function
            .owner()
            .and_then(|class| class.object)
            .filter(|_| function.scope.is_abstract() || is_left_to_heirs(function))
        {
            let declaration = Declaration {
                name: function.name(),
                declared: function.scope.returns,
                annotations: function.scope.annotations,
                frame: function,
                at: function.scope.span.start,
            };
            let bound = self
                .by_annotation(declaration, Value::Null)
                .or_else(|| self.bound_member(object, declaration, Value::Null));
            return bound.unwrap_or_else(|| {
                let unknown = Value::Unknown(Hole { name: function.name(), open: object.open });
                let typed = self.or_declared(unknown, declaration);
                self.by_namesake(function, args, typed).unwrap_or(typed)
            });
        }
        if let Some(declared) = function.scope.returns.filter(|declared| {
            !["any", "Any", "object"].contains(&declared.name)
                && function.syntax().declares_fields()
        }) && !self.interests.handle_names.contains(function.name())
            && self.takes_shortcut()
        {
            return self.or_instance(Value::named(function.name()), Some(declared), function);
        }
        if is_running(function, args.frame) {
            return Value::UNKNOWN;
        }
        let value = self.returned(self.called(function, args));
        let overridable =
            function.owner().filter(|_| args.count() == 0 && !function.scope.is_private);
        overridable
            .and_then(|class| class.object)
            .map_or(value, |object| self.as_default_for_heirs(value, object))
    }

    /// A result after the first of a call of a Go function.
    pub fn later_result(&mut self, call: Node<'a>, index: u8, frame: &'a Frame<'a>) -> Value<'a> {
        let Expr::Call(call) = *call else { return Value::UNKNOWN };
        if !self.interests.handle_names.contains(call.name) && self.takes_shortcut() {
            return Value::UNKNOWN;
        }
        let mut values = vec![Value::UNKNOWN];
        for callee in self.callees(call, frame) {
            if let Callee::Function(function) = callee
                && !is_running(function, frame)
            {
                let run = self.called(function, Subject::of_call(call, frame).arguments());
                let results = run.body().later_results.iter().filter(|(at, _)| *at == index);
                values.extend(results.map(|(_, node)| self.value(node, run)));
            }
        }
        self.any_filled(&values)
    }

    /// What one run of a function returns.
    pub fn returned(&mut self, run: &'a Frame<'a>) -> Value<'a> {
        let body = run.body();
        let returns = body.return_places.iter().copied().zip(body.returns.iter().copied());
        // A builder's method hands its own instance on.
        if let &[only] = body.returns
            && is_receiver(only, run)
            && let Some(changed) = self.after_method(run)
        {
            return Value::Object(changed);
        }
        let values = self.taken(returns, run);
        match self.any_filled(&values) {
            Value::Null | Value::Unknown(Hole { open: None, .. }) => {
                self.or_instance(Value::named(run.name()), run.scope.returns, run)
            }
            value => value,
        }
    }

    /// The variable after a statement that calls a method on it.
    pub fn mutated(&mut self, old: Value<'a>, call: Node<'a>, frame: &'a Frame<'a>) -> Value<'a> {
        if let (Value::Object(object), Expr::Call(call)) = (old.unpatched(), call)
            && object.is_built()
            && !call.args.is_empty()
            && !self.interests.is_wrapper_name(call.name)
            && !self.takes_shortcut()
            && let Some(changed) = self.after_statement(object, call, frame)
        {
            return Value::Object(changed);
        }
        if !call.chain_names().any(|name| self.can_update(old, name, frame)) {
            return old;
        }
        let new = self.value(call, frame);
        match (old.handle(), new.handle()) {
            (Some(before), Some(after)) if before.origin == after.origin => new,
            (None, None) if ["list", "record", "text"].iter().any(|kind| new.is_kind(kind)) => new,
            _ => old,
        }
    }

    /// What a call writes to the place whose address it is given.
    pub fn output_of(
        &mut self,
        call: &'a Call<'a>,
        write: &Write<'a>,
        frame: &'a Frame<'a>,
    ) -> Value<'a> {
        let subject = Subject::of_call(call, frame);
        let is_place = |node: Node<'a>| matches!((node, write.target), (Expr::Address(place), Some(target)) if std::ptr::eq(*place, target));
        let index = call.args.iter().position(|entry| is_place(entry.value));
        let mut values = Vec::new();
        for callee in self.callees(call, frame) {
            values.extend(match callee {
                Callee::Function(function) => {
                    index.and_then(|index| function.params().get(index)).and_then(|param| {
                        let run = self.called(function, subject.arguments());
                        let write = run.body().writes.iter().rfind(|write| {
                            write.name == param.name
                                && write.fields.is_empty()
                                && write.kind == WriteKind::Assign
                        })?;
                        Some(self.written(write, run))
                    })
                }
                Callee::Outside(name) => self.outcome(Head::Call, None, name, subject),
                Callee::Method(receiver, name) => {
                    self.outcome(Head::Call, Some(receiver), name, subject)
                }
                Callee::Class(_) | Callee::Field(_) => None,
            });
        }
        self.any(&values)
    }
}
