//! What an interface's method returns, by the class that is named after the interface.

use super::callees::fitting;
use super::evaluator::Evaluator;
use super::frame::Frame;
use super::value::{Arguments, Value};
use crate::language::Language;

impl<'a> Evaluator<'a> {
    /// The client that `Name` returns for `IName`, or `NameImpl` for `Name`. `typed` is what the
    /// signature alone says.
    pub fn by_namesake(
        &mut self,
        signature: &'a Frame<'a>,
        args: Arguments<'a>,
        typed: Value<'a>,
    ) -> Option<Value<'a>> {
        let (kind, interface) = (typed.handle()?.kind, signature.owner()?);
        if !interface.scope.is_interface || self.takes_shortcut() {
            return None;
        }
        let own = self.object_of(interface).class.name();
        let name = match interface.language() {
            Language::CSharp => own.strip_prefix('I')?,
            Language::Java | Language::Kotlin => self.joined(&[own, "Impl"]),
            _ => return None,
        };
        // The caller's project sees the class too, where the interface's may not.
        let found = self.simple_type(name, interface.module());
        let Value::Scope(class) = found.or_else(|| self.simple_type(name, args.frame.module()))?
        else {
            return None;
        };
        self.lineage(class).find(|ancestor| ancestor.key() == interface.key())?;
        let object = self.any_instance(class);
        let method = fitting(self.overloads(object, signature.name()), args.count()).pop()?;
        let returned = (!method.scope.is_abstract()).then(|| self.invoke(method, args))?;
        returned.is_kind(kind).then_some(returned)
    }
}
