//! Applies the rules for a class's annotations and supertypes.

use super::evaluator::{Evaluator, Question};
use super::frame::{Frame, address};
use super::injection::Declaration;
use super::rules::Subject;
use super::value::{Arguments, Handle, Object, Value};
use crate::extract::{Call, Expr, Node, ScopeKind, Supertype};
use crate::language::Language;
use crate::profile::{Formula, Head, Outcome, Rule};

/// A call on the class itself, and without a block, to whose inside alone it would apply.
fn is_setting_statement(call: &Call<'_>) -> bool {
    matches!(call.callee, Expr::Name { .. } | Expr::Member(Expr::This, _))
        && !matches!(call.args.last(), Some(last) if matches!(last.value, Expr::Scope(_)))
}

fn header_start(class: &Frame<'_>) -> u32 {
    class.scope.annotations.last().map_or(class.scope.span.start, |last| last.span.end)
}

/// Whether its name says that a class is there to be extended. Searching for the subclasses of
/// every class that a rule matches would cost too much.
pub fn is_house_base(class: &Frame<'_>) -> bool {
    let name = class.name();
    ["Base", "Abstract", "Application"].iter().any(|start| name.starts_with(start))
        || name.ends_with("Base")
}

impl<'a> Evaluator<'a> {
    /// Offers the rules for each annotation and each outside supertype of a class.
    pub fn each_class_rule<T>(
        &mut self,
        class: &'a Frame<'a>,
        subject: Subject<'a>,
        is_wanted: impl Fn(&Rule) -> bool + Copy,
        mut visit: impl FnMut(&mut Self, usize, &'a Rule, Subject<'a>) -> Option<T>,
    ) -> Option<T> {
        let mut annotations = class.scope.annotations.iter();
        let annotated = annotations.find_map(|annotation| {
            let subject = Subject {
                frame: class,
                args: Some(Arguments::written(annotation.args.get(), class)),
                at: annotation.span.start,
                ..subject
            };
            self.each_rule(
                (Head::Annotation, None, annotation.name),
                subject,
                is_wanted,
                &mut visit,
            )
        });
        annotated.or_else(|| {
            Self::supertype_nodes(class).find_map(|supertype| {
                let (name, subject) = self.as_heir_of(class, supertype, subject);
                self.each_rule((Head::Extends, None, name), subject, is_wanted, &mut visit)
            })
        })
    }

