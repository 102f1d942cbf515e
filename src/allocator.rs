//! The command's allocator: mimalloc, behind a few recently freed blocks of each size.
//!
//! mimalloc hands out the rest of a page before it reuses a freed block, so short-lived vectors
//! wander through more memory than the cache holds. Here the block freed last is the next one out.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr;

use mimalloc::MiMalloc;

/// `mi_option_purge_delay`, for which the bindings have no name.
const PURGE_DELAY: libmimalloc_sys::mi_option_t = 15;
const ALIGNMENT: usize = 16;
/// Sizes up to this go in steps of the alignment, and larger ones in four steps to a doubling.
const EVEN_STEPS_UP_TO: usize = 128;
const LARGEST: usize = 16 << 10;
const CLASSES: usize = Class::of_size(LARGEST).index + 1;
const BLOCKS_PER_CLASS: u32 = 24;

pub struct Allocator;

/// Memory that one repository frees is wanted by the next, and is slow to get back from the system.
///
/// # Safety
/// No other thread may be allocating.
pub unsafe fn keep_freed_memory() {
    // SAFETY: the caller has ruled out other threads.
    unsafe { libmimalloc_sys::mi_option_set(PURGE_DELAY, 2000) };
}

#[derive(Clone, Copy)]
struct Class {
    index: usize,
    bytes: usize,
}

impl Class {
    #[inline(always)]
    const fn of_size(size: usize) -> Self {
        let last = size - 1;
        if size <= EVEN_STEPS_UP_TO {
            return Self { index: last / ALIGNMENT, bytes: (last | (ALIGNMENT - 1)) + 1 };
        }
        let step = last.ilog2() - 2;
        let index = (last >> step) + 4 * (step - ALIGNMENT.ilog2()) as usize;
        Self { index, bytes: ((last >> step) + 1) << step }
    }

    #[inline(always)]
    fn of(layout: Layout) -> Option<Self> {
        let is_kept = layout.size().wrapping_sub(1) < LARGEST && layout.align() <= ALIGNMENT;
        is_kept.then(|| Self::of_size(layout.size()))
    }
}

/// Free blocks of one class. Each starts with the address of the next.
struct Stack {
    top: Cell<*mut u8>,
    /// None until the thread allocates, and again once it is ending.
    room: Cell<u32>,
}

/// Gives a thread's blocks back when it ends. It is kept apart because a thread-local with a
/// destructor is slower to reach.
struct Emptier(Cell<bool>);

thread_local! {
    static STACKS: [Stack; CLASSES] =
        const { [const { Stack { top: Cell::new(ptr::null_mut()), room: Cell::new(0) } }; CLASSES] };
    static EMPTIER: Emptier = const { Emptier(Cell::new(false)) };
}

impl Stack {
    #[inline(always)]
    fn pop(&self) -> *mut u8 {
        let block = self.top.get();
        if !block.is_null() {
            // SAFETY: `push` wrote an address there, and nothing else has had the block since.
            self.top.set(unsafe { block.cast::<*mut u8>().read() });
            self.room.set(self.room.get() + 1);
        }
        block
    }

    /// # Safety
    /// The block is free and of this stack's class.
    #[inline(always)]
    unsafe fn push(&self, block: *mut u8) -> bool {
        let Some(room) = self.room.get().checked_sub(1) else { return false };
        // SAFETY: every class is large and aligned enough for an address.
        unsafe { block.cast::<*mut u8>().write(self.top.replace(block)) };
        self.room.set(room);
        true
    }
}

impl Drop for Emptier {
    fn drop(&mut self) {
        STACKS.with(|stacks| {
            for stack in stacks {
                while !stack.top.get().is_null() {
                    // SAFETY: every block on a stack came from mimalloc, and is free.
                    unsafe { libmimalloc_sys::mi_free(stack.pop().cast()) };
                }
                stack.room.set(0);
            }
        });
    }
}

#[inline(never)]
fn fresh(class: Class) -> *mut u8 {
    if EMPTIER.try_with(|emptier| emptier.0.replace(true)) == Ok(false) {
        STACKS.with(|stacks| stacks.iter().for_each(|stack| stack.room.set(BLOCKS_PER_CLASS)));
    }
    // SAFETY: any size may be asked for. Like `malloc`, it aligns multiples of 16 to 16.
    unsafe { libmimalloc_sys::mi_malloc(class.bytes).cast() }
}

// SAFETY: each block is mimalloc's, as large as its class, and either in use or on one stack.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        let Some(class) = Class::of(layout) else { return unsafe { MiMalloc.alloc(layout) } };
        let block = STACKS.with(|stacks| stacks[class.index].pop());
        if block.is_null() { fresh(class) } else { block }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on, and a block has the size that is cleared.
        unsafe {
            // mimalloc knows which memory is fresh from the system, and so zero already.
            if Class::of(layout).is_none() {
                return MiMalloc.alloc_zeroed(layout);
            }
            let block = self.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives the block up, with the layout that chose its class.
        unsafe {
            let push = |class: Class| STACKS.with(|stacks| stacks[class.index].push(block));
            if !Class::of(layout).is_some_and(push) {
                MiMalloc.dealloc(block, layout);
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, old: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises a valid size, and a block that is in use with the old layout.
        unsafe {
            let new = Layout::from_size_align_unchecked(size, old.align());
            match (Class::of(old), Class::of(new)) {
                (None, None) => MiMalloc.realloc(block, old, size),
                (Some(old), Some(new)) if old.index == new.index => block,
                _ => {
                    let moved = self.alloc(new);
                    if !moved.is_null() {
                        ptr::copy_nonoverlapping(block, moved, size.min(old.size()));
                        self.dealloc(block, old);
                    }
                    moved
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_class_has_one_size_that_holds_all_of_its_members() {
        let mut sizes = [None; CLASSES];
        for size in 1..=LARGEST {
            let Class { index, bytes } = Class::of_size(size);
            assert!(bytes >= size && bytes % ALIGNMENT == 0, "{size}");
            assert_eq!(*sizes[index].get_or_insert(bytes), bytes, "{size}");
        }
    }

    #[test]
    fn a_vector_keeps_its_items_through_every_class_and_thread() {
        let grow = || {
            let mut items = Vec::new();
            for item in 0..2 * LARGEST as u128 / 16 {
                items.reserve_exact(1);
                items.push(item);
                assert!(items.as_ptr().is_aligned());
            }
            items
        };
        let mut items = std::thread::spawn(grow).join().unwrap();
        items.truncate(9);
        items.shrink_to_fit();
        assert_eq!(items, grow()[..9]);
    }
}
