//! Applies the writes that reach a name, where some may not have happened or exclude each other.

use super::evaluator::Evaluator;
use super::frame::Frame;
use super::value::{Handle, Value};
use crate::extract::{Arm, Expr, Span, Write, WriteKind};

/// A write, the fields below the name that it goes to, and whether it has surely happened.
type Reaching<'a> = (&'a Write<'a>, &'a [&'a str], bool);

/// Choices nested deeper than this are read as if their branches ran one after another.
const MAX_FORKS: usize = 4;

fn arms_around<'a>(
    write: &Write<'a>,
    frame: &Frame<'a>,
) -> impl Iterator<Item = &'a Arm> + use<'a> {
    let (arms, at) = (frame.body().arms, write.span.start);
    arms.iter().filter(move |arm| arm.span.contains(at))
}

/// Whether a change is in a branch that has not run if the code at `at` does.
pub fn is_in_other_arm<'a>(write: &Write<'a>, at: u32, frame: &Frame<'a>) -> bool {
    write.is_change()
        && arms_around(write, frame).any(|arm| arm.choice.contains(at) && !arm.span.contains(at))
}

/// The outermost choice that has the first write in one branch and a change in another.
fn fork<'a>(writes: &[Reaching<'a>], frame: &Frame<'a>) -> Option<Span> {
    let (&(first, ..), later) = writes.split_first()?;
    let has_rival = |arm: &&Arm| {
        later.iter().any(|(write, ..)| {
            let at = write.span.start;
            write.is_change() && arm.choice.contains(at) && !arm.span.contains(at)
        })
    };
    let choices = arms_around(first, frame).filter(has_rival).map(|arm| arm.choice);
    choices.min_by_key(|choice| (choice.start, u32::MAX - choice.end))
}

impl<'a> Evaluator<'a> {
    pub fn after_writes(
        &mut self,
        value: Value<'a>,
        writes: &[Reaching<'a>],
        frame: &'a Frame<'a>,
    ) -> Value<'a> {
        let may_fork = self.may_look_through(frame.body().arms.len() * writes.len());
        self.after_forks(value, writes, frame, if may_fork { MAX_FORKS } else { 0 })
    }

    fn after_forks(
        &mut self,
        mut value: Value<'a>,
        mut writes: &[Reaching<'a>],
        frame: &'a Frame<'a>,
        forks_left: usize,
    ) -> Value<'a> {
        let mut is_placeholder = false;
        while let Some(&(write, below, is_certain)) = writes.first() {
            // A collection stands for all that it may hold, whichever branch adds it.
            let may_fork = !is_certain
                && forks_left > 0
                && below.is_empty()
                && !value.is_kind("list")
                && !value.is_kind("record");
            if may_fork && let Some(choice) = fork(writes, frame) {
                let count =
                    writes.iter().take_while(|one| choice.contains(one.0.span.start)).count();
                let arm =
                    |one: &Reaching<'a>| arms_around(one.0, frame).find(|arm| arm.choice == choice);
                let mut ends = Vec::new();
                for branch in writes[..count].chunk_by(|a, b| arm(a) == arm(b)) {
                    ends.push(self.after_forks(value, branch, frame, forks_left - 1));
                }
                value = ends.into_iter().reduce(|a, b| self.either_end(a, b)).unwrap_or(value);
                (writes, is_placeholder) = (&writes[count..], false);
                continue;
            }
            let written = self.after_write(value, write, below, frame);
            let is_replaced = is_certain
                || !below.is_empty()
                || (write.kind == WriteKind::Mutate && !matches!(written, Value::Object(_)))
                || (is_placeholder && written.is_known());
            value = if !is_certain
                && let (Value::Handle(old), Value::Handle(new)) = (value, written)
                && old.origin == new.origin
                && write.kind == WriteKind::Assign
                && !below.is_empty()
            {
                self.either_state(old, new)
            } else if is_replaced {
                written
            } else {
                self.any_filled(&[value, written])
            };
            is_placeholder = write.kind == WriteKind::Declare
                && write.value.is_none_or(|value| matches!(value, Expr::Null));
            writes = &writes[1..];
        }
        value
    }

    pub fn either_end(&mut self, one: Value<'a>, other: Value<'a>) -> Value<'a> {
        match (one, other) {
            (Value::Handle(a), Value::Handle(b)) if std::ptr::eq(a, b) => one,
            (Value::Handle(a), Value::Handle(b)) if a.origin == b.origin => {
                if a.fields.len() > b.fields.len() {
                    self.either_state(b, a)
                } else {
                    self.either_state(a, b)
                }
            }
            _ => self.any_filled(&[one, other]),
        }
    }

    /// A handle that may or may not have been changed.
    fn either_state(&mut self, old: &'a Handle<'a>, new: &'a Handle<'a>) -> Value<'a> {
        let fields: Vec<_> = new
            .fields
            .iter()
            .map(|&(name, value)| {
                (name, self.any_filled(&[old.field(name).unwrap_or_default(), value]))
            })
            .collect();
        Value::Handle(self.arena.alloc(Handle { fields: self.slice(&fields), ..*new }))
    }
}
