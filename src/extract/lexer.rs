//! Splits one level of a file into tokens. A bracketed group or a block is a single token.

use std::ops::Range;

use super::Source;
use super::keyword_blocks;
use super::literal::{closer, comment_end, is_word_byte, line_end, literal_at};
use super::syntax::{Blocks, Syntax};
use super::token::{Token, TokenKind};
use super::tree::Span;
use crate::language::Language;
use crate::prefilter::{lane_mask, run_at};

/// What the byte that starts a token says of it.
#[derive(Clone, Copy)]
enum Lead {
    Letter,
    /// An operator of one byte.
    Separator,
    Operator,
    Opener,
    /// An operator, but in Python it can open a block and in Ruby and PHP a literal.
    Ambiguous,
    Other,
}

static LEADS: [Lead; 256] = {
    let (mut leads, mut byte) = ([Lead::Other; 256], 0_u8);
    while byte < 0x80 {
        leads[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' => Lead::Letter,
            b',' | b';' => Lead::Separator,
            b'.' | b'>' | b'?' | b'+' | b'-' | b'*' | b'&' | b'|' | b'!' => Lead::Operator,
            b'(' | b'[' | b'{' => Lead::Opener,
            b'=' | b':' | b'<' => Lead::Ambiguous,
            _ => Lead::Other,
        };
        byte += 1;
    }
    leads
};

/// `in_block` tells statements from the contents of a bracket. `tokens` is a buffer to reuse.
pub fn tokens<'a>(
    source: &Source<'a>,
    span: Span,
    in_block: bool,
    mut tokens: Vec<Token<'a>>,
) -> Vec<Token<'a>> {
    let limit = source.text.len().min(span.end as usize);
    tokens.clear();
    let lexer = Lexer { source, limit, in_block, next_jump: 0 };
    source.kernel.run(
        #[inline(always)]
        || lexer.run(span.start as usize, &mut tokens),
    );
    if source.syntax.blocks == Blocks::EndKeyword {
        keyword_blocks::fold(&tokens, limit as u32)
    } else {
        tokens
    }
}

struct Lexer<'s, 'a> {
    source: &'s Source<'a>,
    limit: usize,
    in_block: bool,
    next_jump: u32,
}

