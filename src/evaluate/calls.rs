//! What a call calls, and what it gives back.

use super::changes::is_receiver;
use super::evaluator::Evaluator;
use super::frame::Frame;
use super::injection::Declaration;
use super::rules::Subject;
use super::text::last_segment;
use super::value::{Arguments, Foreign, Hole, Object, Value};
use super::variables::declares;
use crate::extract::{Call, Expr, Node, ScopeKind, THIS, Write, WriteKind};
use crate::language::Language;
use crate::profile::Head;

/// The name under which rules see a call of a handle itself.
const CALL_ITSELF: &str = "()";

#[derive(Clone, Copy)]
pub enum Callee<'a> {
    Function(&'a Frame<'a>),
    Class(&'a Frame<'a>),
    /// A function from outside, by its qualified name.
    Outside(&'a str),
    /// A method that the repository does not define for this receiver.
    Method(Value<'a>, &'a str),
    /// An accessor that stands for a field, with the field's value.
    Field(Value<'a>),
}

/// The overloads that take this many arguments, or else all of them.
pub fn fitting<'a>(mut functions: Vec<&'a Frame<'a>>, count: usize) -> Vec<&'a Frame<'a>> {
    let fits = |function: &&Frame<'a>| {
        let params = function.params();
        let required =
            params.iter().filter(|param| param.default.is_none() && !param.is_rest).count();
        required <= count && (count <= params.len() || params.iter().any(|param| param.is_rest))
    };
    if functions.iter().any(|function| !function.scope.is_abstract()) {
        functions.retain(|function| !function.scope.is_abstract());
    }
    if functions.iter().any(fits) {
        functions.retain(fits);
    }
    functions
}

