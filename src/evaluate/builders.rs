//! Getters and builders that a build step generates. A builder's chain of calls is a construction
//! with named arguments.

use super::evaluator::Evaluator;
use super::frame::Frame;
use super::value::{Arguments, Value};
use crate::extract::{Call, Entry, Expr, ScopeKind, Write};

/// What follows a class's name where such a chain starts.
pub const CHAIN_START: &[u8] = b".builder()";

pub fn has_generated_builder(class: &Frame<'_>) -> bool {
    class.is(ScopeKind::Class)
        && class.scope.annotations.iter().any(|annotation| annotation.name.ends_with("Builder"))
}

impl<'a> Evaluator<'a> {
    pub fn has_generated_getter(&self, field: &Write<'a>, class: &Frame<'a>) -> bool {
        let mut annotations = field.annotations.iter().chain(class.scope.annotations).peekable();
        annotations.peek().is_some() && {
            let names = self.profiles_with(class, |profile| &profile.getters);
            annotations.any(|annotation| names.contains(&annotation.name))
        }
    }

    /// The class and the arguments of `Class.builder().field(value).build()`.
    pub fn built_by_chain(
        &mut self,
        last: &'a Call<'a>,
        frame: &'a Frame<'a>,
    ) -> Option<(&'a Frame<'a>, Arguments<'a>)> {
        let mut link = (last.name == "build").then_some(last)?.callee.subject()?;
        let mut entries = Vec::new();
        let class = loop {
            let Expr::Call(call) = link else { return None };
            link = call.callee.subject()?;
            match call.args {
                [] if call.name == "builder" => break link,
                [value] => entries.push(Entry { name: Some(call.name), ..*value }),
                _ => return None,
            }
        };
        let Value::Scope(class) = self.value(class, frame) else { return None };
        entries.reverse();
        has_generated_builder(class)
            .then(|| (class, Arguments::written(self.slice(&entries), frame)))
    }
}