    /// A supertype's name, and the class's header as the rules for that name see it.
    fn as_heir_of(
        &mut self,
        class: &'a Frame<'a>,
        (node, supertype): (Node<'a>, Option<&'a Supertype<'a>>),
        subject: Subject<'a>,
    ) -> (&'a str, Subject<'a>) {
        let name = match self.supertype(class, node) {
            Value::Symbol(name) | Value::Handle(&Handle { symbol: name, .. }) => name,
            _ => node.last_name(),
        };
        let (entries, type_args) = supertype
            .map_or((&[][..], &[][..]), |supertype| (supertype.args, supertype.declared.args));
        let syntax = class.syntax();
        let members = if syntax.constructor_headers_call_up { class.body().scopes } else { &[] };
        let passed_up = (members.iter().flat_map(|constructor| constructor.supertypes))
            .find(|call| entries.is_empty() && call.declared.name == syntax.super_word);
        let entries = passed_up.map_or(entries, |call| call.args);
        let args = self
            .passed_to_python_parent(class)
            .or(Some(Arguments { type_args, ..Arguments::written(entries, class) }));
        (name, Subject { frame: class, args, at: header_start(class), ..subject })
    }

    /// Marks a text as one that a subclass may replace, where it is a house base class's.
    pub fn as_default_for_heirs(&mut self, value: Value<'a>, object: &'a Object<'a>) -> Value<'a> {
        match (value, object.open) {
            (Value::Text([_, ..]), Some(open))
                if open.is(ScopeKind::Class) && is_house_base(open) =>
            {
                self.opened(value, "", open)
            }
            _ => value,
        }
    }

    /// The arguments of `super().__init__(...)`.
    fn passed_to_python_parent(&mut self, class: &'a Frame<'a>) -> Option<Arguments<'a>> {
        let object = class
            .object
            .filter(|_| class.language() == Language::Python && !self.takes_shortcut())?;
        let run = self.constructors(object, class).pop()?;
        let upward = run.body().calls.iter().find(|call| call.name == run.name())?;
        Some(Arguments::written(upward.args, run))
    }

    /// Emits for a class what the rules for the plain supertypes of a house base class do.
    pub fn emit_inherited(&mut self, base: &'a Frame<'a>, heir: Subject<'a>) {
        for supertype in Self::supertype_nodes(base) {
            let (name, own) = self.as_heir_of(base, supertype, heir);
            if own.args.is_some_and(|args| args.count() + args.type_args.len() == 0) {
                let subject = Subject { at: header_start(heir.frame), ..heir };
                self.emit_all((Head::Extends, None, name), subject);
            }
        }
    }

    /// The handle that an object is by its class's supertypes or annotations, as the statements
    /// in the class's body leave it, or null.
    pub fn inherited_handle(&mut self, object: &'a Object<'a>) -> Value<'a> {
        self.once(Question::Parts(address(object)), |evaluator| {
            let makes = |rule: &Rule| matches!(rule.outcome, Some(Outcome::Makes { .. }));
            let made = evaluator.lineage(object.class).find_map(|part| {
                let part = evaluator.entered(part, object);
                let subject = Subject { this: Value::Object(object), ..Subject::at(part, 0) };
                evaluator.each_class_rule(part, subject, makes, |evaluator, _, rule, subject| {
                    Some(evaluator.result_of(rule, subject))
                })
            });
            let Some(mut handle) = made else { return Value::Null };
            let lineage: Vec<_> = evaluator
                .lineage(object.class)
                .filter(|part| part.syntax().trailing_blocks)
                .collect();
            for part in lineage.into_iter().rev() {
                for frame in [vec![part], evaluator.constructors(object, part)].concat() {
                    for &call in frame.body().calls.iter().filter(|call| is_setting_statement(call))
                    {
                        if evaluator.can_update(handle, call.name, frame) {
                            let subject = Subject::of_call(call, frame);
                            handle = evaluator
                                .outcome(Head::Call, Some(handle), call.name, subject)
                                .unwrap_or(handle);
                        }
                    }
                }
            }
            handle
        })
    }

    /// The rule by which a framework fills in an object's fields, as from settings.
    pub fn binds_members(&mut self, object: &'a Object<'a>) -> Option<(&'a Formula, Subject<'a>)> {
        self.lineage(object.class).find_map(|part| {
            let part = self.entered(part, object);
            let subject = Subject { this: Value::Object(object), ..Subject::at(part, 0) };
            self.each_class_rule(
                part,
                subject,
                |rule| rule.members.is_some(),
                |_, _, rule, subject| Some((rule.members.as_ref()?, subject)),
            )
        })
    }

    /// What a convention about the class's name gives a field that no code sets.
    pub fn bound_by_name(&mut self, object: &'a Object<'a>, field: &'a str) -> Option<Value<'a>> {
        let class = object.args.is_none().then(|| self.entered(object.class, object))?;
        let subject = Subject { name: field, this: Value::Object(object), ..Subject::at(class, 0) };
        self.each_rule(
            (Head::Declares, None, class.name()),
            subject,
            |rule| rule.members.is_some(),
            |evaluator, _, rule, subject| Some(evaluator.formula(rule.members.as_ref()?, &subject)),
        )
    }

    pub fn bound_member(
        &mut self,
        object: &'a Object<'a>,
        field: Declaration<'a>,
        initial: Value<'a>,
    ) -> Option<Value<'a>> {
        let (formula, subject) = self.binds_members(object)?;
        let subject = Subject {
            name: field.name,
            result: initial,
            annotations: field.annotations,
            declared: field.declared,
            ..subject
        };
        Some(self.formula(formula, &subject)).filter(|value| !value.is_null())
    }
}
