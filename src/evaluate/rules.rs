//! Applies the rules that give a value.

use super::callees::Callee;
use super::evaluator::{Evaluator, Question};
use super::frame::{Frame, address};
use super::value::{Arguments, Handle, Value};
use crate::extract::{Annotation, Call, Expr, Type};
use crate::language::Language;
use crate::profile::{Fields, Head, Outcome, Rule};

/// What a rule's formulas can refer to.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub frame: &'a Frame<'a>,
    pub at: u32,
    pub call: Option<&'a Call<'a>>,
    pub args: Option<Arguments<'a>>,
    pub this: Value<'a>,
    pub result: Value<'a>,
    pub item: Value<'a>,
    pub name: &'a str,
    pub captures: &'a [Option<&'a str>],
    pub annotations: &'a [Annotation<'a>],
    pub declared: Option<&'a Type<'a>>,
}

impl<'a> Subject<'a> {
    pub fn at(frame: &'a Frame<'a>, at: u32) -> Self {
        let null = Value::Null;
        Self {
            frame,
            at,
            call: None,
            args: None,
            this: null,
            result: null,
            item: null,
            name: "",
            captures: &[],
            annotations: &[],
            declared: None,
        }
    }

    pub fn arguments(&self) -> Arguments<'a> {
        self.args.unwrap_or(Arguments::written(&[], self.frame))
    }
}

fn yields(method: &Frame<'_>) -> bool {
    let span = method.scope.span;
    let text = method.file.source.text.get(span.start as usize..span.end as usize);
    text.is_some_and(|text| text.contains("yield"))
}

/// The parameter of `function` that a call runs.
pub fn called_parameter(call: &Call<'_>, function: &Frame<'_>) -> Option<usize> {
    let name = match *call.callee {
        Expr::Name { name, .. }
        | Expr::Member(
            &Expr::Name { name, .. },
            "apply" | "accept" | "call" | "invoke" | "Invoke",
        ) => name,
        _ => return None,
    };
    function.params().iter().position(|param| param.name == name)
}

