//! Where in a file something of interest stands.

use super::workspace::WHOLE_FILE;
use crate::extract::{Scope, Span};

/// Sorted offsets at which something of interest stands.
#[derive(Clone, Copy)]
pub struct Hits<'h>(pub &'h [u32]);

impl<'h> Hits<'h> {
    pub const NONE: Self = Self(&[]);

    pub fn within(self, span: Span) -> &'h [u32] {
        let rest = &self.0[self.0.partition_point(|&at| at < span.start)..];
        &rest[..rest.partition_point(|&at| at < span.end)]
    }

    pub fn touch(self, span: Span) -> bool {
        let next = self.0.get(self.0.partition_point(|&at| at < span.start));
        next.is_some_and(|&at| at < span.end) || self.0.last() == Some(&WHOLE_FILE)
    }

    /// A hit in an annotation is no reason to read the code under it.
    pub fn touch_code(self, scope: &Scope<'_>) -> bool {
        self.0.last() == Some(&WHOLE_FILE)
            || self
                .within(scope.span)
                .iter()
                .any(|&at| !scope.annotations.iter().any(|annotation| annotation.span.contains(at)))
    }
}