impl<'a> Lexer<'_, 'a> {
    #[inline(always)]
    fn run(mut self, mut at: usize, tokens: &mut Vec<Token<'a>>) {
        let (text, syntax, limit) = (self.source.text, self.source.syntax, self.limit);
        let bytes = text.as_bytes();
        let is_ruby = syntax.language == Language::Ruby;
        let is_ambiguous = is_ruby || matches!(syntax.language, Language::Php | Language::Python);
        let mut starts_line = false;
        while at < limit {
            // One load tells where several tokens start and, mostly, where words end.
            let (base, run) = (at, run_at::<32>(bytes, at));
            let letters = lane_mask::<32>(|at| is_letter(run[at]));
            let mut breaks = lane_mask::<32>(|at| run[at] == b'\n');
            let mut starts =
                lane_mask::<32>(|at| run[at] > b' ') & !(u64::MAX << (limit - base).min(32));
            while starts != 0 {
                let offset = starts.trailing_zeros() as usize;
                starts_line |= breaks & (starts ^ (starts - 1)) != 0;
                at = base + offset;
                let found = match LEADS[usize::from(run[offset % 32])] {
                    Lead::Letter if !is_ruby => {
                        let mut end = at + (letters >> offset).trailing_ones() as usize;
                        if end == base + 32 {
                            end = word_end(bytes, end);
                        }
                        let may_be_prefix =
                            matches!(bytes.get(end), Some(b'"' | b'\'' | b'#' | b'@'));
                        (end <= limit && !may_be_prefix).then_some((TokenKind::Word, end - at, end))
                    }
                    Lead::Separator => Some((TokenKind::Operator, 1, at + 1)),
                    Lead::Ambiguous if is_ambiguous => None,
                    Lead::Operator | Lead::Ambiguous => {
                        let length = operator_length(bytes, at, syntax.language);
                        Some((TokenKind::Operator, length, at + length))
                    }
                    Lead::Opener => {
                        let jump = self.source.mask.jump(at, &mut self.next_jump);
                        let partner = jump
                            .map(|jump| jump.end as usize)
                            .or_else(|| closer(bytes, at, syntax));
                        Some((TokenKind::Group, 1, partner.unwrap_or(limit).min(limit) + 1))
                    }
                    Lead::Letter | Lead::Other => None,
                };
                if let Some((kind, length, end)) = found {
                    // SAFETY: these tokens start at an ASCII byte, and end within the text at
                    // another or after one.
                    let spelling = unsafe { text.get_unchecked(at..at + length) };
                    let span = Span { start: at as u32, end: end as u32 };
                    let token = Token::new(kind, spelling, span, starts_line);
                    tokens.push(token);
                    (at, starts_line) = (end, false);
                    if token.is("import") && syntax.global_types {
                        at = self.import_path(at, tokens);
                    }
                } else {
                    let count = tokens.len();
                    at = self.uncommon(at, starts_line, tokens);
                    starts_line &= tokens.len() == count;
                }
                let unread = u64::MAX << (at - base).min(32);
                (starts, breaks) = (starts & unread, breaks & unread);
            }
            starts_line |= breaks != 0;
            at = at.max(base + 32);
        }
    }

    /// The path of an import is one word, as there are dozens at the top of every file.
    #[inline(never)]
    fn import_path(&self, at: usize, tokens: &mut Vec<Token<'a>>) -> usize {
        let text = self.source.text;
        let bytes = text.as_bytes();
        let mut end = at;
        while matches!(bytes[end..], [joint, next, ..]
            if joint == if end == at { b' ' } else { b'.' } && next.is_ascii_alphabetic())
        {
            end = word_end(bytes, end + 1);
        }
        let Some(path) = text.get(at + 1..end).filter(|_| end <= self.limit) else { return at };
        let span = Span { start: at as u32 + 1, end: end as u32 };
        tokens.push(Token::new(TokenKind::Word, path, span, false));
        end
    }

    /// Adds the token at `at`, if one starts there, and gives the offset to go on from.
    #[inline(never)]
    fn uncommon(&mut self, at: usize, starts_line: bool, tokens: &mut Vec<Token<'a>>) -> usize {
        let (source, limit) = (self.source, self.limit);
        let (syntax, bytes) = (source.syntax, source.text.as_bytes());
        let opens_block = || self.in_block && syntax.blocks == Blocks::Indentation;
        let found = match bytes[at] {
            b':' if opens_block() && ends_line(bytes, at + 1) => {
                let end = source.mask.indented_block_end(bytes, at).min(limit);
                read_soft_keyword(tokens);
                tokens.push(Token::block(at as u32 + 1, end as u32));
                return end.max(at + 1);
            }
            b'=' | b':' | b'<' if syntax.language == Language::Python => {
                let end = at + operator_length(bytes, at, syntax.language);
                Ok((TokenKind::Operator, at..end, end))
            }
            first if first.is_ascii_alphabetic() => {
                word_token(bytes, at, syntax).unwrap_or(Err(at + 1))
            }
            _ => match source.mask.jump(at, &mut self.next_jump) {
                Some(jump) if jump.is_comment() => Err(jump.end as usize),
                Some(jump) => Ok((TokenKind::Literal, at..at, jump.end as usize)),
                None => rare_token(bytes, at, syntax),
            },
        };
        let (kind, text, end) = match found {
            Ok((TokenKind::Word, text, end)) => {
                (TokenKind::Word, text.start..text.end.min(limit), end.min(limit))
            }
            Ok(token) => token,
            Err(resume) => return resume,
        };
        let span = Span { start: at as u32, end: end as u32 };
        tokens.push(Token::new(kind, source.text.get(text).unwrap_or_default(), span, starts_line));
        end
    }
}

/// A token's kind, its text and its end; or where to go on, if no token starts here.
type Found = Result<(TokenKind, Range<usize>, usize), usize>;

#[inline(always)]
fn word_token(bytes: &[u8], at: usize, syntax: &Syntax) -> Option<Found> {
    let (kind, start, end) = word(bytes, at, syntax.language)?;
    Some(if is_string_prefix(bytes, at, end) { Err(end) } else { Ok((kind, start..end, end)) })
}

fn rare_token(bytes: &[u8], at: usize, syntax: &Syntax) -> Found {
    if bytes[at] == b'\\' && syntax.language != Language::Php {
        let line_break =
            [&b"\n"[..], b"\r\n"].into_iter().find(|end| bytes[at + 1..].starts_with(end));
        return Err(at + 1 + line_break.map_or(0, <[u8]>::len));
    }
    // Inside a string's hole the mask has found neither comments nor literals.
    if let Some(end) = comment_end(bytes, at, syntax) {
        return Err(end);
    }
    if let Some(found) = word_token(bytes, at, syntax) {
        return found;
    }
    match literal_at(bytes, at, syntax) {
        Some(literal) => Ok((TokenKind::Literal, at..at, literal.end)),
        None if is_string_prefix(bytes, at, at + 1) => Err(at + 1),
        None if bytes[at] == b'\'' && syntax.char_literals => Err(word_end(bytes, at + 1)),
        None => {
            let end = at + operator_length(bytes, at, syntax.language);
            Ok((TokenKind::Operator, at..end, end))
        }
    }
}

