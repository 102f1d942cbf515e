//! Notices that a fact waits for a caller, and has the callers searched for.

use super::evaluator::Evaluator;
use super::frame::{Frame, Place};
use super::mentions::is_distinctive;
use super::value::Arguments;
use super::variables::declares;
use crate::extract::{Expr, Node, ScopeKind};
use crate::language::Language;

impl<'a> Evaluator<'a> {
    /// Has the users of what a fact waits for searched for. Callers come first: they may well
    /// know the instance too.
    pub fn wait_at(&mut self, origin: Place, open: &[&'a Frame<'a>], site: &'a Frame<'a>) {
        let root = self.trail.first().map_or(site, |step| step.caller);
        if open.is_empty() || !self.interests.may_wait(origin, root.key(), self.trail.len()) {
            return;
        }
        self.interests
            .add_waiting_site(self.trail.first().map_or(origin, |step| step.place()), origin);
        let method =
            root.outward().find(|frame| frame.owner().is_some() && frame.is(ScopeKind::Function));
        let has_parameter = open.iter().any(|frame| frame.is(ScopeKind::Function));
        for &waited in open {
            self.interests.varied.extend(waited.is(ScopeKind::Class).then(|| waited.key()));
            let function = if waited.is(ScopeKind::Function) {
                Some(waited)
            } else {
                method.filter(|_| !has_parameter && self.trail.len() < 3)
            };
            let Some((function, holder)) =
                function.and_then(|function| Some((function, function.parent?)))
            else {
                continue;
            };
            if waited.is(ScopeKind::Class) {
                self.interests.add_open_method(waited, function);
                // Only where there are several instances does it matter which one is called.
                let is_handover = |args: &Arguments<'a>| {
                    args.frame.is_constructor() && args.frame.file.id == waited.file.id
                };
                let constructions: Vec<_> =
                    self.callers(waited).filter(|args| !is_handover(args)).collect();
                // Where a type has no constructor, a function beside it makes all instances.
                let is_in_factory = |args: &Arguments<'a>| {
                    waited.syntax().struct_literals
                        && args.frame.file.id == waited.file.id
                        && args.frame.is(ScopeKind::Function)
                };
                if constructions.len() < 2 && !constructions.iter().any(is_in_factory) {
                    continue;
                }
            }
            // Whoever calls a hook or a factory may give its result any name.
            if let Some(outer) = holder.parent.filter(|_| is_returned(function)) {
                self.interests.add_handle(holder.name(), outer, holder.scope.is_private);
            }
            // A function in a record, or returned by another, is called from outside its holder.
            let is_local = holder.is(ScopeKind::Function)
                && declares(holder, function.name())
                && holder.body().returns.is_empty();
            let holder =
                if holder.is(ScopeKind::Function) && !is_local { holder.module() } else { holder };
            self.interests.add_wrapper(
                function.called_as(),
                function,
                holder,
                function.scope.is_private,
            );
            if !function.scope.is_private && !is_distinctive(function.name()) {
                self.want_holders(function);
            }
        }
    }

    /// Has the names searched for that hold what a wrapper is a member of, since its own name is too
    /// common: an instance of its class or interface, or the record that a factory returns.
    fn want_holders(&mut self, wrapper: &'a Frame<'a>) {
        if let Some(part) = wrapper.owner() {
            let class = self.whole_class(part);
            let declares_it = |interface: &&Frame<'a>| {
                interface.scope.is_interface
                    && interface.body().scopes.iter().any(|own| own.name.get() == wrapper.name())
            };
            for class in self.lineage(class).filter(declares_it).chain([class]) {
                self.interests.add_house_client(class);
            }
        } else if let Some(factory) = wrapper.parent.filter(|frame| frame.is(ScopeKind::Function))
            && let Some(outer) = factory.parent
            && let mut records = factory.body().returns.iter().filter_map(|node| node.entries())
            && records.any(|fields| fields.iter().any(|field| field.name == Some(wrapper.name())))
        {
            self.interests.add_handle(factory.called_as(), outer, factory.scope.is_private);
        }
    }

    pub fn bound(&mut self) -> Vec<Place> {
        let mut bound = Vec::new();
        for step in self.trail.clone() {
            bound.extend((!step.is_assumed).then(|| step.callee.key()));
            let Some(object) = step.callee.owner().and_then(|class| class.object) else { continue };
            let is_told =
                |class: &&Frame<'a>| object.args.is_some() || class.name() != object.class.name();
            bound.extend(self.lineage(object.class).filter(is_told).map(Frame::key));
        }
        bound
    }
}

/// Whether a named JavaScript function returns this one, as it is or through a call that memoises it.
pub fn is_returned<'a>(function: &Frame<'a>) -> bool {
    let Some(holder) = function.parent else { return false };
    let is_it = |node: Node<'a>| match *node {
        Expr::Scope(scope) => std::ptr::eq(scope, function.scope),
        Expr::Name { name, .. } => name == function.name(),
        _ => false,
    };
    holder.language() == Language::JavaScript
        && holder.is(ScopeKind::Function)
        && !holder.name().is_empty()
        && holder.body().returns.iter().any(|&returned| match *returned {
            // A method such as `then` or `map` calls the function itself.
            Expr::Call(call)
                if call.args.len() == 2 && !matches!(call.callee, Expr::Member(..)) =>
            {
                is_it(call.args[0].value)
            }
            _ => is_it(returned),
        })
}
