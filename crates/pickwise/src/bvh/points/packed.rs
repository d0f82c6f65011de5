//! Whole numbers stored in as few bits as the largest needs.

use crate::platform::Buffer;

/// Four million indices take 22 bits each here, not 32.
#[derive(Clone)]
pub(crate) struct Packed {
    words: Buffer<u32>,
    bits: u64,
    /// Added to every value.
    pub(crate) first: u32,
}

impl Packed {
    /// Packs `values`, all below `limit`, in the memory that they already have.
    pub(crate) fn new(mut words: Vec<u32>, limit: usize) -> Self {
        let bits = Self::bits(limit);
        let (mut pending, mut filled, mut written) = (0, 0, 0);
        for read in 0..words.len() {
            pending |= u64::from(words[read]) << filled;
            words[written] = pending as u32;
            filled += bits;
            written += (filled / 32) as usize;
            pending >>= filled & 32;
            filled %= 32;
        }
        words.truncate(written);
        words.reserve_exact(2);
        words.extend([pending as u32, 0]);
        words.shrink_to_fit();
        Self { words: words.into(), bits, first: 0 }
    }

    fn bits(limit: usize) -> u64 {
        u64::from((limit as u64).max(2).next_power_of_two().ilog2())
    }

    /// How many words `count` values take.
    pub(crate) fn words_for(count: usize, limit: usize) -> usize {
        (count as u64 * Self::bits(limit) / 32) as usize + 2
    }

    pub(crate) fn words(&self) -> &[u32] {
        &self.words
    }

    pub(crate) fn from_words(words: Buffer<u32>, limit: usize) -> Self {
        Self { words, bits: Self::bits(limit), first: 0 }
    }

    #[inline]
    pub(crate) fn get(&self, at: usize) -> u32 {
        let bit = at as u64 * self.bits;
        let word = (bit / 32) as usize;
        let pair = u64::from(self.words[word]) | u64::from(self.words[word + 1]) << 32;
        (pair >> (bit % 32) & ((1 << self.bits) - 1)) as u32 + self.first
    }

    /// Sets the bit of `mask` that each value in a range names.
    pub(crate) fn mark(&self, range: std::ops::Range<usize>, mask: &mut [u64]) {
        for value in range.map(|at| self.get(at)) {
            // Only a damaged saved index has a value past the end.
            if let Some(word) = mask.get_mut(value as usize / 64) {
                *word |= 1 << (value % 64);
            }
        }
    }

    /// Starts to load a range of up to 32 values, which may lie in three cache lines.
    #[inline]
    pub(crate) fn prefetch(&self, range: std::ops::Range<usize>) {
        for at in [range.start, range.start.midpoint(range.end), range.end] {
            if let Some(word) = self.words.get((at as u64 * self.bits / 32) as usize) {
                crate::platform::prefetch(word);
            }
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.words.bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::Packed;

    #[test]
    fn every_width_gives_back_what_went_in() {
        let mut random = fastrand::Rng::with_seed(2);
        for bits in 0..=31 {
            let limit = 1 << bits;
            let values: Vec<u32> = (0..200).map(|_| random.u32(0..limit)).chain([limit - 1]).collect();
            let packed = Packed::new(values.clone(), limit as usize);
            assert_eq!((0..values.len()).map(|at| packed.get(at)).collect::<Vec<_>>(), values);
        }
    }
}
