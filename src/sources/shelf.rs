//! Keeps a repository's code in memory that the next repository reuses.
//!
//! Faulting in fresh pages costs more than reading a cached file into them, so files are read
//! straight into large chunks, and the chunks go back to a pool.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use crossbeam_channel::{Receiver, Sender, bounded};

use super::FileId;

pub const CHUNK_BYTES: usize = 2 << 20;
/// With less room than this, too many files would have to be read twice.
const MIN_ROOM: usize = 32 << 10;
/// The kernel's copy is several times slower to an address just past a cache line's start.
const ALIGNMENT: usize = align_of::<Chunk>();

/// Comes from the allocator, so that linking can use the memory when the code is done with.
#[repr(align(64))]
pub(super) struct Chunk(pub [u8; CHUNK_BYTES]);

/// A bounded supply of chunks, shared by all workers.
pub struct ChunkPool {
    returns: Sender<Box<Chunk>>,
    idle: Receiver<Box<Chunk>>,
    unmade: AtomicUsize,
}

impl ChunkPool {
    pub fn new(budget_bytes: usize) -> Self {
        let chunks = budget_bytes / CHUNK_BYTES;
        let (returns, idle) = bounded(chunks);
        Self { returns, idle, unmade: AtomicUsize::new(chunks) }
    }

    fn take(&self) -> Option<Box<Chunk>> {
        self.idle.try_recv().ok().or_else(|| {
            let one_less = |left: usize| left.checked_sub(1);
            self.unmade.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_less).ok()?;
            // SAFETY: a chunk is only bytes, for which zero is a value.
            Some(unsafe { Box::new_zeroed().assume_init() })
        })
    }

    /// Gives the idle chunks back to the allocator.
    pub fn release(&self) {
        self.unmade.fetch_add(self.idle.try_iter().count(), Ordering::Relaxed);
    }

    /// Takes back the chunks of a shelf whose files are not wanted.
    pub fn reclaim(&self, shelf: Shelf) {
        self.give_back(shelf.chunks);
    }

    pub(super) fn give_back(&self, chunks: Vec<Box<Chunk>>) {
        for chunk in chunks {
            let _always_fits = self.returns.try_send(chunk);
        }
    }
}

/// Where a file lies among a list of chunks.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub chunk: usize,
    pub bytes: Range<usize>,
}

/// The files that one worker at a time has read.
#[derive(Default)]
pub struct Shelf {
    pub(super) chunks: Vec<Box<Chunk>>,
    pub(super) places: Vec<(FileId, Place)>,
    /// How much of the last chunk is taken.
    used: usize,
    /// Holds the latest file if that is not kept.
    pub(super) passing: Passing,
    /// The length of each file that was not kept.
    pub(super) passed: Vec<(FileId, usize)>,
}

/// A file that is looked at once, and read again if it is wanted later.
#[derive(Default)]
pub(super) enum Passing {
    #[default]
    Nothing,
    Text(String),
    Mapped(super::mapped::Mapped),
}

impl Shelf {
    /// Free space for a file of at least `bytes`; `None` once the pool's budget is spent.
    pub(super) fn room(&mut self, bytes: usize, pool: &ChunkPool) -> Option<&mut [u8]> {
        if bytes > CHUNK_BYTES {
            return None;
        }
        if self.chunks.is_empty() || CHUNK_BYTES - self.used < bytes.max(MIN_ROOM) {
            self.chunks.push(pool.take()?);
            self.used = 0;
        }
        Some(&mut self.chunks.last_mut()?.0[self.used..])
    }

    /// Keeps the first `len` bytes of the latest room as the contents of `file`.
    pub(super) fn keep(&mut self, file: FileId, len: usize) -> &[u8] {
        let place = Place { chunk: self.chunks.len() - 1, bytes: self.used..self.used + len };
        self.used = place.bytes.end.next_multiple_of(ALIGNMENT);
        self.places.push((file, place.clone()));
        &self.chunks[place.chunk].0[place.bytes]
    }
}
