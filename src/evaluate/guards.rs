//! Rules out a wrapper's site or a write for a caller whose flag switches it off.
//!
//! The tree keeps no conditions, and few sites need them, so they are read from the text on demand.

use super::evaluator::Evaluator;
use super::frame::Frame;
use super::rules::Subject;
use super::value::Value;
use super::variables::declares;
use crate::extract::{ScopeKind, Write};

/// An `if` on a bare name.
struct Guard<'a> {
    name: &'a str,
    /// What the name must be for its block to run.
    needs: bool,
}

impl<'a> Guard<'a> {
    fn opening(line: &'a str) -> Option<Self> {
        let rest = line.strip_prefix("if").filter(|rest| rest.starts_with([' ', '(']))?.trim();
        let condition = match rest.strip_prefix('(').and_then(|inside| inside.split_once(')')) {
            Some((_, after)) if after.contains(['&', '|', '=', ';']) => return None,
            Some((_, after)) if after.split(' ').any(|word| matches!(word, "or" | "else")) => {
                return None;
            }
            Some((condition, _)) => condition,
            None => rest.trim_end_matches(['{', ':']),
        };
        let negated = condition.strip_prefix('!').or(condition.strip_prefix("not "));
        let name = negated.unwrap_or(condition).trim().trim_start_matches('$');
        Some(Self { name, needs: negated.is_none() })
    }
}

/// The last line of `code`, and those that open the blocks around it, told by their indentation.
fn lines_around(code: &str) -> impl Iterator<Item = &str> {
    let mut depth = usize::MAX;
    let lines = code.contains("if").then(|| code.rsplit('\n'));
    lines.into_iter().flatten().enumerate().filter_map(move |(lines_up, line)| {
        let (text, indentation) = (line.trim_ascii(), line.len() - line.trim_ascii_start().len());
        let says_nothing = matches!(text, "" | "{") || text.starts_with(['/', '#']);
        if indentation >= depth || (says_nothing && lines_up > 0) {
            return None;
        }
        depth = indentation;
        Some(text)
    })
}

fn truth_of(value: Value<'_>) -> Option<bool> {
    value.literal()?.parse().ok()
}

impl<'a> Evaluator<'a> {
    /// Whether a function's own variable is true in one call of it, if that is sure.
    pub fn flag(&mut self, name: &'a str, at: u32, run: &'a Frame<'a>) -> Option<bool> {
        (run.args.is_some() && declares(run, name)).then_some(())?;
        match self.variable(name, at, run) {
            Value::Null => Some(false),
            value => truth_of(value),
        }
    }

    /// Whether a write in a branch happens in one call of its function, if flags settle that.
    pub fn happens(&mut self, write: &Write<'a>, run: &'a Frame<'a>) -> Option<bool> {
        let block = run.scope.block.filter(|_| run.args.is_some() && !run.params().is_empty())?;
        let at = write.span.start;
        let code = run.file.source.text.get(block.start as usize..at as usize)?;
        self.may_look_through(code.len() / 16).then_some(())?;
        let (mut openers, mut is_sure) = (0, true);
        for line in lines_around(code) {
            match Guard::opening(line)
                .and_then(|guard| Some(self.flag(guard.name, at, run)? == guard.needs))
            {
                Some(false) => return Some(false),
                Some(true) => openers += 1,
                None => is_sure &= line.is_empty(),
            }
        }
        (is_sure && openers > 0).then_some(true)
    }

    /// Whether the way from the window to this site passes an `if` that is surely not taken.
    pub fn is_ruled_out(&mut self, site: &Subject<'a>) -> bool {
        (0..self.trail.len()).any(|index| {
            let step = self.trail[index];
            let (frame, at) = (self.trail.get(index + 1))
                .map_or((site.frame, site.at), |next| (next.caller, next.at));
            let (run, text) = (step.callee, frame.file.source.text);
            if run.params().is_empty() || !frame.outward().any(|outer| outer == run) {
                return false;
            }
            let code = text.get(run.scope.span.start as usize..at as usize).unwrap_or_default();
            lines_around(code).filter_map(Guard::opening).any(|guard| {
                let Some(index) = run.params().iter().position(|param| param.name == guard.name)
                else {
                    return false;
                };
                let value = match self.variable(guard.name, at, frame) {
                    Value::Unknown(_) if step.is_assumed => self.given_by_own_class(run, index),
                    value => value,
                };
                truth_of(value) == Some(!guard.needs)
            })
        })
    }

    /// What an instance's constructors and methods give a parameter of one of its methods.
    fn given_by_own_class(&mut self, method: &'a Frame<'a>, index: usize) -> Value<'a> {
        let Some(object) = method.enclosing(ScopeKind::Class).and_then(|class| class.object) else {
            return Value::UNKNOWN;
        };
        let mut given = Vec::new();
        for part in self.lineage(object.class) {
            let mut callers = self.methods_in(part, object, |_| true);
            callers.retain(|caller| !caller.is_constructor() && caller.key() != method.key());
            callers.extend(self.constructors(object, part));
            for caller in callers {
                for call in caller.body().calls.iter().filter(|call| call.name == method.name()) {
                    let run = self.called(method, Subject::of_call(call, caller).arguments());
                    given.push(self.parameter(run, index));
                }
            }
        }
        let is_agreed = given.iter().all(|value| value.literal() == given[0].literal());
        given.first().copied().filter(|_| is_agreed).unwrap_or(Value::UNKNOWN)
    }
}