/// Python's `match` and `case` are keywords only on a line that opens a block. They branch as `if`
/// does, and are read as that.
fn read_soft_keyword(tokens: &mut [Token<'_>]) {
    let first = tokens.iter().rposition(|token| token.starts_line).unwrap_or(0);
    if let Some(token) = tokens.get_mut(first).filter(|token| token.is_any(&["match", "case"])) {
        let span = Span { start: token.start, end: token.end };
        *token = Token::new(TokenKind::Word, "if", span, token.starts_line);
    }
}

fn ends_line(bytes: &[u8], at: usize) -> bool {
    matches!(bytes[at..line_end(bytes, at)].trim_ascii_start().first(), None | Some(b'#'))
}

/// As [`is_word_byte`], in a form that vectorises.
#[inline(always)]
fn is_letter(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26)
        | (byte.wrapping_sub(b'0') < 10)
        | (byte == b'_')
        | (byte == b'$')
        | (byte >= 0x80)
}

#[inline(always)]
fn word_end(bytes: &[u8], mut at: usize) -> usize {
    loop {
        let run: [u8; 16] = run_at(bytes, at);
        let letters = lane_mask::<16>(|at| is_letter(run[at]));
        at += letters.trailing_ones() as usize;
        if letters != 0xFFFF {
            return at;
        }
    }
}

/// A word's kind, where its text starts, and its end.
fn word(bytes: &[u8], at: usize, language: Language) -> Option<(TokenKind, usize, usize)> {
    let next_is_letter =
        || bytes.get(at + 1).is_some_and(|&next| next.is_ascii_alphabetic() || next == b'_');
    let follows_value =
        || at > 0 && (is_word_byte(bytes[at - 1]) || b":\"'".contains(&bytes[at - 1]));
    let (kind, text_start, rest) = match (bytes[at], language) {
        (b'0'..=b'9', _) => (TokenKind::Atom, at, at),
        (b'$', Language::Php) => (TokenKind::Word, at + 1, at),
        (b'@', Language::Ruby) if bytes.get(at + 1) == Some(&b'@') => {
            (TokenKind::Word, at + 1, at + 2)
        }
        (b'@', Language::Ruby) | (b'#', Language::JavaScript) if next_is_letter() => {
            (TokenKind::Word, at, at + 1)
        }
        (b':', Language::Ruby) if next_is_letter() && !follows_value() => {
            (TokenKind::Atom, at + 1, at + 1)
        }
        (byte, _) if is_word_byte(byte) => (TokenKind::Word, at, at),
        _ => return None,
    };
    let end = word_end(bytes, rest);
    let has_suffix = language == Language::Ruby
        && matches!(bytes[end..], [b'?' | b'!', next, ..] if next != b'=');
    Some((kind, text_start, end + usize::from(has_suffix)))
}

/// The `f` of `f"..."`, the `$@` of `$@"..."` and the `r#` of `r#"..."#` belong to the literal.
fn is_string_prefix(bytes: &[u8], start: usize, end: usize) -> bool {
    let is_mark = |byte: &u8| b"fFrRbBu$@#".contains(byte);
    end - start <= 2
        && bytes[start..end].iter().all(is_mark)
        && matches!(
            bytes[end..].iter().take(4).find(|byte| !b"$@#".contains(byte)),
            Some(b'"' | b'\'')
        )
}

#[inline(always)]
fn operator_length(bytes: &[u8], at: usize, language: Language) -> usize {
    match run_at(bytes, at) {
        [_, b'A'..=b'Z' | b'a'..=b'z' | b' ', _] => 1,
        [b'=' | b'!', b'=', b'='] | [b'.', b'.', b'.'] | [b'?', b'-', b'>'] => 3,
        [b'|', b'|', b'='] | [b'?', b'?', b'='] => 3,
        [b'?', b'.', _] if language == Language::Rust => 1,
        [b'?', b':', _] if language == Language::JavaScript => 1,
        [b'=' | b'!' | b'<' | b'+' | b'-' | b'.' | b':', b'=', _] => 2,
        [b'=' | b'-', b'>', _] | [b'?', b'.' | b':', _] | [b'&', b'.', _] | [b'<', b'-', _] => 2,
        [first @ (b':' | b'?' | b'|' | b'&' | b'*' | b'+' | b'-'), second, _]
            if second == first =>
        {
            2
        }
        [b'>', b'=', _] if bytes[..at].ends_with(b" ") => 2,
        _ => 1,
    }
}
