//! A list that grows without moving what it holds, so that adding to a crowd never stalls a frame.

use std::ops::{Index, IndexMut};

const CHUNK: usize = 4096;

/// All chunks but the last are full, and none is empty.
#[derive(Clone)]
pub(super) struct Chunked<T>(Vec<Vec<T>>);

impl<T> Default for Chunked<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Chunked<T> {
    pub fn push(&mut self, value: T) {
        match self.0.last_mut().filter(|last| last.len() < CHUNK) {
            Some(last) => last.push(value),
            None => self.0.push(vec![value]),
        }
    }

    /// Puts the last value in the place of the one at `index`.
    pub fn swap_remove(&mut self, index: usize) {
        let Some(last) = self.0.last_mut().and_then(Vec::pop) else { return };
        self.0.pop_if(|chunk| chunk.is_empty());
        if let Some(value) = self.0.get_mut(index / CHUNK).and_then(|chunk| chunk.get_mut(index % CHUNK)) {
            *value = last;
        }
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<Vec<T>>() + self.0.iter().map(Vec::capacity).sum::<usize>() * size_of::<T>()
    }
}

impl<T> Index<usize> for Chunked<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.0[index / CHUNK][index % CHUNK]
    }
}

impl<T> IndexMut<usize> for Chunked<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.0[index / CHUNK][index % CHUNK]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_what_a_vec_does_as_it_grows_and_shrinks_past_its_chunks() {
        let (mut random, mut chunked, mut plain) = (fastrand::Rng::with_seed(1), Chunked::default(), Vec::new());
        for step in 0..60_000 {
            if plain.is_empty() || random.f64() < [0.8, 0.1, 0.6][step / 20_000] {
                chunked.push(step);
                plain.push(step);
            } else {
                let index = if random.bool() { plain.len() - 1 } else { random.usize(..plain.len()) };
                chunked.swap_remove(index);
                plain.swap_remove(index);
            }
            if step % 500 == 0 {
                assert_eq!(Vec::from_iter((0..plain.len()).map(|index| chunked[index])), plain);
                assert_eq!(chunked.0.concat(), plain);
            }
        }
    }
}