/// Whether it holds nothing but other classes.
fn is_ruby_namespace(class: &Frame<'_>) -> bool {
    let is_class = |write: &Write<'_>| matches!(write.value, Some(Expr::Scope(scope)) if scope.kind == ScopeKind::Class);
    class.language() == Language::Ruby
        && class.is(ScopeKind::Class)
        && class.scope.supertypes.is_empty()
        && !class.body().writes.is_empty()
        && class.body().writes.iter().all(is_class)
}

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
    pub fn callees(&mut self, call: &'a Call<'a>, frame: &'a Frame<'a>) -> Vec<Callee<'a>> {
        let mut found = Vec::new();
        match *call.callee {
            Expr::Member(receiver, name) if !call.constructs => {
                let receiver = self.receiver(receiver, frame);
                for &receiver in receiver.alternatives() {
                    self.methods(receiver, name, call, frame, &mut found);
                }
            }
            Expr::Index(receiver, method) if self.is_handle(receiver, frame) => {
                let (receiver, method) = (self.value(receiver, frame), self.value(method, frame));
                for name in method.alternatives().iter().filter_map(|name| name.literal()) {
                    self.methods(receiver, name, call, frame, &mut found);
                }
            }
            Expr::Name { name, .. } if let Some(class) = self.own_class(name, frame) => {
                found.push(Callee::Class(class))
            }
            Expr::Name { name, at } if !call.constructs => {
                let class = frame
                    .enclosing(ScopeKind::Class)
                    .filter(|_| frame.syntax().implicit_this && !declares(frame, name));
                let object = class.map(|class| self.object_of(class));
                let methods = object
                    .map(|object| self.overloads(object, name))
                    .filter(|_| class.is_some_and(|class| class.name() != name))
                    .unwrap_or_default();
                if !methods.is_empty() {
                    return fitting(methods, call.args.len())
                        .into_iter()
                        .map(Callee::Function)
                        .collect();
                }
                let value = self.variable(name, at, frame);
                // A getter that a build step generates.
                if let (Some(object), Value::Symbol(_), []) = (object, value, call.args)
                    && frame.syntax().getter_prefixes.iter().any(|start| name.starts_with(start))
                    && let field =
                        self.accessed(Value::Object(object), name, Subject::of_call(call, frame))
                    && field.is_known()
                    && !matches!(field, Value::Foreign(_))
                {
                    return vec![Callee::Field(field)];
                }
                if let Value::Scope(extension) = value
                    && extension.scope.receiver.is_some()
                {
                    let receiver = self.implicit_receiver(name, frame);
                    return vec![Callee::Function(
                        self.arena.alloc(Frame { receiver, ..*extension }),
                    )];
                }
                if matches!(value, Value::Symbol(_) | Value::Unknown(_))
                    && frame.syntax().implicit_this
                    && let Some(receiver) = self.implicit_receiver(name, frame)
                {
                    return vec![Callee::Method(receiver, name)];
                }
                self.callable(value, &mut found);
            }
            _ => {
                let value = self.value(call.callee, frame);
                self.callable(value, &mut found);
            }
        }
        found
    }

    fn receiver(&mut self, node: Node<'a>, frame: &'a Frame<'a>) -> Value<'a> {
        let is_super = |node: Node<'a>| matches!(node, Expr::Name { name, .. } if *name == frame.syntax().super_word);
        match (node, frame.enclosing(ScopeKind::Class)) {
            (_, Some(class))
                if (is_super(node)
                    || matches!(node, Expr::Call(call) if is_super(call.callee)))
                    && !declares(frame, node.last_name()) =>
            {
                let ancestor = Self::supertype_nodes(class)
                    .next()
                    .map(|(node, _)| self.supertype(class, node));
                let object = self.object_of(class);
                match ancestor {
                    Some(Value::Scope(ancestor)) => Value::Scope(self.entered(ancestor, object)),
                    _ => self.inherited_handle(object),
                }
            }
            _ => self.value(node, frame),
        }
    }

    /// The handle that a bare call is made on, inside a block or a class that has one.
    pub fn implicit_receiver(&mut self, name: &'a str, frame: &'a Frame<'a>) -> Option<Value<'a>> {
        frame.outward().find_map(|outer| {
            let receiver = match outer.scope.kind {
                ScopeKind::Class => {
                    let object = self.object_of(outer);
                    self.inherited_handle(object)
                }
                ScopeKind::Module => self.by_name("self", outer)?,
                _ if outer.scope.receiver.is_some_and(|receiver| receiver.name == THIS) => {
                    self.this(outer)
                }
                _ if outer.syntax().trailing_blocks => self.passed_by_host(outer, 0)?,
                _ => return None,
            };
            let is_meant = self.has_rule(Head::Call, receiver, name, frame)
                || self
                    .interests
                    .wrappers_named(name)
                    .any(|wrapper| wrapper.scope.receiver.is_some());
            (receiver.handle().is_some() && is_meant).then_some(receiver)
        })
    }

    fn callable(&mut self, value: Value<'a>, found: &mut Vec<Callee<'a>>) {
        for &value in value.alternatives() {
            match value.unpatched() {
                Value::Scope(frame) if frame.is(ScopeKind::Function) => {
                    found.push(Callee::Function(frame))
                }
                Value::Scope(frame) if frame.is(ScopeKind::Class) => {
                    found.push(Callee::Class(frame))
                }
                Value::Symbol(name) => found.push(Callee::Outside(name)),
                Value::Handle(handle) if !handle.symbol.is_empty() => found
                    .extend([Callee::Method(value, CALL_ITSELF), Callee::Outside(handle.symbol)]),
                Value::Handle(_) => found.push(Callee::Method(value, CALL_ITSELF)),
                Value::Unknown(hole) => found.push(Callee::Method(Value::UNKNOWN, hole.name)),
                _ => found.push(Callee::Field(value)),
            }
        }
    }

    fn methods(
        &mut self,
        receiver: Value<'a>,
        name: &'a str,
        call: &'a Call<'a>,
        frame: &'a Frame<'a>,
        found: &mut Vec<Callee<'a>>,
    ) {
        let object = match receiver.unpatched() {
            Value::Symbol(symbol) => {
                return found.push(Callee::Outside(self.joined(&[symbol, ".", name])));
            }
            Value::Handle(handle)
                if !handle.symbol.is_empty()
                    && !self.has_rule(Head::Call, receiver, name, frame) =>
            {
                return found.push(Callee::Outside(self.joined(&[handle.symbol, ".", name])));
            }
            // A repository that adds to a library's module does not hide the library.
            Value::Scope(class)
                if is_ruby_namespace(class)
                    && class.parent.is_some_and(|outer| outer.is(ScopeKind::Module)) =>
            {
                return found.push(Callee::Outside(self.joined(&[class.name(), ".", name])));
            }
            Value::Scope(class)
                if class.is(ScopeKind::Class)
                    && name == "new"
                    && class.language() == Language::Ruby =>
            {
                return found.push(Callee::Class(class));
            }
            Value::Scope(function)
                if function.is(ScopeKind::Function)
                    && ["call", "invoke", "Invoke"].contains(&name) =>
            {
                return found.push(Callee::Function(function));
            }
            // `super` keeps the instance, and starts the search further up.
            Value::Scope(class @ &Frame { object: Some(object), .. }) => {
                let above: Vec<_> = self.lineage(class).collect();
                let methods = above
                    .into_iter()
                    .map(|part| self.methods_in(part, object, |own| own == name))
                    .find(|methods| !methods.is_empty());
                return found.extend(
                    fitting(methods.unwrap_or_default(), call.args.len())
                        .into_iter()
                        .map(Callee::Function),
                );
            }
            Value::Scope(class) if class.is(ScopeKind::Class) => self.any_instance(class),
            Value::Object(object) if name == "new" && frame.language() == Language::Ruby => {
                return found.push(Callee::Class(object.class));
            }
            Value::Object(object) => self.as_changed(receiver, object),
            Value::Scope(_)
            | Value::Package(..)
            | Value::Items(_)
            | Value::Merged(_)
            | Value::Null => {
                return match self.member(receiver, name, frame) {
                    member if member.is_known() => self.callable(member, found),
                    // A package that mixes generated code with its own.
                    _ if let Value::Package(_, folder) = receiver => {
                        found.push(Callee::Outside(self.joined(&[folder, ".", name])))
                    }
                    _ => found.push(Callee::Method(receiver, name)),
                };
            }
            _ => return found.push(Callee::Method(receiver, name)),
        };
        let methods = fitting(self.overloads(object, name), call.args.len());
        if let Some(embedded) = methods.first().and_then(|method| self.embedded(object, method)) {
            for &embedded in embedded.alternatives() {
                self.step(|evaluator| {
                    (evaluator.methods(embedded, name, call, frame, found), Value::Null).1
                });
            }
            return;
        }
        if !methods.is_empty() {
            return found.extend(methods.into_iter().map(Callee::Function));
        }
        let handle = self.inherited_handle(object);
        if self.has_rule(Head::Call, handle, name, frame) {
            return found.push(Callee::Method(handle, name));
        }
        match self.member(receiver, name, frame) {
            member if member.is_known() => self.callable(member, found),
            _ => found.push(Callee::Method(receiver, name)),
        }
    }

    /// The value that a Go struct embeds and that a promoted method runs on, if it was seen to be made.
    fn embedded(&mut self, object: &'a Object<'a>, method: &Frame<'a>) -> Option<Value<'a>> {
        let owner = method.owner().filter(|owner| owner.name() != object.class.name())?;
        (owner.language() == Language::Go && !self.takes_shortcut()).then_some(())?;
        Some(self.object_member(object, owner.name())).filter(|value| value.is_built())
    }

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
    fn accessed(&mut self, receiver: Value<'a>, name: &'a str, subject: Subject<'a>) -> Value<'a> {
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
        self.returned(self.called(function, args))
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