impl<'a> Evaluator<'a> {
    /// The value that the first rule with one gives.
    pub fn outcome(
        &mut self,
        head: Head,
        receiver: Option<Value<'a>>,
        name: &'a str,
        subject: Subject<'a>,
    ) -> Option<Value<'a>> {
        let has_outcome = |rule: &Rule| rule.outcome.is_some();
        self.each_rule(
            (head, receiver, name),
            subject,
            has_outcome,
            |evaluator, _, rule, subject| Some(evaluator.result_of(rule, subject)),
        )
    }

    pub fn result_of(&mut self, rule: &'a Rule, subject: Subject<'a>) -> Value<'a> {
        let origin = subject.frame.place(subject.at);
        match &rule.outcome {
            None => subject.result,
            Some(Outcome::Gives(formula)) => self.formula(formula, &subject),
            Some(Outcome::Makes { handle: kind, fields }) => {
                let fields = self.handle_fields(&[], fields, &subject);
                Value::Handle(self.arena.alloc(Handle {
                    kind,
                    origin,
                    fields,
                    symbol: "",
                    open: subject.this.open(),
                }))
            }
            Some(Outcome::Updates { handle: kind, fields }) => {
                let Some(old) = subject.this.handle() else { return subject.this };
                let fields = self.handle_fields(old.fields, fields, &subject);
                Value::Handle(self.arena.alloc(Handle {
                    kind: kind.as_deref().unwrap_or(old.kind),
                    fields,
                    ..*old
                }))
            }
        }
    }

    fn handle_fields(
        &mut self,
        old: &[(&'a str, Value<'a>)],
        new: &'a Fields,
        subject: &Subject<'a>,
    ) -> &'a [(&'a str, Value<'a>)] {
        let mut fields: Vec<_> = old
            .iter()
            .copied()
            .filter(|(name, _)| !new.iter().any(|(replaced, _)| replaced == name))
            .collect();
        fields.extend(
            new.iter().map(|(name, formula)| (name.as_str(), self.formula(formula, subject))),
        );
        self.slice(&fields)
    }

    /// A name from outside, or what a rule makes of it.
    pub fn symbol(&mut self, name: &'a str, frame: &'a Frame<'a>) -> Value<'a> {
        match self.outcome(Head::Read, None, name, Subject { name, ..Subject::at(frame, 0) }) {
            Some(Value::Handle(handle)) => {
                Value::Handle(self.arena.alloc(Handle { symbol: name, ..*handle }))
            }
            value => value.unwrap_or(Value::Symbol(name)),
        }
    }

    /// What a framework injects under this name, where nothing else tells.
    pub fn by_name(&mut self, name: &'a str, frame: &'a Frame<'a>) -> Option<Value<'a>> {
        self.outcome(
            Head::Named,
            None,
            name,
            Subject { name, ..Subject::at(frame, frame.scope.span.start) },
        )
    }

    /// What a container gives a constructor's parameter that no code supplies.
    pub fn by_position(&mut self, constructor: &'a Frame<'a>, index: usize) -> Option<Value<'a>> {
        let (name, item) = (constructor.params()[index].name, self.number(index));
        self.outcome(
            Head::Named,
            None,
            name,
            Subject { name, item, ..Subject::at(constructor, constructor.scope.span.start) },
        )
    }

    pub fn by_rule(
        &mut self,
        head: Head,
        receiver: Value<'a>,
        name: &'a str,
        frame: &'a Frame<'a>,
    ) -> Option<Value<'a>> {
        self.outcome(head, Some(receiver), name, Subject { name, ..Subject::at(frame, 0) })
    }

    pub fn assignment(
        &self,
        field: &'a str,
        value: Value<'a>,
        frame: &'a Frame<'a>,
        at: u32,
    ) -> Subject<'a> {
        let args = Arguments { leading: self.slice(&[value]), ..Arguments::written(&[], frame) };
        Subject { args: Some(args), name: field, ..Subject::at(frame, at) }
    }

    /// The handle after one of its fields is assigned.
    pub fn assigned_by_rule(
        &mut self,
        handle: &'a Handle<'a>,
        field: &'a str,
        value: Value<'a>,
        frame: &'a Frame<'a>,
    ) -> Option<Value<'a>> {
        let subject = self.assignment(field, value, frame, 0);
        self.outcome(Head::Assign, Some(Value::Handle(handle)), field, subject)
    }

    /// What the call that an anonymous function is an argument of gives one of its parameters.
    pub fn passed_by_host(&mut self, function: &'a Frame<'a>, index: usize) -> Option<Value<'a>> {
        let (host, frame) = (function.scope.host.get()?, function.parent?);
        let passed = self.once(Question::Parameter(address(function), usize::MAX), |evaluator| {
            let is_method = host
                .callee
                .subject()
                .is_some_and(|receiver| !matches!(receiver, Expr::Name { .. } | Expr::Import(_)));
            if is_method
                && !evaluator.interests.is_handle_name(host.name)
                && !evaluator.may_pass(host.name, frame)
            {
                return Value::Null;
            }
            evaluator.passed_by(host, frame)
        });
        // Callbacks put an error or a context before a handle, so every parameter gets it.
        Some(passed).filter(|passed| !passed.is_null() && (index == 0 || passed.handle().is_some()))
    }

    /// What rules say that a call gives the functions among its arguments.
    pub fn passed_by(&mut self, host: &'a Call<'a>, frame: &'a Frame<'a>) -> Value<'a> {
        let mut values = Vec::new();
        for callee in self.callees(host, frame) {
            // What a Ruby method yields is read as its result, and is its block's parameter.
            if let Callee::Function(method) = callee
                && frame.language() == Language::Ruby
                && self.interests.is_handle_name(host.name)
                && yields(method)
            {
                let yielded = self.invoke(method, Subject::of_call(host, frame).arguments());
                values.extend(yielded.handle().map(Value::Handle));
            }
            if let Callee::Function(lender) = callee
                && self.interests.is_handle_name(host.name)
            {
                let run = self.called(lender, Subject::of_call(host, frame).arguments());
                for call in
                    run.body().calls.iter().filter(|call| called_parameter(call, run).is_some())
                {
                    let lent = self.positional(Subject::of_call(call, run).arguments(), 0);
                    values.extend(lent.handle().map(|_| lent));
                }
            }
            let Some(head) = callee.head() else { continue };
            values.extend(self.each_rule(
                head,
                Subject::of_call(host, frame),
                |rule| rule.passes.is_some(),
                |evaluator, _, rule, subject| {
                    let result = evaluator.result_of(rule, subject);
                    Some(evaluator.formula(rule.passes.as_ref()?, &Subject { result, ..subject }))
                },
            ));
        }
        self.any(&values)
    }
}

impl<'a> Callee<'a> {
    /// A rule can also know a site by its shape: the method of some class of the repository, or
    /// of something imported.
    pub fn emitting_heads(self) -> impl Iterator<Item = (Head, Option<Value<'a>>, &'a str)> {
        let by_shape = match self {
            Self::Function(method) => method
                .owner()
                .and_then(|class| class.object)
                .map(|object| (Value::Object(object), method.name())),
            Self::Outside(name) => {
                name.rsplit_once('.').map(|(receiver, method)| (Value::Symbol(receiver), method))
            }
            _ => None,
        };
        self.head()
            .into_iter()
            .chain(by_shape.map(|(receiver, name)| (Head::Call, Some(receiver), name)))
    }

    /// What rules see of a callee that is not code of the repository.
    pub fn head(self) -> Option<(Head, Option<Value<'a>>, &'a str)> {
        match self {
            Self::Outside(name) => Some((Head::Call, None, name)),
            Self::Method(receiver, name) => Some((Head::Call, Some(receiver), name)),
            _ => None,
        }
    }
}
